"""What does the reference backtracker do?"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from time import monotonic
from typing import Any, NamedTuple

from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import from_source
from satpuzzle.families import family_of
from satpuzzle.families.picture import Frame, Picture, nested
from satpuzzle.families.reference import Event, OutOfSteps, Position, walk
from satpuzzle.formats.sources import Source, load
from satpuzzle.questions.options import check_limit, check_timeout
from satpuzzle.questions.planning import reference_for
from satpuzzle.questions.results import Result, Status
from satpuzzle.watch import Watch
from satpuzzle.words import counted


class Happening(NamedTuple):
    event: Event
    depth: int
    """How many moves lie below it."""
    text: str


@dataclass(frozen=True, kw_only=True, repr=False)
class TraceResult(Result):
    """The status is "traced" at the end, "stopped" at the limit, and "unknown" before either."""

    tries: int
    retreats: int
    solutions: int

    @property
    def verdict(self) -> str:
        moves = f"{counted(self.tries, 'try', 'tries')}, {counted(self.retreats, 'retreat')}"
        stopped = "" if self.status == "traced" else "stopped after "
        return f"{stopped}{moves}, {counted(self.solutions, 'solution')}"


class Trace(Iterator[Happening]):
    """The very walk that checks answers. `picture` shows the position after the last happening."""

    def __init__(self, source: Source, limit: int | None, timeout: float | None) -> None:
        self._watch, self._start = Watch(timeout), monotonic()
        self._puzzle = self._watch.enforce(partial(load, source))
        self._family = family_of(self._puzzle)
        self._totals = dict.fromkeys(("try", "retreat", "solution", "dead end"), 0)
        self._status: Status = "unknown"
        self._happenings, self._is_stuck = self._run(limit), False
        self.aims: Sequence[str] = ()
        """In a recursion: the tasks that the last move is part of, from the outermost."""

    def __next__(self) -> Happening:
        return self._watch.enforce(self._happenings.__next__)

    @property
    def seconds_left(self) -> float:
        return self._watch.deadline.seconds_left

    @cached_property
    def _position(self) -> Position[Any]:
        with from_source(self._puzzle.name):
            return self._family.start(self._puzzle, self._watch)

    def picture(self) -> Picture:
        picture, where = self._position.picture(), getattr(self._position, "where_stuck", None)
        return picture.stuck_at(where()) if where and self._is_stuck else picture

    def stop(self) -> None:
        """End it as its limit would."""
        self._happenings.close()
        self._status = "stopped" if self._status == "unknown" else self._status

    def frame(self, text: str) -> Frame:
        """The position now, under those words."""
        tries, retreats, solutions, _ = self._totals.values()
        totals = f"tries {tries}, retreats {retreats}, solutions {solutions}"
        return Frame(text, self._puzzle.noted(self.picture()), [*nested(self.aims), totals])

    def frames(self) -> Iterator[Frame]:
        """The start, and each happening that is still to come."""
        yield self.frame("the start")
        yield from (self.frame(happening.text) for happening in self)
        yield from self.last_frames()

    def last_frames(self) -> list[Frame]:
        """One that says so, if the search was cut short."""
        if self._status != "stopped":
            return []
        self._is_stuck, tries = False, counted(self._totals["try"], "try", "tries")
        return [self.frame(f"The limit of {tries} ends the trace here. The search would go on.")]

    @property
    def result(self) -> TraceResult:
        return TraceResult(
            puzzle=self._puzzle,
            status=self._status,
            engine="backtrack",
            seconds=monotonic() - self._start,
            tries=self._totals["try"],
            retreats=self._totals["retreat"],
            solutions=self._totals["solution"],
        )

    def _run(self, limit: int | None) -> Generator[Happening, None, None]:
        plans = reference_for(self._puzzle, EngineOptions(), self._watch).count_in_advance()
        try:
            for event, subject in walk(self._position, self._watch, limit):
                self._totals[event] += 1
                self._is_stuck = event == "dead end"
                depth = self._totals["try"] - self._totals["retreat"] - (event == "try")
                aims = getattr(self._position, "aims", None)
                self.aims = aims(subject) if aims and event == "try" else ()
                yield Happening(event, depth, self._text(event, subject))
                if self._totals["solution"] == plans:  # undoing the last plan teaches nothing
                    break
            self._status = "traced"
        except OutOfSteps:
            self._status = "stopped"

    def _text(self, event: Event, subject: Any) -> str:
        if event == "solution":
            return f"solution {self._totals['solution']}"
        if event == "dead end":
            why = getattr(self._position, "why_stuck", None)
            return f"{event}: {why()}" if why else event
        return f"{'try' if event == 'try' else 'take back'} {self._position.say(subject)}"


def trace(puzzle: Source, *, limit: int | None = None, timeout: float | None = None) -> Trace:
    """Each try, dead end, retreat and solution, for at most `limit` tries."""
    check_limit(limit)
    check_timeout(timeout)
    return Trace(puzzle, limit, timeout)
