"""The routes for puzzles whose solutions are sequences of moves, and the choice of a route."""

import math
from collections import deque
from collections.abc import Generator, Set
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

from satpuzzle.engines.contract import Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.contract import Planner
from satpuzzle.families.goal import Goal
from satpuzzle.families.reference import Choices
from satpuzzle.model import Encoding
from satpuzzle.questions.routes import ByModel, ByReference, Incumbent, Route
from satpuzzle.watch import Watch

LONGEST_PLAN_SHOWN = 5000


def routes_for(puzzle: Puzzle, options: EngineOptions, watch: Watch) -> list[Route]:
    """The route to take, and then any that can take over if it meets a limit."""
    if options.engine == "backtrack":
        return [reference_for(puzzle, options, watch)]
    if (planner := family_of(puzzle).planner) is None:
        return [ByModel(puzzle, options, watch)]
    if options.engine == "search":
        raise PuzzleError("the search engine does not fit plans; use sat, sweep or backtrack")
    by_model = ShortestByModel if planner.wants_fewest(puzzle) else ByModel
    if options.engine != "auto" or planner.suits_sat(puzzle):
        return [by_model(puzzle, options, watch)]
    watch.log("auto: the plan is too long for SAT to be quick")
    by_sat = by_model(puzzle, replace(options, engine="sat"), watch)
    return [reference_for(puzzle, options, watch), by_sat]


def reference_for(puzzle: Puzzle, options: EngineOptions, watch: Watch) -> ByReference:
    planner, route = family_of(puzzle).planner, ByReference
    if planner:
        route = ShortestByReference if planner.wants_fewest(puzzle) else PlansByReference
    return route(puzzle, replace(options, engine="backtrack"), watch)


class Plans(Route):
    @property
    def planner(self) -> Planner[Any]:
        return cast(Planner[Any], self.family.planner)


class ShortestPlans(Plans):
    def length(self, choices: Set[Any]) -> int:
        return len(choices)

    def in_full(self, length: int) -> Puzzle:
        """The plain rules up to that length, without the pruning that a search for it has."""
        return cast(Puzzle, self.planner.with_horizon(self.puzzle, length))


class PlansByReference(Plans, ByReference):
    @property
    def is_quick_to_check(self) -> bool:  # type: ignore[override]
        return self.planner.suits_sat(self.puzzle)

    def solutions(self) -> Generator[Choices, None, None]:
        if (plan := self._long_plan) is None:
            yield from super().solutions()
            return
        if self.watch.deadline.seconds_left < math.inf:  # reading it has to fit the limit too
            deque(self.watch.through(plan), maxlen=0)
        yield cast(Choices, plan)

    def broken_rule(self, choices: Set[Any]) -> str | None:
        """A long plan is checked as it is read."""
        return None if choices is self._long_plan else super().broken_rule(choices)

    def tallies(self) -> Generator[Tally, None, None]:
        yield Tally(self.count_in_advance())

    def count_in_advance(self) -> int:
        return self.planner.count(self.puzzle, self.watch)

    @cached_property
    def _long_plan(self) -> Set[Any] | None:
        return self.planner.long_plan(self.puzzle)


class ShortestByReference(ShortestPlans, PlansByReference):
    def incumbents(self, goal: Goal) -> Generator[Incumbent, None, None]:
        yield from (
            Incumbent(limit=floor) for floor in self.planner.floors(self.puzzle, self.watch)
        )
        if (fewest := self.planner.fewest(self.puzzle, self.watch)) > LONGEST_PLAN_SHOWN:
            yield Incumbent(fewest)
        else:
            plan = frozenset(next(self.solutions()))
            yield Incumbent(len(plan), plan)

    def why_not_a_solution(self, choices: Set[Any]) -> str | None:
        if broken := super().why_not_a_solution(choices):
            return broken
        if len(choices) > (fewest := self.planner.fewest(self.puzzle, self.watch)):
            return f"the plan reaches the goal in {len(choices)} moves, and the fewest is {fewest}"
        return None


class ShortestByModel(ShortestPlans, ByModel):
    """The model is that of the first horizon with a plan. Finding it gives one plan too."""

    def incumbents(self, goal: Goal | None) -> Generator[Incumbent, None, None]:
        from satpuzzle.engines.deepening import deepen

        stages = self.planner.stages(self.puzzle, self.watch)
        with closing(deepen(stages, self.options, self.watch)) as horizons:
            for moves, self.method, encoding, plan in horizons:
                yield Incumbent(limit=moves)
                if plan is not None:
                    choices = self.family.choices(encoding.meanings_of(plan))
                    self._shortest = encoding, choices
                    yield Incumbent(moves, choices, moves)

    def solutions(self) -> Generator[Choices, None, None]:
        witness = self._found[1] if self.options.engine != "sweep" else None
        if witness is not None:
            yield witness
        with closing(super().solutions()) as plans:
            yield from (plan for plan in plans if plan != witness)

    @cached_property
    def encoding(self) -> Encoding[Any]:
        return self._found[0]

    @cached_property
    def _found(self) -> tuple[Encoding[Any], Choices]:
        deque(self.incumbents(None), maxlen=0)
        return self._shortest
