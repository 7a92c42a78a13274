"""Why is there no solution? Which clues clash, and which totals would work?"""

from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import groupby
from typing import Any

from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import LimitError, OutOfTime, PuzzleError
from satpuzzle.families import family_of, rulebook_of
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

    brief, advice = watch.briefly(SECONDS), None
    route = ByModel(free, EngineOptions("sat", memory=options.memory), brief)
    with suppress(OutOfTime, LimitError), closing(route.solutions()) as solutions:
        if (solution := next(solutions, None)) is None:
            return "the clues cannot hold with any total"
        advice = f"the total is wrong, and {len(solution)} is one that would work"
        totals = possible_totals(route.model, route.options, brief)
        advice = f"the total is wrong, and {_in_words(totals)} would work"
    return advice


def clash_on(puzzle: Puzzle, watch: Watch) -> tuple[Any, str] | None:
    """None if there are no clues, or if no clash is found in a short while."""
    if puzzle.has_clues:
        from satpuzzle.reasoning.clash import clash_in

        brief = watch.briefly(SECONDS)
        with suppress(OutOfTime, PuzzleError):
            return clash_in(rulebook_of(puzzle, brief), brief, False)[:2]
    return None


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
