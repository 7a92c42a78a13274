"""What `generate` is asked for: a name such as "minesweeper:9x9", and perhaps a picture."""

import math
from string import digits
from typing import Any, cast

from satpuzzle import catalogue, limits
from satpuzzle.errors import PuzzleError, as_whole_file, from_source
from satpuzzle.families import settings
from satpuzzle.families.answers import drawn_text
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.clueing import Theme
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
    name: str,
    objects: int | None,
    picture: Location | None,
    neighbours: str,
    has_total: bool,
    theme: Theme | None,
) -> tuple[Puzzle, int, frozenset[Cell] | None]:
    """The board without its clues, how many objects it hides, and where if a picture says so."""
    word, _, rest = name.partition(":")
    if genre_file.is_clue_rule(word):
        return _clue_board(name, objects, picture, neighbours, has_total)
    asked = {"objects": objects is not None, "neighbours": neighbours != "king"}
    for option in filter(asked.get, asked) if has_total else ["no-total"]:
        raise PuzzleError(f"--{option} is only for {listed(list(RULES))}")
    if theme:
        limits.GENERATED_CELLS.enforce(math.prod(theme.board.size), "it has")
        return theme.board, 0, None
    layout, size = _read_picture(picture) if picture is not None else (None, None)
    if not (rest or size):
        raise PuzzleError(f"expected RULE:SIZE, such as sudoku:9x9, not {quoted(name)}")
    blank = _blank(word, rest or size_text(size or ()))
    limits.GENERATED_CELLS.enforce(math.prod(its_size := getattr(blank, "size", ())), "it has")
    if size and size != its_size:
        raise PuzzleError(f"the picture is {size_text(size)}")
    return blank, 0, layout


def read_theme(name: str, location: Location) -> Theme:
    """It is read twice, with two different clues for each `?`."""
    from satpuzzle.formats.sources import loads
    from satpuzzle.grid.setting.plan import plan_of
    from satpuzzle.grid.setting.theme import GenreTheme
    from satpuzzle.language.genre import genre_for

    word, _, rest = name.partition(":")
    is_genre = genre_file.is_path(word) or _variant(word) or catalogue.find(word)
    if genre_file.is_clue_rule(word) or not is_genre:
        raise PuzzleError("a theme is for a genre, and no clue board, chess puzzle or tiling")
    genre = genre_for(_variant(word) or genre_file.opened(word))
    if not (kinds := [x.kind for x in plan_of(genre).derived if x.kind.is_token]):
        raise PuzzleError("no clue of this genre follows from its answer, so it takes no theme")
    numbers = [str(number) for number in (1, 2, 0, *range(3, 10)) if kinds[0].allows(number)]
    signs = [*(x.marks[0] for x in kinds if x.marks), "."] if kinds[0].marks else numbers
    source, text = named_text(location, limits.PUZZLE_FILE)
    with from_source(source), as_whole_file():
        try:
            one, other = (cast(Any, loads(text.replace("?", x), rule=genre)) for x in signs[:2])
        except PuzzleError as error:
            error.source = source if error.source == "text" else error.source
            raise
        if rest and (asked := _blank(word, rest).size) != one.size:
            raise PuzzleError(f"the theme is {size_text(one.size)}, and not {size_text(asked)}")
        return GenreTheme.between(one, other)


def _variant(word: str) -> list[str] | None:
    """The constraints of a Sudoku in a name such as "arrow+anti-knight"."""
    names = [catalogue.find_constraint(part) or catalogue.find(part) for part in word.split("+")]
    if not all(names) or genre_file.is_path(word) or catalogue.find(word) in catalogue.names():
        return None
    return [name for name in names if name]


def _blank(word: str, rest: str) -> Any:
    if rules := _variant(word):
        from satpuzzle.grid.puzzle import Grid

        size, *pairs = rest.split(",")
        return Grid(rules, size, **short_name.keys_in(pairs))
    first, *others = short_name.read(f"{word}:{rest}", {})
    if others or first.terms:
        raise PuzzleError("generate takes one size, and no range")
    return first.load()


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
