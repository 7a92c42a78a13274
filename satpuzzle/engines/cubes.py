"""Splitting a count into cubes: sets of literals that share no solution and miss none."""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from satpuzzle.engines.contract import SnapshotStore
from satpuzzle.engines.folding import folded
from satpuzzle.engines.splitter import Splitter
from satpuzzle.model import Model
from satpuzzle.watch import Watch

SCANNED_BITS = 1 << 31  # in all; each split reads a mask for every constraint


class Cube(NamedTuple):
    """The model's count is the sum of weight times the number of solutions with the literals."""

    literals: tuple[int, ...] = ()
    weight: int = 1
    solutions: int | None = None
    """None until it has been counted."""


class CubeStore:
    """The cubes of each part of a count, by number. A checkpoint also keeps them on disk."""

    def __init__(self) -> None:
        self.parts: dict[int, dict[int, Cube]] = defaultdict(dict)
        self._last = 0

    def replace(self, part: int, old: Iterable[int], new: Iterable[Cube]) -> list[int]:
        """Returns the new cubes' numbers."""
        cubes, first = self.parts[part], self._last + 1
        for number in old:
            del cubes[number]
        for cube in new:
            self._last += 1
            cubes[self._last] = cube
        return list(range(first, self._last + 1))

    def found(self, part: int) -> int:
        return sum(cube.weight * (cube.solutions or 0) for cube in self.parts[part].values())

    def is_counted(self, part: int) -> bool:
        cubes = self.parts[part].values()
        return bool(cubes) and all(cube.solutions is not None for cube in cubes)

    def snapshots(self, part: int) -> SnapshotStore | None:
        """Memory needs no snapshots."""
        return None

    def drop_snapshots(self, part: int) -> None:
        """The part has been counted."""

    def save(self) -> None:
        """Called often. Memory needs no saving."""


def split(model: Model, wanted: int, watch: Watch) -> list[Cube]:
    """About `wanted` cubes, shuffled so that the share that is done predicts the time left."""
    scans = SCANNED_BITS // (len(model.constraints) * (model.size + 2000) + 1)
    if scans < 2:
        return [Cube()]
    splitter = Splitter(model, watch)
    nodes = folded(splitter, model.symmetries, scans // 8, watch)
    nodes = splitter.refine(nodes, wanted, scans)
    cubes = [Cube(node.literals, node.weight) for node in nodes]
    random.Random(0).shuffle(cubes)
    return cubes


def split_further(model: Model, cube: Cube, wanted: int, watch: Watch) -> list[Cube]:
    """About so many cubes that together are this one."""
    splitter = Splitter(model, watch)
    nodes = splitter.refine([splitter.node_of(cube.literals)], wanted, 4 * wanted)
    return [Cube(node.literals, cube.weight) for node in nodes]
