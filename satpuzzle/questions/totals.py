"""If a puzzle with a total has no solution, which totals would it have one with?"""

from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import groupby

from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import LimitError, OutOfTime
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.questions.routes import ByModel
from satpuzzle.watch import Watch
from satpuzzle.words import counted, listed

SECONDS = 2  # for advice that nobody asked for
RUNS_NAMED = 8


def about_the_total(puzzle: Puzzle, options: EngineOptions, watch: Watch) -> str | None:
    """None if there is no total, or if nothing could be learnt in a short while."""
    free = family_of(puzzle).without_total(puzzle)
    if free is None:
        return None
    from satpuzzle.engines.sweep.odds import possible_totals

    brief, advice = watch.within(min(SECONDS, watch.deadline.seconds_left / 2)), None
    route = ByModel(free, EngineOptions("sat", memory=options.memory), brief)
    with suppress(OutOfTime, LimitError), closing(route.solutions()) as solutions:
        if (solution := next(solutions, None)) is None:
            return "the clues cannot hold with any total"
        advice = f"the total is wrong, and {len(solution)} is one that would work"
        totals = possible_totals(route.model, route.options, brief)
        advice = f"the total is wrong, and {_in_words(totals)} would work"
    return advice


def _in_words(numbers: Sequence[int]) -> str:
    """As in "only 3" and "2, 4 or 6 to 9"."""
    parts: list[str] = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    if len(parts) > RUNS_NAMED:
        others = counted(len(parts) - RUNS_NAMED + 1, "other")
        parts[RUNS_NAMED - 1 :] = [f"{others} up to {numbers[-1]}"]
    return "only " * (len(numbers) == 1) + listed(parts, "or")
