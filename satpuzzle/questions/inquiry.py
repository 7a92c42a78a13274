"""One question about one puzzle: the engines' answers, with the checks that they must pass."""

from collections.abc import Callable, Collection, Generator, Hashable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from satpuzzle.engines import sat
from satpuzzle.engines.listing import assignments
from satpuzzle.engines.plan import Plan
from satpuzzle.errors import InternalFault, OutOfTime, from_source
from satpuzzle.families import family_of
from satpuzzle.families.reference import OutOfSteps, backtrack
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source, load
from satpuzzle.model import CONTRADICTION, Assignment, Encoding, Model
from satpuzzle.questions.options import Options, plan_from
from satpuzzle.questions.results import Interrupted, Result, Status
from satpuzzle.watch import Watch
from satpuzzle.words import digits

R = TypeVar("R", bound=Result)
Choices = frozenset[Hashable]

UNASKED_STEPS = 10_000  # the reference's budget when the user has not asked for a check
UNASKED_BULK = 20_000  # past this many literals, even those steps would be felt


class Inquiry:
    def __init__(self, source: Source, options: Options) -> None:
        self.plan = plan_from(options)
        self.puzzle = load(source)
        self.family = family_of(self.puzzle)
        self.watch = Watch(options.get("timeout"), options.get("progress"), options.get("log"))
        self.insists = options.get("check") is True
        self.checks = self.insists or (options.get("check") is None and self._is_small)
        self.engine: str | None = None
        self.checked_by: str | None = None
        self._obstacle: str | None = None

    def answer(self, decide: Callable[[], R], undecided: Callable[[], R]) -> R:
        try:
            with from_source(self.puzzle.name):
                return decide()
        except OutOfTime:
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
            reason=self._obstacle,
            **details,
        )

    def solutions(self) -> Generator[AnySolution, None, None]:
        """Each has passed the rule checker."""
        with closing(self._choices()) as found:
            for choices in found:
                if broken := self.family.broken_rule(self.puzzle, choices):
                    raise InternalFault(f"{self.watch.engine} gave a wrong solution: {broken}")
                self.watch.found += 1
                yield self.family.solution(self.puzzle, choices)

    def first_solutions(self, number: int, found: list[AnySolution]) -> None:
        """Add up to so many to `found`, which keeps them if time runs out, and confirm them."""
        with closing(self.solutions()) as solutions:
            found.extend(islice(solutions, number))
        self.confirm_solutions([s.choices for s in found], are_all=len(found) < number)

    def count(self) -> int:
        if self.plan.engine == "backtrack":
            for _ in self._choices():
                self.watch.found += 1
            return self.watch.found
        from satpuzzle.engines import counting

        self._begin()
        total = counting.count(self._model, self.plan, self.watch)
        self.watch.found, self.watch.found_weight = total, 1
        return total

    def confirm_count(self, count: int) -> None:
        if self.checks and (self.insists or count <= UNASKED_STEPS):
            with self._second_opinion() as other:
                self._agree(count, sum(1 for _ in other))

    def confirm_solutions(self, found: Collection[Choices], are_all: bool) -> None:
        """The other engine must find the same ones; or as many, if these are not all."""
        if self.checks:
            with self._second_opinion() as other:
                theirs = list(islice(other, len(found) + are_all))
                self._agree(len(found), len(theirs))
                if len(set(found)) < len(found) or (are_all and set(theirs) != set(found)):
                    raise InternalFault(
                        f"{self.engine} and {self.watch.engine} differ in solutions"
                    )

    @property
    def _is_small(self) -> bool:
        return self.puzzle.bulk <= UNASKED_BULK

    @cached_property
    def _encoding(self) -> Encoding[Any]:
        return self.family.encode(self.puzzle, self.watch)

    @cached_property
    def _model(self) -> Model:
        self._obstacle = self.family.obstacle(self.puzzle, self.watch)
        return CONTRADICTION if self._obstacle else self._encoding.model

    def _begin(self) -> None:
        self.watch.begin("sat" if self.plan.engine == "auto" else self.plan.engine)

    def _choices(self) -> Generator[Choices, None, None]:
        self._begin()
        if self.plan.engine == "backtrack":
            yield from backtrack(self.family.start(self.puzzle), self.watch)
            if not self.watch.found:
                self._obstacle = self.family.obstacle(self.puzzle, self.watch)
        else:
            with closing(assignments(self._model, self.plan, self.watch)) as found:
                yield from map(self._decoded, found)

    def _decoded(self, assignment: Assignment) -> Choices:
        return self.family.choices(self._encoding.meanings_of(assignment))

    @contextmanager
    def _second_opinion(self) -> Iterator[Iterator[Choices]]:
        """The solutions according to another engine. Unasked, it may give up and leave no trace."""
        self.engine = self.watch.engine
        self.watch.begin("sat" if self.engine == "backtrack" else "backtrack")
        budget = None if self.insists else UNASKED_STEPS
        try:
            if self.engine == "backtrack":
                yield self._by_sat()
            else:
                yield backtrack(self.family.start(self.puzzle), self.watch, budget)
            self.checked_by = self.watch.engine
        except (OutOfSteps, OutOfTime):
            if self.insists:
                raise

    def _by_sat(self) -> Iterator[Choices]:
        for found in sat.attempts(self._model, Plan("sat"), self.watch):
            if found is not None:
                yield self._decoded(found)
            elif not self.insists:
                raise OutOfSteps

    def _agree(self, ours: int, theirs: int) -> None:
        if ours != theirs:
            found = f"{self.engine} found {digits(ours)} solutions"
            raise InternalFault(f"the check failed: {found}, and {self.watch.engine} {theirs}")
