"""One question about one puzzle: the answer by one route, and its check by the other."""

import math
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterator, Set
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from satpuzzle.errors import (
    InternalFault,
    LimitError,
    OutOfTime,
    PuzzleError,
    Undecided,
    from_source,
)
from satpuzzle.families import family_of
from satpuzzle.families.reference import OutOfSteps
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source, load
from satpuzzle.questions.options import Options, plan_from
from satpuzzle.questions.results import Interrupted, Result, Status
from satpuzzle.questions.routes import ByModel, ByReference
from satpuzzle.watch import Watch
from satpuzzle.words import digits

R = TypeVar("R", bound=Result)

UNASKED_STEPS = 10_000  # the reference's budget when the user has not asked for a check
UNASKED_SOLUTIONS = 2000  # more would not be reached within those steps


class Inquiry:
    def __init__(self, source: Source, options: Options) -> None:
        plan = plan_from(options)
        reading = Watch(options.get("timeout"))
        self.puzzle = reading.enforce(partial(load, source))
        self.watch = Watch(reading.seconds_left, options.get("progress"), options.get("log"))
        self.family = family_of(self.puzzle)
        if plan.up_to_symmetry and self.family.symmetries is None:
            raise PuzzleError(f"{self.puzzle.kind} has no board, and so no symmetries")
        if plan.engine == "search" and self.family.planner:
            raise PuzzleError("the search engine does not fit plans; use sat, sweep or backtrack")
        suits_sat = self.family.planner is None or self.family.planner.suits_sat(self.puzzle)
        self._may_fall_back = plan.engine == "auto" and not suits_sat
        if self._may_fall_back:
            self.watch.explain("auto: the plan is too long for SAT to be quick")
            plan = replace(plan, engine="backtrack")
        self.plan = plan
        self.route = self._route(plan.engine, None)
        self.insists = options.get("check") is True
        is_cheap = self.puzzle.is_small and (suits_sat or plan.engine != "backtrack")
        self.checks = self.insists or (options.get("check") is None and is_cheap)
        self.engine: str | None = None
        self.checked_by: str | None = None
        self.reason: str | None = None
        self.watch.begin("sat" if plan.engine == "auto" else plan.engine)

    def answer(self, decide: Callable[[], R], undecided: Callable[[], R]) -> R:
        try:
            with from_source(self.puzzle.name):
                try:
                    return decide()
                except LimitError as error:
                    self._fall_back(error)
                return decide()
        except OutOfTime as error:
            self.reason = str(error) if isinstance(error, Undecided) else None
            return undecided()
        except KeyboardInterrupt:
            raise Interrupted(undecided()) from None

    def result(self, kind: type[R], status: Status, **details: Any) -> R:
        return kind(
            puzzle=self.puzzle,
            status=status,
            engine=self.engine or self.watch.engine,
            checked_by=self.checked_by,
            seconds=self.watch.seconds,
            reason=self.reason,
            up_to_symmetry=self.plan.up_to_symmetry or None,
            **details,
        )

    def solutions(self) -> Generator[AnySolution, None, None]:
        """Each has passed the rule checker, or for a long plan, does so as it is read."""
        planner = self.family.planner if self.plan.engine == "backtrack" else None
        if planner and (plan := planner.long_plan(self.puzzle)) is not None:
            if self.watch.seconds_left < math.inf:  # reading it has to fit the time limit too
                deque(self.watch.through(plan), maxlen=0)
            yield self.family.solution(self.puzzle, plan)
            return
        try:
            with closing(self.route.solutions()) as found:
                for choices in found:
                    self._may_fall_back = False
                    self.watch.found += 1
                    yield self.checked(choices)
        except LimitError as error:
            self._fall_back(error)
            yield from self.solutions()
        if not self.watch.found:
            self.say_why_none()

    def say_why_none(self, cause: str | None = None) -> None:
        """The reason for "no solution": a cheap argument, and which totals would work."""
        from satpuzzle.questions.totals import about_the_total

        reasons = [
            cause or self.route.obstacle,
            about_the_total(self.puzzle, self.plan, self.watch),
        ]
        self.reason = "; ".join(filter(None, reasons)) or None

    def checked(self, choices: frozenset[Any]) -> AnySolution:
        if broken := self.family.broken_rule(self.puzzle, choices):
            raise InternalFault(f"{self.watch.engine} gave a wrong solution: {broken}")
        return self.family.solution(self.puzzle, choices)

    def first_solutions(self, number: int, found: list[AnySolution]) -> None:
        """Add up to so many to `found`, which keeps them if time runs out, and confirm them."""
        with closing(self.solutions()) as solutions:
            found.extend(islice(solutions, number))
        self.confirm_solutions([s.choices for s in found], are_all=len(found) < number)

    def confirmed(self, total: int) -> int:
        self.watch.settle(total)
        if not total:
            self.say_why_none()
        if self.checks and (self.insists or total <= UNASKED_SOLUTIONS):
            with self.second_opinion() as other:
                self.agree("solutions", total, other.count())
        return total

    def confirm_solutions(self, found: Collection[Set[Any]], are_all: bool) -> None:
        """The other route must find the same ones; or as many, if these are not all."""
        if not self.checks:
            return
        with self.second_opinion() as other, closing(other.solutions()) as solutions:
            theirs = list(islice(solutions, len(found) + are_all))
            self.agree("solutions", len(found), len(theirs))
            if theirs and self.family.planner_of(self.puzzle):
                self.agree("moves", max(map(len, found)), len(theirs[0]))
            ours = set(map(other.class_of, found))
            if len(ours) < len(found) or (are_all and set(map(other.class_of, theirs)) != ours):
                raise InternalFault(f"the check failed: {self.watch.engine} finds other solutions")

    @contextmanager
    def second_opinion(self) -> Iterator[ByModel | ByReference]:
        """The other route. Unasked, it may give up and leave no trace."""
        self.engine = self.watch.engine
        other = "sat" if self.engine == "backtrack" else "backtrack"
        self.watch.begin(other)
        try:
            yield self._route(other, None if self.insists else UNASKED_STEPS)
            self.checked_by = other
        except (OutOfSteps, OutOfTime, LimitError):
            if self.insists:
                raise

    def agree(self, what: str, ours: int | None, theirs: int | None) -> None:
        if ours != theirs:
            one, other = ("no" if number is None else digits(number) for number in (ours, theirs))
            found = f"{self.engine} found {one} {what}"
            raise InternalFault(f"the check failed: {found}, and {self.watch.engine} {other}")

    def _fall_back(self, error: LimitError) -> None:
        """If `auto` chose the reference, and that met its limit, SAT still has its turn."""
        if not self._may_fall_back:
            raise error
        self.watch.explain(f"auto: {error.cause}")
        self.watch.begin("sat")
        self._may_fall_back, self.plan = False, replace(self.plan, engine="sat")
        self.route = self._route("sat", None)

    def _route(self, engine: str, budget: int | None) -> ByModel | ByReference:
        route = ByReference if engine == "backtrack" else ByModel
        return route(self.puzzle, replace(self.plan, engine=engine), self.watch, budget)
