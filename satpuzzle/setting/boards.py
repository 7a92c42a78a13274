"""What a setter asks of any puzzle: its clues, a choice's cells, and a second solution."""

import math
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from satpuzzle.engines.chooser import listing
from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard, Numbers
from satpuzzle.families.clueing import Clueing
from satpuzzle.families.solution import BoardSolution
from satpuzzle.geometry.cells import Cell
from satpuzzle.reasoning.probe import Answer
from satpuzzle.watch import Watch

BY_SAT = EngineOptions("sat", prefers_native=True)


def clueing_of(puzzle: Puzzle) -> Clueing[Any]:
    if make := family_of(puzzle).clueing:
        return make(puzzle)
    if not isinstance(puzzle, ClueBoard):
        raise PuzzleError(f"{puzzle.kind} puzzles have no clues to add or to take away")
    return Numbers(puzzle)


def second_solution(puzzle: Puzzle, answer: Answer, watch: Watch) -> Answer | None:
    """Another solution, however long it takes. With None, SAT has proved that there is none."""
    family = family_of(puzzle)
    encoding = family.encode(puzzle, watch)
    with closing(listing.solutions(encoding.model, BY_SAT, watch)) as steps:
        found = (family.choices(encoding.meanings_of(x)) for _, x in steps if isinstance(x, tuple))
        return next((choices for choices in found if choices != answer), None)


def cells_of(puzzle: Puzzle, choice: Any) -> list[Cell]:
    """Those that the choice lies on or beside."""
    solution = family_of(puzzle).solution
    assert issubclass(solution, BoardSolution)
    places: Iterable[Any] = solution.cells_of(choice)
    ends = (end for x in places for end in (x if type(x[0]) is tuple else (x,)))
    return [(max(math.floor(x[0]), 0), max(math.floor(x[1]), 0), *x[2:]) for x in ends]
