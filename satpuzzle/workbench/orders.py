"""A setter's request, checked. What can never be made is refused at once."""

import math
from dataclasses import replace
from string import digits

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, as_whole_file, from_source
from satpuzzle.families import settings
from satpuzzle.families.answers import drawn_text
from satpuzzle.families.clues.puzzle import NEIGHBOURS, RULES, TENTAIZU_TOTAL
from satpuzzle.files import Location, named_text
from satpuzzle.geometry.cells import Cell, Size, size_text
from satpuzzle.geometry.drawing import read_rectangle, read_size
from satpuzzle.watch import Watch
from satpuzzle.words import counted, quoted
from satpuzzle.workbench.generator import Order, Setter
from satpuzzle.workbench.knowledge import GRADES

OBJECT_SHARES = {"minesweeper": 1 / 4, "mosaic": 1 / 2, "tentaizu": TENTAIZU_TOTAL / 49}
PICTURE = dict.fromkeys("*#xXF", "*") | dict.fromkeys(".-_o" + digits, ".")


def checked_order(
    name: str,
    objects: int | None,
    grade: str | None,
    density: float,
    trial_depth: int | None,
    picture: Location | None,
    neighbours: str,
) -> Order:
    order = _order(name, objects, picture)
    return replace(
        order,
        grade=None if grade is None else settings.one_of("grade", grade, GRADES),
        fewest_clues=_fewest_clues(order, density),
        trial_depth=math.inf if trial_depth is None else settings.whole("trial-depth", trial_depth),
        neighbours=settings.one_of("neighbours", neighbours, NEIGHBOURS),
    )


def _order(name: str, objects: int | None, picture: Location | None) -> Order:
    word, _, text = name.partition(":")
    rule = settings.one_of("rule", word, RULES)
    layout, size = _read_picture(picture) if picture is not None else (None, None)
    asked = read_size(text) if text else size or ((7, 7) if rule == "tentaizu" else None)
    if asked is None or len(asked) != 2:
        raise PuzzleError(f"expected RULE:SIZE, such as minesweeper:9x9, not {quoted(name)}")
    if layout is not None and (size != asked or objects not in (None, len(layout))):
        raise PuzzleError(
            f"the picture is {size_text(size or ())}, with {counted(len(layout), 'object')}"
        )
    cells = math.prod(asked)
    limits.GENERATED_CELLS.enforce(cells, "it has")
    if objects is None:
        objects = round(cells * OBJECT_SHARES[rule]) if layout is None else len(layout)
    if settings.whole("objects", objects) > cells:
        raise PuzzleError(f"{objects} objects do not fit on {counted(cells, 'cell')}")
    return Order(rule, asked, objects, None, 0, math.inf, layout)


def _read_picture(location: Location) -> tuple[frozenset[Cell], Size]:
    name, text = named_text(location, limits.PUZZLE_FILE)
    with from_source(name), as_whole_file():
        drawing = read_rectangle(
            drawn_text(text, (1, 0), PICTURE), PICTURE, "use '*' or '#', and '.' for empty"
        )
    return frozenset(drawing.cells("*")), drawing.size


def _fewest_clues(order: Order, density: float) -> int:
    if not 0 <= density <= 1:
        raise settings.wrong("density", density, "a share from 0 to 1")
    fewest = math.ceil(round(density * len(order.cells), 9))
    places = len(order.cells) - (0 if order.rule == "mosaic" else order.objects)
    if fewest > places:
        raise PuzzleError(f"that density is {fewest} clues, and only {places} cells can hold one")
    return fewest


def refuse_the_impossible(order: Order, watch: Watch) -> None:
    is_blank = order.objects in (0, len(order.cells))
    if order.grade not in (None, "easy") and (is_blank or len(order.cells) <= 2):
        raise PuzzleError(f"with {counted(order.objects, 'object')} this board can only be easy")
    if order.picture is not None:
        grade = order.grade or GRADES[-1]
        board = order.board(order.every_clue(order.picture))
        if Setter(order, "", watch).stuck_on(board, order.picture, grade, order.trial_depth):
            solver = "has several solutions" if grade == GRADES[-1] else f"is harder than {grade}"
            raise PuzzleError(f"even with every clue shown, this picture {solver}")
