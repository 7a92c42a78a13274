"""The least cost, closed in on from both sides.

From above, an incremental solver is asked for ever cheaper solutions. That proves the optimum
when no cheaper one exists, but takes exponential time on pigeonholes such as the most knights.
So if it does not finish at once, PySAT's RC2 works up from below, by cores, on another core.
"""

import math
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from typing import NamedTuple

from satpuzzle.cnf.maxsat import CoreGuided, Floor
from satpuzzle.engines.incremental import Decide, Verdict, incremental
from satpuzzle.engines.plan import Plan
from satpuzzle.engines.reduction import without_negations
from satpuzzle.engines.sat import set_up
from satpuzzle.model import Assignment, Constraint, Model
from satpuzzle.watch import PATIENCE, Watch
from satpuzzle.worker import Worker


class Bounds(NamedTuple):
    """No solution costs less than `floor`, and `best` costs `cost`."""

    floor: float = 0
    cost: float = math.inf
    best: Assignment | None = None


def minimise(
    model: Model, costs: Mapping[int, int], step: int, plan: Plan, watch: Watch
) -> Generator[Bounds, None, None]:
    """Ever tighter bounds, until they meet. Costs differ by multiples of `step`."""
    bounds = Bounds()
    with (
        incremental(set_up(model, plan, watch), watch) as decide,
        closing(_from_below(model, costs, watch)) as cores,
    ):
        for found in _from_above(model, costs, step, decide, watch):
            floor, found = (0, found) if found is not None else next(cores)
            bounds = bounds._replace(floor=max(bounds.floor, floor))
            if found is not None and cost_of(found, costs) < bounds.cost:
                bounds = bounds._replace(cost=cost_of(found, costs), best=found)
            if bounds.cost - step < bounds.floor or bounds.floor == math.inf:
                break
            yield bounds
    yield bounds._replace(floor=bounds.cost)


def cost_of(assignment: Assignment, costs: Mapping[int, int]) -> int:
    true = set(assignment)
    return sum(cost for literal, cost in costs.items() if (abs(literal) in true) == (literal > 0))


def _from_above(
    model: Model, costs: Mapping[int, int], step: int, decide: Decide, watch: Watch
) -> Iterator[Assignment | None]:
    """Ever cheaper solutions, and pauses. Of cubes that are images of each other, one will do."""
    news = list(model.constraints)
    for literals in _cubes(model, watch):
        verdict: Verdict | None = None
        while verdict is not False:
            constraints, news = news, []
            for verdict in decide(model.size, constraints, literals):
                if verdict is not False:
                    yield verdict
                if isinstance(verdict, tuple):
                    news = [Constraint.over(costs, 0, cost_of(verdict, costs) - step)]


def _cubes(model: Model, watch: Watch) -> list[tuple[int, ...]]:
    if len(model.symmetries) <= 1 or without_negations(model) is not model:
        return [()]
    from satpuzzle.engines.cubes import split

    return sorted(cube.literals for cube in split(model, 1, watch))


def _from_below(
    model: Model, costs: Mapping[int, int], watch: Watch
) -> Generator[Floor, None, None]:
    """The highest floor so far, each time it is asked; in the end with a solution that is on it."""
    watch.explain("best: RC2 looks for lower bounds alongside")
    latest: Floor = 0, None
    with Worker(CoreGuided, model, costs) as worker:
        for news in worker.poll(watch, 0, "floors", PATIENCE):
            if news is None:
                yield latest
            else:
                latest = news
    yield latest
