"""How hard a board is, from the steps that solve it."""

import math
from collections.abc import Iterable, Set
from typing import Any, NamedTuple, Protocol

from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.reasoning.deducer import deductions
from satpuzzle.reasoning.knowledge import GRADE_OF, GRADES, Knowledge
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.watch import Watch

WEIGHTS = dict.fromkeys(["pattern", "uniqueness", "subtract", "lookahead"], 4)
WEIGHTS |= {"partition": 7, "trial": 7, "deep": 12}
"""Of each clue or link of a step."""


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
    sizes = [(step.technique, max(step.size, 1)) for step in steps]
    efforts = (WEIGHTS[kind] * size if kind in WEIGHTS else size**0.25 for kind, size in sizes)
    grade = max((GRADE_OF[kind] for kind, _ in sizes), key=GRADES.index, default=GRADES[0])
    return Rating(grade, round(math.hypot(*efforts), 1))


def rated(puzzle: Puzzle, answer: Set[Any], watch: Watch) -> Rating:
    """As `explain` would rate it."""
    return rating(played(puzzle, answer, GRADES[-1], math.inf, watch)[0])


def played(
    puzzle: Puzzle,
    answer: Set[Any],
    grade: str,
    depth: float,
    watch: Watch,
    settled: Set[Any] | None = None,
) -> tuple[list[Sized], dict[Any, bool]]:
    """The steps of up to that grade and depth of trials; and for each choice, if they decide it.

    With `settled`, choices that may be taken as known, the steps need not be those of `explain`.
    """
    if rulebook := family_of(puzzle).rulebook:
        reasoner = Reasoner(book := rulebook(puzzle, watch), answer, watch, settled or frozenset())
        depths = {"easy": book.glance, "medium": book.lookahead}
        depth = min(depth, depths.get(grade, depth))
        steps: list[Sized] = list(reasoner.inferences(depth, grade == GRADES[-1]))
        decided = reasoner.decided()
        return steps, {choice: choice in decided for choice in reasoner.book.choices}
    known = Knowledge(puzzle, watch)
    solution, is_exact = known.values_in(answer), settled is None
    steps = list(
        deductions(known, solution, watch, grade=grade, trial_depth=depth, shortest_trials=is_exact)
    )
    return steps, {x: unknown in known.values for unknown, x in enumerate(known.unknowns, 1)}
