"""Splitting a count into cubes: sets of literals that share no solution and miss none."""

import random
from typing import NamedTuple

from satpuzzle.engines.folding import folded
from satpuzzle.engines.splitter import Splitter
from satpuzzle.model import Model
from satpuzzle.watch import Watch

SCANNED_BITS = 1 << 31  # in all; each split reads a mask for every constraint


class Cube(NamedTuple):
    """The model's count is the sum of weight times the number of solutions with the literals."""

    literals: tuple[int, ...] = ()
    weight: int = 1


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


def split_further(
    model: Model, literals: tuple[int, ...], wanted: int, watch: Watch
) -> list[tuple[int, ...]]:
    """About so many cubes that together are this one."""
    splitter = Splitter(model, watch)
    return [
        node.literals for node in splitter.refine([splitter.node_of(literals)], wanted, 4 * wanted)
    ]
