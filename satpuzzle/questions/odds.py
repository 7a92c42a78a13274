"""How likely is each cell to hold an object?"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Unpack

from satpuzzle.errors import InternalFault, LimitError, PuzzleError
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.formats.sources import Source
from satpuzzle.questions.explain import statement_of
from satpuzzle.questions.inquiry import UNASKED_SOLUTIONS, Inquiry
from satpuzzle.questions.options import Options
from satpuzzle.questions.results import Result
from satpuzzle.questions.routes import ByModel, ByReference
from satpuzzle.questions.timing import timed
from satpuzzle.words import digits

Tally = tuple[int, Mapping[Hashable, int]]


@dataclass(frozen=True, kw_only=True, repr=False)
class OddsResult(Result):
    """The status is "counted", "none" or "unknown"."""

    count: int | None = None
    chances: Mapping[Any, Fraction] = field(default_factory=dict, repr=False)
    """For each unknown cell, or each variable of a system."""

    @property
    def odds(self) -> list[list[Fraction | None]] | Mapping[str, Fraction]:
        """A grid, with None for a cell that is not unknown; for a system, by name."""
        if not isinstance(self.puzzle, Clues):
            return self.chances
        rows, columns = self.puzzle.size
        return [[self.chances.get((r, c)) for c in range(columns)] for r in range(rows)]

    @property
    def safest(self) -> list[Any]:
        least = min(self.chances.values(), default=1)
        return [cell for cell, chance in self.chances.items() if chance == least < 1]

    def _details(self) -> dict[str, Any]:
        if not self.count:
            return super()._details()
        odds = self.odds
        written: Any = (
            {name: fraction_text(chance) for name, chance in odds.items()}
            if isinstance(odds, Mapping)
            else [
                [None if chance is None else fraction_text(chance) for chance in row]
                for row in odds
            ]
        )
        return {"count": self.count, "odds": written, "safest": self.safest} | super()._details()


def fraction_text(chance: Fraction) -> str:
    if chance.denominator == 1:
        return str(chance)
    return f"{digits(chance.numerator)}/{digits(chance.denominator)}"


def short_texts(chances: Iterable[Fraction], widest: int) -> dict[Fraction, str]:
    """Fractions if none is wider than that, and else percentages."""
    texts = {chance: fraction_text(chance) for chance in set(chances)}
    fit = max(map(len, texts.values()), default=0) <= widest
    return texts if fit else {chance: _percentage(chance) for chance in texts}


def _percentage(chance: Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    percent = round(100 * chance)
    if 0 < chance < 1 and percent in (0, 100):
        return ">99%" if percent else "<1%"
    return f"{percent}%"


@timed(OddsResult)
def odds(puzzle: Source, **options: Unpack[Options]) -> OddsResult:
    """Each unknown's exact chance of being an object, when all solutions are equally likely."""
    inquiry = Inquiry(puzzle, options)
    if inquiry.plan.up_to_symmetry:
        raise PuzzleError("odds are over all solutions, not up to symmetry")
    statement = statement_of(inquiry.puzzle)
    unknowns = [cell for u, cell in enumerate(statement.unknowns, 1) if u not in statement.flags]

    def decide() -> OddsResult:
        count, shares = _tally(inquiry.route)
        if inquiry.checks and (inquiry.insists or count <= UNASKED_SOLUTIONS):
            with inquiry.second_opinion() as other:
                theirs, their_shares = _tally(other)
                inquiry.agree("solutions", count, theirs)
                if +Counter(shares) != +Counter(their_shares):
                    raise InternalFault(f"the check failed: {inquiry.watch.engine} has other odds")
        if not count:
            inquiry.say_why_none()
            return inquiry.result(OddsResult, "none", count=0)
        as_fraction = {share: Fraction(share, count) for share in {0, *shares.values()}}
        chances = {cell: as_fraction[shares.get(cell, 0)] for cell in unknowns}
        return inquiry.result(OddsResult, "counted", count=count, chances=chances)

    return inquiry.answer(decide, lambda: inquiry.result(OddsResult, "unknown"))


def _tally(route: ByModel | ByReference) -> Tally:
    """The sweep gives every cell at once; any other engine has to list the solutions."""
    if isinstance(route, ByModel) and route.plan.engine in ("auto", "sweep"):
        from satpuzzle.engines.sweep.odds import marginals

        route.watch.begin("sweep")
        model, meanings = route.encoding.model, route.encoding.meanings
        try:
            count, shares = marginals(model, route.plan, route.watch)
            return count, {meanings[v - 1]: shares.get(v, 0) for v in model.answers}
        except LimitError as error:
            if route.plan.engine == "sweep":
                raise
            route.watch.explain(f"auto: {error}")
    count, seen = 0, Counter[Hashable]()
    for choices in route.solutions():
        count += 1
        seen.update(choices)
    return count, seen
