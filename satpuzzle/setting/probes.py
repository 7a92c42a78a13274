"""Other solutions than the intended one, and solutions that lie near a given one."""

import math
from collections.abc import Iterable, Sequence, Set
from contextlib import closing
from functools import cached_property
from typing import Any

from satpuzzle.engines.chooser import listing
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sat import NATIVE
from satpuzzle.engines.session import Session
from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard, Numbers
from satpuzzle.families.clueing import Clueing
from satpuzzle.families.solution import BoardSolution
from satpuzzle.geometry.cells import Cell
from satpuzzle.model import Assignment, Constraint
from satpuzzle.watch import Watch

Answer = Set[Any]

BY_SAT = EngineOptions("sat", prefers_native=True)
PATIENCE = 0.15  # seconds for a question of a `Probe`, counted in steps so that a seed repeats


class TooHard(Exception):
    """A question took a `Probe` too long."""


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


class Probe:
    """One puzzle's solver, for quick questions about its choices."""

    def __init__(self, puzzle: Puzzle, watch: Watch) -> None:
        self.puzzle, self._family = puzzle, family_of(puzzle)
        self._encoding = encoding = self._family.encode(puzzle, watch)
        self._session = Session(NATIVE, encoding.model, watch, 0.25).__enter__()
        chosen = self._family.choices(encoding.answers)
        self.variables = {x: encoding.variable_of[x] for x in encoding.answers if x in chosen}

    @cached_property
    def cells(self) -> dict[Any, list[Cell]]:
        return {choice: cells_of(self.puzzle, choice) for choice in self.variables}

    def literals(self, answer: Answer) -> list[int]:
        return [v if choice in answer else -v for choice, v in self.variables.items()]

    def solve(
        self, phases: Sequence[int], assumptions: Sequence[int] = (), patience: float = PATIENCE
    ) -> Answer | None:
        self._session.phases = phases
        steps = self._session.solve(assumptions)
        try:
            while patience > 0:
                patience -= next(steps)
        except StopIteration as ended:
            true: Assignment | None = ended.value
            return None if true is None else self._family.choices(self._encoding.meanings_of(true))
        raise TooHard

    def doubts(self, answer: Answer, most: float) -> set[Any]:
        """The choices in which other solutions differ, until they are more than `most`.

        If a question takes too long, all are in doubt. This uses the solver up.
        """
        doubts: set[Any] = set()
        phases = self.literals(answer)
        while len(doubts) <= most:
            self._rule_out(x for choice, x in zip(self.variables, phases) if choice not in doubts)
            try:
                other = self.solve(phases)
            except TooHard:
                return set(self.variables)
            if other is None:
                break
            doubts |= other ^ answer
        return doubts

    def _rule_out(self, literals: Iterable[int]) -> None:
        self._session.pending.append(Constraint.clause(tuple([-x for x in literals])))
