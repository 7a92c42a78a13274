"""A graph constraint in a circuit: kept for its cuts, or stated in full by vertex elimination."""

from collections.abc import Iterator
from itertools import accumulate, zip_longest

from satpuzzle.connectivity import (
    FALSE,
    TRUE,
    Acyclic,
    ComponentSizes,
    Connected,
    LiteralGraph,
    Partition,
)
from satpuzzle.grid.encode.circuit import Circuit
from satpuzzle.grid.encode.elimination import elimination_of


def require_connected(circuit: Circuit, graph: LiteralGraph) -> None:
    if not circuit.is_lazy:
        circuit.count(0, 1, elimination_of(circuit, graph).roots)
        return
    with circuit.hinting():
        points = [] if graph.anchors else graph.present
        earlier = accumulate(points, lambda a, b: circuit.any_of([a, b]), initial=FALSE)
        circuit.graph_constraints.append(connected := Connected(graph, list(earlier)))
        for point, present in enumerate(graph.present):
            if (elsewhere := connected.elsewhere([point])) != FALSE:
                ways = graph.neighbours[point]
                exits = [graph.present[other] if link == TRUE else link for other, link in ways]
                circuit.clause(-present, -elsewhere, *exits)


def require_near(circuit: Circuit, graph: LiteralGraph, steps: int, is_induced: bool) -> None:
    """A way of at most so many steps leads from the first point to each that is there.

    If the graph `is_induced`, any two neighbours that are there are known to be linked.
    """
    near, changed = [graph.present[0]] + [FALSE] * (len(graph.points) - 1), [0]
    for _ in range(steps):
        changed = sorted({other for x in changed for other, _ in graph.neighbours[x]} - {0})
        before = near.copy()
        for point in changed:
            ways = [
                before[other] if is_induced else circuit.all_of([before[other], link])
                for other, link in graph.neighbours[point]
                if before[other] != FALSE
            ]
            present, near[point] = graph.present[point], (gate := circuit.fresh())
            circuit.clauses([(-gate, present), (-gate, *ways)])
            circuit.clauses([(gate, -present, -way) for way in ways])
    circuit.clauses((-present, is_near) for present, is_near in zip(graph.present, near))


def require_acyclic(circuit: Circuit, graph: LiteralGraph) -> None:
    if circuit.is_lazy:
        circuit.graph_constraints.append(Acyclic(graph))
        return
    present, roots = graph.present, elimination_of(circuit, graph).roots
    links = [circuit.all_of([link, present[a], present[b]]) for a, b, link in graph.links]
    terms = [(x, 1) for x in links + roots] + [(x, -1) for x in present]
    circuit.total(0, 0, terms)  # a tree has one link less than it has points


def require_partition(circuit: Circuit, graph: LiteralGraph) -> None:
    with circuit.hinting():
        for _, square in squares(graph):
            for literal in square:
                circuit.clause(literal, *[-other for other in square if other != literal])
    if circuit.is_lazy:
        circuit.graph_constraints.append(Partition(graph))
        return
    for one, other, literal in graph.links:
        circuit.clause(-elimination_of(circuit, graph).joined(one, other), literal)


def require_sizes(circuit: Circuit, constraint: ComponentSizes) -> None:
    if circuit.is_lazy:
        circuit.graph_constraints.append(constraint)
        return
    sizes = elimination_of(circuit, constraint.graph).sizes
    for size, literals in enumerate(constraint.exactly[1:], 1):
        for point, literal in enumerate(literals):
            digits = [x if size >> place & 1 else -x for place, x in enumerate(sizes[point])]
            circuit.same(literal, FALSE if size >> len(digits) else circuit.all_of(digits))
    for (one, other), equal in constraint.equalities.items():
        pairs = zip_longest(sizes[one], sizes[other], fillvalue=FALSE)
        circuit.same(-equal, circuit.any_of([circuit.differ(a, b) for a, b in pairs]))


def squares(graph: LiteralGraph) -> Iterator[tuple[list[int], list[int]]]:
    """Cycles of four: the points in order, and the link from each to the next."""
    for first, ways in enumerate(graph.neighbours):
        reached: dict[int, tuple[int, int, int]] = {}
        for second, one in ways:
            for third, other in graph.neighbours[second]:
                if min(second, third) > first:
                    if third in reached:
                        fourth, home, onward = reached[third]
                        yield [first, second, third, fourth], [one, other, onward, home]
                    reached[third] = second, one, other
