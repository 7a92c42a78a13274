"""A clue board, and which cells each clue counts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from string import digits
from typing import Any

from satpuzzle.errors import under_key
from satpuzzle.families import settings
from satpuzzle.families.boards import rows_text
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import INK, PAPER, SHADE, Mark, Picture
from satpuzzle.geometry.cells import KNIGHT_STEPS, Cell, Size, edge_steps, king_steps, size_text
from satpuzzle.geometry.drawing import Drawing, read_rectangle

RULES = ("minesweeper", "mosaic", "tentaizu")
NEIGHBOURS = {"king": king_steps(2), "edge": edge_steps(2), "knight": KNIGHT_STEPS}
TENTAIZU_TOTAL = 10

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
    """

    kind = "clues"

    rule: str = "minesweeper"
    neighbours: str = "king"

    def _checked(self) -> dict[str, Any]:
        rule = settings.one_of("rule", self.rule, RULES)
        total = TENTAIZU_TOTAL if self.total is None and rule == "tentaizu" else self.total
        return {
            "board": self.text,
            "total": None if total is None else settings.whole("total", total),
            "rule": rule,
            "neighbours": settings.one_of("neighbours", self.neighbours, NEIGHBOURS),
        }

    @cached_property
    def drawing(self) -> Drawing:
        text = rows_text("board", self.board)
        with under_key("board"):
            return read_rectangle(text, LEGEND, KEY)

    @property
    def hides_a_picture(self) -> bool:
        return self.rule == "mosaic"

    @property
    def seen_from(self) -> Callable[[Cell], Sequence[Cell]]:
        return partial(_seen_from, self.size, self.neighbours, self.rule)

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
        return ", ".join([self.rule.capitalize(), size_text(self.size), *neighbours, *total])

    def picture(self) -> Picture:
        plain = {".": Mark(".", " ", SHADE), "o": EMPTY, "*": OBJECT}
        marks = {cell: plain.get(mark) or clue_mark(mark) for cell, mark in self.drawing.marks()}
        return Picture(self.size, marks)


@lru_cache(maxsize=4096)  # a book of boards has few sizes
def _seen_from(size: Size, neighbours: str, rule: str, cell: Cell) -> tuple[Cell, ...]:
    (row, column), (rows, columns) = cell, size
    steps = NEIGHBOURS[neighbours] + (((0, 0),) if rule == "mosaic" else ())
    cells = [(row + down, column + across) for down, across in steps]
    return tuple([(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < columns])


def clue_mark(digit: str) -> Mark:
    return Mark(digit, digit, PAPER, CLUE_INKS[int(digit)] if int(digit) < len(CLUE_INKS) else INK)
