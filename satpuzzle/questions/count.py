"""How many solutions are there?"""

from contextlib import closing
from functools import partial
from typing import Any, Unpack

from satpuzzle.engines.contract import Tally
from satpuzzle.errors import PuzzleError
from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.questions.options import Options, check_limit
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import CountResult
from satpuzzle.questions.timing import timed

LISTED = 500  # solutions, which are listed sooner than a counter starts


@timed(CountResult)
def count(
    puzzle: Source,
    *,
    checkpoint: Location | None = None,
    cluster: Any = None,
    estimate: bool = False,
    limit: int | None = None,
    **options: Unpack[Options],
) -> CountResult:
    """The exact number of solutions; or "unknown", with `at_least`, if time runs out.

    `checkpoint` is a file that records the work, and from which the same call resumes. `cluster` is
    a Dask `Client` or a scheduler's address. `estimate` only predicts the count and the time.
    With a `limit` it stops at so many solutions, and the status is then "stopped".
    """
    question = Question(puzzle, options)
    is_long = checkpoint is not None or cluster is not None
    if estimate and (is_long or question.insists):
        raise PuzzleError("an estimate goes with no checkpoint, cluster or check")
    check_limit(limit, 1)
    if limit is not None and (is_long or estimate):
        raise PuzzleError("a limit goes with no checkpoint, cluster or estimate")
    tally = Tally()

    def decide() -> CountResult:
        nonlocal tally
        tallies = question.route.tallies
        if limit is not None and limit <= LISTED and question.options.engine != "sweep":
            question.first_solutions(limit, found := list[AnySolution]())
            return stopped() if len(found) == limit else counted(len(found))
        if is_long or estimate:
            from satpuzzle.questions import forecasts, long_counts

            if estimate:
                predicted = forecasts.estimate(question)
                return question.result(CountResult, "estimated", estimate=predicted)
            tallies = partial(long_counts.tallies, question, checkpoint, cluster)
        with closing(tallies()) as run:
            for tally in run:
                question.watch.post(question.route.method.engine, tally.found, tally.done)
                if limit is not None and tally.found >= limit:
                    return stopped()
        if not tally.found:
            question.say_why_none()
        question.confirm_count(tally.found)
        return counted(tally.found)

    def counted(number: int) -> CountResult:
        resumed = question.is_resumed or None
        return question.result(CountResult, "counted", count=number, resumed=resumed)

    def stopped() -> CountResult:
        return question.result(CountResult, "stopped", at_least=limit)

    def undecided() -> CountResult:
        return question.result(
            CountResult, "unknown", at_least=tally.found, resumed=question.is_resumed or None
        )

    return question.answer(decide, undecided)
