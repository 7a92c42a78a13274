"""Counting a model: in independent parts, each by the engine that the plan names or by auto."""

from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import replace

from satpuzzle.engines import auto, sat
from satpuzzle.engines.listing import assignments
from satpuzzle.engines.plan import Plan
from satpuzzle.engines.reduction import independent_parts, simplified, without_negations
from satpuzzle.errors import LimitError
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


def count(model: Model, plan: Plan, watch: Watch) -> int:
    watch.begin("sat" if plan.engine == "auto" else plan.engine)
    watch.count_anew()
    if model.is_projected or plan.command:
        return _count_by_listing(model, plan, watch)
    with _unless_it_does_not_fit(plan):
        few = sat.count_if_few(model, plan, watch) if plan.engine in ("auto", "sat") else None
        if few is not None:
            return few
    is_solvable = watch.found > 0
    parts, free = independent_parts(simplified(without_negations(model), watch), watch)
    if len(parts) > 1:
        watch.explain(f"the puzzle falls into {len(parts)} independent parts")
        if not is_solvable and not all(_may_have_solution(part, plan, watch) for part in parts):
            return 0
    total = 1 << free
    for part in parts:
        watch.count_anew(total)
        total *= _count_part(part, plan, watch, len(parts) == 1)
        if not total:
            break
    return total


def _count_by_listing(model: Model, plan: Plan, watch: Watch) -> int:
    """A variable in no constraint is held false, and doubles the count."""
    used = {abs(literal) for constraint in model.constraints for literal in constraint.literals}
    free = tuple(variable for variable in model.answers if variable not in used)
    watch.count_anew(1 << len(free))
    held = replace(model, constraints=[*model.constraints, Constraint(free, 0, 0)])
    with closing(assignments(held, plan, watch)) as found:
        for _ in found:
            watch.found += 1
    return watch.found << len(free)


def _may_have_solution(model: Model, plan: Plan, watch: Watch) -> bool:
    """Asked first, so that no part is counted in vain and what is found bounds the whole count."""
    if plan.engine == "sweep":  # it finds no solutions on the way
        return True
    with _unless_it_does_not_fit(plan), closing(assignments(model, plan, watch)) as run:
        return next(run, None) is not None
    return True


def _unless_it_does_not_fit(plan: Plan) -> AbstractContextManager[None]:
    """Under auto, an engine past its limit leaves the count to the others."""
    return suppress(LimitError) if plan.engine == "auto" else nullcontext()


def _count_part(model: Model, plan: Plan, watch: Watch, is_whole: bool) -> int:
    if plan.engine == "auto":
        return auto.count(model, plan, watch)
    if plan.engine == "sat":
        few = None if is_whole else sat.count_if_few(model, plan, watch)
        return sat.count(model, plan, watch) if few is None else few
    if plan.engine == "sweep":
        from satpuzzle.engines.sweep.engine import Sweep

        return Sweep(model, plan, watch).finish()
    from satpuzzle.engines.search import engine

    return engine.count(model, plan, watch)
