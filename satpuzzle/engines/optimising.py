"""The least cost, closed in on from both sides.

From above, an incremental solver is asked for ever cheaper solutions. That proves the optimum
when no cheaper one exists, but takes exponential time on pigeonholes such as the most knights.
So if it does not finish at once, PySAT's RC2 works up from below, by cores, on another core.
A covering problem also gets a branch and bound of its own.
"""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice, repeat
from typing import NamedTuple

from satpuzzle.cnf import maxsat
from satpuzzle.engines import covering
from satpuzzle.engines.contract import Method
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sat import setups
from satpuzzle.engines.session import Session
from satpuzzle.groups import Group, renumbered
from satpuzzle.model import Assignment, Constraint, Model, weight_of
from satpuzzle.watch import PATIENCE, Watch
from satpuzzle.worker import Worker

GROWTH = 0.02  # of the effort between pauses, at each of which RC2's bound is read
DEEPEST, MOST_ORBITS, LOOKED_AT = 3, 16, 256
BY_CORES = Method("sat", maxsat.SOLVER, "mixed")
BY_COVERING = Method("covering")
COVERING_SHARE = 4  # for each second of SAT


class Bounds(NamedTuple):
    """No solution costs less than `floor`, and `best` costs `cost`."""

    method: Method
    floor: float = 0
    cost: float = math.inf
    best: Assignment | None = None


def minimise(
    model: Model, costs: Mapping[int, int], step: int, options: EngineOptions, watch: Watch
) -> Generator[Bounds, None, None]:
    """Ever tighter bounds, until they meet. Costs differ by multiples of `step`."""
    # Each cheaper solution adds a bound on a long sum, which is best not encoded.
    setup = setups(model, replace(options, prefers_native=True))[0]
    with (
        Session(setup, model, watch, GROWTH) as session,
        closing(_from_below(model, costs, watch)) as cores,
    ):
        watch.log(f"{session.method} looks for ever better solutions")
        bounds = Bounds(session.method)
        cubes = _cubes(model, costs, watch)
        may_cover = options.engine == "auto" and covering.fits(model, costs)
        covers = covering.floors(model, cubes) if may_cover else iter(())
        if (greedy := next(covers, (0, None))[1]) is not None:
            bounds = bounds._replace(cost=cost_of(greedy, costs), best=greedy)
        for attempt in _from_above(costs, cubes, step, session):
            floor, found = (0, attempt) if isinstance(attempt, tuple) else next(cores)
            method = BY_CORES if floor > bounds.floor else session.method
            turns = 0 if isinstance(attempt, tuple) else COVERING_SHARE * attempt
            for news in watch.through(islice(covers, int(turns / covering.SECONDS_A_PAUSE)), 4):
                if news[1] is not None or news[0] > max(floor, bounds.floor):
                    floor, method = max(floor, news[0]), BY_COVERING
                    found = found if news[1] is None else news[1]
            bounds = bounds._replace(method=method, floor=max(bounds.floor, floor))
            if found is not None and cost_of(found, costs) < bounds.cost:
                bounds = bounds._replace(cost=cost_of(found, costs), best=found)
            if bounds.cost - step < bounds.floor or bounds.floor == math.inf:
                break
            yield bounds
        else:
            bounds = bounds._replace(method=session.method)
    yield bounds._replace(floor=bounds.cost)


def cost_of(assignment: Assignment, costs: Mapping[int, int]) -> int:
    return weight_of(costs.items(), set(assignment))


def _from_above(
    costs: Mapping[int, int], cubes: list[tuple[int, ...]], step: int, session: Session
) -> Iterator[Assignment | float]:
    """Ever cheaper solutions, and pauses. Of cubes that are images of each other, one will do."""
    for literals in cubes:
        while (found := (yield from session.solve(literals))) is not None:
            yield found
            session.pending.append(Constraint.over(costs, 0, cost_of(found, costs) - step))


def _cubes(model: Model, costs: Mapping[int, int], watch: Watch) -> list[tuple[int, ...]]:
    """Only symmetries that keep the costs can be used."""
    keeping = [
        g
        for g in watch.through(model.symmetries, 16)
        if dict(zip(renumbered(costs, g), costs.values())) == costs
    ]
    return list(_by_orbits(model.answers, keeping, (), DEEPEST)) if model.is_plain else [()]


def _by_orbits(
    variables: Sequence[int], group: Group, literals: tuple[int, ...], depth: int
) -> Iterator[tuple[int, ...]]:
    """If any variable of an orbit is true, an image of that solution has the first one true."""
    undecided = set(variables).difference(map(abs, literals))
    for _ in range(MOST_ORBITS if len(group) > 1 and depth else 0):
        orbits = ({g[v] for g in group} for v in sorted(undecided)[:LOOKED_AT])
        if len(orbit := max(orbits, key=len, default=set())) < 2:
            break
        first = min(orbit)
        stabiliser = [g for g in group if g[first] == first]
        yield from _by_orbits(variables, stabiliser, (*literals, first), depth - 1)
        literals, undecided = (*literals, *(-v for v in sorted(orbit))), undecided - orbit
    yield literals


def _from_below(
    model: Model, costs: Mapping[int, int], watch: Watch
) -> Generator[maxsat.Floor, None, None]:
    """The highest floor so far, each time it is asked; in the end with a solution that is on it.

    RC2 knows no lazy constraints. Its floor holds without them, but its solution may not.
    """
    watch.log("RC2 looks for bounds alongside")
    floor: float = 0
    found = None
    with Worker(maxsat.CoreGuided, Model(model.size, model.constraints), costs) as worker:
        for news in worker.poll(watch, 0, "floors", PATIENCE):
            if news is None:
                yield floor, None
            else:
                floor, found = news
    yield from repeat((floor, None if found is None or model.broken_by(found) else found))
