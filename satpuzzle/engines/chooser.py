"""Which engines work on a model, and whose turn it is.

No engine wins everywhere, and nothing cheap tells which will. So unless the options name one,
several take turns, and a bad first choice costs a small factor.
"""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from satpuzzle.cnf.solvers import PAUSING
from satpuzzle.engines import sat
from satpuzzle.engines.contract import Engine, Method, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.race import Rival, race
from satpuzzle.engines.search.engine import Search
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.errors import InternalFault
from satpuzzle.groups import Group, image
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

if TYPE_CHECKING:
    from satpuzzle.engines.scheduler import Scheduler

HEAD_START = 0.02  # seconds of work before any rival joins a listing
LONG_LIST = 1000
SEARCHED_UP_TO = 50_000  # variables; past that, the search only slows SAT down
FEW = 400  # solutions, which SAT lists in less time than another engine takes to start
FIRST_TRY = 0.05  # seconds of work in which it tries to
SAT_TURN = 0.1  # seconds, about
UNSAVED = 240  # seconds that a long count may stake on an engine whose work cannot be saved


def solutions(
    model: Model, options: EngineOptions, watch: Watch
) -> Generator[tuple[Method, Assignment | float], None, None]:
    """Each solution once, or each class up to symmetry, and pauses; with the method at work.

    The turn goes to the rival that has had the least work for its share. Its start counts as work,
    so a puzzle that is quickly answered never starts a second engine.
    """
    rivals = [Rival(e, e.solutions(watch), share) for e, share in _listers(model, options)]
    first, seen = rivals[0], Seen(model.symmetries if options.up_to_symmetry else ())

    @cache
    def start(rival: Rival[Assignment | float]) -> float:
        return (
            0 if rival is first else HEAD_START * rival.share + rival.engine.start_seconds("list")
        )

    def pick() -> Rival[Assignment | float]:
        if rivals[0].spent < HEAD_START and not seen.is_full:
            return rivals[0]
        if seen.is_full:  # the search lists far faster than a solver that blocks
            return max(rivals, key=lambda rival: (not rival.engine.learns, rival.found))
        return min(rivals, key=lambda rival: (start(rival) + rival.spent) / rival.share)

    yield first.engine.method, 0.0
    with closing(race(rivals, "list", pick, watch)) as steps:
        for rival, step in steps:
            if not isinstance(step, tuple):
                rival.spent += step or 0
                yield rival.engine.method, step or 0.0
                continue
            rival.found += 1
            if seen.is_full:
                rivals[:] = [rival]
            if seen.admits(step):
                yield rival.engine.method, step


def _listers(model: Model, options: EngineOptions) -> list[tuple[Engine, float]]:
    """Each with its share of the work."""
    if options.engine in ("search", "sweep"):
        return [((Search if options.engine == "search" else Sweep)(model, options), 1)]
    first, *others = (sat.Sat(model, options, setup) for setup in sat.setups(model, options))
    is_cover = _suits_search(model)
    listers: list[tuple[Engine, float]] = [(first, 1)]
    listers += zip(
        others, (0.2, 0.1) if is_cover else (0.3 if first.setup.style.encoding is None else 1, 0.5)
    )
    return listers + [(Search(model, options), 1)] * (is_cover and options.engine == "auto")


def _suits_search(model: Model) -> bool:
    """The search can take any plain model, but only one that is like an exact cover plays to it."""
    return model.size <= SEARCHED_UP_TO and model.is_like_exact_cover


class Seen:
    """Tells which solutions are new, in bounded memory.

    It remembers the first classes. After those, one engine goes on alone and meets each solution
    once, so a class is new at its least member.
    """

    def __init__(self, group: Group) -> None:
        self._group = group
        self._classes: set[Assignment] = set()

    @property
    def is_full(self) -> bool:
        return len(self._classes) >= LONG_LIST

    def admits(self, found: Assignment) -> bool:
        least = min((image(symmetry, found) for symmetry in self._group), default=found)
        if least in self._classes:
            return False
        if self.is_full:
            return found == least
        self._classes.add(least)
        return True


class Enumeration(Engine):
    """Counts by listing with SAT. It expects to finish at once, until its first try has failed."""

    method = Method("sat")

    def misfit(self, task: str) -> None:
        return None

    @property
    def can_pause(self) -> bool:
        return self.options.solver in (None, *PAUSING)

    def count(self, watch: Watch) -> Generator[Tally, None, None]:
        found, spent = 0, 0.0
        with closing(solutions(self.model, replace(self.options, engine="sat"), watch)) as steps:
            for self.method, step in steps:
                if isinstance(step, tuple):
                    found += 1
                else:
                    spent += step
                yield Tally(found, None, 0 if found < FEW and spent < FIRST_TRY else math.inf)


class Prospect(NamedTuple):
    """What is known of the chances that SAT lists all the solutions of a part."""

    has_had_its_try: bool
    may_be_scarce: bool


def count(
    part: int,
    model: Model,
    options: EngineOptions,
    scheduler: "Scheduler",
    prospect: Prospect,
    watch: Watch,
) -> Generator[tuple[Method, Tally], None, None]:
    """Tallies of one part. The turn goes to the rival that forecasts the soonest end.

    Listing forecasts nothing, so it keeps a share of the time while solutions are scarce.
    """
    rivals = [
        Rival(engine, scheduler.count(part, engine, watch), forecast=forecast)
        for engine, forecast in _counters(model, options)
    ]
    if options.engine in ("auto", "sat"):
        engine = Enumeration(model, options)
        listing = Rival(engine, scheduler.count(part, engine, watch))
        if engine.can_pause:
            listing.share = _share_of_listing(model, options) * prospect.may_be_scarce
            if options.engine == "sat" and not prospect.has_had_its_try:
                listing.forecast = 0
        rivals.append(listing)
    at_least, begun = 0, monotonic()

    def forecast_of(rival: Rival[Tally]) -> float:
        is_saved = scheduler.is_long and rival.engine.takes_cubes
        return min(rival.forecast, UNSAVED) if is_saved else rival.forecast

    def pick() -> Rival[Tally]:
        elapsed = monotonic() - begun
        owed = [r for r in rivals if r.spent + SAT_TURN < r.share * (elapsed - r.spent)]
        return owed[0] if owed and at_least < FEW else min(rivals, key=forecast_of)

    with closing(race(rivals, "count", pick, watch)) as steps:
        start = monotonic()
        for rival, tally in steps:
            if tally is not None:
                rival.spent += monotonic() - start
                rival.found, at_least = tally.found, max(at_least, tally.found)
                rival.forecast = tally.forecast
            yield rival.engine.method, Tally(at_least, tally and tally.done)
            start = monotonic()
    if rival.found < at_least:
        raise InternalFault(f"{rival.engine.method.engine} counts fewer solutions than were found")


def _counters(model: Model, options: EngineOptions) -> list[tuple[Engine, float]]:
    """Each with its first forecast. Under auto, SAT counts cubes only if no other engine can."""
    search = Search(model, options)
    engines = [(Sweep(model, options), 0.0), (search, search.start_seconds("count"))]
    if options.engine in ("auto", "sat"):
        engines.append((sat.Sat(model, options, sat.setup_for_cubes(model, options)), math.inf))
    return [pair for pair in engines if options.engine in ("auto", pair[0].method.engine)]


def _share_of_listing(model: Model, options: EngineOptions) -> float:
    if options.engine == "auto":
        return 0.15 if _suits_search(model) else 1
    return 0 if options.solver or options.encoding or _suits_search(model) else 1
