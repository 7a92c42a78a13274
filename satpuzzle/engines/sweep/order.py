"""An order of the variables in which few constraints are half done at any time."""

import heapq
import math
from collections.abc import Iterator, Sequence

from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

Uses = Sequence[Sequence[tuple[int, int]]]


def narrow_order(model: Model, uses: Uses, watch: Watch) -> list[int]:
    """The family's own order runs along a board. The greedy one follows a winding frontier."""
    orders = [list(model.variables), list(watch.through(_greedy(model, uses)))]
    return min(orders, key=lambda order: _cost(order, model, uses, watch))


def steps(order: Sequence[int], model: Model, uses: Uses) -> Iterator[list[int]]:
    """The order in runs, of each of which at most one variable is true."""
    run: list[int] = []
    shared: set[int] = set()
    for variable in order:
        exclusive = {index for index, _ in uses[variable] if model.constraints[index].is_exclusive}
        shared &= exclusive
        if run and not shared:
            yield run
            run = []
        shared = shared or exclusive
        run.append(variable)
    if run:
        yield run


def most_remembered(constraint: Constraint) -> int:
    """Where no sum can be too high, those past the lower bound are all alike."""
    unbounded = constraint.high == constraint.capacity and not constraint.is_exclusive
    return constraint.low if unbounded else constraint.high


def _greedy(model: Model, uses: Uses) -> Iterator[int]:
    """Always finish the begun constraint that has the fewest variables left."""
    left = [len(constraint.literals) for constraint in model.constraints]
    done = [False] * (model.size + 1)
    for seed in model.variables:
        begun = [] if done[seed] else [(left[index], 0, index) for index, _ in uses[seed]]
        heapq.heapify(begun)
        if not uses[seed]:
            yield seed
        while begun:
            _, turn, index = heapq.heappop(begun)
            for variable in model.constraints[index].literals if left[index] else ():
                if not done[variable]:
                    done[variable] = True
                    yield variable
                    for other, _ in uses[variable]:
                        left[other] -= 1
                        heapq.heappush(begun, (left[other], turn + 1, other))


def _cost(order: Sequence[int], model: Model, uses: Uses, watch: Watch) -> float:
    """Grows with the number of bits that a state needs along the way, and most with the peak."""
    bits = [math.log2(most_remembered(constraint) + 1) for constraint in model.constraints]
    sizes = [len(constraint.literals) for constraint in model.constraints]
    seen = [0] * len(sizes)
    width = cost = 0.0
    for variable in watch.through(order):
        for index, _ in uses[variable]:
            seen[index] += 1
            width += bits[index] * ((seen[index] == 1) - (seen[index] == sizes[index]))
        cost += width**6
    return cost
