"""One question about one puzzle: the answer by one route, and its check by the other."""

from collections import deque
from collections.abc import Callable, Collection, Generator, Set
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any, TypeVar, cast

from satpuzzle import limits
from satpuzzle.engines.contract import Method, Tally
from satpuzzle.errors import (
    InternalFault,
    LimitError,
    OutOfTime,
    PuzzleError,
    Undecided,
    from_source,
)
from satpuzzle.families import family_of
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source, load
from satpuzzle.groups import TURNED_OR_MIRRORED
from satpuzzle.questions.batch import Batch
from satpuzzle.questions.link_remarks import (
    has_open_drawings,
    refuse_for_drawings,
    with_link_remarks,
)
from satpuzzle.questions.options import Options, engine_options
from satpuzzle.questions.planning import routes_for
from satpuzzle.questions.results import Interrupted, Result, Status
from satpuzzle.questions.routes import Route
from satpuzzle.watch import Deadline, Watch
from satpuzzle.words import digits

R = TypeVar("R", bound=Result)
T = TypeVar("T")

UNASKED_SOLUTIONS = 2000  # the reference would not reach more in the time that it is given
BOOK = 4  # puzzles, from which a solver is worth keeping


class Question:
    def __init__(self, source: Source, options: Options) -> None:
        self.options = engine_options(options)
        deadline = Deadline(options.get("timeout"), options.get("deadline"))
        self.watch = Watch(deadline, options.get("progress"), options.get("log"))
        self.puzzle = self.watch.enforce(partial(load, source))
        self._start, self.batch = monotonic(), options.get("batch") or Batch()
        self.family = family_of(self.puzzle)
        if self.options.up_to_symmetry:
            self._require_symmetries()
        self.route, *self._fallbacks = self._routes()
        self.route.fork = self.batch.fork
        self.insists = options.get("check") is True
        is_cheap = self.puzzle.is_small and self.route.is_quick_to_check
        self._checks = self.insists or (options.get("check") is None and is_cheap)
        self.checked_by: str | None = None
        self.reason: str | None = None
        self.clash: Any = None
        self._says_why = options.get("why", True)
        self.is_resumed = self.has_checked_drawings = False
        self.watch.post(self.route.method.engine)

    def _routes(self) -> list[Route]:
        batch, options = self.batch, self.options
        is_free = options.engine == "auto" and not options.up_to_symmetry
        if not (is_free and self.family.live and (batch.is_live or batch.puzzles >= BOOK)):
            return routes_for(self.puzzle, options, self.watch)
        from satpuzzle.questions.kept import ByKeptSolver

        with from_source(self.puzzle.name):
            self.puzzle = batch.prober.grounded(self.puzzle)
        return [ByKeptSolver(self.puzzle, options, self.watch, batch.prober, not batch.is_live)]

    def answer(self, decide: Callable[[], R], undecided: Callable[[], R]) -> R:
        try:
            with from_source(self.puzzle.name):
                try:
                    self.require_rules_for_drawings()
                    return decide()
                except LimitError as error:
                    self._fall_back(error)
                return decide()
        except OutOfTime as error:
            self.reason = str(error) if isinstance(error, Undecided) else None
            return undecided()
        except KeyboardInterrupt:
            raise Interrupted(undecided()) from None

    def require_rules_for_drawings(self) -> None:
        """Rules that only a link's prose states could turn several solutions into one."""
        if not self.has_checked_drawings and has_open_drawings(self.puzzle):
            with closing(self.route.solutions()) as solutions:
                if len(list(islice(solutions, 2))) > 1:
                    refuse_for_drawings(self.puzzle)
        self.has_checked_drawings = True

    def result(self, kind: type[R], status: Status, **details: Any) -> R:
        equivalence = self.options.equivalence
        return kind(
            puzzle=self.puzzle,
            status=status,
            **self.route.method._asdict(),
            checked_by=self.checked_by,
            seconds=monotonic() - self._start,
            reason=with_link_remarks(self.reason, self.puzzle, status, details),
            clash=self.clash,
            up_to_symmetry=self.options.up_to_symmetry or None,
            up_to=None if equivalence == TURNED_OR_MIRRORED else equivalence.words,
            **details,
        )

    def solutions(self) -> Generator[AnySolution, None, None]:
        """Each has passed the rule checker."""
        number = 0
        try:
            with closing(self.route.solutions()) as found:
                for number, choices in enumerate(found, 1):
                    self._fallbacks.clear()
                    self.watch.post(self.route.method.engine, number)
                    yield self.checked(choices)
        except LimitError as error:
            self._fall_back(error)
            yield from self.solutions()
            return
        if not number:
            self.say_why_none()

    def followed(self, work: Generator[tuple[Method, Tally], None, T]) -> T:
        """What an engine's work comes to, with its progress posted on the way."""
        with closing(work):
            while True:
                try:
                    self.route.method, tally = next(work)
                except StopIteration as stop:
                    return cast(T, stop.value)
                self.watch.post(self.route.method.engine, tally.found, tally.done)

    def say_why_none(self, cause: str | None = None) -> None:
        """The reason for "no solution": a cheap argument or a clash, and totals that would work."""
        if not (cause or self._says_why):
            return
        from satpuzzle.questions.reasons import about_the_total, clash_on

        advice = about_the_total(self.puzzle, self.options, self.watch)
        cause = cause or self.route.obstacle
        if not (cause or (advice and "would work" in advice)):
            self.clash, cause = clash_on(self.puzzle, self.watch) or (None, None)
        self.reason = "; ".join(filter(None, [cause, advice])) or None

    def checked(self, choices: Set[Any]) -> AnySolution:
        if broken := self.route.broken_rule(choices):
            raise InternalFault(f"{self.route.method.engine} gave a wrong solution: {broken}")
        return self.family.solution(self.puzzle, choices)

    def first_solutions(self, number: int, found: list[AnySolution]) -> None:
        """Add up to so many to `found`, which keeps them if time runs out, and confirm them."""
        with closing(self.solutions()) as solutions:
            found.extend(islice(solutions, number))
        self.confirm_solutions([s.choices for s in found], are_all=len(found) < number)

    def checks(self, solutions: int) -> bool:
        """Whether an answer that rests on so many solutions is to be checked."""
        return self._checks and (self.insists or solutions <= UNASKED_SOLUTIONS)

    def confirm(self, compare: Callable[[Route], None], solutions: int = 0) -> None:
        """Compare the answer with the other route's. Unasked, that gives up after a short while."""
        if not self.checks(solutions):
            return
        start = monotonic()
        seconds = None if self.insists else self.batch.allowance(start - self._start)
        engine = "sat" if self.route.method.engine == "backtrack" else "backtrack"
        options, watch = replace(self.options, engine=engine), self.watch.within(seconds)
        watch.post(engine, solutions)
        try:
            watch.tick()
            compare(routes_for(self.puzzle, options, watch)[0])
            self.checked_by = engine
        except (OutOfTime, LimitError):
            if self.insists:
                raise
            watch.log(f"{engine} would take long to check this; --check insists")
        finally:
            if seconds != 0:
                self.batch.charge(monotonic() - start, self.checked_by is not None)

    def confirm_count(self, count: int) -> None:
        def compare(other: Route) -> None:
            (last,) = deque(other.tallies(), maxlen=1)
            self.agree("solutions", count, last.found, other)

        self.confirm(compare, count)

    def confirm_solutions(self, found: Collection[Set[Any]], are_all: bool) -> None:
        """The other route must find the same ones; or as many, if these are not all."""

        def compare(other: Route) -> None:
            with closing(other.solutions()) as solutions:
                theirs = list(islice(solutions, len(found) + are_all))
            self.agree("solutions", len(found), len(theirs), other)
            for choices in found if theirs else ():
                self.agree("moves", other.length(choices), other.length(theirs[0]), other)
            ours = set(map(other.alike, other.watch.through(found, 16)))
            if len(ours) < len(found) or (are_all and set(map(other.alike, theirs)) != ours):
                raise InternalFault(
                    f"the check failed: {other.method.engine} finds other solutions"
                )

        self.confirm(compare, len(found))

    def agree(self, what: str, ours: int | None, theirs: int | None, other: Route) -> None:
        if ours != theirs:
            one, two = ("no" if number is None else digits(number) for number in (ours, theirs))
            found = f"{self.route.method.engine} found {one} {what}"
            raise InternalFault(f"the check failed: {found}, and {other.method.engine} {two}")

    def _require_symmetries(self) -> None:
        family, equivalence = self.family, self.options.equivalence
        if not (
            family.symmetries if equivalence == TURNED_OR_MIRRORED else family.symmetries_among
        ):
            cause = f"no symmetries are known for this {self.puzzle.kind} puzzle"
            raise PuzzleError(f"--up-to-{equivalence.words[0]} cannot be used, as {cause}")
        if equivalence.shifted and not self.puzzle.shifts:
            raise PuzzleError("--up-to-shift is for a torus or a cylinder, and this is neither")
        limits.SHIFTS.enforce(self.puzzle.shifts * equivalence.shifted, "this board has")

    def _fall_back(self, error: LimitError) -> None:
        if not self._fallbacks:
            raise error
        self.watch.log(f"{self.route.method.engine} hands over: {error.cause}")
        self.route = self._fallbacks.pop()
