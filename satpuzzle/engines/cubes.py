"""Splitting a count into cubes: sets of literals that share no solution and miss none."""

import random
from typing import NamedTuple

from satpuzzle.engines.folding import folded
from satpuzzle.engines.splitter import Splitter
from satpuzzle.model import Model
from satpuzzle.watch import Watch

MOST_MASK_BITS = 1 << 30  # a model whose masks would be larger is counted in one piece


class Cube(NamedTuple):
    """The model's count is the sum of weight times the number of solutions with the literals."""

    literals: tuple[int, ...] = ()
    weight: int = 1


def split(model: Model, wanted: int, watch: Watch) -> list[Cube]:
    """About `wanted` cubes, shuffled so that the share that is done predicts the time left."""
    if model.size * len(model.constraints) > MOST_MASK_BITS:
        return [Cube()]
    splitter = Splitter(model, watch)
    nodes = splitter.refine(folded(splitter, model.symmetries, watch), wanted)
    cubes = [Cube(node.literals, node.weight) for node in nodes]
    random.Random(0).shuffle(cubes)
    return cubes
