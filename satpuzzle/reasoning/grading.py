"""How hard a board is, from the steps that solve it."""

import math
from collections.abc import Sequence, Set
from typing import Any, NamedTuple, Protocol

from satpuzzle.families import rulebook_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.settings import GRADES
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.watch import Watch


class Graded(Protocol):
    @property
    def grade(self) -> str: ...

    @property
    def effort(self) -> float: ...


class Rating(NamedTuple):
    grade: str
    difficulty: float


def rating(steps: Sequence[Graded]) -> Rating:
    """The difficulty is the root of the sum of squares, so that the hardest steps count most."""
    grade = max((step.grade for step in steps), key=GRADES.index, default=GRADES[0])
    return Rating(grade, round(math.hypot(*(step.effort for step in steps)), 1))


def rated(puzzle: Puzzle, answer: Set[Any], watch: Watch) -> Rating:
    """As `explain` would rate it."""
    return rating(list(Reasoner(rulebook_of(puzzle, watch), answer, watch).steps()))
