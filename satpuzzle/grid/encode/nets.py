"""Rules on a graph that the answer draws: connected, without cycles, or divided into parts.

Lazily, a candidate that breaks one is cut off by a clause. In full, they go by vertex elimination.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate

from satpuzzle.geometry.lattice import Link, Point
from satpuzzle.grid.encode.circuit import Circuit
from satpuzzle.grid.encode.elimination import Elimination
from satpuzzle.model import FALSE, TRUE

Tree = dict[int, tuple[int, int]]
"""The points of a group, nearest to the first one first, each with its parent and their link."""

WITNESSES = 3  # points of a stray group for which its cut is stated


class Net:
    """A graph's literals. Its points are numbered from 0."""

    def __init__(
        self,
        circuit: Circuit,
        points: Mapping[Point, int],
        links: Mapping[Link, int],
        is_lazy: bool,
    ) -> None:
        self.circuit, self.is_lazy = circuit, is_lazy
        self.points, self.present = list(points), list(points.values())
        self.index = index = {point: number for number, point in enumerate(points)}
        self.links = [(index[a], index[b], literal) for (a, b), literal in links.items()]
        self.neighbours: list[list[tuple[int, int]]] = [[] for _ in points]
        for one, other, literal in self.links:
            self.neighbours[one].append((other, literal))
            self.neighbours[other].append((one, literal))

    @cached_property
    def elimination(self) -> Elimination:
        return Elimination(self.circuit, self.present, self.links)

    def require_connected(self) -> None:
        if not self.is_lazy:
            self.circuit.count(0, 1, self.elimination.roots)
            return
        for point, present in enumerate(self.present):
            if (elsewhere := self._elsewhere([point])) != FALSE:
                ways = self.neighbours[point]
                exits = [self.present[other] if link == TRUE else link for other, link in ways]
                self.circuit.clause(-present, -elsewhere, *exits)
        self.circuit.cuts.append(self._connecting_cuts)

    def require_acyclic(self) -> None:
        if self.is_lazy:
            self.circuit.cuts.append(self._cycle_cuts)
            return
        present, all_of = self.present, self.circuit.all_of
        links = [all_of([link, present[one], present[other]]) for one, other, link in self.links]
        terms = [(x, 1) for x in links + self.elimination.roots] + [(x, -1) for x in present]
        self.circuit.total(0, 0, terms)  # a tree has one link less than it has points

    def require_divided(self) -> None:
        """A link is there if its ends are joined in any way."""
        for square in self._squares():
            for literal in square:
                self.circuit.clause(literal, *[-other for other in square if other != literal])
        if self.is_lazy:
            self.circuit.cuts.append(self._border_cuts)
            return
        for one, other, literal in self.links:
            self.circuit.clause(-self.elimination.joined(one, other), literal)

    def _squares(self) -> Iterator[list[int]]:
        """The links of each cycle of four."""
        for first, ways in enumerate(self.neighbours):
            reached: dict[int, list[int]] = {}
            for second, one in ways:
                for third, other in self.neighbours[second]:
                    if min(second, third) > first:
                        if third in reached:
                            yield [*reached[third], one, other]
                        reached[third] = [one, other]

    def tree(self, start: int, true: Container[int], most: int = 0) -> Tree:
        """The group of a point in a candidate, or the `most` nearest points of it."""
        tree, rim, present = {start: (start, TRUE)}, [start], self.present
        for point in rim:
            for other, link in self.neighbours[point]:
                if other not in tree and link in true and present[other] in true:
                    tree[other] = point, link
                    rim.append(other)
                    if len(tree) == most:
                        return tree
        return tree

    def groups(self, true: Container[int]) -> list[Tree]:
        seen: set[int] = set()
        trees = []
        for point, present in enumerate(self.present):
            if present in true and point not in seen:
                trees.append(self.tree(point, true))
                seen.update(trees[-1])
        return trees

    def exits(self, group: Tree, true: Container[int]) -> list[int]:
        """False literals, of which one has to become true before any way can leave the group."""
        return [
            self.present[other] if link in true else link
            for point in group
            for other, link in self.neighbours[point]
            if other not in group
        ]

    def breaks(self, tree: Tree, points: Iterable[int] | None = None) -> list[int]:
        """False literals, of which one has to become true before the tree can fall apart."""
        return [-x for p in points or tree for x in (self.present[p], tree[p][1])]

    def could_be_group(self, points: set[int]) -> bool:
        rest, rim = points - {min(points)}, [min(points)]
        for point in rim:
            for other, _ in self.neighbours[point]:
                if other in rest:
                    rest.remove(other)
                    rim.append(other)
        return not rest

    @cached_property
    def _anchors(self) -> set[int]:
        return {point for point, present in enumerate(self.present) if present == TRUE}

    @cached_property
    def _before(self) -> list[int]:
        """That some earlier point is there. On a real board a solver soon knows that one is."""
        any_of = self.circuit.any_of
        return list(accumulate(self.present, lambda a, b: any_of([a, b]), initial=FALSE))

    def _elsewhere(self, group: Tree | list[int]) -> int:
        """A literal that implies that some point outside the group is there."""
        if self._anchors:
            return FALSE if self._anchors.issubset(group) else TRUE
        return self._before[min(group)]

    def _connecting_cuts(self, true: set[int]) -> Iterator[list[int]]:
        groups = self.groups(true)
        for group in groups if len(groups) > 1 else ():
            if (elsewhere := self._elsewhere(group)) not in true:
                if self._anchors:
                    continue
                elsewhere = self.present[min(groups[1])]  # this group is the first
            exits, points = self.exits(group, true), list(group)
            witnesses = list(self._anchors.intersection(points))[:1]
            for point in witnesses or points[:: -(-len(points) // WITNESSES)]:
                yield [-self.present[point], -elsewhere, *exits]

    def _cycle_cuts(self, true: set[int]) -> Iterator[list[int]]:
        for tree, one, other, link in self._links_within_groups(true):
            if link in true and tree[one][0] != other and tree[other][0] != one:
                yield [-link, *self._way_between(tree, one, other)]

    def _border_cuts(self, true: set[int]) -> Iterator[list[int]]:
        for _, one, other, link in self._links_within_groups(true):
            if link not in true:
                yield [link, *self._way_between(self.tree(one, true), one, other)]

    def _links_within_groups(self, true: set[int]) -> Iterator[tuple[Tree, int, int, int]]:
        tree_of = {point: tree for tree in self.groups(true) for point in tree}
        for one, other, link in self.links:
            if other in tree_of.get(one, ()):
                yield tree_of[one], one, other, link

    def _way_between(self, tree: Tree, one: int, other: int) -> list[int]:
        """False literals, of which one has to become true to break the tree's way between them."""
        ones, others = ([point] for point in (one, other))
        for way in ones, others:
            while tree[way[-1]][0] != way[-1]:
                way.append(tree[way[-1]][0])
        fork = next(point for point in ones if point in others)
        below = set(ones).symmetric_difference(others)
        return [-self.present[fork], *self.breaks(tree, below)]
