"""What is the best solution?"""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, Unpack

from satpuzzle.errors import InternalFault, PuzzleError, from_source
from satpuzzle.families import family_of
from satpuzzle.families.goal import Goal
from satpuzzle.families.reference import Choices, OutOfSteps, branch_and_bound
from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source, load
from satpuzzle.questions.formulas import costs_of
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.options import Options
from satpuzzle.questions.proofs import prove_no_other, prove_none_better
from satpuzzle.questions.results import Result
from satpuzzle.questions.routes import ByModel, ByReference
from satpuzzle.questions.timing import timed

Sense = Literal["min", "max"] | None

LONGEST_PLAN_SHOWN = 5000


@dataclass(frozen=True, kw_only=True, repr=False)
class BestResult(Result):
    """The status is "optimal", "none", or "unknown" with the bounds and best solution so far."""

    optimum: int | None = None
    lower_bound: int | None = None
    upper_bound: int | None = None
    solution: AnySolution | None = None
    sense: str | None
    unit: tuple[str, str] = field(repr=False)


class Standing(NamedTuple):
    """The best value so far with its choices, and a value that nothing can beat."""

    value: int | None = None
    choices: Choices | None = None
    limit: int | None = None


@timed(partial(BestResult, sense=None, unit=("", "")))
def best(
    puzzle: Source,
    *,
    sense: Sense = None,
    proof: Location | None = None,
    **options: Unpack[Options],
) -> BestResult:
    """A proved optimum. `sense` overrides the family's own choice of least or most.

    `proof` is a folder, to which a proof that nothing is better is written.
    """
    goal = goal_of(puzzle, sense)
    inquiry = Inquiry(goal.puzzle, options)
    if inquiry.plan.engine not in ("auto", "sat", "backtrack"):
        raise PuzzleError(
            f"the {inquiry.plan.engine} engine does not optimise; use sat or backtrack"
        )
    standing = Standing()

    def result(status: Any, **details: Any) -> BestResult:
        solution = None if standing.choices is None else inquiry.checked(standing.choices)
        if solution and goal.value(solution.choices) != standing.value:
            raise InternalFault(f"{inquiry.watch.engine} gave a solution of another value")
        sense = "max" if goal.maximise else "min"
        return inquiry.result(
            BestResult, status, solution=solution, sense=sense, unit=goal.unit, **details
        )

    def decide() -> BestResult:
        nonlocal standing
        with closing(_standings(inquiry.route, goal)) as standings:
            for standing in standings:  # noqa: B007
                continue
        standing = standing._replace(limit=standing.value)
        if inquiry.checks:
            with inquiry.second_opinion() as other:
                *_, theirs = Standing(), *_standings(other, goal)
                inquiry.agree("as the optimum", standing.value, theirs.value)
        if standing.value is None:
            inquiry.say_why_none()
            return result("none", proof=proof and prove_no_other(inquiry, [], proof))
        paths = proof and prove_none_better(inquiry, goal, standing.value, proof)
        return result("optimal", optimum=standing.value, proof=paths)

    def undecided() -> BestResult:
        limit = inquiry.watch.horizon if standing.limit is None else standing.limit
        low, high = (standing.value, limit) if goal.maximise else (limit, standing.value)
        return result("unknown", lower_bound=low, upper_bound=high)

    return inquiry.answer(decide, undecided)


def goal_of(source: Source, sense: Sense) -> Goal:
    if sense not in (None, "min", "max"):
        raise PuzzleError(f"the sense is 'min' or 'max', not {sense!r}")
    puzzle = load(source)
    with from_source(puzzle.name):
        return family_of(puzzle).goal(puzzle, None if sense is None else sense == "max")


def _standings(route: ByModel | ByReference, goal: Goal) -> Generator[Standing, None, None]:
    if planner := route.family.planner_of(route.puzzle):
        is_reference = isinstance(route, ByReference)
        if (
            is_reference
            and (fewest := planner.fewest(route.puzzle, route.watch)) > LONGEST_PLAN_SHOWN
        ):
            yield Standing(fewest)
        else:
            plan = next(route.solutions())
            yield Standing(len(plan), plan)
    elif isinstance(route, ByReference):
        yield from _by_branch_and_bound(route, goal)
    elif not route.obstacle:
        yield from _by_sat(route, goal)


def _by_branch_and_bound(route: ByReference, goal: Goal) -> Iterator[Standing]:
    position = route.family.start(route.puzzle, route.watch)
    limit = position.outlook()[goal.maximise]
    yield Standing(limit=limit)
    budget = route.budget and route.budget // 5  # a step costs that much more with its bounds
    for choices in branch_and_bound(position, goal.value, goal.maximise, route.watch, budget):
        yield Standing(goal.value(choices), choices, limit)


def _by_sat(route: ByModel, goal: Goal) -> Iterator[Standing]:
    from satpuzzle.engines.optimising import minimise

    costs, ideal = costs_of(goal, route.encoding)

    def value(cost: float) -> int | None:
        return None if cost == math.inf else ideal + int(-cost if goal.maximise else cost)

    standing = Standing(limit=ideal)
    yield standing
    with closing(
        minimise(route.model_with_group, costs, goal.step, route.plan, route.watch)
    ) as run:
        for floor, cost, assignment in run:
            if value(cost) == standing.value and floor < cost and route.budget is not None:
                raise OutOfSteps
            choices = None if assignment is None else route.decoded(assignment)
            standing = Standing(value(cost), choices, value(floor))
            yield standing
