"""What the terms about a graph come to: its groups, by what is sure to be there and what may be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

from satpuzzle.geometry.lattice import Point
from satpuzzle.geometry.shapes import Shape
from satpuzzle.language.terms import Graph, Number, Term, Truth

Bounds = tuple[int, int]
Group = set[Point]
NO, MAYBE, YES = (0, 0), (0, 1), (1, 1)
SURE, POSSIBLE = 0, 1  # the ends of a truth's bounds
Limits = Mapping[Graph, Mapping[Point, Bounds]]
"""What facts say of the sizes of some points' groups."""


def size_limits(facts: Iterable[Truth]) -> Limits:
    limits: dict[Graph, dict[Point, Bounds]] = {}
    for fact in facts:
        if isinstance(fact, Term) and fact.op in ("equal", "at_most"):
            size, most = fact.args
            if type(most) is int and size.op == "size" and size.args[2] is None:
                limits.setdefault(size.args[0], {})[size.args[1]] = (
                    most * (fact.op == "equal"),
                    most,
                )
    return limits


class GraphEvaluator(dict[Number, Bounds]):
    """`culprit` is where a rule about the whole board was last broken.

    With `limits`, an open group's size is bounded as if those held, since they have to.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._sizes: dict[tuple[Graph, int], Bounds] = {}
        self._reach: dict[tuple[Graph, frozenset[Point]], Counter[Point]] = {}
        self._groups: dict[Graph, tuple[dict[Point, Group], dict[Point, Group]]] = {}
        self.culprit: Any = None

    def numbered(self, graph: Graph) -> dict[Point, int]:
        """Each point's group, from 1 in reading order."""
        numbers: dict[int, int] = {}
        groups = sorted(self._groups_in(graph, SURE).items())
        return {point: numbers.setdefault(id(group), len(numbers) + 1) for point, group in groups}

    def growing(self) -> Iterator[tuple[list[Truth], int]]:
        """For each group that has to grow: the open truths on its ways out, and by how much."""
        for graph, limits in self._limits.items():
            sure, possible = self._groups_in(graph, SURE), self._groups_in(graph, POSSIBLE)
            for group in {id(sure[x]): sure[x] for x in limits if x in sure}.values():
                ways = (way for point in group for way in graph.neighbours[point])
                pairs = [
                    (graph.links[x], graph.points[at])
                    for at, x in ways
                    if at not in group and at in possible
                ]
                exits = [
                    x for pair in pairs if self[pair[0]] != NO for x in pair if self[x] == MAYBE
                ]
                if (lack := self._limits_on(graph, group)[0] - len(group)) > 0:
                    yield exits, lack

    def _connected(self, graph: Graph) -> Bounds:
        sure, possible = self._groups_in(graph, SURE), self._groups_in(graph, POSSIBLE)
        reached = {id(possible[point]): point for point in reversed(sure)}
        if len(reached) > 1:
            return self._broken_at(min(reached.values(), key=lambda point: len(possible[point])))
        return YES if self._is_decided(graph) else MAYBE

    def _acyclic(self, graph: Graph) -> Bounds:
        sure = self._groups_in(graph, SURE)
        spare = {id(group): len(group) - 1 for group in sure.values()}  # a tree has so many links
        for (one, other), truth in graph.links.items():
            if one in sure and other in sure and self[truth] == YES:
                spare[id(sure[one])] -= 1
                if spare[id(sure[one])] < 0:
                    return self._broken_at(one)
        return YES if self._is_decided(graph) else MAYBE

    def _divided(self, graph: Graph) -> Bounds:
        sure = self._groups_in(graph, SURE)
        for (one, other), truth in graph.links.items():
            if self[truth] == NO and sure[one] is sure[other]:
                return self._broken_at((one, other))
        return YES if self._is_decided(graph) else MAYBE

    def _made_of(self, graph: Graph, allowed: tuple[Shape, ...]) -> Bounds:
        sure, possible = self._groups_in(graph, SURE), self._groups_in(graph, POSSIBLE)
        covered: set[Point] = set()
        for part in map(set, allowed):
            if not part <= possible.get(min(part), set()):
                continue
            if all(sure[cell] <= part for cell in part) and not self._is_cut(graph, part):
                covered |= part
        if left_out := graph.points.keys() - covered:
            return self._broken_at(min(left_out))
        return YES if self._is_decided(graph) else MAYBE

    def _is_cut(self, graph: Graph, part: Group) -> bool:
        links = (link for cell in part for other, link in graph.neighbours[cell] if other in part)
        return any(self[graph.links[link]] == NO for link in links)

    def _size(self, graph: Graph, point: Point, counted: frozenset[Point] | None) -> Bounds:
        sure = self._groups_in(graph, SURE).get(point, _NOTHING)
        possible = self._groups[graph][POSSIBLE].get(point, _NOTHING)
        if graph not in self._limits or len(sure) == len(possible):
            return _counted(sure, counted), _counted(possible, counted)
        if counted is not None:
            low = _counted(sure, counted)
            return low, max(low, self._reached_by(graph, counted)[point])
        if not sure:
            return 0, len(possible)
        if (bounds := self._sizes.get(key := (graph, id(sure)))) is None:
            low, high = self._limits_on(graph, sure)
            bounds = low, min(high, len(possible))
            is_met = low <= bounds[1] and self._can_grow(graph, sure, low, high)
            bounds = self._sizes[key] = bounds if is_met else (-1, -1)
        return bounds

    def _limits_on(self, graph: Graph, group: Group) -> Bounds:
        limits, low, high = self._limits[graph], len(group), len(graph.points)
        for point in group:
            if point in limits:
                low, high = max(low, limits[point][0]), min(high, limits[point][1])
        return low, high

    def _can_grow(self, graph: Graph, group: Group, low: int, high: int) -> bool:
        """To `low` points, without taking in a group whose own limits differ."""
        sure, possible = self._groups[graph]
        seen, rim = set(group), list(group)
        for point in rim:
            if len(seen) >= low:
                return True
            for other, link in graph.neighbours[point]:
                if other not in seen and other in possible and self[graph.links[link]] != NO:
                    least, most = self._limits_on(graph, own := sure.get(other, {other}))
                    if max(low, least, len(group) + len(own)) <= min(high, most):
                        seen |= own
                        rim += own
        return len(seen) >= low

    def _reached_by(self, graph: Graph, counted: frozenset[Point]) -> Counter[Point]:
        """How many of the counted points are near enough to each point to be in its group."""
        if (graph, counted) not in self._reach:
            reach = self._reach[graph, counted] = Counter()
            sure, possible = self._groups_in(graph, SURE), self._groups_in(graph, POSSIBLE)
            for start in counted & possible.keys():
                rim, room = sure.get(start, {start}), possible[start]
                seen, most = set(rim), self._limits[graph].get(start, (0, len(room)))[1]
                for _ in range(most - len(seen)) if most < len(room) else ():
                    rim = room.intersection(x for at in rim for x, _ in graph.neighbours[at]) - seen
                    seen |= rim
                reach.update(seen if most < len(room) else room)
        return self._reach[graph, counted]

    def _is_decided(self, graph: Graph) -> bool:
        return self._groups_in(graph, SURE) is self._groups_in(graph, POSSIBLE)

    def _groups_in(self, graph: Graph, end: int) -> dict[Point, Group]:
        """Each point's group, by what is sure to be there or by what may be."""
        if (both := self._groups.get(graph)) is None:
            points, links = (
                list(map(self.__getitem__, x.values())) for x in (graph.points, graph.links)
            )
            sure = _groups(graph, points, links, SURE)
            is_open = MAYBE in points or MAYBE in links
            both = self._groups[graph] = (
                sure,
                _groups(graph, points, links, POSSIBLE) if is_open else sure,
            )
        return both[end]

    def _broken_at(self, place: Any) -> Bounds:
        self.culprit = place
        return NO


_NOTHING: Group = set()


def _counted(group: Group, counted: frozenset[Point] | None) -> int:
    return len(group if counted is None else group & counted)


def _groups(
    graph: Graph, points: list[Bounds], links: list[Bounds], end: int
) -> dict[Point, Group]:
    group_of: dict[Point, Group] = {}
    unseen, names, ways = [x[end] for x in points], list(graph.points), graph.ways
    for start, is_new in enumerate(unseen):
        if is_new:
            unseen[start], rim = 0, [start]
            for point in rim:
                for other, link in ways[point]:
                    if unseen[other] and links[link][end]:
                        unseen[other] = 0
                        rim.append(other)
            group = set(map(names.__getitem__, rim))
            group_of.update(zip(group, repeat(group)))
    return group_of
