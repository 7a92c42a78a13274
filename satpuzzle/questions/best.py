"""What is the best solution?"""

from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Unpack

from satpuzzle.errors import InternalFault, PuzzleError, from_source
from satpuzzle.families import family_of
from satpuzzle.families.goal import Goal
from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source, load
from satpuzzle.questions.options import Options, Sense
from satpuzzle.questions.proofs import prepare, prove_no_other, prove_none_better
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Result
from satpuzzle.questions.routes import Incumbent, Route
from satpuzzle.questions.timing import timed


@dataclass(frozen=True, kw_only=True, repr=False)
class BestResult(Result):
    """The status is "optimal", "none", or "unknown" with the bounds and best solution so far."""

    optimum: int | None = None
    lower_bound: int | None = None
    upper_bound: int | None = None
    solution: AnySolution | None = None
    sense: str | None
    unit: tuple[str, str] = field(repr=False)

    @property
    def verdict(self) -> str:
        extreme = "maximum" if self.sense == "max" else "minimum"
        if self.optimum is not None:
            return f"the {extreme} is {self.optimum} {self.unit[self.optimum != 1]}".rstrip()
        bounds = {"at least": self.lower_bound, "at most": self.upper_bound}
        known = " and ".join(f"{word} {n}" for word, n in bounds.items() if n is not None)
        if not known or self.status == "none":
            return super().verdict
        return f"undecided, the {extreme} is {known} {self.unit[1]}".rstrip()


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
    question = Question(goal.puzzle, options)
    if (engine := question.options.engine) not in ("auto", "sat", "backtrack"):
        raise PuzzleError(f"the {engine} engine does not optimise; use sat or backtrack")
    prepare(proof, [question.puzzle.name])
    incumbent = Incumbent(limit=goal.limit)

    def result(status: Any, **details: Any) -> BestResult:
        solution = None if incumbent.choices is None else question.checked(incumbent.choices)
        if solution and goal.value(solution.choices) != incumbent.value:
            raise InternalFault(f"{question.route.method.engine} gave a solution of another value")
        sense = "max" if goal.maximise else "min"
        return question.result(
            BestResult, status, solution=solution, sense=sense, unit=goal.unit, **details
        )

    def compare(other: Route) -> None:
        *_, theirs = Incumbent(), *other.incumbents(goal)
        question.agree("as the optimum", incumbent.value, theirs.value, other)

    def decide() -> BestResult:
        nonlocal incumbent
        with closing(question.route.incumbents(goal)) as incumbents:
            for incumbent in incumbents:  # noqa: B007
                continue
        incumbent = incumbent._replace(limit=incumbent.value)
        question.confirm(compare)
        if incumbent.value is None:
            question.say_why_none()
            return result("none", proof=proof and prove_no_other(question, [], proof))
        paths = proof and prove_none_better(question, goal, incumbent.value, proof)
        return result("optimal", optimum=incumbent.value, proof=paths)

    def undecided() -> BestResult:
        value, _, limit = incumbent
        low, high = (value, limit) if goal.maximise else (limit, value)
        return result("unknown", lower_bound=low, upper_bound=high)

    return question.answer(decide, undecided)


def goal_of(source: Source, sense: Sense) -> Goal:
    if sense not in (None, "min", "max"):
        raise PuzzleError(f"the sense is 'min' or 'max', not {sense!r}")
    puzzle = load(source)
    with from_source(puzzle.name):
        return family_of(puzzle).goal(puzzle, None if sense is None else sense == "max")
