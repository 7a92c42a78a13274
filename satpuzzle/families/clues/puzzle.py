"""A clue board, and which cells each clue counts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache, partial
from string import digits
from typing import Any

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import Briefing
from satpuzzle.families.boards import rows_text
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import INK, PAPER, SHADE, Mark, Picture
from satpuzzle.geometry.cells import KNIGHT_STEPS, Cell, Size, edge_steps, king_steps, size_text
from satpuzzle.geometry.drawing import Drawing, lines_in, read_layers, read_rectangle
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import LATTICES, SQUARE
from satpuzzle.geometry.staggering import WAYS, first_way
from satpuzzle.words import counted

RULES = ("minesweeper", "mosaic", "tentaizu")
NEIGHBOURS = {"king": king_steps(2), "edge": edge_steps(2), "knight": KNIGHT_STEPS}
TENTAIZU_TOTAL = 10
NOUNS = {"minesweeper": "mine", "mosaic": "filled cell", "tentaizu": "star"}
SEEN = {
    "king": "the cells that touch its own, even at a corner",
    "edge": "the cells that share a side with its own",
    "knight": "the cells that are a knight's move from its own",
}

LEGEND = (
    dict.fromkeys(".-_?", ".")
    | dict.fromkeys("*Ff", "*")
    | dict.fromkeys("oO", "o")
    | {digit: digit for digit in digits}
)
KEY = "is it unknown (write '.'), a known object ('*') or known to be empty ('o')?"

CLUE_INKS = ((128, 128, 128), (0, 0, 215), (0, 135, 0), (215, 0, 0), (0, 0, 135), (135, 0, 0))
EMPTY = Mark("o", " ", PAPER)
OBJECT = Mark("*", "*", (68, 68, 68), PAPER)


@dataclass(frozen=True)
class Clues(ClueBoard):
    """Find the hidden objects: each clue counts those among its neighbours.

    In `board`, `.` is unknown, a digit a clue, `*` a known object and `o` known to be empty.
    It may also be a list of rows, each a list of marks, with None for an unknown cell.
    `total` counts all objects, the known ones included.
    On triangles, `first` is the way that the first cell points, if no `^` or `v` shows it.
    """

    kind = "clues"

    rule: str = "minesweeper"
    neighbours: str = "king"
    _: KW_ONLY
    lattice: str = "square"
    first: str | None = None

    def _checked(self) -> dict[str, Any]:
        rule = settings.one_of("rule", self.rule, RULES)
        total = TENTAIZU_TOTAL if self.total is None and rule == "tentaizu" else self.total
        neighbours = settings.one_of("neighbours", self.neighbours, NEIGHBOURS)
        lattice = self.geometry
        with under_key("neighbours"):
            _near(lattice, neighbours, (0, 0))
        return {
            "board": self.text,
            "total": None if total is None else settings.whole("total", total),
            "rule": rule,
            "neighbours": neighbours,
            "lattice": self.geometry.name,
            "first": first_way(self.cells, self.geometry) if self.geometry.pointers else None,
        }

    @cached_property
    def geometry(self) -> Lattice:
        return LATTICES[settings.one_of("lattice", self.lattice, LATTICES)]

    @cached_property
    def drawing(self) -> Drawing:
        text, lattice = rows_text("board", self.board), self.geometry
        first = None if self.first is None else settings.one_of("first", self.first, WAYS)
        if first and not lattice.pointers:
            raise settings.wrong("first", first, f"no such key on {lattice.name}s")
        with under_key("board"):
            return read_cells(text, lattice, first)

    @cached_property
    def _cell_set(self) -> frozenset[Cell]:
        return frozenset(self.cells)

    @property
    def hides_a_picture(self) -> bool:
        return self.rule == "mosaic"

    @property
    def seen_from(self) -> Callable[[Cell], Sequence[Cell]]:
        if self.geometry != SQUARE:
            return self._seen_among_cells
        return partial(_seen_from, self.size, self.neighbours, self.rule)

    def _seen_among_cells(self, cell: Cell) -> list[Cell]:
        near = [*_near(self.geometry, self.neighbours, cell), *[cell] * self.hides_a_picture]
        return [other for other in near if other in self._cell_set]

    @property
    def bulk(self) -> int:
        return math.prod(self.size) + 9 * self.drawing.count(digits)

    @property
    def total_over(self) -> tuple[int, int]:
        return (self.drawing.count(".*"), self.total) if self.total else (0, 0)

    @property
    def summary(self) -> str:
        neighbours = [] if self.neighbours == "king" else [f"{self.neighbours} neighbours"]
        total = [] if self.total is None else [f"total {self.total}"]
        is_square = self.geometry == SQUARE
        size = size_text(self.size) if is_square else counted(len(self.cells), self.lattice)
        return ", ".join([self.rule.capitalize(), size, *neighbours, *total])

    @property
    def briefing(self) -> Briefing:
        noun, is_mosaic = NOUNS[self.rule], self.hides_a_picture
        rules = [
            "Fill in some cells." if is_mosaic else f"Find the {noun}s, at most one to a cell.",
            f"A number counts the {noun}s among {SEEN[self.neighbours]}.",
            "Its own cell counts too." if is_mosaic else f"A cell with a number has no {noun}.",
            *["A cell with an o is empty."] * bool(self.drawing.count("o")),
            *[f"The dark cells are {noun}s that are given."] * bool(self.known),
        ]
        conditions = [] if self.total is None else [f"{counted(self.total, noun)} in all"]
        conditions += [f"{self.neighbours} neighbours"] * (self.neighbours != "king")
        return Briefing(self.rule.capitalize(), " ".join(rules), conditions)

    def picture(self) -> Picture:
        plain = {".": Mark(".", " ", SHADE), "o": EMPTY, "*": OBJECT}
        marks = {cell: plain.get(x) or clue_mark(x) for cell, x in self.drawing.marks() if x != " "}
        return Picture(self.size, marks, lattice=self.geometry)


def read_cells(text: str, lattice: Lattice, first: str | None) -> Drawing:
    if lattice == SQUARE:
        return read_rectangle(text, LEGEND, KEY)
    legend = LEGEND | dict.fromkeys(lattice.pointers, ".") | {" ": " "}
    drawing = read_layers(text, legend, KEY, lattice, " ", first)
    if len(drawing.size) == 3:
        lines = lines_in(text)
        gap = next(row for row, line in enumerate(lines) if not line and any(lines[:row]))
        raise PuzzleError("a blank line parts the rows of the board", row=gap)
    return drawing


def _near(lattice: Lattice, neighbours: str, cell: Cell) -> Sequence[Cell]:
    return {"king": lattice.around, "edge": lattice.beside, "knight": lattice.leaps}[neighbours](
        cell
    )


@lru_cache(maxsize=4096)  # a book of boards has few sizes
def _seen_from(size: Size, neighbours: str, rule: str, cell: Cell) -> tuple[Cell, ...]:
    (row, column), (rows, columns) = cell, size
    steps = NEIGHBOURS[neighbours] + (((0, 0),) if rule == "mosaic" else ())
    cells = [(row + down, column + across) for down, across in steps]
    return tuple([(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < columns])


def clue_mark(digit: str) -> Mark:
    return Mark(digit, digit, PAPER, CLUE_INKS[int(digit)] if int(digit) < len(CLUE_INKS) else INK)
