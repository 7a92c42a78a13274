"""The two independent ways from a puzzle to its solutions: by the model, and by the reference."""

from collections.abc import Callable, Generator, Hashable, Iterable, Sequence, Set
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from satpuzzle.engines import sat
from satpuzzle.engines.listing import assignments
from satpuzzle.engines.plan import Plan
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.reference import Choices, OutOfSteps, backtrack
from satpuzzle.groups import orbit
from satpuzzle.model import CONTRADICTION, Assignment, Encoding, Model
from satpuzzle.watch import Watch

SYMMETRY_UP_TO = 100_000  # variables; a larger model is not counted one by one anyway


class Route:
    """With a `budget`, a route raises OutOfSteps rather than work for long."""

    def __init__(self, puzzle: Puzzle, plan: Plan, watch: Watch, budget: int | None = None) -> None:
        self.puzzle, self.plan, self.watch, self.budget = puzzle, plan, watch, budget
        self.family = family_of(puzzle)

    @cached_property
    def obstacle(self) -> str | None:
        return self.family.obstacle(self.puzzle, self.watch)

    @cached_property
    def symmetries(self) -> Sequence[Callable[[Any], Any]]:
        return self.family.symmetries(self.puzzle) if self.family.symmetries else []

    def class_of(self, choices: Set[Any]) -> Hashable:
        """A canonical form: the least image under the symmetries, if those are asked for."""
        if not self.plan.up_to_symmetry:
            return frozenset(choices)
        moves = [partial(_moved, symmetry) for symmetry in self.symmetries]
        return min(orbit(tuple(sorted(choices)), moves))


class ByReference(Route):
    def solutions(self) -> Generator[Choices, None, None]:
        seen: set[Hashable] = set()
        position = self.family.start(self.puzzle, self.watch)
        for choices in backtrack(position, self.watch, self.budget):
            if not self.plan.up_to_symmetry:
                yield choices
            elif (form := self.class_of(choices)) not in seen:
                seen.add(form)
                yield choices

    def count(self) -> int:
        if self.family.planner:
            return self.family.planner.count(self.puzzle, self.watch)
        self.watch.count_anew()
        for _ in self.solutions():
            self.watch.found += 1
        return self.watch.found


class ByModel(Route):
    def solutions(self) -> Generator[Choices, None, None]:
        model = self.model
        witness = self._encoded[1] if model.size and self.plan.engine in ("auto", "sat") else None
        if witness is not None:
            yield self.decoded(witness)
        route = assignments if self.budget is None else _until_the_first_pause
        with closing(route(model, self.plan, self.watch)) as found:
            yield from (self.decoded(assignment) for assignment in found if assignment != witness)

    def count(self) -> int:
        if self.budget is not None:
            return sum(1 for _ in self.solutions())
        from satpuzzle.engines import classes, counting

        count = classes.count_classes if self.plan.up_to_symmetry else counting.count
        return count(self.model_with_group, self.plan, self.watch)

    @property
    def encoding(self) -> Encoding[Any]:
        return self._encoded[0]

    @cached_property
    def model(self) -> Model:
        if self.family.obstacle_first and self.obstacle:
            return CONTRADICTION
        model = self.encoding.model
        return self._with_group(model) if self.plan.up_to_symmetry else model

    @property
    def model_with_group(self) -> Model:
        model = self.model
        wanted = not model.symmetries and 0 < model.size <= SYMMETRY_UP_TO
        return self._with_group(model) if wanted else model

    def decoded(self, assignment: Assignment) -> Choices:
        return self.family.choices(self.encoding.meanings_of(assignment))

    @cached_property
    def _encoded(self) -> tuple[Encoding[Any], Assignment | None]:
        """With the solution that was found on the way, if a horizon had to be found first."""
        if planner := self.family.planner_of(self.puzzle):
            from satpuzzle.engines.deepening import deepen

            return deepen(planner.stages(self.puzzle, self.watch), self.plan, self.watch)
        return self.family.encode(self.puzzle, self.watch), None

    def _with_group(self, model: Model) -> Model:
        return replace(model, symmetries=self.encoding.group(self.symmetries))


def _until_the_first_pause(
    model: Model, plan: Plan, watch: Watch
) -> Generator[Assignment, None, None]:
    for found in sat.attempts(model, plan, watch):
        if found is None:
            raise OutOfSteps
        yield found


def _moved(symmetry: Callable[[Any], Any], choices: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(sorted(map(symmetry, choices)))
