"""How likely is each cell to hold an object?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Unpack

from satpuzzle.errors import InternalFault, PuzzleError
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import Mark, Picture, heat
from satpuzzle.formats.sources import Source
from satpuzzle.geometry.cells import in_short
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Result, solutions_text
from satpuzzle.questions.routes import Route
from satpuzzle.questions.timing import timed
from satpuzzle.words import digits, first_of, listed, printable

SAFEST_NAMED = 8


@dataclass(frozen=True, kw_only=True, repr=False)
class OddsResult(Result):
    """The status is "counted", "none" or "unknown"."""

    count: int | None = None
    chances: Mapping[Any, Fraction] = field(default_factory=dict, repr=False)
    """For each unknown cell, or each variable of a system."""

    @property
    def odds(self) -> list[list[Fraction | None]] | Mapping[str, Fraction]:
        """A grid, with None for a cell that is not unknown; for a system, by name."""
        if not isinstance(self.puzzle, ClueBoard):
            return self.chances
        rows, columns = self.puzzle.size
        return [[self.chances.get((r, c)) for c in range(columns)] for r in range(rows)]

    @property
    def safest(self) -> list[Any]:
        least = min(self.chances.values(), default=1)
        return [cell for cell, chance in self.chances.items() if chance == least < 1]

    @property
    def verdict(self) -> str:
        return solutions_text(self.count) if self.count else super().verdict

    def prose(self) -> Iterator[str]:
        if not isinstance(self.puzzle, ClueBoard):
            yield from (f"{printable(x)}: {fraction_text(c)}" for x, c in self.chances.items())
        elif safest := self.safest:
            names, chance = (
                first_of(list(map(in_short, safest)), SAFEST_NAMED),
                self.chances[safest[0]],
            )
            odds = f"a chance of {fraction_text(chance)} ({float(chance):.1%})"
            yield f"Safest: {listed(names)}, with {odds if chance else 'no chance of an object'}."

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        texts, blank = short_texts(self.chances.values(), widest=5), self.puzzle.picture()

        def mark(chance: Fraction) -> Mark:
            certain = chance.denominator == 1  # a bare 0 or 1 would look like a clue
            return Mark("?", f"{100 * chance}%" if certain else texts[chance], heat(chance))

        cells = self.chances if isinstance(self.puzzle, ClueBoard) else blank.marks
        marks = dict(zip(cells, map(mark, self.chances.values())))
        return [(caption, replace(blank, marks={**blank.marks, **marks}))]

    def _details(self) -> dict[str, Any]:
        if not self.count:
            return super()._details()
        written: Any
        if isinstance(odds := self.odds, Mapping):
            written = {name: fraction_text(chance) for name, chance in odds.items()}
        else:
            written = [[None if c is None else fraction_text(c) for c in row] for row in odds]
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
    question = Question(puzzle, options)
    if question.options.up_to_symmetry:
        raise PuzzleError("odds are over all solutions, not up to symmetry")
    board = question.puzzle
    if question.family.wording is None:
        raise PuzzleError(f"this command does not take {board.kind} puzzles")

    def decide() -> OddsResult:
        count, shares = question.route.shares()

        def compare(other: Route) -> None:
            theirs, their_shares = other.shares()
            question.agree("solutions", count, theirs, other)
            if +Counter(shares) != +Counter(their_shares):
                raise InternalFault(f"the check failed: {other.method.engine} has other odds")

        question.confirm(compare, count)
        if not count:
            question.say_why_none()
            return question.result(OddsResult, "none", count=0)
        as_fraction = {share: Fraction(share, count) for share in {0, *shares.values()}}
        unknowns = (
            board.unknown
            if isinstance(board, ClueBoard)
            else question.family.encode(board, question.watch).answers
        )
        chances = {cell: as_fraction[shares.get(cell, 0)] for cell in unknowns}
        return question.result(OddsResult, "counted", count=count, chances=chances)

    return question.answer(decide, lambda: question.result(OddsResult, "unknown"))
