"""The sizes of the groups in a graph that the answer draws.

A group of any size is allowed for. Sizes up to the largest that a rule names have a literal each,
and one more literal stands for all that are larger.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

from satpuzzle.connectivity import FALSE, TRUE, ComponentSizes, LiteralGraph, Reaches
from satpuzzle.geometry.lattice import Point, link
from satpuzzle.grid.encode.circuit import Circuit
from satpuzzle.grid.encode.graphs import require_connected, require_near, require_sizes
from satpuzzle.grid.encode.kinship import Kinship
from satpuzzle.language.terms import Graph, Term

WHOLE_UP_TO = 200  # points; with so few, a group that needs no ceiling costs little more
SMALL = 3  # points; a group with no more needs few cuts
MOST_STEPS = 20_000  # the points that a group may reach times its size, to encode the ways to them
TWICE_UP_TO = 1000  # points; with more, groups beside literals for sizes cost more than they save


class Finished(Exception):
    """A fact needs what a finished encoding cannot be given."""


def is_size(number: Any) -> bool:
    """Of a whole group."""
    return isinstance(number, Term) and number.op == "size" and number.args[2] is None


def size_bound_in(fact: Any) -> tuple[Graph, Point, int, int] | None:
    """If it bounds the size of a point's group: the least and the most."""
    if not isinstance(fact, Term) or fact.op not in ("equal", "at_most"):
        return None
    size, most = fact.args
    if not (isinstance(most, int) and is_size(size)):
        return None
    return size.args[0], size.args[1], most * (fact.op == "equal"), most


