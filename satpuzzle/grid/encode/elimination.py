"""Reachability in full, by vertex elimination (Rankooh and Rintanen, 2022).

The points are taken out one by one. Each time, any two neighbours of that point get a link that
is there if both were joined to it. Everything here is a gate, so it keeps one model a solution.
"""

from collections.abc import Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import combinations, zip_longest
from typing import cast

from satpuzzle import limits
from satpuzzle.connectivity import FALSE, LiteralGraph
from satpuzzle.grid.encode.circuit import Circuit
from satpuzzle.watch import Watch

Binary = list[int]
"""The literals of a number's digits, lowest first."""

LITERALS_A_PAIR = 10  # of its gate


class Elimination:
    def __init__(
        self, circuit: Circuit, present: Sequence[int], links: Sequence[tuple[int, int, int]]
    ) -> None:
        self._circuit, self._present = circuit, present
        self.later: dict[int, dict[int, int]] = {}
        """In the order of elimination: each point's later neighbours, with the literal that it is
        joined to them through earlier points alone."""
        ways: list[dict[int, list[int]]] = [{} for _ in present]

        def join(one: int, other: int, *literals: int) -> None:
            ways[other][one] = ways[one].setdefault(other, [])
            ways[one][other].append(circuit.all_of(literals))

        order = _order(len(present), [link[:2] for link in links], circuit.watch)
        for one, other, link in links:
            join(one, other, link, present[one], present[other])
        for point in order:
            later = self.later[point] = {x: circuit.any_of(way) for x, way in ways[point].items()}
            for one, other in circuit.watch.through(combinations(later, 2)):
                join(one, other, later[one], later[other])
            for other in later:
                del ways[other][point]
        self._rank = {point: rank for rank, point in enumerate(self.later)}

    @cached_property
    def roots(self) -> list[int]:
        """For each point, that it is the last of its group."""
        return [
            self._circuit.all_of([present, *[-x for x in self.later[point].values()]])
            for point, present in enumerate(self._present)
        ]

    def joined(self, one: int, other: int) -> int:
        """That two neighbours are in one group."""
        return self._joined[min(one, other), max(one, other)]

    @cached_property
    def _joined(self) -> dict[tuple[int, int], int]:
        """A way from a point first meets a later point at one of its later neighbours."""
        circuit = self._circuit
        joined: dict[tuple[int, int], int] = {}
        for point, later in reversed(self.later.items()):
            for end, directly in later.items():
                others = (
                    (x, min(via, end), max(via, end)) for via, x in later.items() if via != end
                )
                ways = [circuit.all_of([literal, joined[a, b]]) for literal, a, b in others]
                joined[min(point, end), max(point, end)] = circuit.any_of([directly, *ways])
        return joined

    @cached_property
    def sizes(self) -> dict[int, Binary]:
        """Of each point's group. A point hands its count to the next that it is joined to."""
        circuit = self._circuit
        counts = {point: [present] for point, present in enumerate(self._present)}
        for point, later in self.later.items():
            is_handed = FALSE
            for other in sorted(later, key=self._rank.__getitem__):
                is_next = circuit.all_of([later[other], -is_handed])
                counts[other] = self._sum(counts[other], self._if(is_next, counts[point]))
                is_handed = circuit.any_of([is_handed, later[other]])
        sizes: dict[int, Binary] = {}
        for point, later in reversed(self.later.items()):
            cases = [self._if(literal, sizes[other]) for other, literal in later.items()]
            cases.append(self._if(self.roots[point], counts[point]))
            sizes[point] = list(map(circuit.any_of, zip_longest(*cases, fillvalue=FALSE)))
        return sizes

    def _if(self, condition: int, number: Binary) -> Binary:
        return [self._circuit.all_of([condition, digit]) for digit in number]

    def _sum(self, one: Binary, other: Binary) -> Binary:
        """No count can pass the number of points, so higher digits are left off."""
        circuit, carry, digits = self._circuit, FALSE, []
        for a, b in zip_longest(one, other, fillvalue=FALSE):
            is_odd = circuit.differ(a, b)
            digits.append(circuit.differ(is_odd, carry))
            carry = circuit.any_of([circuit.all_of([a, b]), circuit.all_of([is_odd, carry])])
        return [*digits, carry][: len(self._present).bit_length()]


def elimination_of(circuit: Circuit, graph: LiteralGraph) -> Elimination:
    if graph not in circuit.eliminations:
        circuit.eliminations[graph] = Elimination(circuit, graph.present, graph.links)
    return cast(Elimination, circuit.eliminations[graph])


def _order(size: int, links: Sequence[tuple[int, ...]], watch: Watch) -> list[int]:
    """The fewest neighbours first. It is found beforehand, as it tells how large the model gets."""
    neighbours = {point: set[int]() for point in range(size)}
    for one, other in links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    heapify(heap := [(len(near), point) for point, near in neighbours.items()])
    order, pairs = [], 0
    while heap:
        degree, point = heappop(heap)
        if point not in neighbours or degree != len(neighbours[point]):
            continue
        watch.tick()
        order.append(point)
        pairs += degree * (degree - 1) // 2
        limits.LITERALS.enforce(LITERALS_A_PAIR * pairs, "with all its rules it would have about")
        for other in (near := neighbours.pop(point)):
            neighbours[other] |= near
            neighbours[other] -= {point, other}
            heappush(heap, (len(neighbours[other]), other))
    return order
