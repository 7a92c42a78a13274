"""How many solutions are there in each group?"""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from satpuzzle.engines import grouping
from satpuzzle.errors import InternalFault, PuzzleError
from satpuzzle.families.contract import Grouping
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.questions.long_counts import long_sweep
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import CountResult
from satpuzzle.questions.routes import ByModel, Route
from satpuzzle.questions.timing import timed
from satpuzzle.words import counted, unknown

OBJECTS = Grouping(lambda _: 1, int, lambda number: counted(number, "object"))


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
    """A count for each number of "objects"; or in a tiling, for each set of "pieces" or "gaps".

    The groups come in ascending order, and empty ones are left out. If there is no solution, or
    time runs out, the only result is that of `count`, and has no `group`.
    """
    groups: list[CountResult] = []
    whole = _count_by(puzzle, by.lower(), groups, checkpoint, cluster, **options)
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
    question = Question(puzzle, options)

    def decide() -> CountResult:
        rule = _grouping(question, by)
        counts = _counts(question, rule, f"by {by}", checkpoint, cluster)

        def compare(other: Route) -> None:
            if _by_listing(other, rule) != Counter(counts):
                raise InternalFault(f"the check failed: {other.method.engine} has other groups")

        if not counts:
            question.say_why_none()
        question.confirm(compare, sum(counts.values()))
        resumed = question.is_resumed or None
        first = question.result(GroupResult, "counted", group=None, label="", resumed=resumed)
        for group, count in sorted((rule.group(total), n) for total, n in counts.items()):
            groups.append(replace(first, count=count, group=group, label=rule.words(group)))
        return question.result(CountResult, "counted", count=sum(counts.values()))

    return question.answer(decide, lambda: question.result(CountResult, "unknown"))


def _grouping(question: Question, by: str) -> Grouping:
    own = question.family.groupings
    if by != "objects" and by not in own:
        what = f"group of {question.puzzle.kind} puzzles"
        raise PuzzleError(f"--by: {unknown(what, by, ['objects', *own])}")
    return own[by](question.puzzle) if by in own else OBJECTS


def _counts(
    question: Question, rule: Grouping, purpose: str, checkpoint: Location | None, cluster: Any
) -> Mapping[int, int]:
    route, options = question.route, question.options
    if options.up_to_symmetry and rule is not OBJECTS:
        _require_symmetric(route, rule)
    # A family with lazy rules builds its choices from several variables, so they cannot be weighed.
    has_weights = isinstance(route, ByModel) and not question.family.encode_in_full
    is_long = checkpoint is not None or cluster is not None
    may_sweep = has_weights and options.engine in ("auto", "sweep") and not options.up_to_symmetry
    if not may_sweep and (is_long or options.engine == "sweep"):
        raise PuzzleError("this needs the sweep, and these groups can be counted only by listing")
    if not (isinstance(route, ByModel) and has_weights):
        return _by_listing(route, rule)
    model, meanings = route.model, route.encoding.meanings
    tally = {
        v: sum(map(rule.weight, route.family.choices([meanings[v - 1]]))) for v in model.answers
    }
    with long_sweep(question, model, purpose, checkpoint, cluster) as sweep:
        return question.followed(grouping.totals(sweep, tally, question.watch))


def _by_listing(route: Route, rule: Grouping) -> Counter[int]:
    with closing(route.solutions()) as solutions:
        return Counter(sum(map(rule.weight, choices)) for choices in solutions)


def _require_symmetric(route: Route, rule: Grouping) -> None:
    choices = route.family.choices(route.family.encode(route.puzzle, route.watch).answers)
    if any(rule.weight(move(x)) != rule.weight(x) for move in route.symmetries for x in choices):
        raise PuzzleError("a symmetry takes one of these groups to another; drop --up-to-symmetry")
