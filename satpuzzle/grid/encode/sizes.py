"""The sizes of the groups in a graph that the answer draws.

A group of any size is allowed for. Sizes up to the largest that a rule names have a literal each,
and one more literal stands for all that are larger.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from itertools import zip_longest

from satpuzzle.geometry.lattice import Point, link
from satpuzzle.grid.encode.nets import Net, Tree
from satpuzzle.model import FALSE


class Sizes:
    """`bounds` are on the sizes of some points' groups, and are required here.

    The constraints for a point's bounds are added within `bounding` of that point.
    """

    def __init__(
        self,
        net: Net,
        bounds: Mapping[Point, tuple[int, int]],
        bounding: Callable[[Point], AbstractContextManager[None]],
    ) -> None:
        self._bounding = bounding
        self._net, self._circuit = net, net.circuit
        self._bounds = {net.index[point]: ends for point, ends in bounds.items()}
        self._members: dict[int, dict[int, int]] = {}
        self._reach: dict[frozenset[Point], dict[int, list[int]]] = {}
        self._exactly: list[list[int]] = [[-present for present in net.present]]
        """By size and point, that the point's group has that size."""
        self._larger: list[int] = []
        self._equalities: dict[tuple[int, int], int] = {}

    def is_size(self, point: Point, size: int) -> int:
        return self._is_size(self._net.index[point], size)

    def _is_size(self, point: int, size: int) -> int:
        if not 0 <= size <= len(self._net.points):
            return FALSE
        while len(self._exactly) <= size:
            self._exactly.append([self._circuit.fresh() for _ in self._net.points])
        return self._exactly[size][point]

    def is_at_most(self, point: Point, most: int) -> int:
        sizes = range(min(most, len(self._net.points)) + 1)
        return self._circuit.any_of([self.is_size(point, size) for size in sizes])

    def are_equal(self, one: Point, other: Point) -> int:
        a, b = sorted([self._net.index[one], self._net.index[other]])
        if (a, b) not in self._equalities:
            self._equalities[a, b] = self._circuit.fresh()
        return self._equalities[a, b]

    def reaching(self, point: Point, counted: frozenset[Point]) -> list[int]:
        """For each counted point that can be in the group of this one, that it is."""
        index = self._net.index
        if counted not in self._reach:
            reach = self._reach[counted] = {}
            for start in sorted(index[x] for x in counted if x in index):
                for member, literal in self._group_of(start).items():
                    reach.setdefault(member, []).append(literal)
        return self._reach[counted].get(index[point], [])

    def finish(self) -> None:
        """Once every rule has asked for its literals, say what those mean."""
        has_literals = len(self._exactly) > 1 or self._equalities
        for point, (low, high) in self._bounds.items():
            if has_literals:
                sizes = range(max(low, 0), min(high, len(self._net.points)) + 1)
                with self._bounding(self._net.points[point]):
                    self._circuit.clause(*[self._is_size(point, size) for size in sizes])
            else:
                self._group_of(point)
        if not has_literals:
            return
        self._is_size(0, 1)
        self._larger = [self._circuit.fresh() for _ in self._net.points]
        self._state_what_neighbours_show()
        if self._net.is_lazy:
            self._circuit.cuts.append(self._cuts)
        else:
            self._state_in_full()

    def _group_of(self, start: int) -> dict[int, int]:
        if start not in self._members:
            with self._bounding(self._net.points[start]):
                self._members[start] = self._new_group(start)
        return self._members[start]

    def _new_group(self, start: int) -> dict[int, int]:
        """A literal for each point near enough to be in the group: closed, and connected."""
        net, circuit, present = self._net, self._circuit, self._net.present
        low, high = self._bounds.get(start, (0, len(present)))
        distance, rim = {start: 1}, [start]
        for point in rim:
            for other, _ in net.neighbours[point] if distance[point] < high else ():
                if other not in distance:
                    distance[other] = distance[point] + 1
                    rim.append(other)
        members = {point: circuit.fresh() for point in rim[1:]} | {start: present[start]}
        links = {}
        for point, member in members.items():
            circuit.clause(-member, present[point])
            circuit.clause(-member, present[start])
            for other, literal in net.neighbours[point]:
                circuit.clause(-member, -literal, -present[other], members.get(other, FALSE))
                if other in members:
                    links[link(net.points[point], net.points[other])] = literal
        circuit.count(low, high, list(members.values()))
        points = {net.points[point]: members[point] for point in rim}
        group = Net(circuit, points, links, net.is_lazy)
        group.require_connected()
        if net.is_lazy and low > 1:
            circuit.cuts.append(partial(_growing_cuts, group, low))
        return members

    def _state_what_neighbours_show(self) -> None:
        net, circuit, present = self._net, self._circuit, self._net.present
        classes = [*self._exactly, self._larger]
        for point, ways in enumerate(net.neighbours):
            circuit.count(1, 1, [literals[point] for literals in classes])
            joins = [circuit.all_of([literal, present[other]]) for other, literal in ways]
            circuit.clause(classes[0][point], classes[1][point], *joins)
            for index, join in enumerate(joins):
                circuit.clause(-classes[1][point], -join)
                for other in joins[:index] if len(self._exactly) > 2 else ():
                    circuit.clause(-classes[2][point], -join, -other)
        for one, other, literal in net.links:
            for literals in classes[2:]:
                circuit.clause(-literal, -present[other], -literals[one], literals[other])
                circuit.clause(-literal, -present[one], -literals[other], literals[one])
        for (one, other), equal in self._equalities.items():
            for literals in classes:
                circuit.clause(-equal, -literals[one], literals[other])
                circuit.clause(-equal, -literals[other], literals[one])
                if literals is not self._larger:
                    circuit.clause(equal, -literals[one], -literals[other])

    def _state_in_full(self) -> None:
        circuit, sizes = self._circuit, self._net.elimination.sizes
        for size, literals in enumerate(self._exactly[1:], 1):
            for point, literal in enumerate(literals):
                digits = [x if size >> place & 1 else -x for place, x in enumerate(sizes[point])]
                circuit.same(literal, FALSE if size >> len(digits) else circuit.all_of(digits))
        for (one, other), equal in self._equalities.items():
            pairs = zip_longest(sizes[one], sizes[other], fillvalue=FALSE)
            circuit.same(-equal, circuit.any_of([circuit.differ(a, b) for a, b in pairs]))

    def _cuts(self, true: set[int]) -> Iterator[list[int]]:
        net, largest = self._net, len(self._exactly) - 1
        large: dict[int, Tree] = {}
        for group in net.groups(true):
            first = next(iter(group))
            size = next((n for n, x in enumerate(self._exactly) if x[first] in true), largest + 1)
            literals = self._exactly[size] if size <= largest else self._larger
            if len(group) < size:
                exits = net.exits(group, true)
                yield from ([-literals[point], *exits] for point in group)
            elif size > largest:
                large |= dict.fromkeys(group, group)
            elif len(group) > size:
                for point in list(group)[:: size // 2 + 1]:
                    yield [-literals[point], *net.breaks(net.tree(point, true, size + 1))]
        for (one, other), equal in self._equalities.items() if large else ():
            if one in large and other in large:
                yield from self._equality_cuts(large[one], large[other], equal, true)

    def _equality_cuts(
        self, one: Tree, other: Tree, equal: int, true: set[int]
    ) -> Iterator[list[int]]:
        net = self._net
        verdict = equal if len(one) == len(other) else -equal
        if verdict not in true:
            exits = [] if one is other else net.exits(one, true) + net.exits(other, true)
            yield [verdict, *net.breaks(one), *net.breaks(other), *exits]


def _growing_cuts(group: Net, least: int, true: set[int]) -> Iterator[list[int]]:
    """What is joined to the group's first point is too small, and so has to grow."""
    if len(joined := group.tree(0, true)) < least:
        yield group.exits(joined, true)
