"""The plain depth-first walk behind every family's reference backtracker."""

from collections.abc import Hashable, Iterator
from typing import Any, Protocol, TypeVar

from satpuzzle.watch import Watch

Move = TypeVar("Move")


class Position(Protocol[Move]):
    """A puzzle partly solved. Each solution is reached by exactly one sequence of moves."""

    def moves(self) -> Iterator[Move]:
        """The legal next moves. The position is the same whenever the iterator is resumed."""

    def play(self, move: Move) -> None: ...

    def take_back(self, move: Move) -> None: ...

    def solution(self) -> frozenset[Hashable] | None:
        """The choices made, if they solve the puzzle."""


class OutOfSteps(Exception):
    """The walk used up its budget."""


def backtrack(
    position: Position[Any], watch: Watch, budget: int | None = None
) -> Iterator[frozenset[Hashable]]:
    """Every solution, in at most `budget` moves."""
    played: list[Any] = []
    untried: list[Iterator[Any]] = []
    steps = 0
    while True:
        if (solution := position.solution()) is not None:
            yield solution
        untried.append(position.moves())
        while (move := next(untried[-1], None)) is None:
            untried.pop()
            if not untried:
                return
            position.take_back(played.pop())
        if steps == budget:
            raise OutOfSteps
        steps += 1
        watch.tick()
        position.play(move)
        played.append(move)
