"""The choice of an engine for a count that SAT did not finish at once.

The sweep and the search both forecast their time as they go, and whichever expects to finish first
has the processor. SAT forecasts nothing, so it keeps a share while solutions are scarce.
"""

import math
from contextlib import closing
from time import monotonic

from satpuzzle.engines import sat
from satpuzzle.engines.listing import suits_search
from satpuzzle.engines.plan import Attempts, Plan
from satpuzzle.errors import LimitError
from satpuzzle.model import Model
from satpuzzle.watch import Watch

SEARCH_START = 0.2  # seconds to load the search and split its work
START_A_LITERAL = 5e-6
OPTIMISM = 2  # how far the sweep's forecast falls short while its states still multiply
SAT_TURN = 0.1  # seconds, about
SAT_SHARE = {True: 0.15, False: 1.0}  # of the search's time, by whether the model suits the search


def count(model: Model, plan: Plan, watch: Watch) -> int:
    with closing(sat.attempts(model, plan, watch)) as cdcl:
        rivals = Rivals(model, plan, watch, cdcl)
        if (answer := rivals.by_sweep(SEARCH_START + model.bulk * START_A_LITERAL)) is not None:
            return answer
        from satpuzzle.engines.search import engine

        watch.explain("auto: the sweep expects to take longer than the search takes to start")
        watch.begin("search")
        try:
            return engine.count(model, plan, watch, rivals)
        except LimitError as error:
            watch.explain(f"auto: {error}")
        if (answer := rivals.by_sweep(math.inf)) is not None:
            return answer
    watch.begin("sat")
    return sat.count(model, plan, watch)


class Rivals:
    """The sweep and SAT, which take over from the search where they look faster."""

    def __init__(self, model: Model, plan: Plan, watch: Watch, cdcl: Attempts) -> None:
        from satpuzzle.engines.sweep.engine import Sweep

        self._watch, self._cdcl = watch, cdcl
        self._sweep: Sweep | None = Sweep(model, plan, watch)
        self._sat_share = SAT_SHARE[suits_search(model)]
        self._sat_seconds, self._sat_found = 0.0, 0

    def __call__(self, spent: float, left: float, found: int) -> int | None:
        answer = self.by_sweep(left / OPTIMISM)
        if answer is None and max(found, self._sat_found) < sat.FEW:
            answer = self._by_sat(spent * self._sat_share)
        if answer is None:
            self._watch.engine = "search"
        return answer

    def by_sweep(self, seconds: float) -> int | None:
        if self._sweep is None:
            return None
        self._watch.engine = "sweep"
        try:
            answer = self._sweep.run(while_under=seconds)
        except LimitError:
            self._watch.explain("auto: the sweep would exhaust its memory, and hands over")
            self._sweep = answer = None
        if answer is not None:
            self._watch.explain(f"auto: the sweep's forecast stayed under {seconds:.2g} s")
        return answer

    def _by_sat(self, seconds: float) -> int | None:
        self._watch.engine = "sat"
        while self._sat_seconds + SAT_TURN < seconds and self._sat_found < sat.FEW:
            start = monotonic()
            try:
                self._sat_found += next(self._cdcl) is not None
            except StopIteration:
                self._watch.explain("auto: solutions are scarce, and SAT listed them all first")
                return self._sat_found
            except LimitError:
                self._sat_share = 0
                return None
            self._sat_seconds += monotonic() - start
        return None
