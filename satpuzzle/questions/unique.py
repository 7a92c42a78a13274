"""Is there exactly one solution?"""

from typing import Unpack

from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.options import Options
from satpuzzle.questions.results import Status, UniqueResult

_BY_NUMBER_FOUND: tuple[Status, ...] = ("none", "unique", "multiple")


def unique(puzzle: Source, **options: Unpack[Options]) -> UniqueResult:
    """Looks for two solutions. The result is true only if there is exactly one."""
    inquiry = Inquiry(puzzle, options)
    found: list[AnySolution] = []

    def decide() -> UniqueResult:
        inquiry.first_solutions(2, found)
        return inquiry.result(UniqueResult, _BY_NUMBER_FOUND[len(found)], solutions=tuple(found))

    def undecided() -> UniqueResult:
        return inquiry.result(UniqueResult, "unknown", solutions=tuple(found), at_least=len(found))

    return inquiry.answer(decide, undecided)
