"""Puzzles on paper, with their rules, and the answers at the back."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

from satpuzzle import limits
from satpuzzle.errors import OutOfTime, PuzzleError, from_source
from satpuzzle.families import settings
from satpuzzle.families.base import Briefing, Puzzle
from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import AnySolution
from satpuzzle.file_use import in_use
from satpuzzle.files import Location, write_whole
from satpuzzle.formats.entry import Entry
from satpuzzle.formats.sources import Source, entries
from satpuzzle.questions.options import BOOKLET_TIMEOUT, check_timeout
from satpuzzle.questions.results import Result
from satpuzzle.questions.unique import unique
from satpuzzle.watch import Progress, Watch
from satpuzzle.words import printable

PAPERS = {"a4": "a4", "letter": "us-letter"}
MOST_A_PAGE = 12
TRAY_WIDTH = 430  # in the units of an SVG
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
    has_its_rules: bool = field(default=True, repr=False)

    @property
    def verdict(self) -> str:
        return f"number {self.number}, {super().verdict}" + f", {self.grade}" * bool(self.grade)

    @property
    def doubts(self) -> list[str]:
        """What a setter should know before printing it."""
        cause = _DOUBTS.get(self.status, ("was not graded in the time allowed",))[0]
        causes = [cause] * (not self.grade) + [NOT_WHOLE] * (not self.has_its_rules)
        return [f"puzzle {self.number} {cause}" for cause in causes]

    @property
    def warnings(self) -> list[str]:
        return [*super().warnings, *self.doubts]


@in_use()
def booklet(
    puzzles: Source | Iterable[Source | Result],
    output: Location,
    *,
    title: str = "Puzzles",
    paper: str = "a4",
    per_page: int = 4,
    answers: bool = True,
    timeout: float | None = BOOKLET_TIMEOUT,
    progress: Callable[[Progress], None] | None = None,
) -> list[BookletResult]:
    """Writes a PDF. `timeout` is for solving and grading each puzzle."""
    from satpuzzle.formats import typeset

    check_timeout(timeout)
    paper = PAPERS[settings.one_of("paper", paper, PAPERS)]
    if not 1 <= settings.whole("per-page", per_page) <= MOST_A_PAGE:
        raise settings.wrong("per-page", per_page, f"1 to {MOST_A_PAGE}")
    if not os.fspath(output).lower().endswith(".pdf"):
        raise PuzzleError("a booklet needs a file whose name ends in .pdf")
    boards, watch = _loaded(puzzles), Watch(report=progress)
    with in_use() as use:
        use.writes(output, purpose="the booklet")
    for puzzle in boards:
        _require_printable(puzzle)
    both = []
    for number, puzzle in enumerate(boards, 1):
        watch.post(None, 0, (number - 1) / len(boards))
        both.append(_examined(number, puzzle, Watch(timeout)))
    contents = {
        "title": printable(title),
        "paper": paper,
        "per_page": per_page,
        "pages": [_page(both[start : start + per_page]) for start in range(0, len(both), per_page)],
        "answers_per_page": 6 if per_page <= 2 else MOST_A_PAGE,
        "answers": [_answer(*pair) for pair in both if answers],
    }
    write_whole(output, [typeset.booklet(contents)])
    return [result for result, _ in both]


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


def _examined(number: int, puzzle: Puzzle, watch: Watch) -> tuple[BookletResult, Briefing]:
    """The rules come first, since the page needs them more than it needs a grade."""
    from satpuzzle.reasoning.grading import rated

    with from_source(puzzle.name):
        briefing = cast(Briefing, puzzle.briefing_within(watch))
    found = unique(puzzle, deadline=watch.deadline)
    solution = found.solutions[0] if found.solutions else None
    details: dict[str, Any] = {"solution": solution, "has_its_rules": briefing.is_whole}
    if found and solution:
        with suppress(OutOfTime):
            details |= watch.enforce(lambda: rated(puzzle, solution.choices, watch))._asdict()
    return BookletResult(puzzle=puzzle, status=found.status, number=number, **details), briefing


def _page(puzzles: Sequence[tuple[BookletResult, Briefing]]) -> dict[str, Any]:
    """If two puzzles of one name have different rules, each says which it is for."""
    numbers: dict[tuple[str, str], list[str]] = {}
    for result, (name, rules, _, additions, _) in puzzles:
        numbers.setdefault((name, " ".join([rules, *additions])), []).append(str(result.number))
    names = [name for name, _ in numbers]
    paragraphs = [
        [printable(name + f" ({', '.join(its)})" * (names.count(name) > 1)), printable(words)]
        for (name, words), its in numbers.items()
    ]
    boards = [
        _board(x.number, told.name, x.grade or "", "; ".join(told.conditions), x.puzzle.picture())
        for x, told in puzzles
    ]
    return {"rules": paragraphs, "boards": boards}


def _answer(result: BookletResult, briefing: Briefing) -> dict[str, Any]:
    doubt = _DOUBTS.get(result.status, ("", ""))[1]
    picture = replace((result.solution or result.puzzle).picture(), tray=())
    return _board(result.number, briefing.name, doubt, "", picture)


def _board(
    number: int, name: str, remark: str, conditions: str, picture: Picture
) -> dict[str, Any]:
    from satpuzzle.pictures.svg import arranged, document

    figure = arranged([("", picture.in_black())], TRAY_WIDTH)
    words = {"heading": printable(f"{number}. {name}"), "remark": remark}
    size = {"width": figure.width, "height": figure.height}
    return words | {"conditions": printable(conditions), "svg": document(figure), **size}
