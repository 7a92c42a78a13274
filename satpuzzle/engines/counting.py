"""Counting a model: in independent parts, each by the engine that the plan names or that suits."""

from contextlib import closing

from satpuzzle.engines import sat
from satpuzzle.engines.listing import assignments
from satpuzzle.engines.plan import Plan
from satpuzzle.engines.reduction import independent_parts, simplified
from satpuzzle.model import Model
from satpuzzle.watch import Watch

FEW = 500  # solutions that SAT lists in less time than any other engine takes to start


def count(model: Model, plan: Plan, watch: Watch) -> int:
    watch.begin("sat" if plan.engine == "auto" else plan.engine)
    if (few := _count_if_few(model, plan, watch)) is not None:
        return few
    parts, free = independent_parts(simplified(model, watch), watch)
    if len(parts) > 1:
        watch.explain(f"the puzzle falls into {len(parts)} independent parts")
        if not all(_has_solution(part, plan, watch) for part in parts):
            return 0
    total = 1 << free
    for part in parts:
        watch.found, watch.found_weight = 0, total
        few = _count_if_few(part, plan, watch) if part is not model else None
        total *= _count_part(part, plan, watch) if few is None else few
    return total


def _count_if_few(model: Model, plan: Plan, watch: Watch) -> int | None:
    """The count, if SAT may give it and does so before its first pause."""
    if plan.engine not in ("auto", "sat"):
        return None
    watch.found = 0
    with closing(sat.attempts(model, plan, watch)) as run:
        for found in run:
            if found is None or watch.found == FEW:
                return None
            watch.found += 1
    return watch.found


def _has_solution(model: Model, plan: Plan, watch: Watch) -> bool:
    with closing(assignments(model, plan, watch)) as run:
        return next(run, None) is not None


def _count_part(model: Model, plan: Plan, watch: Watch) -> int:
    if plan.engine == "sat":
        return sat.count(model, plan, watch)
    from satpuzzle.engines.search import engine

    watch.begin("search")
    return engine.count(model, plan, watch)
