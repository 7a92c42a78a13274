"""A clue board as a model. A cell that may hold an object has a variable: it holds one."""

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.geometry.cells import Cell, lengthwise
from satpuzzle.model import Encoding
from satpuzzle.watch import Watch


def encode(puzzle: Clues, watch: Watch) -> Encoding[Cell]:
    encoding = Encoding(lengthwise(puzzle.unknown + puzzle.known, puzzle.size), watch)
    for cell in puzzle.known:
        encoding.exactly(1, [cell], f"known object at {cell}")
    may_hold = encoding.variable_of.__contains__
    for cell, clue in puzzle.clues.items():
        rule = f"clue {clue} at ({cell[0]}, {cell[1]})"
        encoding.between(clue, clue, filter(may_hold, puzzle.counted[cell]), rule)
    if puzzle.total is not None:
        encoding.exactly(puzzle.total, encoding.meanings, "total")
    return encoding


def label(cell: Cell) -> str:
    return f"object {list(cell)}"
