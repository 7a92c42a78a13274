"""What `generate` is asked for: a name such as "minesweeper:9x9", and perhaps a picture."""

import math
from string import digits

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, as_whole_file, from_source
from satpuzzle.families import settings
from satpuzzle.families.answers import drawn_text
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.clues.puzzle import RULES, TENTAIZU_TOTAL, Clues
from satpuzzle.files import Location, named_text
from satpuzzle.formats import genre_file, short_name
from satpuzzle.geometry.cells import Cell, Size, size_text
from satpuzzle.geometry.drawing import SHAPES, filled, read_rectangle, read_size
from satpuzzle.geometry.lattices import LATTICES, SQUARE
from satpuzzle.geometry.staggering import first_way
from satpuzzle.words import counted, listed, quoted

OBJECT_SHARES = {"minesweeper": 1 / 4, "mosaic": 1 / 2, "tentaizu": TENTAIZU_TOTAL / 49}
PICTURE = dict.fromkeys("*#xXF", "*") | dict.fromkeys(".-_o" + digits, ".")


def read(
    name: str, objects: int | None, picture: Location | None, neighbours: str, has_total: bool
) -> tuple[Puzzle, int, frozenset[Cell] | None]:
    """The board without its clues, how many objects it hides, and where if a picture says so."""
    word, _, rest = name.partition(":")
    if genre_file.is_clue_rule(word):
        return _clue_board(name, objects, picture, neighbours, has_total)
    asked = {"objects": objects is not None, "neighbours": neighbours != "king"}
    for option in filter(asked.get, asked) if has_total else ["no-total"]:
        raise PuzzleError(f"--{option} is only for {listed(list(RULES))}")
    layout, size = _read_picture(picture) if picture is not None else (None, None)
    if not (rest or size):
        raise PuzzleError(f"expected RULE:SIZE, such as sudoku:9x9, not {quoted(name)}")
    first, *others = short_name.read(name if rest else f"{word}:{size_text(size or ())}", {})
    if others or first.terms:
        raise PuzzleError("generate takes one size, and no range")
    blank = first.load()
    limits.GENERATED_CELLS.enforce(math.prod(its_size := getattr(blank, "size", ())), "it has")
    if size and size != its_size:
        raise PuzzleError(f"the picture is {size_text(size)}")
    return blank, 0, layout


def _clue_board(
    name: str, objects: int | None, picture: Location | None, neighbours: str, has_total: bool
) -> tuple[ClueBoard, int, frozenset[Cell] | None]:
    word, _, rest = name.partition(":")
    text, *pairs = rest.split(",")
    keys = settings.table(short_name.keys_in(pairs), (), ("lattice", "shape"))
    lattice = LATTICES[settings.one_of("lattice", keys.get("lattice", "square"), LATTICES)]
    if picture is not None and lattice != SQUARE:
        raise PuzzleError("a picture is drawn on squares")
    rule = settings.one_of("rule", word, RULES)
    layout, size = _read_picture(picture) if picture is not None else (None, None)
    asked = read_size(text) if text else size or ((7, 7) if rule == "tentaizu" else None)
    if asked is None or len(asked) != 2:
        raise PuzzleError(f"expected RULE:SIZE, such as minesweeper:9x9, not {quoted(name)}")
    if layout is not None and (size != asked or objects not in (None, len(layout))):
        raise PuzzleError(
            f"the picture is {size_text(size or ())}, with {counted(len(layout), 'object')}"
        )
    drawing = filled(
        asked, ".", lattice, settings.one_of("shape", keys.get("shape", "box"), SHAPES)
    )
    cells = drawing.count(".")
    limits.GENERATED_CELLS.enforce(cells, "it has")
    if objects is None:
        objects = round(cells * OBJECT_SHARES[rule]) if layout is None else len(layout)
    if settings.whole("objects", objects) > cells:
        raise PuzzleError(f"{objects} objects do not fit on {counted(cells, 'cell')}")
    rows = drawing.layers[0] if drawing.layers else ["." * asked[1]] * asked[0]
    first = first_way(drawing.cells("."), lattice) if lattice.pointers else None
    if rule == "tentaizu" and not has_total:
        raise PuzzleError("a Tentaizu always has a total; for --no-total, ask for minesweeper")
    total = objects if has_total and rule != "mosaic" else None
    blank = Clues(rows, total, rule, neighbours, lattice=lattice.name, first=first)
    return blank, objects, layout


def _read_picture(location: Location) -> tuple[frozenset[Cell], Size]:
    name, text = named_text(location, limits.PUZZLE_FILE)
    with from_source(name), as_whole_file():
        drawing = read_rectangle(
            drawn_text(text, (1, 0), PICTURE), PICTURE, "use '*' or '#', and '.' for empty"
        )
    return frozenset(drawing.cells("*")), drawing.size
