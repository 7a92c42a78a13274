"""The contenders for a listing, and their turns."""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import cache

from satpuzzle.cnf.solvers import PAUSING
from satpuzzle.engines import sat
from satpuzzle.engines.chooser.race import Contender, race
from satpuzzle.engines.contract import Engine, Method, Tally
from satpuzzle.engines.local import LocalSearch
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.search.engine import Search
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.engines.sweep.witness import Witness
from satpuzzle.groups import Group, image
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

HEAD_START = 0.02  # seconds of work before any contender joins a listing
LONG_LIST = 1000
SEARCHED_UP_TO = 50_000  # variables; past that, the search only slows SAT down
LOCAL_FROM = 20_000  # variables, with which loading a solver takes longer than a local search
FEW = 400  # solutions, which SAT lists in less time than another engine takes to start
FEW_WITH_CUTS = 60  # the same, where each has to be checked against graphs
FIRST_TRY = 0.05  # seconds of work that SAT may spend on listing before the counters start
LARGE_COVER = 10_000  # literals; SAT seldom lists such a cover in time, and gets a third of that


def solutions(
    model: Model, options: EngineOptions, watch: Watch
) -> Generator[tuple[Method, Assignment | float], None, None]:
    """Each solution once, or each class up to symmetry, and pauses; with the method at work.

    The turn goes to the one that has had the least work for its share. Its start counts as work,
    so a puzzle that is quickly answered never starts a second engine.
    """
    contenders = [Contender(e, e.solutions(watch), share) for e, share in _listers(model, options)]
    first, seen = contenders[0], Seen(model.symmetries if options.up_to_symmetry else ())
    if options.engine == "auto" and model.is_plain and model.size >= LOCAL_FROM:
        local = LocalSearch(model, options)
        contenders.insert(0, Contender(local, local.solutions(watch), 1))

    @cache
    def start(contender: Contender[Assignment | float]) -> float:
        return (
            0
            if contender is first
            else HEAD_START * contender.share + contender.engine.start_seconds("list")
        )

    def pick() -> Contender[Assignment | float]:
        if contenders[0].spent < HEAD_START and not seen.is_full:
            return contenders[0]
        if seen.is_full:  # the search lists far faster than a solver that blocks
            return max(
                contenders,
                key=lambda contender: (isinstance(contender.engine, Search), contender.found),
            )
        return min(
            contenders, key=lambda contender: (start(contender) + contender.spent) / contender.share
        )

    yield first.engine.method, 0.0
    with closing(race(contenders, "list", pick, watch)) as steps:
        for contender, step in steps:
            if not isinstance(step, tuple):
                contender.spent += step or 0
                yield contender.engine.method, step or 0.0
                continue
            contender.found += 1
            if seen.is_full:
                contenders[:] = [contender]
            if seen.admits(step):
                yield contender.engine.method, step


def _listers(model: Model, options: EngineOptions) -> list[tuple[Engine, float]]:
    """Each with its share of the work."""
    if options.engine in ("search", "sweep"):
        return [((Search if options.engine == "search" else Sweep)(model, options), 1)]
    first, *others = (sat.Sat(model, options, setup) for setup in sat.setups(model, options))
    is_cover = suits_search(model)
    listers: list[tuple[Engine, float]] = [(first, 1)]
    if is_cover:
        listers += zip(others, (0.2, 0.1))
    elif first.setup == sat.NATIVE and not (model.is_lazy or model.has_sums):
        listers += zip(others[1:], [0.04])  # with clauses, MiniSat would repeat the same search
    else:  # native constraints stall far more often than encoded ones
        listers += zip(others, (1, 0.2) if first.setup == sat.NATIVE else (0.15, 0.15))
    if is_cover and options.engine == "auto":
        listers += [(Search(model, options), 1), (Witness(model, options), 1)]
    return listers


def suits_search(model: Model) -> bool:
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
    """Counts by listing with SAT. Its forecast is 0, until it is past FEW or FIRST_TRY."""

    method = Method("sat")

    def why_unfit(self, task: str) -> None:
        return None

    @property
    def can_pause(self) -> bool:
        return self.options.solver in (None, *PAUSING)

    def count(self, watch: Watch) -> Generator[Tally, None, None]:
        is_large = self.model.bulk > LARGE_COVER and suits_search(self.model)
        found, spent, most = 0, 0.0, FIRST_TRY / 3 if is_large else FIRST_TRY
        few = FEW_WITH_CUTS if self.model.graph_constraints and self.model.is_sweepable else FEW
        with closing(solutions(self.model, replace(self.options, engine="sat"), watch)) as steps:
            for self.method, step in steps:
                if isinstance(step, tuple):
                    found += 1
                else:
                    spent += step
                yield Tally(found, None, 0 if found < few and spent < most else math.inf)
