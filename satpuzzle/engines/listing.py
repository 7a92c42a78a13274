"""Solutions one by one, from the engine that the plan names or from the faster one."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import repeat

from satpuzzle.engines import sat
from satpuzzle.engines.plan import Attempts, Plan
from satpuzzle.errors import LimitError, PuzzleError
from satpuzzle.groups import Group, image
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

LONG_LIST = 1000
STRIDES_A_TURN = 4
SEARCHED_UP_TO = 50_000  # variables; past that, the search only slows SAT down


def assignments(model: Model, plan: Plan, watch: Watch) -> Generator[Assignment, None, None]:
    """Each solution once, or each class once if the plan is up to symmetry."""
    if model.is_projected and plan.engine not in ("auto", "sat"):
        raise PuzzleError(f"the {plan.engine} engine does not fit a projected formula; use sat")
    if plan.engine == "sweep":
        raise PuzzleError(
            "the sweep engine counts solutions without finding them; use it with count"
        )
    news = _News(model.symmetries if plan.up_to_symmetry else ())
    search = cache(partial(_search, model, plan, watch))
    with closing(sat.attempts(model, plan, watch)) as cdcl:
        for name, run in _turns(plan, cdcl, search):
            watch.begin(name)
            for found in run:
                if found is not None and news.admits(found):
                    yield found
                if found is None or news.is_long:
                    break
            else:
                return
            if news.is_long:
                break
        if plan.engine == "auto" and (alone := search()):
            watch.explain("auto: the list is long, so the search goes on alone")
            watch.begin("search")
            run = alone
        yield from (found for found in run if found is not None and news.admits(found))


def suits_search(model: Model) -> bool:
    """The search can take any model, but only one that is like an exact cover plays to it."""
    return model.size <= SEARCHED_UP_TO and model.is_like_exact_cover


class _News:
    """Tells which solutions are new, in bounded memory.

    It remembers the first classes. After those, one engine goes on alone and meets each solution
    once, so a class is new at its least member. SAT gives just that one, and blocks the others.
    """

    def __init__(self, group: Group) -> None:
        self._group = group
        self._seen: set[Assignment] = set()

    @property
    def is_long(self) -> bool:
        return len(self._seen) >= LONG_LIST

    def admits(self, found: Assignment) -> bool:
        least = min((image(symmetry, found) for symmetry in self._group), default=found)
        if least in self._seen:
            return False
        if self.is_long:
            return found == least
        self._seen.add(least)
        return True


def _turns(
    plan: Plan, cdcl: Attempts, search: Callable[[], Attempts | None]
) -> Iterator[tuple[str, Attempts]]:
    """Neither engine wins everywhere, and nothing cheap tells which will: under auto both run.

    SAT goes first, so a small puzzle never loads the search. Turns are measured in work, not in
    time, so a puzzle gives the same solutions on every run.
    """
    if plan.engine != "search":
        yield "sat", cdcl
    if (rival := search()) is None or plan.engine == "search":
        yield from repeat(("search", rival) if rival else ("sat", cdcl))
    strides = STRIDES_A_TURN
    while rival:
        yield from repeat(("search", rival), strides)
        yield "sat", cdcl
        strides += strides // 4


def _search(model: Model, plan: Plan, watch: Watch) -> Attempts | None:
    """None if the search is to have no turn. Only under auto may it fail to fit."""
    if plan.engine != "search" and not (plan.engine == "auto" and suits_search(model)):
        return None
    from satpuzzle.engines.search import engine

    try:
        return engine.attempts(model, watch)
    except LimitError as error:
        if plan.engine == "search":
            raise
        watch.explain(f"auto: {error}")
        return None
