"""The pass over the steps, which keeps for each state the number of ways to reach it."""

import sys
from collections.abc import Generator, Mapping
from itertools import islice
from time import monotonic

from satpuzzle.engines.contract import Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep.orbits import one_of_each_orbit
from satpuzzle.engines.sweep.steps import Step, steps_of
from satpuzzle.engines.sweep.totals import Polynomial, completions, times, without_total
from satpuzzle.errors import LimitError
from satpuzzle.model import Model
from satpuzzle.watch import Watch

BATCH = 2000  # states between ticks
ENTRY_BYTES = 90  # of a dictionary's own, for each state, while it grows
MOVES_KEPT = 50_000
SECONDS_A_STATE = 0.5e-6  # until it has been measured
OPTIMISM = 2  # how far a forecast falls short while the states still multiply


def count(model: Model, options: EngineOptions, watch: Watch) -> Generator[Tally, None, int]:
    apart = without_total(model, watch)
    if apart is None:
        model, weights = one_of_each_orbit(model, watch)
        return sum((yield from _polynomial(model, {}, weights, options, watch)).values())
    product = {0: 1}
    for part, in_total in apart.parts:
        polynomial = yield from _polynomial(part, in_total, {}, options, watch)
        product = times(product, polynomial, apart.total.high, watch)
    return completions(product, apart, watch)


def _polynomial(
    model: Model,
    in_total: Mapping[int, int],
    weights: Mapping[int, int],
    options: EngineOptions,
    watch: Watch,
) -> Generator[Tally, None, Polynomial]:
    """Its forecasts take the states to stay as many as they are."""
    if any(constraint.never_holds for constraint in model.constraints):
        return {}
    length, steps = steps_of(model, in_total, watch)
    states = {0: 1}
    pace = SECONDS_A_STATE
    for number, step in enumerate(steps, 1):
        following: dict[int, int] = {}
        remaining, waiting = iter(states.items()), len(states)
        while batch := list(islice(remaining, BATCH)):
            watch.tick()
            start = monotonic()
            advance(batch, step, following, weights)
            pace = (pace * BATCH + monotonic() - start) / (BATCH + len(batch))
            waiting -= len(batch)
            mind_memory(len(states) + len(following), batch[-1], step, options)
            to_go = waiting + max(len(states), len(following)) * (length - number)
            yield Tally(0, (number - 1) / length, OPTIMISM * pace * to_go)
        step.clear()
        states = following
    return states


def mind_memory(states: int, sample: tuple[int, int], step: Step, options: EngineOptions) -> None:
    if len(step) > MOVES_KEPT:
        step.clear()
    if states * (ENTRY_BYTES + sum(map(sys.getsizeof, sample))) > options.memory * 10**6:
        raise LimitError(
            f"the sweep needs more than its limit of {options.memory} MB; see --memory"
        )


def advance(
    states: list[tuple[int, int]], step: Step, following: dict[int, int], weights: Mapping[int, int]
) -> None:
    touched = step.touched
    for state, ways in states:
        for change, variable in step[state & touched]:
            reached = state + change
            more = ways * weights[variable] if variable in weights else ways
            following[reached] = following[reached] + more if reached in following else more
