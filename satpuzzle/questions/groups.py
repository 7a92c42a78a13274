"""How many solutions are there in each group?"""

from collections import Counter
from collections.abc import Callable, Mapping, Set
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Unpack

from satpuzzle.engines import grouping
from satpuzzle.errors import InternalFault, PuzzleError, under_key
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.contract import Grouping
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source, load
from satpuzzle.model import Constraint, Model
from satpuzzle.questions.long_counts import long_sweep
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import CountResult
from satpuzzle.questions.routes import ByModel, Route
from satpuzzle.questions.timing import timed
from satpuzzle.words import counted, unknown

OBJECTS = Grouping(lambda _: 1, int, lambda number: counted(number, "object"))
_BY_VALUE = Grouping(lambda _: 0, int, str)
NOT_SYMMETRIC = "a symmetry takes one of these groups to another; drop --up-to-symmetry"

Weigh = Callable[[Set[Any]], int]


@dataclass(frozen=True, kw_only=True, repr=False)
class GroupResult(CountResult):
    """The count of one group. `seconds` is for all the groups together."""

    group: Any
    label: str = field(repr=False)
    """The group in words."""

    @property
    def verdict(self) -> str:
        return f"{self.label}: {super().verdict}"


def count_by(
    puzzle: Source,
    by: str,
    *,
    checkpoint: Location | None = None,
    cluster: Any = None,
    **options: Unpack[Options],
) -> list[CountResult]:
    """A count for each number of "objects"; in a tiling, for each set of "pieces" or "gaps"; and
    in a genre, for each value of an expression.

    The groups come in ascending order, and empty ones are left out. If there is no solution, or
    time runs out, the only result is that of `count`, and has no `group`.
    """
    groups: list[CountResult] = []
    whole = _count_by(puzzle, by, groups, checkpoint, cluster, **options)
    return groups if whole.count else [whole]


@timed(CountResult)
def _count_by(
    puzzle: Source,
    by: str,
    groups: list[CountResult],
    checkpoint: Location | None,
    cluster: Any,
    **options: Unpack[Options],
) -> CountResult:
    puzzle, is_expression = _with_expression(load(puzzle), by)
    question = Question(puzzle, options)

    def decide() -> CountResult:
        rule = _BY_VALUE if is_expression else _grouping(question, by.lower())
        weigh = question.family.goal(puzzle, None).value if is_expression else partial(_sum, rule)
        purpose = f"by {by if is_expression else by.lower()}"
        counts = _counts(question, rule, weigh, purpose, checkpoint, cluster)

        def compare(other: Route) -> None:
            if _by_listing(other, weigh) != Counter(counts):
                raise InternalFault(f"the check failed: {other.method.engine} has other groups")

        if not counts:
            question.say_why_none()
        question.confirm(compare, sum(counts.values()))
        resumed = question.is_resumed or None
        first = question.result(GroupResult, "counted", group=None, label="", resumed=resumed)
        for group, count in sorted((rule.group(total), n) for total, n in counts.items()):
            groups.append(replace(first, count=count, group=group, label=rule.words(group)))
        return question.result(CountResult, "counted", count=sum(counts.values()))

    def undecided() -> CountResult:
        return question.result(CountResult, "unknown", resumed=question.is_resumed or None)

    return question.answer(decide, undecided)


def _grouping(question: Question, by: str) -> Grouping:
    own = question.family.groupings
    if by != "objects" and by not in own:
        what = f"group of {question.puzzle.kind} puzzles"
        raise PuzzleError(f"--by: {unknown(what, by, ['objects', *own])}")
    return own[by](question.puzzle) if by in own else OBJECTS


def _with_expression(puzzle: Puzzle, by: str) -> tuple[Puzzle, bool]:
    """If `by` is an expression, it becomes the puzzle's objective."""
    family = family_of(puzzle)
    if not family.with_objective or by.lower() in ("objects", *family.groupings):
        return puzzle, False
    with under_key("--by"):
        return family.with_objective(puzzle, by), True


def _counts(
    question: Question,
    rule: Grouping,
    weigh: Weigh,
    purpose: str,
    path: Location | None,
    cluster: Any,
) -> Mapping[int, int]:
    route, options, family = question.route, question.options, question.family
    if options.up_to_symmetry and rule not in (OBJECTS, _BY_VALUE):
        _require_symmetric(route, rule)
    # A family with lazy rules may build a choice from several variables, which cannot be weighed.
    has_weights = isinstance(route, ByModel) and (
        family.with_objective or not family.encode_in_full
    )
    is_long = path is not None or cluster is not None
    may_sweep = has_weights and options.engine in ("auto", "sweep") and not options.up_to_symmetry
    if not may_sweep and (is_long or options.engine == "sweep"):
        raise PuzzleError("this needs the sweep, and these groups can be counted only by listing")
    if not (isinstance(route, ByModel) and has_weights) or (rule is _BY_VALUE and not may_sweep):
        return _by_listing(route, weigh)
    model, meanings, least = route.model, route.encoding.meanings, 0
    if rule is _BY_VALUE:
        weights, least = route.encoding.objective or ({}, 0)
        model, tally = _with_positive_tally(model, weights)
    else:
        tally = {v: weigh(family.choices([meanings[v - 1]])) for v in model.answers}
    with long_sweep(question, model, purpose, path, cluster) as sweep:
        work = grouping.totals(sweep, tally, lambda x: weigh(route.decoded(x)) - least, route.watch)
        return {least + total: count for total, count in question.followed(work).items()}


def _with_positive_tally(model: Model, weights: Mapping[int, int]) -> tuple[Model, dict[int, int]]:
    """A negation that has a weight gets a helper of its own."""
    negations = {x: model.size + n for n, x in enumerate((x for x in weights if x < 0), 1)}
    ties = [Constraint((-literal, helper), 1, 1) for literal, helper in negations.items()]
    size, helpers = model.size + len(negations), model.helpers.union(negations.values())
    wider = replace(model, size=size, constraints=[*model.constraints, *ties], helpers=helpers)
    return wider, {negations.get(literal, literal): weight for literal, weight in weights.items()}


def _sum(rule: Grouping, choices: Set[Any]) -> int:
    return sum(map(rule.weight, choices))


def _by_listing(route: Route, weigh: Weigh) -> Counter[int]:
    counts = Counter[int]()
    with closing(route.solutions()) as solutions:
        for choices in solutions:
            total, *others = set(map(weigh, route.alike(choices)))
            if others:
                raise PuzzleError(NOT_SYMMETRIC)
            counts[total] += 1
    return counts


def _require_symmetric(route: Route, rule: Grouping) -> None:
    choices = route.family.choices(route.family.encode(route.puzzle, route.watch).answers)
    if any(rule.weight(move(x)) != rule.weight(x) for move in route.symmetries for x in choices):
        raise PuzzleError(NOT_SYMMETRIC)
