"""The order in which a sweep decides a model's variables and meets its graphs' points and links."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any, NamedTuple

from satpuzzle.connectivity import (
    FALSE,
    TRUE,
    Acyclic,
    ComponentSizes,
    Connected,
    GraphConstraint,
    Partition,
    Reaches,
)
from satpuzzle.engines.sweep.components import ARRIVE, FINISH, JOIN, LEAVE, PART, Event, Shape
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

Site = tuple[float, float]
Truth = Callable[[int], bool]
"""Of a literal."""
Implies = Callable[[int, int], bool]
"""Whether the first literal is known to imply the second."""

BY_ROWS, BY_COLUMNS = 1, -1
DEFINITION = 12  # literals, up to which a constraint may be what defines a helper


@dataclass
class Graph:
    """With all that is asked of it."""

    present: list[int]
    links: list[tuple[int, int, int]]
    classes: list[list[int]]
    """By point, a literal for each size of its component from 1, and one for all larger sizes."""
    is_connected: bool = False
    is_acyclic: bool = False
    is_partition: bool = False

    def shape(self, slots: int) -> Shape:
        largest = max(map(len, self.classes), default=0)
        return Shape(slots, self.is_connected, self.is_acyclic, self.is_partition, largest)

    def size_at(self, point: int, is_true: Truth) -> int:
        return next((size for size, x in enumerate(self.classes[point], 1) if is_true(x)), 0)


class Due(NamedTuple):
    """Something that happens to a graph, once the variables that it `needs` are decided."""

    needs: Sequence[int]
    events: Callable[[Truth], list[Event]]


class Agenda(NamedTuple):
    sites: list[list[int | Due]]
    """What is done at each site in turn. A number is a variable to decide."""
    where: Mapping[int, Site]
    shapes: list[Shape]
    breadth: int
    """A measure of the slots in use, by which to choose among agendas."""


def graphs_in(
    rules: Sequence[GraphConstraint], given: Callable[[int], int], implies: Implies
) -> list[Graph]:
    """`given` makes a literal `TRUE` or `FALSE` if it is known. `Reaches` only repeats a bound."""
    graphs: dict[Any, Graph] = {}
    for rule in sorted(
        rules, key=lambda x: (isinstance(x, Acyclic), type(x) is not ComponentSizes)
    ):
        if isinstance(rule, Reaches):
            continue
        present, points = list(map(given, rule.graph.present)), rule.graph.points
        links = [(a, b, given(x)) for a, b, x in rule.graph.links]
        are_lines = all(implies(x, present[end]) for *ends, x in links for end in ends)
        ways = frozenset((points[a], points[b], x) for a, b, x in links)
        key: Any = ways, are_lines, frozenset(zip(points, present))
        classes: list[list[int]] = [[]] * len(present)
        if isinstance(rule, ComponentSizes):
            classes = [list(map(given, x)) for x in zip(*rule.exactly[1:], rule.larger)]
            key = (*key, len(graphs)) if key in graphs else key
        elif isinstance(rule, Acyclic) and are_lines:  # then it does not matter which are there
            key = next((x for x in graphs if x[:2] == key[:2]), key[:2])
            present = [TRUE] * len(present)
        graph = graphs.setdefault(key, Graph(present, links, classes))
        graph.is_connected |= isinstance(rule, Connected)
        graph.is_acyclic |= isinstance(rule, Acyclic)
        graph.is_partition |= isinstance(rule, Partition)
    return list(graphs.values())


def sites_of(
    model: Model, variables: Sequence[int], constraints: Sequence[Constraint], way: int
) -> dict[int, Site]:
    """A helper with no site of its own is decided with the last of those that define it."""
    given = {variable: min(x[::way] for x in own) for variable, own in model.sites.items()}
    definitions = defaultdict[int, list[int]](list)
    for constraint in constraints:
        if 0 < len(own := constraint.variables) <= DEFINITION:
            definitions[max(own)] += own
    where, last = dict[int, Site](), max(given.values(), default=(0, 0))
    for variable in variables:
        inputs = (where[x] for x in definitions[variable] if x != variable)
        where[variable] = given.get(variable) or max(inputs, default=last)
    return where


def agenda_for(
    where: Mapping[int, Site], graphs: Sequence[Graph], implies: Implies, watch: Watch
) -> Agenda:
    sites: dict[Site, list[int | Due]] = defaultdict(list)
    for variable, site in where.items():
        sites[site].append(variable)
    shapes, breadth, first = [], 0, min(where.values(), default=(0, 0))
    for number, graph in enumerate(watch.through(graphs, 1)):
        slots = _Slots(number, graph, implies)
        for site, due in slots.dues(where, first):
            sites[site].append(due)
            breadth += len(slots.held) ** 2
        shapes.append(graph.shape(slots.most))
    return Agenda([sites[site] for site in sorted(sites)], where, shapes, breadth)


class _Slots:
    """A point holds a slot from the first event that it has a part in to the last."""

    def __init__(self, number: int, graph: Graph, implies: Implies) -> None:
        self._number, self._graph, self._implies = number, graph, implies
        self.held: dict[int, int] = {}
        self.most = 0
        self._free: list[int] = []
        self._early: set[int] = set()
        """The points that are known to be there, or not, before any of their links."""

    def dues(self, where: Mapping[int, Site], start: Site) -> Iterator[tuple[Site, Due]]:
        graph, present = self._graph, self._graph.present

        def site_for(literals: Sequence[int]) -> Site | None:
            return max((where[abs(x)] for x in literals if abs(x) != TRUE), default=None)

        links = {
            (a, b, x): site_for(self._link_needs(a, b, x))
            for a, b, x in graph.links
            if FALSE not in (present[a], present[b]) and (x != FALSE or graph.is_partition)
        }
        met: list[list[Site]] = [[] for _ in present]
        for (a, b, _), site in links.items():
            met[a] += [site] if site else []
            met[b] += [site] if site else []
        firsts = [min(sites, default=start) for sites in met]
        tasks: list[tuple[Site, int, Any]] = []
        for (a, b, x), site in links.items():  # one with no variable waits for both of its ends
            tasks.append((site := site or max(firsts[a], firsts[b]), JOIN, (a, b, x)))
            met[a].append(site)
            met[b].append(site)
        for point in (point for point, there in enumerate(present) if there != FALSE):
            last = max([site_for(self._point_needs(point)) or start, *met[point]])
            tasks.append((last, LEAVE, point))
            if (site_for([present[point]]) or start) <= (first := min(met[point], default=last)):
                tasks.append((first, ARRIVE, point))
        makers: dict[int, Callable[[Any], Due]]
        makers = {ARRIVE: self._arrival, JOIN: self._link, LEAVE: self._leaving}
        for site, code, subject in sorted(tasks):
            yield site, makers[code](subject)
        if graph.is_connected and tasks:
            yield max(tasks)[0], Due((), lambda _: [Event(FINISH, self._number)])

    def _link_needs(self, one: int, other: int, literal: int) -> list[int]:
        graph = self._graph
        return [literal, *self._unsure(one, other, literal), *graph.classes[one]]

    def _unsure(self, one: int, other: int, literal: int) -> list[int]:
        """That the ends are there, where the link does not say so."""
        ends = (self._graph.present[end] for end in (one, other))
        return [x for x in ends if self._graph.is_partition or not self._implies(literal, x)]

    def _point_needs(self, point: int) -> list[int]:
        return [self._graph.present[point], *self._graph.classes[point]]

    def _arrival(self, point: int) -> Due:
        there, event = self._graph.present[point], Event(ARRIVE, self._number, self._slot(point))
        self._early.add(point)
        return Due([there], lambda is_true: [event] if is_true(there) else [])

    def _link(self, link: tuple[int, int, int]) -> Due:
        graph, number, (one, other, literal) = self._graph, self._number, link
        slots, unsure = (self._slot(one), self._slot(other)), self._unsure(*link)
        arrivals = [Event(ARRIVE, number, self.held[x]) for x in link[:2] if x not in self._early]

        def events(is_true: Truth) -> list[Event]:
            if not all(map(is_true, unsure)) or not (is_true(literal) or graph.is_partition):
                return []
            code = JOIN if is_true(literal) else PART
            return [*arrivals, Event(code, number, *slots, graph.size_at(one, is_true))]

        return Due(self._link_needs(*link), events)

    def _leaving(self, point: int) -> Due:
        graph, number, slot = self._graph, self._number, self._slot(point)
        arrivals = [] if point in self._early else [Event(ARRIVE, number, slot)]
        heappush(self._free, self.held.pop(point))

        def events(is_true: Truth) -> list[Event]:
            if not is_true(graph.present[point]):
                return []
            return [*arrivals, Event(LEAVE, number, slot, 0, graph.size_at(point, is_true))]

        return Due(self._point_needs(point), events)

    def _slot(self, point: int) -> int:
        if point not in self.held:
            self.held[point] = heappop(self._free) if self._free else self.most
            self.most = max(self.most, self.held[point] + 1)
        return self.held[point]
