"""A large box as smaller boxes side by side, where there is any number of each piece."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from satpuzzle.families.tiling.pieces import Placement
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Size, moved, size_text

Tiled = frozenset[Placement]

SMALLEST = 200  # cells, of a box that is worth dividing
LARGEST_PART = 250  # cells
SHORT_SIDE = 64
ROUNDS = (0.2, 100), (1, 0), (0.2, LARGEST_PART), (1, 0), (5, 0), (25, 0)
"""The seconds of work on each box, and the cells up to which any box is tried.

A larger one is tried only if it is all that the whole still lacks.
"""


def assembled(puzzle: Tiling) -> Generator[tuple[Tiling, float], Tiled | None, Tiled | None]:
    """Tries small boxes until some make up the whole."""
    area = math.prod(puzzle.size)
    if area < SMALLEST or not puzzle.is_free_box:
        return None
    parts: dict[Size, Tiled] = {}
    cuts, unit = _Cuts(parts), math.gcd(*(len(piece.shape) for piece in puzzle.stock.values()))
    sizes = _smaller(puzzle.size, min(area // 2, LARGEST_PART))
    tried: dict[Size, float] = {size: 0 for size in sizes if math.prod(size) % unit == 0}
    for seconds, any_up_to in ROUNDS:
        for size in [size for size, longest in tried.items() if longest < seconds]:
            is_wanted = not cuts.can_make(size) and (
                math.prod(size) <= any_up_to
                or _Cuts({**parts, size: Tiled()}).can_make(puzzle.size)
            )
            if not is_wanted:
                continue
            tiled = yield replace(puzzle, board=size_text(size), gaps=False), seconds
            tried[size] = seconds if tiled is None else math.inf
            if tiled:
                parts[size] = tiled
                cuts = _Cuts(parts)
                if cuts.can_make(puzzle.size):
                    return frozenset(cuts.placements(puzzle.size, (0,) * len(size)))
    return None


def _smaller(size: Size, most_cells: int) -> list[Size]:
    sizes = product(*(range(1, min(side, most_cells) + 1) for side in size))
    return sorted((x for x in sizes if math.prod(x) <= most_cells), key=math.prod)


class _Cuts:
    """Which boxes the parts make, by cuts that go right across."""

    def __init__(self, parts: dict[Size, Tiled]) -> None:
        self._parts = parts
        self._halves = cache(self._find_halves)

    def can_make(self, size: Size) -> bool:
        return size in self._parts or self._halves(size) is not None

    def _find_halves(self, size: Size) -> tuple[int, Size, Size] | None:
        """A long side is cut only near its middle, which keeps the boxes few."""
        if not any(all(a <= b for a, b in zip(part, size)) for part in self._parts):
            return None
        for axis, side in enumerate(size):
            for unit in sorted({part[axis] for part in self._parts if part[axis] < side}):
                cut = unit if side <= SHORT_SIDE else max(side // 2 // unit, 1) * unit
                one, other = ((*size[:axis], x, *size[axis + 1 :]) for x in (cut, side - cut))
                if self.can_make(one) and self.can_make(other):
                    return axis, one, other
        return None

    def placements(self, size: Size, corner: tuple[int, ...]) -> Iterator[Placement]:
        if size in self._parts or not (halves := self._halves(size)):
            for name, cells in self._parts[size]:
                yield Placement(name, tuple(moved(cell, corner) for cell in cells))
            return
        axis, one, other = halves
        yield from self.placements(one, corner)
        yield from self.placements(
            other, (*corner[:axis], corner[axis] + one[axis], *corner[axis + 1 :])
        )
