"""Solving as a player would: always by the easiest technique that makes progress."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

from satpuzzle.errors import InternalFault
from satpuzzle.reasoning.deep import Deep
from satpuzzle.reasoning.knowledge import GRADE_OF, GRADES, Deduction, Knowledge, Technique
from satpuzzle.reasoning.local import Single, Subtract, Uniqueness
from satpuzzle.reasoning.partition import Partition
from satpuzzle.reasoning.trial import Trial
from satpuzzle.watch import Watch


class Finder(Protocol):
    def find(self) -> Deduction | None: ...

    def changed(self, clues: Iterable[int]) -> None: ...


def deductions(
    known: Knowledge,
    solution: Mapping[int, int],
    watch: Watch,
    *,
    grade: str = GRADES[-1],
    assume_unique: bool = False,
    trial_depth: float = math.inf,
    shortest_trials: bool = True,
) -> Iterator[Deduction]:
    """Steps of up to that grade, until none is left. `solution` is any one, to guide the search."""
    by_technique: dict[Technique, Finder | None] = {
        "single": Single(known),
        "uniqueness": Uniqueness(known) if assume_unique else None,
        "subtract": Subtract(known),
        "partition": Partition(known, solution),
        "trial": Trial(known, solution, trial_depth, shortest_trials, watch),
        "deep": Deep(known, solution, watch),
    }
    allowed = GRADES[: GRADES.index(grade) + 1]
    finders = [f for technique, f in by_technique.items() if f and GRADE_OF[technique] in allowed]
    while len(known.values) < known.model.size:
        watch.tick()
        step = next(filter(None, (finder.find() for finder in finders)), None)
        if step is None:
            return
        for unknown, value in step.values.items():
            if value != solution[unknown]:
                raise InternalFault(f"a step by {step.technique} contradicts a solution")
            known.set(unknown, value)
        touched = {index for unknown in step.values for index, _ in known.uses[unknown]}
        for finder in finders:
            finder.changed(touched)
        yield step
