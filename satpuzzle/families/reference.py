"""The plain depth-first walk behind every family's reference backtracker."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, Literal, Protocol, TypeVar

from satpuzzle.families.picture import Picture
from satpuzzle.watch import Watch

Move = TypeVar("Move")
Choices = frozenset[Hashable]
Event = Literal["try", "solution", "dead end", "retreat"]


class Position(Protocol[Move]):
    """A puzzle partly solved. Each solution is reached by exactly one sequence of moves.

    For `trace` it may also have `why_stuck()`, a few words on a dead end; `where_stuck()`, its
    places; and `aims(move)`, the nested tasks that a move is part of.
    """

    def moves(self) -> Iterator[Move]:
        """The legal next moves. The position is the same whenever the iterator is resumed."""

    def play(self, move: Move) -> None: ...

    def take_back(self, move: Move) -> None: ...

    def solution(self) -> Choices | None:
        """The choices made, if they solve the puzzle."""

    def outlook(self) -> tuple[int, int]:
        """Bounds on the value, as `best` measures it, of this and any later solution."""

    def say(self, move: Move) -> str:
        """The move in a few words."""

    def picture(self) -> Picture: ...


class OutOfSteps(Exception):
    """The walk used up its budget."""


def walk(
    position: Position[Any],
    watch: Watch,
    budget: int | None = None,
    is_worth_it: Callable[[], bool] = lambda: True,
) -> Iterator[tuple[Event, Any]]:
    """Each event with its move or solution, just after it happens, for at most `budget` tries."""
    played: list[Any] = []
    untried: list[Iterator[Any]] = []
    tries = 0
    while True:
        if (solution := position.solution()) is not None:
            yield "solution", solution
        untried.append(position.moves() if is_worth_it() else iter(()))
        if (move := next(untried[-1], None)) is None and solution is None:
            yield "dead end", None
        while move is None:
            untried.pop()
            if not untried:
                return
            position.take_back(played[-1])
            yield "retreat", played.pop()
            move = next(untried[-1], None)
        if tries == budget:
            raise OutOfSteps
        tries += 1
        watch.tick()
        position.play(move)
        played.append(move)
        yield "try", move


def backtrack(position: Position[Any], watch: Watch) -> Iterator[Choices]:
    """Every solution."""
    return (found for event, found in walk(position, watch) if event == "solution")


def branch_and_bound(
    position: Position[Any], value: Callable[[Choices], int], maximise: bool, watch: Watch
) -> Iterator[Choices]:
    """Ever better solutions, of which the last is a best one."""
    best: int | None = None

    def beats_best(worth: int) -> bool:
        return best is None or (worth > best if maximise else worth < best)

    for event, found in walk(
        position, watch, None, lambda: beats_best(position.outlook()[maximise])
    ):
        if event == "solution" and beats_best(value(found)):
            best = value(found)
            yield found
