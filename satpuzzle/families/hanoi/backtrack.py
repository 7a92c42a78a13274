"""The reference for Hanoi: the recursion where it applies, and else a search over positions.

A position is a string of each disk's peg, smallest disk first.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from satpuzzle.families.hanoi import recursion
from satpuzzle.families.hanoi.puzzle import Hanoi, Step
from satpuzzle.families.picture import Picture
from satpuzzle.limits import Limit
from satpuzzle.watch import Watch

POSITIONS = Limit(5_000_000, "positions")


def start(puzzle: Hanoi, watch: Watch) -> "HanoiPosition":
    return RecursivePosition(puzzle) if recursion.applies(puzzle) else SearchPosition(puzzle, watch)


def fewest_moves(puzzle: Hanoi, watch: Watch) -> int:
    if recursion.applies(puzzle):
        return recursion.moves_needed(puzzle.disks)
    return distances_to_goal(puzzle, watch)[puzzle.start]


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


def distances_to_goal(puzzle: Hanoi, watch: Watch) -> dict[str, int]:
    """Breadth first, backwards from the goal, as far as a plan can be from it."""
    backwards = [(target, source) for source, target in puzzle.routes]
    distances, rim = {puzzle.goal: 0}, [puzzle.goal]
    distance = 0
    while rim and (
        puzzle.start not in distances if puzzle.moves is None else distance < puzzle.moves
    ):
        distance += 1
        earlier = (
            p for position in watch.through(rim) for _, p in legal_moves(position, backwards)
        )
        rim = [position for position in dict.fromkeys(earlier) if position not in distances]
        distances.update(dict.fromkeys(rim, distance))
        POSITIONS.enforce(len(distances), "the search over positions has reached")
    return distances


def legal_moves(
    position: str, routes: Sequence[tuple[str, str]]
) -> Iterator[tuple[tuple[int, str, str], str]]:
    """Each as (disk, source, target), with the position after it."""
    for source, target in routes:
        top = position.find(source)
        if top >= 0 and target not in position[:top]:
            yield (top + 1, source, target), position[:top] + target + position[top + 1 :]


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

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self.pegs)


class RecursivePosition(HanoiPosition):
    def __init__(self, puzzle: Hanoi) -> None:
        super().__init__(puzzle, recursion.moves_needed(puzzle.disks))
        self.steps = recursion.steps(puzzle)

    def moves(self) -> Iterator[Step]:
        return islice(self.steps, 1)


class SearchPosition(HanoiPosition):
    def __init__(self, puzzle: Hanoi, watch: Watch) -> None:
        self.distances = distances_to_goal(puzzle, watch)
        shortest = puzzle.moves is None
        super().__init__(puzzle, self.distances[puzzle.start] if shortest else puzzle.moves or 0)

    def moves(self) -> Iterator[Step]:
        time = len(self.plan)
        return (Step(time, *move) for move, _ in self.moves_in_time("".join(self.pegs), time))

    def moves_in_time(self, position: str, time: int) -> Iterator[tuple[tuple[int, str, str], str]]:
        """Those after which the goal can still be reached by the horizon."""
        for move, after in legal_moves(position, self.puzzle.routes):
            if time + self.distances.get(after, self.horizon) < self.horizon:
                yield move, after
