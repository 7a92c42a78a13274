"""How many solutions are there?"""

from contextlib import closing
from functools import partial
from typing import Any, Unpack

from satpuzzle.engines.contract import Tally
from satpuzzle.errors import PuzzleError
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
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
    question = Question(puzzle, options)
    is_long = checkpoint is not None or cluster is not None
    if estimate and (is_long or question.insists):
        raise PuzzleError("an estimate goes with no checkpoint, cluster or check")
    tally = Tally()

    def decide() -> CountResult:
        nonlocal tally
        tallies = question.route.tallies
        if is_long or estimate:
            from satpuzzle.questions import forecasts, long_counts

            if estimate:
                predicted = forecasts.estimate(question)
                return question.result(CountResult, "estimated", estimate=predicted)
            tallies = partial(long_counts.tallies, question, checkpoint, cluster)
        with closing(tallies()) as run:
            for tally in run:
                question.watch.post(question.route.method.engine, tally.found, tally.done)
        if not tally.found:
            question.say_why_none()
        question.confirm_count(tally.found)
        return question.result(
            CountResult, "counted", count=tally.found, resumed=question.is_resumed or None
        )

    def undecided() -> CountResult:
        return question.result(
            CountResult, "unknown", at_least=tally.found, resumed=question.is_resumed or None
        )

    return question.answer(decide, undecided)
