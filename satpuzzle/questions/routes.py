"""The two independent ways from a puzzle to its answers: by the model, and by the reference."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence, Set
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from satpuzzle import limits
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import LimitError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.goal import Goal
from satpuzzle.families.reference import Choices, backtrack, branch_and_bound
from satpuzzle.groups import TURNED_OR_MIRRORED, Equivalence, orbit
from satpuzzle.model import CONTRADICTION, Assignment, Encoding, Model
from satpuzzle.questions.formulas import costs_of
from satpuzzle.watch import Watch

if TYPE_CHECKING:
    from satpuzzle.engines.sweep.forks import Fork

SECONDS_A_LITERAL = 2e-6  # to build and load a model
SYMMETRY_UP_TO = 100_000  # variables; a larger model is not counted one by one anyway
SHIFTED = 160_000  # shifts times variables, up to which they shorten a proof of the best


class Incumbent(NamedTuple):
    """The best value so far with its choices, and a value that nothing can beat."""

    value: int | None = None
    choices: Choices | None = None
    limit: int | None = None


class Route(ABC):
    """`method` names the engine that has been at work."""

    is_quick_to_check = True
    fork: "Fork | None" = None

    def __init__(self, puzzle: Puzzle, options: EngineOptions, watch: Watch) -> None:
        self.puzzle, self.options, self.watch = puzzle, options, watch
        self.family = family_of(puzzle)
        self.method = Method("sat" if options.engine == "auto" else options.engine)

    @abstractmethod
    def solutions(self) -> Generator[Choices, None, None]: ...

    @abstractmethod
    def incumbents(self, goal: Goal) -> Generator[Incumbent, None, None]:
        """The last is the optimum."""

    def tallies(self) -> Generator[Tally, None, None]:
        """The last is the count."""
        yield Tally()
        with closing(self.solutions()) as solutions:
            yield from (Tally(found) for found, _ in enumerate(solutions, 1))

    def shares(self) -> tuple[int, Mapping[Hashable, int]]:
        """The number of solutions, and in how many each choice is made."""
        count, made = 0, Counter[Hashable]()
        for choices in self.solutions():
            count += 1
            made.update(choices)
        return count, made

    def broken_rule(self, choices: Set[Any]) -> str | None:
        """The rule that a solution from this route breaks."""
        return self.family.broken_rule(self.puzzle, frozenset(choices))

    def length(self, choices: Set[Any]) -> int | None:
        """The number of moves, if only the shortest plans are solutions; otherwise None."""
        return None

    def in_full(self, length: int) -> Puzzle:
        """The puzzle as one formula can state it, given the length of its solutions."""
        return self.puzzle

    @cached_property
    def obstacle(self) -> str | None:
        return self.family.obstacle(self.puzzle, self.watch)

    @cached_property
    def symmetries(self) -> Sequence[Callable[[Any], Any]]:
        if self.family.symmetries_among and self.options.equivalence != TURNED_OR_MIRRORED:
            return self.family.symmetries_among(self.puzzle, self.options.equivalence)
        return self.family.symmetries(self.puzzle) if self.family.symmetries else []

    def alike(self, choices: Set[Any]) -> frozenset[Choices]:
        """The solutions that count as this one: its images, if the question is up to symmetry."""
        symmetries = self.symmetries if self.options.up_to_symmetry else []
        return frozenset(orbit(frozenset(choices), [partial(_moved, s) for s in symmetries]))


class ByReference(Route):
    def solutions(self) -> Generator[Choices, None, None]:
        seen: set[Choices] = set()
        for choices in backtrack(self.family.start(self.puzzle, self.watch), self.watch):
            if choices not in seen:
                seen.update(self.alike(choices) if self.options.up_to_symmetry else ())
                yield choices

    def incumbents(self, goal: Goal) -> Generator[Incumbent, None, None]:
        position = self.family.start(self.puzzle, self.watch)
        limit = position.outlook()[goal.maximise]
        yield Incumbent(limit=limit)
        for choices in branch_and_bound(position, goal.value, goal.maximise, self.watch):
            yield Incumbent(goal.value(choices), choices, limit)

    def count_in_advance(self) -> int | None:
        """The number of solutions, if the reference knows it without walking to each."""
        return None

    def why_not_a_solution(self, choices: Set[Any]) -> str | None:
        """Why an answer from anywhere is not a solution."""
        return self.family.broken_rule(self.puzzle, frozenset(choices))


class ByModel(Route):
    is_in_full = False
    """Whether no rule may be left to be added lazily."""

    def solutions(self) -> Generator[Choices, None, None]:
        """While there is none, a way through smaller puzzles has an equal share of the work."""
        assembly, lead, assembled = self._assembly(), 0.0, None
        head_start = SECONDS_A_LITERAL * self.puzzle.bulk if self.family.assembled else -1
        with closing(assembly), closing(self._steps()) as steps:
            while True:
                if lead <= head_start:
                    step = next(assembly, math.inf)
                    if isinstance(step, frozenset):
                        yield (assembled := step)
                    lead += step if isinstance(step, float) else math.inf
                elif (found := next(steps, None)) is None:
                    return
                elif isinstance(found, tuple):
                    lead = math.inf
                    if (choices := self.decoded(found)) != assembled:
                        yield choices
                else:
                    lead -= found

    def _steps(self) -> Generator[Assignment | float, None, None]:
        with closing(listing.solutions(self.model, self.options, self.watch)) as steps:
            for self.method, step in steps:
                yield step

    def _assembly(self) -> Generator[Choices | float, None, None]:
        """Pauses, and perhaps a solution."""
        options, assemble = self.options, self.family.assembled
        if not assemble or options.engine != "auto" or options.up_to_symmetry or self.obstacle:
            return
        parts = assemble(self.puzzle)
        choices: Choices | None = None
        while True:
            try:
                smaller, seconds = parts.send(choices)
            except StopIteration as stop:
                if stop.value:
                    self.watch.log("solutions of smaller boards make up one of this")
                    yield stop.value
                return
            part, choices = ByModel(smaller, options, Watch(self.watch.deadline)), frozenset()
            with closing(part._steps()) as steps:
                for step in steps:
                    if isinstance(step, tuple):
                        choices, self.method = part.decoded(step), part.method
                        break
                    yield step
                    if (seconds := seconds - step) < 0:
                        choices = None
                        break
            yield (not part.obstacle) * SECONDS_A_LITERAL * part.puzzle.bulk

    def tallies(self) -> Generator[Tally, None, None]:
        from satpuzzle.engines import counting

        model = self.model_with_group
        return self.tallies_of(counting.count(model, self.options, self.watch, self.fork))

    def tallies_of(
        self, count: Generator[tuple[Method, Tally], None, None]
    ) -> Generator[Tally, None, None]:
        with closing(count):
            for self.method, tally in count:
                yield tally

    def incumbents(self, goal: Goal) -> Generator[Incumbent, None, None]:
        from satpuzzle.engines.optimising import minimise

        if self.obstacle:
            return
        costs, ideal = costs_of(goal, self.encoding)

        def value(cost: float) -> int | None:
            return None if cost == math.inf else ideal + int(-cost if goal.maximise else cost)

        yield Incumbent(limit=ideal)
        model = self.model_with_group
        model = model if model.moves_helpers else replace(model, symmetries=())
        if (
            among := self.family.symmetries_among
        ) and 0 < self.puzzle.shifts * model.size <= SHIFTED:
            every = among(self.puzzle, Equivalence(turned=True, mirrored=True, shifted=True))
            model = replace(model, symmetries=self.encoding.group(every))
        run = minimise(model, costs, goal.step, self.options, self.watch)
        with closing(run):
            for self.method, floor, cost, best in run:
                choices = None if best is None else self.decoded(self.model.answer_in(best))
                yield Incumbent(value(cost), choices, value(floor))

    def shares(self) -> tuple[int, Mapping[Hashable, int]]:
        return self.swept_shares() or super().shares()

    def swept_shares(self) -> tuple[int, Mapping[Hashable, int]] | None:
        """The sweep gives every choice at once; any other engine has to list the solutions."""
        model, meanings = self.encoding.model, self.encoding.meanings
        if model.is_sweepable and self.options.engine in ("auto", "sweep"):
            from satpuzzle.engines.sweep.odds import marginals

            self.method = Method("sweep")
            try:
                count, shares = marginals(model, self.options, self.watch)
                return count, {meanings[v - 1]: shares.get(v, 0) for v in model.answers}
            except LimitError as error:
                if self.options.engine == "sweep":
                    raise
                self.watch.log(f"sweep hands over: {error}")
        return None

    @cached_property
    def encoding(self) -> Encoding[Any]:
        family, engine = self.family, self.options.engine
        needs_all = (self.options.command or engine == "search") and family.encode_in_full
        if self.is_in_full or needs_all:
            return family.in_full(self.puzzle, self.watch)
        encoding = family.encode(self.puzzle, self.watch)
        is_unfit = engine == "sweep" and family.encode_in_full and not encoding.model.is_sweepable
        return family.in_full(self.puzzle, self.watch) if is_unfit else encoding

    def state_in_full(self) -> None:
        """From here on, no rule is left to be added lazily."""
        self.is_in_full = True
        for name in "encoding", "model":
            vars(self).pop(name, None)

    @cached_property
    def model(self) -> Model:
        if self.family.obstacle_first and self.obstacle:
            return CONTRADICTION
        model = self.encoding.model
        return self._with_group(model) if self.options.up_to_symmetry else model

    @property
    def model_with_group(self) -> Model:
        model = self.model
        wanted = self.family.moves_helpers and not model.symmetries
        wanted &= 0 < model.size <= SYMMETRY_UP_TO
        return self._with_group(model) if wanted else model

    def decoded(self, assignment: Assignment) -> Choices:
        return self.family.choices(self.encoding.meanings_of(assignment))

    def _with_group(self, model: Model) -> Model:
        shifts = self.puzzle.shifts * self.options.equivalence.shifted
        limits.LITERALS.enforce(8 * shifts * model.size, "its symmetries would take about")
        group = self.encoding.group(self.symmetries, self.family.moves_helpers)
        return replace(model, symmetries=group, moves_helpers=self.family.moves_helpers)


def _moved(symmetry: Callable[[Any], Any], choices: Iterable[Any]) -> Choices:
    return frozenset(map(symmetry, choices))
