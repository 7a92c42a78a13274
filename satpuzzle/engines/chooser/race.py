"""Engines that take turns at one job, until one of them has finished it."""

import math
from collections.abc import Callable, Generator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Generic, TypeVar

from satpuzzle.engines.contract import Engine, Task
from satpuzzle.errors import LimitError, Unavailable
from satpuzzle.watch import Watch

Step = TypeVar("Step")


@dataclass(eq=False)
class Contender(Generic[Step]):
    engine: Engine
    steps: Generator[Step, None, None]
    share: float = 0
    """How much time it is owed, for each second that the first contender has."""
    forecast: float = math.inf
    spent: float = 0
    found: int = 0
    has_started: bool = False


def race(
    contenders: list[Contender[Step]], task: Task, pick: Callable[[], Contender[Step]], watch: Watch
) -> Generator[tuple[Contender[Step], Step | None], None, None]:
    """Each step with the contender that made it; and last of all, None with the one that finished.

    One that does not fit, or meets a limit, is taken off the list. The last one raises instead.
    """
    with ExitStack() as stack:
        for contender in contenders:
            stack.callback(contender.steps.close)
        while True:
            contender = pick()
            try:
                if why_unfit := contender.engine.why_unfit(task):
                    raise Unavailable(why_unfit)
                if not contender.has_started:
                    watch.log(f"{contender.engine.method} starts to {task}")
                contender.has_started = True
                step = next(contender.steps, None)
            except LimitError as error:
                contenders.remove(contender)
                if not contenders:
                    raise
                watch.log(f"{contender.engine.method} hands over: {error}")
                continue
            yield contender, step
            if step is None:
                return
