"""The pass over the steps, which keeps for each state the number of ways to reach it."""

import math
import sys
from collections.abc import Generator, Mapping
from itertools import islice
from time import monotonic

from satpuzzle.engines.plan import Plan
from satpuzzle.engines.sweep.folding import folded
from satpuzzle.engines.sweep.steps import Step, steps_of
from satpuzzle.engines.sweep.totals import Polynomial, completions, times, without_total
from satpuzzle.errors import LimitError
from satpuzzle.model import Model
from satpuzzle.watch import Watch

BATCH = 2000  # states between ticks
ENTRY_BYTES = 90  # of a dictionary's own, for each state, while it grows
MOVES_KEPT = 50_000
SECONDS_A_STATE = 0.5e-6  # until it has been measured


class Sweep:
    """A count that can be left off whenever it looks like taking too long, and taken up again."""

    def __init__(self, model: Model, plan: Plan, watch: Watch) -> None:
        self._plan, self._watch = plan, watch
        self._work = self._count(model)
        self.seconds_left = 0.0
        self.done = 0.0

    def finish(self) -> int:
        while (count := self.run(math.inf)) is None:
            continue
        return count

    def run(self, while_under: float) -> int | None:
        """The count, unless it comes to look more than so many seconds away from this call."""
        deadline = monotonic() + while_under
        try:
            while monotonic() + self.seconds_left <= deadline:
                self.seconds_left = next(self._work)
                self._watch.done = self.done
                self._watch.tick()
        except StopIteration as finished:
            return int(finished.value)
        return None

    def _count(self, model: Model) -> Generator[float, None, int]:
        apart = without_total(model, self._watch)
        if apart is None:
            model, weights = folded(model, self._watch)
            return sum((yield from self._polynomial(model, {}, weights)).values())
        product = {0: 1}
        for part, tally in apart.parts:
            polynomial = yield from self._polynomial(part, tally, {})
            product = times(product, polynomial, apart.total.high, self._watch)
        return completions(product, apart, self._watch)

    def _polynomial(
        self, model: Model, tally: Mapping[int, int], weights: Mapping[int, int]
    ) -> Generator[float, None, Polynomial]:
        """Yields forecasts, which take the states to stay as many as they are."""
        if any(constraint.never_holds for constraint in model.constraints):
            return {}
        length, steps = steps_of(model, tally, self._watch)
        states = {0: 1}
        pace = SECONDS_A_STATE
        for number, step in enumerate(steps, 1):
            following: dict[int, int] = {}
            remaining, waiting = iter(states.items()), len(states)
            while batch := list(islice(remaining, BATCH)):
                start = monotonic()
                advance(batch, step, following, weights)
                pace = (pace * BATCH + monotonic() - start) / (BATCH + len(batch))
                waiting -= len(batch)
                mind_memory(len(states) + len(following), batch[-1], step, self._plan)
                yield pace * (waiting + max(len(states), len(following)) * (length - number))
            step.clear()
            states, self.done = following, number / length
        return states


def mind_memory(states: int, sample: tuple[int, int], step: Step, plan: Plan) -> None:
    if len(step) > MOVES_KEPT:
        step.clear()
    if states * (ENTRY_BYTES + sum(map(sys.getsizeof, sample))) > plan.memory * 10**6:
        raise LimitError(f"the sweep needs more than its limit of {plan.memory} MB; see --memory")


def advance(
    states: list[tuple[int, int]], step: Step, following: dict[int, int], weights: Mapping[int, int]
) -> None:
    touched = step.touched
    for state, ways in states:
        for change, variable in step[state & touched]:
            reached = state + change
            more = ways * weights[variable] if variable in weights else ways
            following[reached] = following[reached] + more if reached in following else more
