"""A clue board as a model. A cell that may hold an object has a variable: it holds one."""

from collections.abc import Mapping

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.geometry.cells import Cell, lengthwise
from satpuzzle.model import Encoding, Label
from satpuzzle.watch import Watch


def encode(puzzle: Clues, watch: Watch) -> Encoding[Cell]:
    encoding = Encoding(lengthwise(puzzle.unknown + puzzle.known, puzzle.size), watch)
    for cell in puzzle.known:
        encoding.exactly(1, [cell], Label("given", cell))
    _count(puzzle, puzzle.clues, encoding)
    return encoding


def encode_with(puzzle: Clues, clues: Mapping[Cell, int], watch: Watch) -> Encoding[Cell]:
    """Every cell has a variable here, and it is a clue's own rule that its cell is empty."""
    encoding = Encoding(puzzle.cells, watch)
    for cell in puzzle.drawing.cells("*o"):
        encoding.exactly(int(puzzle.drawing[cell] == "*"), [cell], Label("given", cell))
    for cell, clue in () if puzzle.hides_a_picture else clues.items():
        encoding.exactly(0, [cell], Label("clue", cell, clue))
    _count(puzzle, clues, encoding)
    return encoding


def _count(puzzle: Clues, clues: Mapping[Cell, int], encoding: Encoding[Cell]) -> None:
    may_hold, counted = encoding.variable_of.__contains__, puzzle.counted
    for cell, clue in clues.items():
        seen = filter(may_hold, counted.get(cell) or puzzle.seen_from(cell))
        encoding.between(clue, clue, seen, Label("clue", cell, clue))
    if puzzle.total is not None:
        encoding.exactly(puzzle.total, encoding.meanings, "total")


def label(cell: Cell) -> str:
    return f"object {list(cell)}"
