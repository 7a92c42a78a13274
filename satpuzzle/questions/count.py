"""How many solutions are there?"""

from typing import Any, Unpack

from satpuzzle.errors import PuzzleError
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.options import Options
from satpuzzle.questions.results import CountResult
from satpuzzle.questions.timing import timed


@timed(CountResult)
def count(
    puzzle: Source,
    *,
    checkpoint: Location | None = None,
    cluster: Any = None,
    estimate: bool = False,
    **options: Unpack[Options],
) -> CountResult:
    """The exact number of solutions; or "unknown", with `at_least`, if time runs out.

    `checkpoint` is a file that records the work, and from which the same call resumes. `cluster` is
    a Dask `Client` or a scheduler's address. `estimate` only predicts the count and the time.
    """
    inquiry = Inquiry(puzzle, options)
    is_long = checkpoint is not None or cluster is not None
    if estimate and (is_long or inquiry.insists):
        raise PuzzleError("an estimate goes with no checkpoint, cluster or check")

    def decide() -> CountResult:
        if not (is_long or estimate):
            return inquiry.result(
                CountResult, "counted", count=inquiry.confirmed(inquiry.route.count())
            )
        from satpuzzle.questions import long_counts

        if estimate:
            return inquiry.result(CountResult, "estimated", estimate=long_counts.estimate(inquiry))
        total = inquiry.confirmed(long_counts.count_by_ledger(inquiry, checkpoint, cluster))
        return inquiry.result(CountResult, "counted", count=total)

    def undecided() -> CountResult:
        return inquiry.result(CountResult, "unknown", at_least=inquiry.watch.at_least)

    return inquiry.answer(decide, undecided)
