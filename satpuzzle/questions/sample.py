"""What do typical solutions look like?"""

import random
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Unpack

from satpuzzle import limits
from satpuzzle.engines import sampling
from satpuzzle.engines.chooser import listing
from satpuzzle.errors import LimitError, PuzzleError
from satpuzzle.families import settings
from satpuzzle.families.picture import Picture
from satpuzzle.families.reference import Choices
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source
from satpuzzle.model import Assignment
from satpuzzle.questions.options import Options, equivalence_in
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Result, SolveResult, Status, solutions_text
from satpuzzle.questions.routes import ByModel, Route
from satpuzzle.questions.timing import timed
from satpuzzle.words import counted

KEPT = 50_000  # solutions of a listing; past that it is made a second time
NEEDS_COUNT = "uniform samples need the whole count; --approximate does not"


@dataclass(frozen=True, kw_only=True, repr=False)
class Sample(SolveResult):
    uniform: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class SampleResult(Result):
    """The status is "sampled", "none" or "unknown". Only uniform solutions have a `count`.

    If time runs out, `solutions` has those that were drawn by then.
    """

    solutions: tuple[AnySolution, ...] = field(default=(), repr=False)
    count: int | None = None
    uniform: bool | None = None
    seed: int | None = None

    @property
    def verdict(self) -> str:
        if self.status != "sampled":
            return super().verdict
        if self.count is None:
            varied = counted(len(self.solutions), "varied solution")
            return f"{varied}, not drawn uniformly, seed {self.seed}"
        drawn = f"{len(self.solutions)} drawn uniformly"
        return f"{drawn} from {solutions_text(self.count)}, seed {self.seed}"

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        return [(caption, one.picture()) for one in self.solutions] or super().panels(caption)

    def each(self) -> list[Sample]:
        """A result for each solution."""
        shared = {key: getattr(self, key) for key in ("puzzle", "engine", "seconds", "uniform")}
        return [Sample(status="solved", solution=one, **shared) for one in self.solutions]


@timed(SampleResult)
def sample(
    puzzle: Source,
    n: int = 1,
    *,
    seed: int | None = None,
    approximate: bool = False,
    **options: Unpack[Options],
) -> SampleResult:
    """`n` independent solutions, each equally likely to be any. That takes a count of them all.

    `approximate` needs no count, and gives solutions that vary but are not uniform.
    """
    if settings.whole("n", n) < 1:
        raise settings.wrong("n", n, "1 or more")
    limits.SAMPLES.enforce(n, "this asks for")
    if any(equivalence_in(options)):
        raise PuzzleError("samples are drawn from all solutions, not up to symmetry")
    if approximate and options.get("check"):
        raise PuzzleError("--check compares the count, and --approximate makes none")
    question = Question(puzzle, options)
    seed = random.randrange(10**9) if seed is None else seed

    drawn = _Drawn(question)

    def result(status: Status) -> SampleResult:
        details = {"count": drawn.count, "uniform": not approximate, "seed": seed}
        return question.result(SampleResult, status, solutions=tuple(drawn.solutions), **details)

    def decide() -> SampleResult:
        (_varied if approximate else _uniform)(question, n, random.Random(str(seed)), drawn)
        if drawn.count is not None:
            question.confirm_count(drawn.count)
        if not drawn.solutions:
            question.say_why_none()
            return question.result(SampleResult, "none")
        return result("sampled")

    def undecided() -> SampleResult:
        if approximate or drawn.count:
            question.reason = question.reason or f"{len(drawn.solutions)} of {n} were drawn in time"
            return result("unknown")
        question.reason = question.reason or NEEDS_COUNT
        return question.result(SampleResult, "unknown")

    return question.answer(decide, undecided)


class _Drawn:
    """What is known so far, which is kept if time runs out."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self.count: int | None = None
        self.solutions: list[AnySolution] = []

    def add(self, count: int | None, found: Iterable[Choices]) -> None:
        self.count = count
        for choices in self._question.watch.through(found, 16):
            self.solutions.append(self._question.checked(choices))


def _uniform(question: Question, n: int, chance: random.Random, drawn: _Drawn) -> None:
    route, options = question.route, question.options
    if isinstance(route, ByModel) and route.model.is_sweepable and options.engine != "sat":
        if options.engine == "auto" and (few := _all_if_few(route)) is not None:
            return drawn.add(len(few), (chance.choice(few) for _ in range(n if few else 0)))

        def keep(count: int, found: list[Assignment]) -> None:
            drawn.add(count, map(route.decoded, found))

        try:
            model = route.model_with_group
            return question.followed(sampling.uniform(model, n, chance, keep, options, route.watch))
        except LimitError as error:
            if options.engine != "auto":
                raise
            question.watch.log(f"the solutions have to be listed: {error}")
    return drawn.add(*_by_listing(route, n - len(drawn.solutions), chance))


def _all_if_few(route: ByModel) -> list[Choices] | None:
    """SAT's first try, as in a count."""
    found, spent = [], 0.0
    options = replace(route.options, engine="sat")
    with (
        suppress(LimitError),
        closing(listing.solutions(route.model, options, route.watch)) as steps,
    ):
        for route.method, step in steps:
            if isinstance(step, tuple):
                found.append(step)
            else:
                spent += step
            if len(found) > listing.FEW or spent > listing.FIRST_TRY:
                return None
        return list(map(route.decoded, sorted(found)))
    return None


def _by_listing(route: Route, n: int, chance: random.Random) -> tuple[int, list[Choices]]:
    with closing(route.solutions()) as solutions:
        kept = dict(enumerate(islice(solutions, KEPT)))
        count = len(kept) + sum(1 for _ in solutions)
    ranks = [chance.randrange(count) for _ in range(n if count else 0)]
    if count > KEPT:
        with closing(route.solutions()) as solutions:
            wanted = set(ranks)
            kept = {i: x for i, x in enumerate(islice(solutions, max(ranks) + 1)) if i in wanted}
    return count, [kept[rank] for rank in ranks]


def _varied(question: Question, n: int, chance: random.Random, drawn: _Drawn) -> None:
    if not isinstance(route := question.route, ByModel):
        raise PuzzleError("approximate samples come from SAT or the search; give --engine sat")
    for _ in range(n):
        found = question.followed(sampling.varied(route.model, chance, route.options, route.watch))
        if found is None:
            return drawn.add(0, [])
        drawn.add(None, [route.decoded(found)])
    return None
