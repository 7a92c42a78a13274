"""How long work is stopped and followed: a deadline, and a sink for its progress."""

import math
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import islice
from threading import current_thread, main_thread
from types import FrameType
from typing import NamedTuple, TypeVar

from satpuzzle.errors import OutOfTime

T = TypeVar("T")

PATIENCE = 0.05  # seconds that a waiting thread sleeps between ticks
REPORT_EVERY = 0.1
GRACE = 0.25  # seconds past the time limit that work is given to reach a tick
LONGEST_ALARM = 10**8


class Progress(NamedTuple):
    """What is known so far. `done` runs from 0 to 1, or is None where the end is not in sight."""

    engine: str | None
    seconds: float
    at_least: int
    done: float | None
    seconds_left: float | None


class Deadline:
    """A time limit, which its owner can also cancel from any thread. With no seconds, only that.

    A deadline `within` another ends when either does.
    """

    def __init__(self, seconds: float | None = None, within: "Deadline | None" = None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds
        self._within = within

    def cancel(self) -> None:
        self._end = -math.inf

    @property
    def seconds_left(self) -> float:
        own = max(self._end - time.monotonic(), 0)
        return min(own, self._within.seconds_left) if self._within else own

    def check(self, now: float) -> None:
        if now >= self._end:
            raise OutOfTime(
                "it was cancelled" if self._end == -math.inf else "the time limit passed"
            )
        if self._within:
            self._within.check(now)


class ProgressSink:
    """Passes what was last posted to a callback, ten times a second. Nothing reads it back."""

    def __init__(self, report: Callable[[Progress], None]) -> None:
        self._report = report
        self._posted = Progress(None, 0, 0, None, None)
        self._first: dict[str | None, tuple[float, float]] = {}  # a resumed count starts part done
        self._start = time.monotonic()
        self.next_report = self._start + REPORT_EVERY

    def post(self, engine: str | None, at_least: int, done: float | None) -> None:
        self._posted = Progress(engine, 0, at_least, done, None)
        if done is not None and done < self._first.get(engine, (0, math.inf))[1]:
            self._first[engine] = time.monotonic(), done

    def report(self, now: float) -> None:
        self.next_report = now + REPORT_EVERY
        done, (since, first) = self._posted.done, self._first.get(self._posted.engine, (now, 1))
        left = (now - since) * (1 - done) / (done - first) if done and done > first else None
        self._report(self._posted._replace(seconds=now - self._start, seconds_left=left))


class Watch:
    """What all long work is given. It calls `tick` often, which checks the deadline and reports.

    `log` takes a sentence on each choice that is made.
    """

    def __init__(
        self,
        deadline: Deadline | float | None = None,
        report: Callable[[Progress], None] | None = None,
        log: Callable[[str], None] | None = None,
    ) -> None:
        self.deadline = deadline if isinstance(deadline, Deadline) else Deadline(deadline)
        self.log = log or (lambda _: None)
        self._sink = report and ProgressSink(report)

    def within(self, seconds: float | None) -> "Watch":
        """For a part of the work, which has at most so long."""
        part = copy(self)
        part.deadline = Deadline(seconds, self.deadline)
        return part

    def briefly(self, seconds: float) -> "Watch":
        """For an extra, which must leave the answer half of the time that is left."""
        return self.within(min(seconds, self.deadline.seconds_left / 2))

    def post(self, engine: str | None, at_least: int = 0, done: float | None = None) -> None:
        if self._sink:
            self._sink.post(engine, at_least, done)

    def tick(self) -> None:
        now = time.monotonic()
        self.deadline.check(now)
        if self._sink and now >= self._sink.next_report:
            self._sink.report(now)

    def through(self, items: Iterable[T], stride: int = 256) -> Iterator[T]:
        """The items, with a tick for every `stride` of them."""
        remaining = iter(items)
        while batch := list(islice(remaining, stride)):
            self.tick()
            yield from batch

    def enforce(self, work: Callable[[], T]) -> T:
        """`work()`, which is stopped in time even where it does not tick, as in reading a file.

        That takes an alarm signal, so it needs the main thread of a Unix program that has no other
        use for one. Elsewhere the work stops at its next tick.
        """
        seconds = self.deadline.seconds_left
        if seconds > LONGEST_ALARM or not _is_alarm_free():
            return work()
        handled_outside = sys.exception()

        def ring(_: int, frame: FrameType | None) -> None:
            is_cleaning_up = sys.exception() not in (None, handled_outside)
            if not is_cleaning_up and _can_stop(frame):
                self.deadline.check(time.monotonic())

        signal.signal(signal.SIGALRM, ring)
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds + GRACE, PATIENCE)
            return work()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)


def _is_alarm_free() -> bool:
    return (
        hasattr(signal, "setitimer")
        and current_thread() is main_thread()
        and signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
        and not signal.getitimer(signal.ITIMER_REAL)[0]
    )


def _can_stop(frame: FrameType | None) -> bool:
    """Not while the alarm is set or cleared, nor in an import, which might never work again.

    An exception in a finaliser would only be printed.
    """
    if frame and (frame.f_code is Watch.enforce.__code__ or frame.f_globals is vars(signal)):
        return False
    while frame and frame.f_code is not Watch.enforce.__code__:
        if "importlib._bootstrap" in frame.f_code.co_filename or frame.f_code.co_name == "__del__":
            return False
        frame = frame.f_back
    return True
