"""Puzzles on paper, with their rules, and the answers at the back."""

import math
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, cast
from unicodedata import bidirectional

from satpuzzle import limits
from satpuzzle.errors import OutOfTime, PuzzleError, from_source
from satpuzzle.families import settings
from satpuzzle.families.base import Briefing, Puzzle
from satpuzzle.families.solution import AnySolution
from satpuzzle.file_use import in_use
from satpuzzle.files import Location, write_whole
from satpuzzle.formats.entry import Entry
from satpuzzle.formats.sources import Source, entries
from satpuzzle.geometry.cells import SHORT_NAMES
from satpuzzle.pictures.paper import MOST_A_PAGE, SHEETS, TINY, TRIMS, Page
from satpuzzle.questions.options import BOOKLET_TIMEOUT, check_timeout
from satpuzzle.questions.results import Result
from satpuzzle.questions.unique import unique
from satpuzzle.watch import Progress, Watch
from satpuzzle.words import counted, printable

if TYPE_CHECKING:
    from satpuzzle.questions.book_pages import Item

TOO_SMALL = "has cells of only {:.1f} mm; choose larger paper"
NO_EXAMPLE = "starts a chapter for which no solved example could be made"
NOT_WHOLE = "may not be solvable from the page; state its rules in words, as `about` in its file"
_DOUBTS = {
    "multiple": ("is not unique", "one of several"),
    "none": ("has no solution", "no solution"),
    "unknown": ("was not proved unique in the time allowed", "not proved unique"),
}
"""For the warning, and for the answer."""


@dataclass(frozen=True, kw_only=True, repr=False)
class BookletResult(Result):
    """One puzzle of a booklet. The status is that of `unique`."""

    number: int
    solution: AnySolution | None = None
    grade: str | None = None
    difficulty: float | None = None
    flaws: Sequence[str] = field(default=(), repr=False)

    @property
    def verdict(self) -> str:
        return f"number {self.number}, {super().verdict}" + f", {self.grade}" * bool(self.grade)

    @property
    def doubts(self) -> list[str]:
        """What a setter should know before printing it."""
        cause = _DOUBTS.get(self.status, ("was not graded in the time allowed",))[0]
        causes = [cause] * (not self.grade) + list(self.flaws)
        return [f"puzzle {self.number} {cause}" for cause in causes]

    @property
    def warnings(self) -> list[str]:
        return [*super().warnings, *self.doubts]


Examined = tuple[BookletResult, Briefing]


@in_use()
def booklet(
    puzzles: Source | Iterable[Source | Result],
    output: Location,
    *,
    title: str = "Puzzles",
    paper: str = "a4",
    book: bool = False,
    author: str = "",
    per_page: int | None = None,
    answers: bool = True,
    timeout: float | None = BOOKLET_TIMEOUT,
    progress: Callable[[Progress], None] | None = None,
) -> list[BookletResult]:
    """Writes a PDF. `timeout` is for solving and grading each puzzle.

    A `book` is bound, and has chapters by genre and grade. A `paper` such as "6x9" makes one too.
    """
    from satpuzzle.formats import typeset
    from satpuzzle.questions.book_examples import example_for
    from satpuzzle.questions.book_pages import Pages

    check_timeout(timeout)
    paper = settings.one_of("paper", re.sub(r'\s|in$|"', "", paper), SHEETS | TRIMS)
    is_bound = book or paper in TRIMS
    if author and not is_bound:
        raise PuzzleError("an author is named on a title page; add --book")
    if per_page is not None and not 1 <= settings.whole("per-page", per_page) <= MOST_A_PAGE:
        raise settings.wrong("per-page", per_page, f"1 to {MOST_A_PAGE}")
    if not os.fspath(output).lower().endswith(".pdf"):
        raise PuzzleError("a booklet needs a file whose name ends in .pdf")
    boards, watch = _loaded(puzzles), Watch(report=progress)
    with in_use() as use:
        use.writes(output, purpose="the booklet")
    for puzzle in boards:
        _require_printable(puzzle)
    typeset.require_fonts([printable(title), printable(author)])
    both = []
    for number, puzzle in enumerate(boards, 1):
        watch.post(None, 0, (number - 1) / len(boards))
        both.append(_examined(number, puzzle, Watch(timeout)))
    chapters = _chapters(both) if is_bound else []
    if is_bound:
        in_order = enumerate((pair for chapter in chapters for pair in chapter), 1)
        both = [(replace(result, number=number), told) for number, (result, told) in in_order]
    results, items = [result for result, _ in both], [_item(*pair) for pair in both]
    pages, start, bound = Pages(page := Page.of(paper, is_bound), per_page), 0, []
    for chapter in chapters:
        first, told = chapter[0]
        objects = len(first.solution.choices) if first.solution else 0
        if not (example := example_for([x.puzzle for x, _ in chapter], objects, told)):
            results[start] = _with_flaw(results[start], NO_EXAMPLE)
        bound.append(pages.chapter(items[start : (start := start + len(chapter))], example))
    contents = {
        "title": printable(title),
        "is_from_right": _is_from_right(title),
        "author": printable(author),
        "summary": counted(len(items), "puzzle") + " with answers" * answers,
        "page": page,
        "names": SHORT_NAMES,
        "chapters": bound,
        "sheets": [] if is_bound else pages.handouts(items),
        "answers": pages.answers(items) if answers else [],
    }
    write_whole(output, [typeset.booklet(contents)])
    return [
        _with_flaw(x, TOO_SMALL.format(cell)) if (cell := pages.cells[x.number]) < TINY else x
        for x in results
    ]


