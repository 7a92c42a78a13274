"""How many solutions are there?"""

from typing import Unpack

from satpuzzle.formats.sources import Source
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.options import Options
from satpuzzle.questions.results import CountResult


def count(puzzle: Source, **options: Unpack[Options]) -> CountResult:
    """The exact number of solutions; or "unknown", with `at_least`, if time runs out."""
    inquiry = Inquiry(puzzle, options)

    def decide() -> CountResult:
        total = inquiry.count()
        return inquiry.result(CountResult, "counted", count=total)

    def undecided() -> CountResult:
        return inquiry.result(CountResult, "unknown", at_least=inquiry.watch.at_least)

    return inquiry.answer(decide, undecided)
