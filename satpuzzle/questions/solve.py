"""Is there a solution?"""

from typing import Unpack

from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.options import Options
from satpuzzle.questions.results import SolveResult


def solve(puzzle: Source, **options: Unpack[Options]) -> SolveResult:
    """One solution, which has passed the rule checker; or "none", with a reason if one is cheap."""
    inquiry = Inquiry(puzzle, options)
    found: list[AnySolution] = []

    def decide() -> SolveResult:
        inquiry.first_solutions(1, found)
        if not found:
            return inquiry.result(SolveResult, "none")
        return inquiry.result(SolveResult, "solved", solution=found[0])

    def undecided() -> SolveResult:
        return inquiry.result(SolveResult, "unknown", solution=next(iter(found), None))

    return inquiry.answer(decide, undecided)
