"""The same questions, asked again and again of a board that is being changed."""

from typing import Any

from satpuzzle.formats.sources import Source
from satpuzzle.questions.batch import Batch
from satpuzzle.questions.candidates import CandidatesResult, candidates
from satpuzzle.questions.count import count
from satpuzzle.questions.results import CountResult, SolveResult, UniqueResult
from satpuzzle.questions.solve import solve
from satpuzzle.questions.unique import unique


class LiveSolver:
    """It keeps a genre's grounded rules and a solver, and redoes only what a board changes.

    Each method is the function of its name, and takes any puzzle. The verdict never depends on
    earlier boards, although which of several solutions is shown may. A reason for
    "no solution" is sought only with `why=True`. It serves one thread at a time.
    """

    def __init__(self) -> None:
        self._options: dict[str, Any] = {"batch": Batch(is_live=True), "why": False}

    def solve(self, puzzle: Source, **options: Any) -> SolveResult:
        return solve(puzzle, **self._options | options)

    def unique(self, puzzle: Source, **options: Any) -> UniqueResult:
        return unique(puzzle, **self._options | options)

    def count(self, puzzle: Source, **options: Any) -> CountResult:
        return count(puzzle, **self._options | options)

    def candidates(self, puzzle: Source, **options: Any) -> CandidatesResult:
        return candidates(puzzle, **self._options | options)
