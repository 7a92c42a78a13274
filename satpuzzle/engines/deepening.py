"""The shortest plan: one solver, and a horizon that grows until the goal can be reached."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from satpuzzle.engines.incremental import incremental
from satpuzzle.engines.plan import Plan
from satpuzzle.engines.sat import set_up
from satpuzzle.errors import InternalFault
from satpuzzle.model import Assignment, Encoding, Model, Stage
from satpuzzle.watch import Watch


def deepen(stages: Iterable[Stage], plan: Plan, watch: Watch) -> tuple[Encoding[Any], Assignment]:
    """The encoding at the first horizon that has a plan, with its goal required; and one plan.

    Every shorter horizon has been refuted by then, and `watch.horizon` says how far that has got.
    """
    given = 0
    if not plan.solver and plan.encoding != "native":
        plan = replace(plan, solver="glucose4")  # on long horizons, several times MiniCard's speed
    with incremental(set_up(Model(0, ()), plan, watch), watch) as decide:
        for horizon, (encoding, goal) in enumerate(stages):
            watch.horizon = horizon
            assumptions = [encoding.variable_of[meaning] for meaning in goal]
            answers = decide(len(encoding.meanings), encoding.constraints[given:], assumptions)
            (verdict,) = (answer for answer in answers if answer is not None)
            given = len(encoding.constraints)
            if isinstance(verdict, tuple):
                encoding.exactly(len(goal), goal, "goal")
                helpers = encoding.model.helpers
                return encoding, tuple(variable for variable in verdict if variable not in helpers)
    raise InternalFault("the horizons ran out")