class Sizes:
    """`bounds` are on the sizes of some points' groups, and are required here.

    The constraints for a point's bounds are added within `bounding` of that point.
    `ceilings` only limit what is encoded, and their own bounds are given to `require` later.
    If it `is_roomy`, the groups of a small graph are encoded without them.
    """

    def __init__(
        self,
        circuit: Circuit,
        graph: LiteralGraph,
        bounds: Mapping[Point, tuple[int, int]],
        ceilings: Mapping[Point, int],
        kinship: Kinship,
        is_roomy: bool,
        bounding: Callable[[Point], AbstractContextManager[None]],
    ) -> None:
        self._circuit, self._graph, self._bounding = circuit, graph, bounding
        self._bounds = {graph.index[point]: ends for point, ends in bounds.items()}
        self._ceilings, self._kinship, self._is_roomy = ceilings, kinship, is_roomy
        self.ceilings_in_use: dict[Point, int] = {}
        self._members: dict[int, dict[int, int]] = {}
        self._groups: dict[int, tuple[LiteralGraph, list[int]]] = {}
        """By its first point, each group's own graph, with the distances of its points."""
        self._reach: dict[frozenset[Point], dict[int, list[int]]] = {}
        self._exactly: list[list[int]] = [[-present for present in graph.present]]
        """By size and point, that the point's group has that size."""
        self._larger: list[int] = []
        self._equalities: dict[tuple[int, int], int] = {}
        self._is_finished = False

    def _fresh(self, *sites: Point) -> int:
        if self._is_finished:
            raise Finished
        return self._circuit.fresh(*sites)

    def is_size(self, point: Point, size: int) -> int:
        return self._is_size(self._graph.index[point], size)

    def _is_size(self, point: int, size: int) -> int:
        if not 0 <= size <= len(self._graph.points):
            return FALSE
        while len(self._exactly) <= size:
            self._exactly.append(list(map(self._fresh, self._graph.points)))
        return self._exactly[size][point]

    def is_at_most(self, point: Point, most: int) -> int:
        sizes = range(min(most, len(self._graph.points)) + 1)
        return self._circuit.any_of([self.is_size(point, size) for size in sizes])

    def are_equal(self, one: Point, other: Point) -> int:
        a, b = sorted([self._graph.index[one], self._graph.index[other]])
        if (a, b) not in self._equalities:
            self._equalities[a, b] = self._fresh()
        return self._equalities[a, b]

    def reaching(self, point: Point, counted: frozenset[Point]) -> list[int]:
        """For each counted point that can be in the group of this one, that it is."""
        index = self._graph.index
        if counted not in self._reach:
            reach = self._reach[counted] = {}
            for start in sorted(index[x] for x in counted if x in index):
                first = index[self._kinship.first(self._graph.points[start])]
                group = self._group_of(first)
                self._circuit.clause(group.get(start, FALSE), TRUE if first == start else FALSE)
                for member, literal in group.items():
                    reach.setdefault(member, []).append(literal)
        return self._reach[counted].get(index[point], [])

    def finish(self) -> None:
        """Once every rule has asked for its literals, say what those mean."""
        graph = self._graph
        are_all_bounded = len(self._bounds) == len(graph.points)  # too many groups for a sweep
        has_literals = len(self._exactly) > 1 or self._equalities or are_all_bounded
        for point, (low, high) in self._bounds.items():
            if has_literals:
                with self._bounding(graph.points[point]):
                    self._require_one_of(point, low, high)
            else:
                self._group_of(point)
        for place, ceiling in self._ceilings.items():
            if has_literals:
                self._is_size(0, min(ceiling, len(graph.points)))
            else:
                self._group_of(graph.index[place])
        if has_literals:
            self._is_size(0, 1)
            self._larger = list(map(self._fresh, graph.points))
            self._state_what_neighbours_show()
            sizes = ComponentSizes(graph, self._exactly, self._larger, self._equalities)
            require_sizes(self._circuit, sizes)
        self._is_finished = True

    def tighten(self) -> None:
        """Once this is finished, say that a group of bounded size stays near its first point.

        Cuts alone let a solver make up a size from scattered cells, in ever new ways.
        """
        points = len(self._graph.points)
        if self._larger and points > TWICE_UP_TO:
            return
        for point, (low, high) in self._bounds.items():
            if not SMALL < high < points or min(high**2, points) * high > MOST_STEPS:
                continue
            if point not in self._members:
                self._members[point] = self._new_group(point)
            if self._larger and low == high:
                for member, literal in self._members[point].items():
                    self._circuit.clause(-literal, self._is_size(member, low))
            group, _ = self._groups[point]
            require_near(self._circuit, group, high - 1, self._kinship.is_divided)

    def require(self, place: Point, low: int, high: int) -> None:
        """One more bound, once this is finished."""
        point, circuit = self._graph.index[place], self._circuit
        if self._larger:
            self._require_one_of(point, low, high)
        elif point not in self._groups:
            raise Finished
        else:
            group, distances = self._groups[point]
            for member, distance in zip(group.present, distances):
                circuit.clause(-member, TRUE if distance <= high else FALSE)
            self._bound(
                group, [x for x, n in zip(group.present, distances) if n <= high], low, high
            )

    def _require_one_of(self, point: int, low: int, high: int) -> None:
        sizes = range(max(low, 0), min(high, len(self._graph.points)) + 1)
        self._circuit.clause(*[self._is_size(point, size) for size in sizes])

    def _bound(self, group: LiteralGraph, members: list[int], low: int, high: int) -> None:
        self._circuit.count(low, high, members)
        if self._circuit.is_lazy and low > 1:
            self._circuit.graph_constraints.append(Reaches(group, low))

    def _group_of(self, start: int) -> dict[int, int]:
        if start not in self._members:
            if self._is_finished:
                raise Finished
            with self._bounding(self._graph.points[start]):
                self._members[start] = self._new_group(start)
        return self._members[start]

    def _new_group(self, start: int) -> dict[int, int]:
        """A literal for each point near enough to be in the group: closed, and connected."""
        graph, circuit, present = self._graph, self._circuit, self._graph.present
        low, high = self._bounds.get(start, (0, len(present)))
        ceiling = self._ceilings.get(graph.points[start], high)
        if ceiling < high and not (self._is_roomy and len(present) <= WHOLE_UP_TO):
            high = self.ceilings_in_use[graph.points[start]] = ceiling
        distance, rim, barred = {start: 1}, [start], self._barred_from(start)
        for point in rim:
            for other, _ in graph.neighbours[point] if distance[point] < high else ():
                if other not in distance and other not in barred:
                    distance[other] = distance[point] + 1
                    rim.append(other)
        members = {point: circuit.fresh(graph.points[point]) for point in rim[1:]}
        members[start] = present[start]
        links = {}
        for point, member in members.items():
            circuit.clause(-member, present[point])
            circuit.clause(-member, present[start])
            for other, literal in graph.neighbours[point]:
                circuit.clause(-member, -literal, -present[other], members.get(other, FALSE))
                if other in members:
                    links[link(graph.points[point], graph.points[other])] = literal
                if other in members and point < other and self._kinship.is_divided:
                    circuit.clause(-member, -members[other], literal)
        group = LiteralGraph({graph.points[point]: members[point] for point in rim}, links)
        self._groups[start] = group, list(distance.values())
        self._bound(group, group.present, low, high)
        require_connected(circuit, group)
        return members

    def _barred_from(self, start: int) -> set[int]:
        """The points that are never in its group, and those that would bring one in."""
        graph, excluded = self._graph, self._kinship.excluded_from(self._graph.points[start])
        barred = {graph.index[point] for point in excluded if point in graph.index}
        sure = (point for point in list(barred) if graph.present[point] == TRUE)
        return barred.union(
            x for point in sure for x, link in graph.neighbours[point] if link == TRUE
        )

    def _state_what_neighbours_show(self) -> None:
        graph, circuit, present = self._graph, self._circuit, self._graph.present
        classes = [*self._exactly, self._larger]
        for point, ways in enumerate(graph.neighbours):
            circuit.count(1, 1, [literals[point] for literals in classes])
            joins = [circuit.all_of([literal, present[other]]) for other, literal in ways]
            with circuit.hinting():
                circuit.clause(classes[0][point], classes[1][point], *joins)
                for index, join in enumerate(joins):
                    circuit.clause(-classes[1][point], -join)
                    for other in joins[:index] if len(self._exactly) > 2 else ():
                        circuit.clause(-classes[2][point], -join, -other)
        for one, other, literal in graph.links:
            for literals in classes[2:]:
                circuit.clause(-literal, -present[other], -literals[one], literals[other])
                circuit.clause(-literal, -present[one], -literals[other], literals[one])
        for (one, other), equal in self._equalities.items():
            for literals in classes:
                circuit.clause(-equal, -literals[one], literals[other])
                circuit.clause(-equal, -literals[other], literals[one])
                if literals is not self._larger:
                    circuit.clause(equal, -literals[one], -literals[other])
