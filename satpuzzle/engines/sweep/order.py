"""Orders of the variables in which few constraints are half done at any time."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from satpuzzle.engines.sweep.agenda import BY_COLUMNS, BY_ROWS, sites_of
from satpuzzle.engines.sweep.problems import Problem
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

Uses = Sequence[Sequence[int]]
"""For each variable, the indices of its constraints."""

WAYS = ("shortest", "oldest", "shortest anywhere")
NARROW = 16  # bits of state, with which no other order is worth looking for


class Plan(NamedTuple):
    runs: list[list[int]]
    """The variables of each step. At most one of a run is true."""
    weights: Mapping[int, int]
    """How many times a solution counts if it has this variable. One of weight 0 is in no run."""
    breadth: float = 1
    """How wide its states are, by a measure in which the narrowest plan has 1."""

    def constraints_of(self, model: Model) -> Sequence[Constraint]:
        return _without(model.constraints, {v: 0 for v, n in self.weights.items() if not n})


def plans_for(problem: Problem, watch: Watch, only_own: bool = False) -> list[Plan]:
    """The narrowest first.

    The family's own order runs along a board. Finishing the shortest constraint that is begun
    follows a winding frontier, and finishing the oldest spreads from a corner along the diagonals.
    The shortest anywhere starts where there is least choice.
    """
    model, _, weights, script = problem
    if script:
        return [Plan(script.runs, {})]
    constraints = Plan([], weights).constraints_of(model)
    uses: list[list[int]] = [[] for _ in range(model.size + 1)]
    for index, constraint in enumerate(watch.through(constraints, 16)):
        for variable in constraint.literals:
            uses[variable].append(index)
    orders = [[variable for variable in model.variables if weights.get(variable, 1)]]
    if only_own:
        return [Plan(list(watch.through(_runs(orders[0], constraints, uses))), weights)]
    widths = [_widths(orders[0], constraints, model.size, watch)]
    is_wide = max(widths[0], default=0) > NARROW
    for order in _other_orders(model, orders[0], constraints, uses, watch) if is_wide else ():
        if order not in orders:
            orders.append(order)
            widths.append(_widths(order, constraints, model.size, watch))
    costs = [1 + sum(width**6 for width in along) for along in widths]  # the peak matters most
    return [
        Plan(list(watch.through(_runs(order, constraints, uses))), weights, cost / min(costs))
        for cost, order in sorted(zip(costs, orders))
    ]


def _other_orders(
    model: Model, own: list[int], constraints: Sequence[Constraint], uses: Uses, watch: Watch
) -> Iterator[list[int]]:
    for way in (BY_ROWS, BY_COLUMNS) if model.sites else ():
        yield sorted(own, key=sites_of(model, own, constraints, way).__getitem__)
    for name in WAYS:
        yield list(watch.through(_spreading(own, constraints, uses, name)))


def most_remembered(constraint: Constraint) -> int:
    """Where no sum can be too high, those past the lower bound are all alike."""
    unbounded = constraint.high == constraint.capacity and not constraint.is_exclusive
    return constraint.low if unbounded else constraint.high


def _without(constraints: Sequence[Constraint], false: dict[int, int]) -> Sequence[Constraint]:
    return [c if false.keys().isdisjoint(c.literals) else c.given(false) for c in constraints]


def _runs(
    order: Sequence[int], constraints: Sequence[Constraint], uses: Uses
) -> Iterator[list[int]]:
    exclusive = {index for index, constraint in enumerate(constraints) if constraint.is_exclusive}
    run: list[int] = []
    shared: set[int] = set()
    for variable in order:
        shared.intersection_update(uses[variable])
        if run and not shared:
            yield run
            run = []
        shared = shared or exclusive.intersection(uses[variable])
        run.append(variable)
    if run:
        yield run


def _spreading(
    seeds: Sequence[int], constraints: Sequence[Constraint], uses: Uses, way: str
) -> Iterator[int]:
    """One constraint after another. A total leads nowhere, so it is passed over."""
    left = [len(constraint.literals) for constraint in constraints]
    is_done = [not c.is_exclusive and 2 * len(c.literals) > len(seeds) > 16 for c in constraints]
    placed: set[int] = set()
    by_age, anywhere = way == "oldest", [(size, 0, i) for i, size in enumerate(left)]
    for seed in (seed for seed in seeds if seed not in placed):
        begun = [(not by_age and left[i], 0, i) for i in uses[seed] if not is_done[i]]
        if not begun:
            placed.add(seed)
            yield seed
        elif way == "shortest anywhere":
            begun = anywhere
        heapq.heapify(begun)
        while begun:
            _, turn, index = heapq.heappop(begun)
            if is_done[index]:
                continue
            is_done[index], touched = True, set[int]()
            for variable in constraints[index].literals:
                if variable not in placed:
                    placed.add(variable)
                    yield variable
                    touched.update(uses[variable])
                    for other in uses[variable]:
                        left[other] -= 1
            for other in touched:
                heapq.heappush(begun, (not by_age and left[other], turn + 1, other))


def _widths(
    order: Sequence[int], constraints: Sequence[Constraint], size: int, watch: Watch
) -> list[float]:
    """The bits that a state needs after each variable."""
    place, changes = [0] * (size + 1), [0.0] * (size + 1)
    for number, variable in enumerate(order):
        place[variable] = number
    for constraint in watch.through(constraints, 16):
        if places := list(map(place.__getitem__, constraint.literals)):
            bits = math.log2(most_remembered(constraint) + 1)
            changes[min(places)] += bits
            changes[max(places)] -= bits
    return list(accumulate(changes))
