"""A whole family in one file: Latin squares. `families.md` walks through it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from satpuzzle.families import settings
from satpuzzle.families.answers import drawn_text, other_size
from satpuzzle.families.base import Puzzle
from satpuzzle.families.contract import Family
from satpuzzle.families.goal import Goal
from satpuzzle.families.picture import FILLS, Mark, Picture
from satpuzzle.families.solution import BoardSolution
from satpuzzle.geometry.cells import Cell, box, in_prose
from satpuzzle.geometry.drawing import read_rectangle
from satpuzzle.model import Encoding
from satpuzzle.watch import Watch

Entry = tuple[Cell, int]
"""A choice: this cell holds this digit."""


@dataclass(frozen=True)
class Latin(Puzzle):
    """Fill a square with the digits 1 to `side`, each once in every row and column."""

    kind = "latin"

    side: int

    def _checked(self) -> dict[str, Any]:
        side = settings.whole("side", self.side)
        if not 1 <= side <= 9:
            raise settings.wrong("side", side, "1 to 9")
        return {"side": side}

    @property
    def bulk(self) -> int:
        return 3 * self.side**3

    @property
    def cells(self) -> list[Cell]:
        return list(box((self.side, self.side)))

    @property
    def digits(self) -> range:
        return range(1, self.side + 1)

    def picture(self, entries: Any = ()) -> Picture:
        marks = {cell: Mark(str(digit), str(digit), FILLS[digit]) for cell, digit in entries}
        return Picture((self.side, self.side), marks)


class LatinSolution(BoardSolution[Latin, Entry]):
    def picture(self) -> Picture:
        return self.puzzle.picture(self.choices)

    @staticmethod
    def cells_of(choice: Entry) -> list[Cell]:
        return [choice[0]]


def clash(one: Entry, other: Entry) -> bool:
    (cell, digit), (other_cell, other_digit) = one, other
    in_line = cell[0] == other_cell[0] or cell[1] == other_cell[1]
    return one != other and (cell == other_cell or (in_line and digit == other_digit))


def broken_rule(puzzle: Latin, entries: frozenset[Entry]) -> str | None:
    for one, other in product(sorted(entries), repeat=2):
        if clash(one, other):
            return f"{in_prose(one[0])} clashes with {in_prose(other[0])}"
    return None if len(entries) == puzzle.side**2 else "a cell is empty"


def on_diagonal(entry: Any) -> int:
    """What `best` adds up."""
    (row, column), digit = entry
    return int(digit) if row == column else 0


class LatinPosition:
    """The reference backtracker: fill the cells in reading order."""

    def __init__(self, puzzle: Latin, _watch: Watch) -> None:
        self.puzzle = puzzle
        self.entries: list[Entry] = []

    def moves(self) -> Iterator[Entry]:
        next_cell = self.puzzle.cells[len(self.entries) :][:1]
        for entry in product(next_cell, self.puzzle.digits):
            if not any(clash(entry, earlier) for earlier in self.entries):
                yield entry

    def play(self, move: Entry) -> None:
        self.entries.append(move)

    def take_back(self, move: Entry) -> None:
        self.entries.pop()

    def solution(self) -> frozenset[Entry] | None:
        return frozenset(self.entries) if len(self.entries) == self.puzzle.side**2 else None

    def outlook(self) -> tuple[int, int]:
        return sum(map(on_diagonal, self.entries)), self.puzzle.side**2

    def say(self, move: Entry) -> str:
        return f"{move[1]} at {in_prose(move[0])}"

    def picture(self) -> Picture:
        return self.puzzle.picture(self.entries)


def encode(puzzle: Latin, watch: Watch) -> Encoding[Entry]:
    encoding = Encoding(product(puzzle.cells, puzzle.digits), watch)
    lines = range(puzzle.side)
    for cell in puzzle.cells:
        encoding.exactly(1, product([cell], puzzle.digits), f"cell {cell}")
    for line, digit in product(lines, puzzle.digits):
        encoding.exactly(1, [((line, at), digit) for at in lines], f"{digit} in row {line}")
        encoding.exactly(1, [((at, line), digit) for at in lines], f"{digit} in column {line}")
    return encoding


def read_answer(puzzle: Latin, answer: str | Mapping[str, Any]) -> frozenset[Entry] | str:
    size = puzzle.side, puzzle.side
    legend = {str(digit): str(digit) for digit in puzzle.digits}
    drawing = read_rectangle(drawn_text(answer, size), legend, "use the square's digits")
    if drawing.size != size:
        return other_size(drawing.size, size)
    return frozenset((cell, int(mark)) for cell, mark in drawing.marks())


def goal(puzzle: Latin, maximise: bool | None) -> Goal:
    return Goal(
        puzzle,
        maximise is not False,
        ("on the diagonal", "on the diagonal"),
        value=lambda entries: sum(map(on_diagonal, entries)),
        worth=on_diagonal,
    )


FAMILY = Family(
    puzzle=Latin,
    solution=LatinSolution,
    broken_rule=broken_rule,
    start=LatinPosition,
    encode=encode,
    label=lambda entry: f"digit {entry[1]} {list(entry[0])}",
    obstacle=lambda puzzle, watch: None,
    read_answer=read_answer,
    goal=goal,
    short_names=lambda: {"latin": lambda size, keys: {"side": size, **keys}},
)
