"""The route through a solver that is kept for boards that differ little."""

from collections.abc import Generator
from contextlib import closing, suppress
from itertools import islice

from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.families.base import Puzzle
from satpuzzle.families.reference import Choices
from satpuzzle.questions.routes import ByModel
from satpuzzle.reasoning.oracle import TooHard
from satpuzzle.reasoning.probe import Prober
from satpuzzle.watch import Watch

KEPT = Method("sat", "minicard", "native")
EFFORT = 1_000_000  # propagations for one solution, after which the engines race on a fresh model
FEW = 8  # solutions; more are listed or counted by the engines
SHARED = 0.4  # of its rules with the last board, for a board of a book to take over its solver


class ByKeptSolver(ByModel):
    """What the kept solver cannot settle quickly goes the usual way.

    Which of several solutions it finds depends on earlier boards. So that a book's output does
    not, there it settles only boards with at most one.
    """

    def __init__(
        self, puzzle: Puzzle, options: EngineOptions, watch: Watch, prober: Prober, is_book: bool
    ) -> None:
        super().__init__(puzzle, options, watch)
        self._prober, self._is_book = prober, is_book

    def solutions(self) -> Generator[Choices, None, None]:
        found: list[Choices] = []
        if self._is_book:
            if (every := self._every(1)) is not None:
                yield from every
                return
        else:
            with suppress(TooHard), closing(self._by_kept_solver()) as solutions:
                for choices in islice(solutions, FEW):
                    found.append(choices)
                    yield choices
                if len(found) < FEW:
                    return
        with closing(super().solutions()) as solutions:
            yield from (choices for choices in solutions if choices not in found)

    def tallies(self) -> Generator[Tally, None, None]:
        if (every := self._every(FEW)) is None:
            yield from super().tallies()
        else:
            yield Tally(len(every))

    def _every(self, most: int) -> list[Choices] | None:
        if self._is_book and self._prober.shared(self.puzzle, self.watch) < SHARED:
            return None
        with suppress(TooHard), closing(self._by_kept_solver()) as solutions:
            if len(found := list(islice(solutions, most + 1))) <= most:
                return found
        return None

    def _by_kept_solver(self) -> Generator[Choices, None, None]:
        self.method = KEPT
        return self._prober.probe(self.puzzle, self.watch).solutions(EFFORT)