def _is_from_right(text: str) -> bool:
    """By its first letter, as Unicode decides the direction of a paragraph."""
    return next((x for x in map(bidirectional, text) if x in ("L", "R", "AL")), "L") != "L"


def _with_flaw(result: BookletResult, flaw: str) -> BookletResult:
    return replace(result, flaws=[*result.flaws, flaw])


def _loaded(puzzles: Source | Iterable[Source | Result]) -> list[Puzzle]:
    is_one = isinstance(puzzles, Puzzle | Entry | Result | str | os.PathLike)
    sources = cast(Iterable[Source | Result], [puzzles] if is_one else puzzles)
    found = [
        x for one in sources for x in entries(one.puzzle if isinstance(one, Result) else one, {})
    ]
    if not found:
        raise PuzzleError("a booklet needs a puzzle")
    limits.BOOKLET.enforce(len(found), "this is")
    return [entry.load() for entry in found]


def _require_printable(puzzle: Puzzle) -> None:
    with from_source(puzzle.name):
        limits.PRINTED_CELLS.enforce(math.prod(getattr(puzzle, "size", ())), "it has")
        if puzzle.briefing_within(Watch(0)) is None:
            raise PuzzleError("a booklet takes genres, clue boards, chess pieces and tilings")


def _examined(number: int, puzzle: Puzzle, watch: Watch) -> Examined:
    """The rules come first, since the page needs them more than it needs a grade."""
    from satpuzzle.reasoning.grading import rated

    with from_source(puzzle.name):
        briefing = cast(Briefing, puzzle.briefing_within(watch))
    found = unique(puzzle, deadline=watch.deadline)
    solution = found.solutions[0] if found.solutions else None
    details: dict[str, Any] = {"solution": solution, "flaws": [NOT_WHOLE] * (not briefing.is_whole)}
    if found and solution:
        with suppress(OutOfTime):
            details |= watch.enforce(lambda: rated(puzzle, solution.choices, watch))._asdict()
    return BookletResult(puzzle=puzzle, status=found.status, number=number, **details), briefing


def _chapters(both: Sequence[Examined]) -> list[list[Examined]]:
    """One for each set of rules, as they first come. Within one, the easiest puzzles are first."""
    chapters: dict[object, list[Examined]] = {}
    for result, told in both:
        chapters.setdefault((told.name, told.rules, *told.additions), []).append((result, told))

    def hardness(pair: Examined) -> tuple[int, float]:
        return (*settings.GRADES, None).index(pair[0].grade), pair[0].difficulty or 0

    return [sorted(own, key=hardness) for own in chapters.values()]


def _item(result: BookletResult, briefing: Briefing) -> "Item":
    from satpuzzle.questions.book_pages import Item

    doubt, answer = _DOUBTS.get(result.status, ("", ""))[1], result.solution or result.puzzle
    return Item(
        result.number, briefing, result.grade, doubt, result.puzzle.picture(), answer.picture()
    )
