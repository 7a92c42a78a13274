"""Constraints on a graph that the answer draws: connected, acyclic, a partition, or group sizes.

They are too large to state as clauses beforehand. So each gives cuts: clauses that every solution
keeps, and one of which a wrong candidate breaks. A loop is a connected graph with its degrees.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

TRUE = 1 << 40
FALSE = -TRUE
"""Literals that need no variable."""

Tree = dict[int, tuple[int, int]]
"""The points of a component, nearest to the first one first, each with its parent and link."""

WITNESSES = 3  # points of a stray component for which its cut is stated


class LiteralGraph:
    """A point or a link is there if its literal is true. The points are numbered from 0."""

    def __init__(self, points: Mapping[Any, int], links: Mapping[Any, int]) -> None:
        self.points, self.present = list(points), list(points.values())
        self.index = index = {point: number for number, point in enumerate(points)}
        self.links = [(index[a], index[b], literal) for (a, b), literal in links.items()]
        self.neighbours: list[list[tuple[int, int]]] = [[] for _ in points]
        for one, other, literal in self.links:
            self.neighbours[one].append((other, literal))
            self.neighbours[other].append((one, literal))

    @cached_property
    def anchors(self) -> set[int]:
        """The points that are always there."""
        return {point for point, present in enumerate(self.present) if present == TRUE}

    def tree(self, start: int, true: Container[int], most: int = 0) -> Tree:
        """The component of a point in a candidate, or the `most` nearest points of it."""
        tree, rim, present = {start: (start, TRUE)}, [start], self.present
        for point in rim:
            for other, link in self.neighbours[point]:
                if other not in tree and link in true and present[other] in true:
                    tree[other] = point, link
                    rim.append(other)
                    if len(tree) == most:
                        return tree
        return tree

    def components(self, true: Container[int]) -> list[Tree]:
        seen: set[int] = set()
        trees = []
        for point, present in enumerate(self.present):
            if present in true and point not in seen:
                trees.append(self.tree(point, true))
                seen.update(trees[-1])
        return trees

    def exits(self, tree: Tree, true: Container[int]) -> list[int]:
        """False literals, of which one has to become true before any way can leave the tree."""
        return [
            self.present[other] if link in true else link
            for point in tree
            for other, link in self.neighbours[point]
            if other not in tree
        ]

    def breaks(self, tree: Tree, points: Iterable[int] | None = None) -> list[int]:
        """False literals, of which one has to become true before the tree can fall apart."""
        return [-x for p in points or tree for x in (self.present[p], tree[p][1])]

    def inner_links(self, true: set[int]) -> Iterator[tuple[Tree, int, int, int]]:
        """Those, there or not, whose ends lie in one component."""
        tree_of = {point: tree for tree in self.components(true) for point in tree}
        for one, other, link in self.links:
            if other in tree_of.get(one, ()):
                yield tree_of[one], one, other, link

    def way_between(self, tree: Tree, one: int, other: int) -> list[int]:
        """False literals, of which one has to become true to break the tree's way between them."""
        ones, others = ([point] for point in (one, other))
        for way in ones, others:
            while tree[way[-1]][0] != way[-1]:
                way.append(tree[way[-1]][0])
        fork = next(point for point in ones if point in others)
        below = set(ones).symmetric_difference(others)
        return [-self.present[fork], *self.breaks(tree, below)]


@dataclass(frozen=True)
class GraphConstraint(ABC):
    graph: LiteralGraph

    @abstractmethod
    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        """`true` has the literals of a candidate, and `TRUE`."""


@dataclass(frozen=True)
class Connected(GraphConstraint):
    earlier: Sequence[int] = ()
    """Unless the graph has anchors: for each point, that some point before it is there."""

    def elsewhere(self, points: Tree | list[int]) -> int:
        """A literal that implies that some other point than these is there."""
        if anchors := self.graph.anchors:
            return FALSE if anchors.issubset(points) else TRUE
        return self.earlier[min(points)]

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        graph, trees = self.graph, self.graph.components(true)
        for tree in trees if len(trees) > 1 else ():
            if (elsewhere := self.elsewhere(tree)) not in true:
                if graph.anchors:
                    continue
                elsewhere = graph.present[min(trees[1])]  # this component is the first
            exits, points = graph.exits(tree, true), list(tree)
            witnesses = list(graph.anchors.intersection(points))[:1]
            for point in witnesses or points[:: -(-len(points) // WITNESSES)]:
                yield [-graph.present[point], -elsewhere, *exits]


class Acyclic(GraphConstraint):
    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        for tree, one, other, link in self.graph.inner_links(true):
            if link in true and tree[one][0] != other and tree[other][0] != one:
                yield [-link, *self.graph.way_between(tree, one, other)]


class Partition(GraphConstraint):
    """A link is there if its ends are joined in any way."""

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        graph = self.graph
        for _, one, other, link in graph.inner_links(true):
            if link not in true:
                yield [link, *graph.way_between(graph.tree(one, true), one, other)]


@dataclass(frozen=True)
class Reaches(GraphConstraint):
    """The first point's component has at least so many points."""

    least: int

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        if len(tree := self.graph.tree(0, true)) < self.least:
            yield self.graph.exits(tree, true)


@dataclass(frozen=True)
class ComponentSizes(GraphConstraint):
    """It gives some literals their meaning. Clauses make those agree along each link."""

    exactly: Sequence[Sequence[int]]
    """By size and point, that the point's component has that size."""
    larger: Sequence[int]
    """By point, that it has none of those sizes."""
    equalities: Mapping[tuple[int, int], int]
    """That the components of two points are equally large."""

    def cuts(self, true: set[int]) -> Iterator[list[int]]:
        graph, largest = self.graph, len(self.exactly) - 1
        large: dict[int, Tree] = {}
        for tree in graph.components(true):
            first = next(iter(tree))
            size = next((n for n, x in enumerate(self.exactly) if x[first] in true), largest + 1)
            literals = self.exactly[size] if size <= largest else self.larger
            if len(tree) < size:
                exits = graph.exits(tree, true)
                yield from ([-literals[point], *exits] for point in tree)
            elif size > largest:
                large |= dict.fromkeys(tree, tree)
            elif len(tree) > size:
                for point in list(tree)[:: size // 2 + 1]:
                    yield [-literals[point], *graph.breaks(graph.tree(point, true, size + 1))]
        for (a, b), equal in self.equalities.items() if large else ():
            if a in large and b in large:
                one, other = large[a], large[b]
                if (verdict := equal if len(one) == len(other) else -equal) not in true:
                    exits = (
                        [] if one is other else graph.exits(one, true) + graph.exits(other, true)
                    )
                    yield [verdict, *graph.breaks(one), *graph.breaks(other), *exits]


def cuts_against(constraints: Iterable[GraphConstraint], true: set[int]) -> list[tuple[int, ...]]:
    """The clauses that a candidate breaks. `true` has its literals, and `TRUE`."""
    cuts = (cut for constraint in constraints for cut in constraint.cuts(true))
    return list(map(tuple, {frozenset(x) - {FALSE}: None for x in cuts if true.isdisjoint(x)}))
