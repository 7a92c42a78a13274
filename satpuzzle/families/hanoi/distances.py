"""How far positions are from the goal, by breadth-first search.

A position is a string of each disk's peg, smallest disk first.
"""

import math
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from satpuzzle.families.hanoi.puzzle import Hanoi
from satpuzzle.limits import Limit
from satpuzzle.watch import Watch

POSITIONS = Limit(5_000_000, "positions")

Routes = Sequence[tuple[str, str]]


def legal_moves(position: str, routes: Routes) -> Iterator[tuple[tuple[int, str, str], str]]:
    """Each as (disk, source, target), with the position after it."""
    for source, target in routes:
        top = position.find(source)
        if top >= 0 and target not in position[:top]:
            yield (top + 1, source, target), position[:top] + target + position[top + 1 :]


class _Ball:
    """The positions within some moves of one. Of two mirror images it holds the lesser."""

    def __init__(self, centre: str, routes: Routes, mirror: dict[int, int]) -> None:
        self.distances, self.rim, self.radius, self._mirror = {centre: 0}, [centre], 0, mirror
        self._targets = [(a, [b for x, b in routes if x == a]) for a in dict(routes)]

    def next_to(self, positions: list[str], watch: Watch) -> dict[str, None]:
        found: dict[str, None] = {}
        for position in watch.through(positions):
            for source, targets in self._targets:
                if (top := position.find(source)) >= 0:
                    above, below = position[:top], position[top + 1 :]
                    for target in targets:
                        if target not in above:
                            found[above + target + below] = None
        return dict.fromkeys(min(x, x.translate(self._mirror)) for x in found)

    def grow(self, watch: Watch) -> None:
        rim = [x for x in self.next_to(self.rim, watch) if x not in self.distances]
        self.distances.update(dict.fromkeys(rim, self.radius + 1))
        self.rim, self.radius = rim, self.radius + 1


class Distances:
    """Those of all the positions that a plan can pass through.

    The shortest plans are searched for from both ends. Two pegs that are empty at both ends can
    change places, which halves the work again.
    """

    def __init__(self, puzzle: Hanoi) -> None:
        self._start, self._most = puzzle.start, puzzle.moves
        spare = sorted(set(dict(puzzle.routes)) - {*puzzle.start, *puzzle.goal})[:2]
        swap = "".join(spare) if puzzle.rule == "classic" else ""
        self._mirror = str.maketrans(swap, swap[::-1])
        self._from_start = _Ball(puzzle.start, puzzle.routes, self._mirror)
        self._to_goal = _Ball(puzzle.goal, [(b, a) for a, b in puzzle.routes], self._mirror)

    def to_goal(self, position: str) -> float:
        return self._to_goal.distances.get(
            min(position, position.translate(self._mirror)), math.inf
        )

    def grow(self, watch: Watch) -> Iterator[int]:
        """Yields lower bounds on a shortest plan. With no horizon, the last is its length."""
        near, far = self._from_start, self._to_goal
        while self._most is None and far.distances.keys().isdisjoint(near.rim):
            yield near.radius + far.radius + 1
            self._grow(min(near, far, key=lambda ball: len(ball.rim)), watch)
        while self._most is not None and far.rim and far.radius < self._most:
            self._grow(far, watch)
        if self._most is None and self._start not in far.distances:
            self._trace_back(watch)
        yield far.distances.get(self._start, 0)

    def _grow(self, ball: _Ball, watch: Watch) -> None:
        known = len(self._from_start.distances) + len(self._to_goal.distances)
        POSITIONS.enforce(known, "the search over positions has reached")
        ball.grow(watch)

    def _trace_back(self, watch: Watch) -> None:
        """From where the two met, along the shortest plans to the start."""
        near, far = self._from_start, self._to_goal
        rim, found = [x for x in near.rim if x in far.distances], dict[str, int]()
        for back in range(1, near.radius + 1):
            rim = [
                x for x in far.next_to(rim, watch) if near.distances.get(x) == near.radius - back
            ]
            found |= dict.fromkeys(rim, far.radius + back)
        far.distances |= found


def distances_for(puzzle: Hanoi) -> Distances:
    """They are kept for as long as the puzzle is, since a question needs them more than once."""
    if puzzle not in _known:
        _known[puzzle] = Distances(puzzle)
    return _known[puzzle]


_known: WeakKeyDictionary[Hanoi, Distances] = WeakKeyDictionary()
