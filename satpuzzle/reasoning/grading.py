"""How hard a board is, from the steps that solve it."""

import math
from collections.abc import Iterable, Set
from typing import Any, NamedTuple, Protocol

from satpuzzle.families import rulebook_of
from satpuzzle.families.base import Puzzle
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.reasoning.techniques import GRADES, TECHNIQUES
from satpuzzle.watch import Watch


class Sized(Protocol):
    @property
    def technique(self) -> str: ...

    @property
    def size(self) -> int: ...


class Rating(NamedTuple):
    grade: str
    difficulty: float


def rating(steps: Iterable[Sized]) -> Rating:
    """The difficulty is the root of the sum of squares, so that the hardest steps count most."""
    sizes = [(TECHNIQUES[step.technique], max(step.size, 1)) for step in steps]
    efforts = (technique.weight * size or size**0.25 for technique, size in sizes)
    grade = max((technique.grade for technique, _ in sizes), key=GRADES.index, default=GRADES[0])
    return Rating(grade, round(math.hypot(*efforts), 1))


def rated(puzzle: Puzzle, answer: Set[Any], watch: Watch) -> Rating:
    """As `explain` would rate it."""
    return rating(Reasoner(rulebook_of(puzzle, watch), answer, watch).steps())
