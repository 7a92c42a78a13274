"""The work behind the page. A job runs in a worker, where it can be stopped and opens no file."""

import gc
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from satpuzzle.engines import native
from satpuzzle.errors import OutOfTime, PuzzleError, Unavailable
from satpuzzle.file_use import in_memory
from satpuzzle.questions.live import LiveSolver
from satpuzzle.studio.places import Json
from satpuzzle.watch import Deadline, Watch
from satpuzzle.worker import NUDGE, Worker

Job = Callable[..., Json]
"""It takes an `Errand` and then JSON. Bad input comes back as an `error`."""


@dataclass
class Errand:
    deadline: Deadline
    solver: LiveSolver
    tell: Callable[[Json], None]
    """For what is known before the job ends."""


def in_own_words(cause: str) -> str:
    """The page has a button where the command line has an option."""
    return cause.replace("add --ignore-drawings", "say so under Findings")


def done(job: Job, errand: Errand, *arguments: Any) -> Json:
    try:
        with in_memory({}):
            return job(errand, *arguments)
    except PuzzleError as error:
        return {"error": in_own_words(str(error))}
    except OutOfTime:
        return {"error": "the time limit passed"}


class Servant:
    """What a worker holds. A nudge cancels its job, and leaves its solver for the next."""

    def __init__(self) -> None:
        self._deadline, self._solver = Deadline(), LiveSolver()
        if NUDGE:
            signal.signal(NUDGE, lambda *_: self._deadline.cancel())

    def warm_up(self) -> Iterator[bool]:
        """So that no edit waits for an import."""
        from satpuzzle.studio.jobs import editing, findings, starting

        errand = Errand(Deadline(), LiveSolver(), lambda _: None)
        document = done(starting.example, errand, "akari")["document"]
        for job in editing.shown, findings.verdict, findings.of_unique:
            done(job, errand, document)
        gc.collect()
        gc.freeze()
        gc.set_threshold(100_000)  # a worker's usual one would let old boards pile up
        yield True

    def compile(self) -> Iterator[bool]:
        """Fills the cache of compiled engines, which a job would not live to do."""
        for engine in "search", "sweep":
            with suppress(Unavailable):
                native.kernel(engine, Watch())
        yield True

    def run(self, job: Job, seconds: float, *arguments: Any) -> Iterator[tuple[Json]]:
        """The result comes in a tuple, unlike what is told on the way."""
        self._deadline = Deadline(seconds)
        yield (done(job, Errand(self._deadline, self._solver, Worker.aside), *arguments),)
