"""The shortest plan: one solver, and a horizon that grows until the goal can be reached."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from satpuzzle.engines.contract import Method
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sat import setups
from satpuzzle.engines.session import ALONE, Session
from satpuzzle.errors import InternalFault
from satpuzzle.model import Assignment, Encoding, Model, Stage
from satpuzzle.watch import Watch


class Horizon(NamedTuple):
    """No plan has fewer `moves`. The last horizon has a `plan`, and its encoding has the goal."""

    moves: int
    method: Method
    encoding: Encoding[Any]
    plan: Assignment | None = None


def deepen(
    stages: Iterable[Stage], options: EngineOptions, watch: Watch
) -> Generator[Horizon, None, None]:
    empty = Model(0, ())
    setup = setups(empty, replace(options, prefers_native=False))[0]
    with Session(setup, empty, watch, ALONE) as session:
        watch.log(f"{session.method} tries ever longer plans")
        given = 0
        for moves, (encoding, goal) in enumerate(stages):
            session.model = encoding.model
            session.pending += encoding.constraints[given:]
            given = len(encoding.constraints)
            yield Horizon(moves, session.method, encoding)
            plan = session.finish([encoding.variable_of[meaning] for meaning in goal])
            if plan is not None:
                encoding.exactly(len(goal), goal, "goal")
                yield Horizon(moves, session.method, encoding, encoding.model.answer_in(plan))
                return
    raise InternalFault("the horizons ran out")
