"""The contenders for the count of one part, and their turns."""

import math
from collections.abc import Generator
from contextlib import closing
from time import monotonic

from satpuzzle.engines import sat
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.chooser.race import Contender, race
from satpuzzle.engines.contract import Engine, Method, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.scheduler import Scheduler
from satpuzzle.engines.search.engine import Search
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.errors import InternalFault
from satpuzzle.model import Model
from satpuzzle.watch import Watch

SAT_TURN = 0.1  # seconds, about
SECONDS_A_LITERAL = 2e-6  # that any contender takes to start, which the sweep has to itself
GRAPH_HEAD_START = 0.5  # seconds that a sweep with graphs has to itself
LISTABLE = 10**7  # solutions with lazy rules, which only listing and the sweep can count
MOST_A_SECOND = 10**10  # solutions that could ever be met one by one


def count(
    part: int,
    model: Model,
    options: EngineOptions,
    scheduler: Scheduler,
    listed: int | None,
    watch: Watch,
) -> Generator[tuple[Method, Tally], None, None]:
    """Tallies of one part. `listed` is what a first try has found of it, if it has had one.

    The turn goes to the contender that forecasts the soonest end. Listing forecasts nothing, so it
    keeps a share of the time while solutions are scarce.
    """
    snapshots = scheduler.store.snapshots(part)
    sweep = Sweep(model, options, snapshots, scheduler.cluster, scheduler.fork)
    contenders = [
        Contender(engine, scheduler.count(part, engine, watch), share, forecast)
        for engine, share, forecast in _counters(sweep, listed)
    ]
    at_least, expected, begun = 0, 0, monotonic()
    head_start = SECONDS_A_LITERAL * model.bulk - SAT_TURN + GRAPH_HEAD_START * model.is_lazy

    def forecast_of(contender: Contender[Tally]) -> float:
        return max(
            contender.forecast, expected // MOST_A_SECOND if contender.engine.takes_cubes else 0
        )

    def pick() -> Contender[Tally]:
        if (
            contenders[0].engine is sweep
            and min(contenders[0].spent, contenders[0].forecast) < head_start
        ):
            return contenders[0]
        elapsed = monotonic() - begun
        owed = [r for r in contenders if r.spent + SAT_TURN < r.share * (elapsed - r.spent)]
        are_scarce = max(at_least, expected // MOST_A_SECOND) < listing.FEW
        are_scarce = expected < LISTABLE if model.is_lazy else are_scarce
        return owed[0] if owed and are_scarce else min(contenders, key=forecast_of)

    with closing(race(contenders, "count", pick, watch)) as steps:
        start = monotonic()
        for contender, tally in steps:
            if tally is not None:
                contender.spent += monotonic() - start
                contender.found, at_least = tally.found, max(at_least, tally.found)
                contender.forecast, expected = tally.forecast, max(expected, tally.expected or 0)
            yield contender.engine.method, Tally(at_least, tally and tally.done)
            start = monotonic()
    if contender.found < at_least:
        raise InternalFault(
            f"{contender.engine.method.engine} counts fewer solutions than were found"
        )


def _counters(sweep: Sweep, listed: int | None) -> list[tuple[Engine, float, float]]:
    """Each with its share and its first forecast.

    A tie goes to the earlier one. So SAT counts cubes only if the search is out, and the two never
    work on the same cubes at once.
    """
    model, options = sweep.model, sweep.options
    search, lister = Search(model, options), listing.Enumeration(model, options)
    counters = [(sweep, 0.0, 0.0), (search, 0, search.start_seconds("count"))]
    if options.engine not in ("auto", "sat"):
        return [counter for counter in counters if counter[0].method.engine == options.engine]
    may_finish = lister.can_pause and ((listed or 0) < listing.FEW or model.is_lazy)
    is_cover = listing.suits_search(model)
    by_cubes = sat.Sat(model, options, sat.setup_for_cubes(model, options)), 0, math.inf
    if options.engine == "auto":
        return [*counters, by_cubes, (lister, may_finish * (0.15 if is_cover else 1), math.inf)]
    has_other_solvers = not (options.solver or options.encoding or is_cover)
    goes_first = may_finish and listed is None  # a small part is not worth starting workers for
    return [by_cubes, (lister, may_finish and has_other_solvers, 0 if goes_first else math.inf)]
