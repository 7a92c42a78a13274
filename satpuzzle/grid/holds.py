"""What a term comes to on a finished or partial answer. The checker and the backtracker use this.

A value is a pair of bounds, which meet once the answer decides it. A truth's bounds are 0 or 1.
"""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from satpuzzle.errors import LimitError
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Lattice, Link, Point
from satpuzzle.geometry.shapes import Shape
from satpuzzle.graphs import largest_matching
from satpuzzle.language.terms import Graph, Number, Term, Truth
from satpuzzle.watch import Watch

Bounds = tuple[int, int]
Group = set[Point]
NO, MAYBE, YES = (0, 0), (0, 1), (1, 1)
SURE, POSSIBLE = 0, 1  # the ends of a truth's bounds


class Evaluator(dict[Number, Bounds]):
    """For one state of the answer. `culprit` is where a whole-board rule was last broken."""

    def __init__(self, known: Mapping[Term, int]) -> None:
        self.known = known
        self._groups: dict[tuple[Graph, int], dict[Point, Group]] = {}
        self._decided: dict[Graph, bool] = {}
        self.culprit: Any = None

    def __missing__(self, term: Number) -> Bounds:
        bounds: Bounds
        if not isinstance(term, Term):
            bounds = term, term
        elif term.op != "unknown":
            bounds = _METHODS[term.op](self, *term.args)
        elif (value := self.known.get(term)) is None:
            bounds = term.low, term.high
        else:
            bounds = value, value
        self[term] = bounds
        return bounds

    def value(self, term: Number) -> int | None:
        low, high = self[term]
        return low if low == high else None

    def numbered(self, graph: Graph) -> dict[Point, int]:
        """Each point's group, from 1 in reading order."""
        numbers: dict[int, int] = {}
        groups = sorted(self._groups_in(graph, SURE).items())
        return {point: numbers.setdefault(id(group), len(numbers) + 1) for point, group in groups}

    def _not(self, truth: Truth) -> Bounds:
        low, high = self[truth]
        return 1 - high, 1 - low

    def _any(self, *truths: Truth) -> Bounds:
        found = NO
        for truth in truths:
            if (found := max(found, self[truth])) == YES:
                break
        return found

    def _all(self, *truths: Truth) -> Bounds:
        found = YES
        for truth in truths:
            if (found := min(found, self[truth])) == NO:
                break
        return found

    def _at(self, truth: Truth, _: Point) -> Bounds:
        return self[truth]

    def _sum(self, *numbers: Number) -> Bounds:
        lows, highs = zip(*map(self.__getitem__, numbers))
        return sum(lows), sum(highs)

    def _product(self, one: Number, other: Number) -> Bounds:
        ends = [a * b for a in self[one] for b in self[other]]
        return min(ends), max(ends)

    def _quotient(self, number: Number, divisor: int) -> Bounds:
        low, high = self[number]
        return low // divisor, high // divisor

    def _remainder(self, number: Number, divisor: int) -> Bounds:
        low, high = self[number]
        return (low % divisor, low % divisor) if low == high else (0, divisor - 1)

    def _max(self, one: Number, other: Number) -> Bounds:
        low, high = map(max, self[one], self[other])
        return low, high

    def _min(self, one: Number, other: Number) -> Bounds:
        low, high = map(min, self[one], self[other])
        return low, high

    def _choose(self, condition: Truth, one: Number, other: Number) -> Bounds:
        if (verdict := self[condition]) != MAYBE:
            return self[one if verdict == YES else other]
        ends = *self[one], *self[other]
        return min(ends), max(ends)

    def _equal(self, one: Number, other: Number) -> Bounds:
        (low, high), (least, most) = self[one], self[other]
        return NO if high < least or most < low else YES if low == high == least == most else MAYBE

    def _at_most(self, one: Number, other: Number) -> Bounds:
        (low, high), (least, most) = self[one], self[other]
        return YES if high <= least else NO if low > most else MAYBE

    def _different(self, numbers: tuple[Number, ...], theres: tuple[Truth, ...]) -> Bounds:
        if theres.count(True) == len(theres):
            lows, highs = zip(*map(self.__getitem__, numbers))
            if lows == highs:
                return YES if len(set(lows)) == len(lows) else NO
        seen, verdict = set(), YES
        for (low, high), there in zip(
            map(self.__getitem__, numbers), map(self.__getitem__, theres)
        ):
            if there == YES and low == high:
                if low in seen:
                    return NO
                seen.add(low)
            elif there != NO:
                verdict = MAYBE
        return verdict

    def _leading(self, *truths: Truth) -> Bounds:
        lows, highs = zip(*map(self.__getitem__, truths), NO)
        return lows.index(0), highs.index(0)

    def _runs(self, truths: tuple[Truth, ...], lengths: tuple[int, ...]) -> Bounds:
        """Follows the line with every place in the pattern, such as ".##.#.", that it can be at."""
        cells = list(map(self.__getitem__, truths))
        if MAYBE not in cells:
            found = [len(list(run)) for cell, run in groupby(cells) if cell == YES]
            return YES if found == list(lengths) else NO
        if sum(lengths) > len(cells):
            return NO
        pattern, places = "." + "".join("#" * length + "." for length in lengths), {0}
        for cell in cells:
            marks = {NO: ".", YES: "#", MAYBE: ".#"}[cell]
            ahead = {at + 1 for at in places} | {at for at in places if pattern[at] == "."}
            places = {at for at in ahead if at < len(pattern) and pattern[at] in marks}
        return MAYBE if max(places, default=-9) >= len(pattern) - 2 else NO

    def _shape(
        self,
        cells: tuple[Cell, ...],
        truths: tuple[Truth, ...],
        shapes: tuple[Shape, ...],
        lattice: Lattice,
    ) -> Bounds:
        sure, possible = ([c for c, x in zip(cells, truths) if self[x][end]] for end in (0, 1))
        fitting = [n for n, s in enumerate(shapes, 1) if len(sure) <= len(s) <= len(possible)]
        if len(sure) < len(possible) or not fitting:
            return 0, max(fitting, default=0)
        formed = lattice.orientations(sure)[0]
        number = next((n for n in fitting if formed in lattice.orientations(shapes[n - 1])), 0)
        return number, number

    def _paired(
        self,
        ones: tuple[tuple[Cell, Truth], ...],
        others: tuple[tuple[Cell, Truth], ...],
        pairs: tuple[tuple[Cell, Cell], ...],
    ) -> Bounds:
        sides = [{cell: self[truth] for cell, truth in side} for side in (ones, others)]
        possible = [(a, b) for a, b in pairs if sides[0][a] != NO and sides[1][b] != NO]
        is_decided = not any(MAYBE in side.values() for side in sides)
        if is_decided:
            if (matching := largest_matching(possible, Watch())) is None:
                raise LimitError("these pairs form too long a chain to check")
            possible = list(matching.items())
        for index, side in enumerate(sides):
            partnered = {pair[index] for pair in possible}
            for cell, truth in side.items():
                if truth == YES and cell not in partnered:
                    return self._broken_at(cell)
        return YES if is_decided else MAYBE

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
        groups = (self._groups_in(graph, end).get(point, set()) for end in (SURE, POSSIBLE))
        low, high = (len(group if counted is None else group & counted) for group in groups)
        return low, high

    def _is_decided(self, graph: Graph) -> bool:
        if graph not in self._decided:
            truths = dict.fromkeys([*graph.points.values(), *graph.links.values()])
            self._decided[graph] = MAYBE not in map(self.__getitem__, truths)
        return self._decided[graph]

    def _groups_in(self, graph: Graph, end: int) -> dict[Point, Group]:
        """Each point's group, by what is sure to be there or by what may be."""
        if end == POSSIBLE and self._is_decided(graph):
            end = SURE
        if (graph, end) not in self._groups:
            there = {point for point, truth in graph.points.items() if self[truth][end]}
            links = {link for link, truth in graph.links.items() if self[truth][end]}
            self._groups[graph, end] = _groups(graph, there, links)
        return self._groups[graph, end]

    def _broken_at(self, place: Any) -> Bounds:
        self.culprit = place
        return NO


def _groups(graph: Graph, points: set[Point], links: set[Link]) -> dict[Point, Group]:
    group_of: dict[Point, Group] = {}
    for start in graph.points:
        if start in points and start not in group_of:
            group, rim = {start}, [start]
            for point in rim:
                group_of[point] = group
                for other, link in graph.neighbours[point]:
                    if other not in group and other in points and link in links:
                        group.add(other)
                        rim.append(other)
    return group_of


_METHODS = {name[1:]: method for name, method in vars(Evaluator).items()}
