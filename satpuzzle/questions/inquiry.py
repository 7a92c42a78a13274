"""One question about one puzzle: the engines' answers, with the checks that they must pass."""

from collections.abc import Callable, Collection, Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeVar

from satpuzzle.engines import sat
from satpuzzle.engines.listing import assignments
from satpuzzle.errors import InternalFault, OutOfTime, PuzzleError, from_source
from satpuzzle.families import family_of
from satpuzzle.families.reference import OutOfSteps, backtrack
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source, load
from satpuzzle.groups import orbit
from satpuzzle.model import CONTRADICTION, Assignment, Encoding, Model
from satpuzzle.questions.options import Options, plan_from
from satpuzzle.questions.results import Interrupted, Result, Status
from satpuzzle.watch import Watch
from satpuzzle.words import digits

R = TypeVar("R", bound=Result)
Choices = frozenset[Hashable]

UNASKED_STEPS = 10_000  # the reference's budget when the user has not asked for a check
SYMMETRY_UP_TO = 100_000  # variables; a larger model is not counted one by one anyway
UNASKED_SOLUTIONS = 2000  # more would not be reached within those steps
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
        if self.plan.up_to_symmetry and self.family.symmetries is None:
            raise PuzzleError(f"{self.puzzle.kind} puzzles have no board, and so no symmetries")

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
            up_to_symmetry=self.plan.up_to_symmetry or None,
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
        self._explain_none(self.watch.found)

    def first_solutions(self, number: int, found: list[AnySolution]) -> None:
        """Add up to so many to `found`, which keeps them if time runs out, and confirm them."""
        with closing(self.solutions()) as solutions:
            found.extend(islice(solutions, number))
        self.confirm_solutions([s.choices for s in found], are_all=len(found) < number)

    def count(self) -> int:
        self._begin()
        if self.plan.engine == "backtrack":
            for _ in self._by_backtracking():
                self.watch.found += 1
            total = self.watch.found
        else:
            from satpuzzle.engines import classes, counting

            count = classes.count_classes if self.plan.up_to_symmetry else counting.count
            is_small = self._model.size <= SYMMETRY_UP_TO
            model = self._with_group(self._model) if is_small else self._model
            total = count(model, self.plan, self.watch)
        self.watch.settle(total)
        self._explain_none(total)
        return total

    def confirm_count(self, count: int) -> None:
        if self.checks and (self.insists or count <= UNASKED_SOLUTIONS):
            with self._second_opinion() as other:
                self._agree(count, sum(1 for _ in other))

    def confirm_solutions(self, found: Collection[Choices], are_all: bool) -> None:
        """The other engine must find the same ones; or as many, if these are not all."""
        if self.checks:
            with self._second_opinion() as other:
                theirs = list(islice(other, len(found) + are_all))
                self._agree(len(found), len(theirs))
                ours = set(map(self._class_of, found))
                if len(ours) < len(found) or (are_all and set(map(self._class_of, theirs)) != ours):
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
        if self.family.obstacle_first:
            self._obstacle = self.family.obstacle(self.puzzle, self.watch)
        model = CONTRADICTION if self._obstacle else self._encoding.model
        return self._with_group(model) if self.plan.up_to_symmetry else model

    @cached_property
    def _symmetries(self) -> Sequence[Callable[[Any], Any]]:
        return self.family.symmetries(self.puzzle) if self.family.symmetries else []

    def _with_group(self, model: Model) -> Model:
        if model.symmetries or model is CONTRADICTION:
            return model
        return replace(model, symmetries=self._encoding.group(self._symmetries))

    def _explain_none(self, found: int) -> None:
        looked = self.family.obstacle_first and self.plan.engine != "backtrack"
        if not found and not looked:
            self._obstacle = self.family.obstacle(self.puzzle, self.watch)

    def _begin(self) -> None:
        self.watch.begin("sat" if self.plan.engine == "auto" else self.plan.engine)

    def _choices(self) -> Generator[Choices, None, None]:
        self._begin()
        if self.plan.engine == "backtrack":
            yield from self._by_backtracking()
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
                yield self._by_backtracking(budget)
            self.checked_by = self.watch.engine
        except (OutOfSteps, OutOfTime):
            if self.insists:
                raise

    def _by_backtracking(self, budget: int | None = None) -> Iterator[Choices]:
        seen: set[Hashable] = set()
        for choices in backtrack(self.family.start(self.puzzle), self.watch, budget):
            if not self.plan.up_to_symmetry:
                yield choices
            elif (form := self._class_of(choices)) not in seen:
                seen.add(form)
                yield choices

    def _class_of(self, choices: Choices) -> Hashable:
        """A canonical form: the least image under the symmetries, if those are asked for."""
        if not self.plan.up_to_symmetry:
            return choices
        return min(
            orbit(_moved(None, choices), [partial(_moved, move) for move in self._symmetries])
        )

    def _by_sat(self) -> Iterator[Choices]:
        for found in sat.attempts(self._model, replace(self.plan, engine="sat"), self.watch):
            if found is not None:
                yield self._decoded(found)
            elif not self.insists:
                raise OutOfSteps

    def _agree(self, ours: int, theirs: int) -> None:
        if ours != theirs:
            found = f"{self.engine} found {digits(ours)} solutions"
            raise InternalFault(f"the check failed: {found}, and {self.watch.engine} {theirs}")


def _moved(move: Callable[[Any], Any] | None, choices: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(sorted(map(move, choices) if move else choices))
