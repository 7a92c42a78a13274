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
class Rival(Generic[Step]):
    engine: Engine
    steps: Generator[Step, None, None]
    share: float = 0
    """How much time it is owed, for each second that the first rival has."""
    forecast: float = math.inf
    spent: float = 0
    found: int = 0
    has_started: bool = False


def race(
    rivals: list[Rival[Step]], task: Task, pick: Callable[[], Rival[Step]], watch: Watch
) -> Generator[tuple[Rival[Step], Step | None], None, None]:
    """Each step with the rival that made it; and last of all, None with the one that finished.

    A rival that does not fit, or meets a limit, is taken off the list. The last one raises instead.
    """
    with ExitStack() as stack:
        for rival in rivals:
            stack.callback(rival.steps.close)
        while True:
            rival = pick()
            try:
                if misfit := rival.engine.misfit(task):
                    raise Unavailable(misfit)
                if not rival.has_started:
                    watch.log(f"{rival.engine.method} starts to {task}")
                rival.has_started = True
                step = next(rival.steps, None)
            except LimitError as error:
                rivals.remove(rival)
                if not rivals:
                    raise
                watch.log(f"{rival.engine.method} hands over: {error}")
                continue
            yield rival, step
            if step is None:
                return
