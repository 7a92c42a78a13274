"""The time limit and the progress of one question."""

import math
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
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


class Watch:
    """All long work calls `tick` often; that is where it stops, and where it is reported."""

    def __init__(
        self,
        timeout: float | None = None,
        report: Callable[[Progress], None] | None = None,
        explain: Callable[[str], None] | None = None,
    ) -> None:
        self.explain = explain or (lambda _: None)
        self.engine: str | None = None
        self.found = 0
        self.found_per_class = 1  # at most so many are one solution up to symmetry
        self.horizon: int | None = None  # no plan is shorter
        self._weight = 1
        self._known = 0
        self.done: float | None = None
        self._start = self._engine_start = time.monotonic()
        self._deadline = math.inf if timeout is None else self._start + timeout
        self._report = report
        self._next_report = self._start + REPORT_EVERY

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    @property
    def seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0)

    @property
    def at_least(self) -> int:
        return max(self._known, -(-self.found * self._weight // self.found_per_class))

    def count_anew(self, weight: int = 1) -> None:
        """From now on each one `found` stands for `weight` solutions of the whole puzzle."""
        self._known, self._weight, self.found = self.at_least, weight, 0

    def settle(self, count: int) -> None:
        self._known, self.found = count, 0

    def begin(self, engine: str) -> None:
        self.engine, self.done = engine, None
        self._engine_start = time.monotonic()

    def allow(self, seconds: float) -> None:
        """Move the time limit to so long from now."""
        self._deadline = time.monotonic() + seconds

    def stop(self) -> None:
        """Make the next tick, in any thread, the last."""
        self._deadline = -math.inf

    def tick(self) -> None:
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfTime("the time limit passed")
        if self._report and now >= self._next_report:
            self._next_report = now + REPORT_EVERY
            left = (now - self._engine_start) * (1 / self.done - 1) if self.done else None
            self._report(Progress(self.engine, self.seconds, self.at_least, self.done, left))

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
        if self.seconds_left > LONGEST_ALARM or not _is_alarm_free():
            return work()
        handled_outside = sys.exception()

        def ring(_: int, frame: FrameType | None) -> None:
            is_cleaning_up = sys.exception() not in (None, handled_outside)
            if not is_cleaning_up and _can_stop(frame):
                self.tick()

        signal.signal(signal.SIGALRM, ring)
        try:
            signal.setitimer(signal.ITIMER_REAL, self.seconds_left + GRACE, PATIENCE)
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
    """Not while the alarm is set or cleared, nor in an import, which might never work again."""
    if frame and (frame.f_code is Watch.enforce.__code__ or frame.f_globals is vars(signal)):
        return False
    while frame and frame.f_code is not Watch.enforce.__code__:
        if "importlib._bootstrap" in frame.f_code.co_filename:
            return False
        frame = frame.f_back
    return True
