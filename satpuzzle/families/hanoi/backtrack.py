"""The reference for Hanoi: the recursion where it applies, and else a search over positions."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from satpuzzle.families.hanoi import recursion
from satpuzzle.families.hanoi.distances import distances_for, legal_moves
from satpuzzle.families.hanoi.puzzle import Hanoi, Step
from satpuzzle.families.picture import Picture
from satpuzzle.watch import Watch


def start(puzzle: Hanoi, watch: Watch) -> "HanoiPosition":
    return RecursivePosition(puzzle) if recursion.applies(puzzle) else SearchPosition(puzzle, watch)


def fewest_moves(puzzle: Hanoi, watch: Watch) -> int:
    return max(floors(puzzle, watch))


def floors(puzzle: Hanoi, watch: Watch) -> Iterator[int]:
    """Ever higher lower bounds, of which the last is exact."""
    if recursion.applies(puzzle):
        yield recursion.moves_needed(puzzle.disks)
    else:
        yield from distances_for(puzzle).grow(watch)


def count_plans(puzzle: Hanoi, watch: Watch) -> int:
    """Move by move, in how many ways each position that is still in time can be reached."""
    if recursion.applies(puzzle):
        return 1
    search = SearchPosition(puzzle, watch)
    ways, plans = Counter([puzzle.start]), 0
    for time in range(search.horizon + 1):
        plans += ways[puzzle.goal]
        reached: Counter[str] = Counter()
        for position, number in watch.through(ways.items()):
            for _, after in search.moves_in_time(position, time):
                reached[after] += number
        ways = reached
    return plans


class HanoiPosition(ABC):
    def __init__(self, puzzle: Hanoi, horizon: int) -> None:
        self.puzzle, self.horizon = puzzle, horizon
        self.pegs = list(puzzle.start)
        self.plan: list[Step] = []

    @abstractmethod
    def moves(self) -> Iterator[Step]: ...

    def play(self, move: Step) -> None:
        self.pegs[move.disk - 1] = move.target
        self.plan.append(move)

    def take_back(self, move: Step) -> None:
        self.pegs[move.disk - 1] = move.source
        self.plan.pop()

    def solution(self) -> frozenset[Step] | None:
        return frozenset(self.plan) if "".join(self.pegs) == self.puzzle.goal else None

    def outlook(self) -> tuple[int, int]:
        return len(self.plan), self.horizon

    def say(self, move: Step) -> str:
        return f"disk {move.disk} from {move.source} to {move.target}"

    def why_stuck(self) -> str:
        return "the goal is out of reach in the moves that are left"

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self.pegs)


class RecursivePosition(HanoiPosition):
    def __init__(self, puzzle: Hanoi) -> None:
        super().__init__(puzzle, recursion.moves_needed(puzzle.disks))
        self.steps = recursion.steps(puzzle)

    def moves(self) -> Iterator[Step]:
        return islice(self.steps, 1)

    def aims(self, move: Step) -> list[str]:
        return recursion.aims(self.puzzle, move)


class SearchPosition(HanoiPosition):
    def __init__(self, puzzle: Hanoi, watch: Watch) -> None:
        self.distances = distances_for(puzzle)
        *_, fewest = self.distances.grow(watch)
        super().__init__(puzzle, fewest if puzzle.moves is None else puzzle.moves)

    def moves(self) -> Iterator[Step]:
        time = len(self.plan)
        return (Step(time, *move) for move, _ in self.moves_in_time("".join(self.pegs), time))

    def moves_in_time(self, position: str, time: int) -> Iterator[tuple[tuple[int, str, str], str]]:
        """Those after which the goal can still be reached by the horizon."""
        for move, after in legal_moves(position, self.puzzle.routes):
            if time + self.distances.to_goal(after) < self.horizon:
                yield move, after
