"""Solutions one by one, from the engine that the plan names or from the faster one."""

from collections.abc import Generator
from contextlib import closing

from satpuzzle.engines import sat
from satpuzzle.engines.plan import Attempts, Plan
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

SETTLED_AFTER = 1000  # solutions, after which the engine that found the last one goes on alone
STRIDES_A_TURN = 4
SEARCHED_UP_TO = 50_000  # variables; past that, the search only slows SAT down


def assignments(model: Model, plan: Plan, watch: Watch) -> Generator[Assignment, None, None]:
    if plan.engine == "auto" and suits_search(model):
        yield from _by_turns(model, plan, watch)
        return
    watch.begin("search" if plan.engine == "search" else "sat")
    with closing((_search if plan.engine == "search" else sat.attempts)(model, plan, watch)) as run:
        yield from (found for found in run if found is not None)


def suits_search(model: Model) -> bool:
    """The search can take any model, but only one that is like an exact cover plays to it."""
    if model.size > SEARCHED_UP_TO or not any(c.is_choice for c in model.constraints):
        return False
    exclusive = (c.variables for c in model.constraints if c.is_exclusive)
    return len(set().union(*exclusive)) == model.size


def _by_turns(model: Model, plan: Plan, watch: Watch) -> Generator[Assignment, None, None]:
    """Neither engine wins everywhere, and nothing cheap tells which will: so they take turns.

    SAT goes first, so a small puzzle never loads the search. Turns are measured in work, not in
    time, so the same puzzle gives the same solutions on every run.
    """
    seen: set[Assignment] = set()
    with (
        closing(sat.attempts(model, plan, watch)) as cdcl,
        closing(_search(model, plan, watch)) as dfs,
    ):
        for name, run in _turns(cdcl, dfs):
            watch.begin(name)
            for found in run:
                if found is None and len(seen) < SETTLED_AFTER:
                    break
                if found is not None and found not in seen:
                    if len(seen) < SETTLED_AFTER:
                        seen.add(found)
                    yield found
                    if len(seen) == SETTLED_AFTER and name == "sat":
                        watch.explain("auto: a long list, so the search takes over")
                        break
            else:
                return


def _turns(cdcl: Attempts, dfs: Attempts) -> Generator[tuple[str, Attempts], None, None]:
    strides = STRIDES_A_TURN
    while True:
        yield "sat", cdcl
        yield from [("search", dfs)] * strides
        strides += strides // 4


def _search(model: Model, plan: Plan, watch: Watch) -> Attempts:
    from satpuzzle.engines.search import engine

    yield from engine.attempts(model, plan, watch)
