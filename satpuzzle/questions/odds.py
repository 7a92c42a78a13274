"""How likely is each cell to hold an object?"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Unpack

from satpuzzle.errors import InternalFault, PuzzleError
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.odds import Odds, board_texts, fraction_text
from satpuzzle.families.picture import Mark, Picture, heat
from satpuzzle.formats.sources import Source
from satpuzzle.geometry.cells import in_short
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Result, solutions_text
from satpuzzle.questions.routes import Route
from satpuzzle.questions.timing import timed
from satpuzzle.words import first_of, listed, printable

SAFEST_NAMED = 8


@dataclass(frozen=True, kw_only=True, repr=False)
class OddsResult(Result):
    """The status is "counted", "none" or "unknown"."""

    count: int | None = None
    chances: Mapping[Any, Fraction] = field(default_factory=dict, repr=False)
    """For each unknown cell, each variable of a system, or each choice in a genre."""
    view: Odds[Any] | None = field(default=None, repr=False)
    """If the family shows them in its own way."""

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
        if self.view:
            yield from map(printable, self.view.lines())
        elif not isinstance(self.puzzle, ClueBoard):
            yield from (f"{printable(x)}: {fraction_text(c)}" for x, c in self.chances.items())
        elif safest := self.safest:
            names, chance = (
                first_of(list(map(in_short, safest)), SAFEST_NAMED),
                self.chances[safest[0]],
            )
            odds = f"a chance of {fraction_text(chance)} ({float(chance):.1%})"
            yield f"Safest: {listed(names)}, with {odds if chance else 'no chance of an object'}."

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        if self.view:
            return [(caption, self.view.picture())]
        texts, blank = board_texts(self.chances.values()), self.puzzle.picture()
        cells = self.chances if isinstance(self.puzzle, ClueBoard) else blank.marks
        marks = {at: Mark("?", texts[x], heat(x)) for at, x in zip(cells, self.chances.values())}
        return [(caption, replace(blank, marks={**blank.marks, **marks}))]

    def _details(self) -> dict[str, Any]:
        if not self.count:
            return super()._details()
        if self.view:
            return {"count": self.count, **self.view.to_json()} | super()._details()
        written: Any
        if isinstance(odds := self.odds, Mapping):
            written = {name: fraction_text(chance) for name, chance in odds.items()}
        else:
            written = [[None if c is None else fraction_text(c) for c in row] for row in odds]
        return {"count": self.count, "odds": written, "safest": self.safest} | super()._details()


@timed(OddsResult)
def odds(puzzle: Source, **options: Unpack[Options]) -> OddsResult:
    """Each unknown's exact chance of being an object, when all solutions are equally likely."""
    question = Question(puzzle, options)
    if question.options.up_to_symmetry:
        raise PuzzleError("odds are over all solutions, not up to symmetry")
    board = question.puzzle
    if not (question.family.wording or question.family.odds):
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
        view = question.family.odds and question.family.odds(board, chances)
        return question.result(OddsResult, "counted", count=count, chances=chances, view=view)

    return question.answer(decide, lambda: question.result(OddsResult, "unknown"))
