"""The techniques that add and subtract clues, where each statement is one sum."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush

from satpuzzle.engines.propagation import forced_by
from satpuzzle.model import Constraint
from satpuzzle.reasoning.knowledge import Deduction, Knowledge

MOST_PACKINGS = 2000


def negated(rule: Constraint) -> Constraint:
    """The same rule, said of the false literals."""
    literals, capacity = tuple([-literal for literal in rule.literals]), rule.capacity
    return Constraint(literals, capacity - rule.high, capacity - rule.low, *rule[3:])


def added(first: Constraint, second: Constraint) -> Constraint:
    """Their sum, in which a literal and its negation add up to a constant."""
    terms, constant = dict(first.terms), 0
    for literal, weight in second.terms:
        if cancelled := min(terms.get(-literal, 0), weight):
            terms[-literal] -= cancelled
            constant += cancelled
        terms[literal] = terms.get(literal, 0) + weight - cancelled
    left = {literal: weight for literal, weight in terms.items() if weight}
    low, high = first.low + second.low - constant, first.high + second.high - constant
    return Constraint.over(left, low, high)


class ClueByClue(ABC):
    """Tries the clues in reading order, and again only where something has changed."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self._time = known, len(known.trail)
        self._waiting = list(range(len(known.constraints)))
        self._is_waiting = set(self._waiting)

    def find(self) -> Deduction | None:
        known = self.known
        touched = {index for x in known.trail[self._time :] for index, _ in known.uses[x]}
        for index in touched - self._is_waiting:
            heappush(self._waiting, index)
        self._is_waiting |= touched
        self._time = len(known.trail)
        while self._waiting:
            if deduction := self.at(self._waiting[0]):
                return deduction
            self._is_waiting.remove(heappop(self._waiting))
        return None

    @abstractmethod
    def at(self, index: int) -> Deduction | None: ...


class Uniqueness(ClueByClue):
    """Swapping two cells that touch exactly the same clues changes no clue.

    On a board with one solution such twins must therefore be equal, and so they act as one.
    """

    def at(self, index: int) -> Deduction | None:
        left = self.known.left(index)
        alike = defaultdict(list)
        for literal in left.literals:
            alike[tuple(self.known.uses[abs(literal)])].append(literal)
        groups = {abs(group[0]): tuple(map(abs, group)) for group in alike.values()}
        terms = {x: weight * len(groups[abs(x)]) for x, weight in left.terms if abs(x) in groups}
        merged = Constraint.over(terms, left.low, left.high)
        values = {twin: value for u, value in forced_by(merged).items() for twin in groups[u]}
        twins = tuple(group for u, group in groups.items() if u in values and len(group) > 1)
        step = Deduction("uniqueness", values, [index], outcome=merged, twins=twins)
        return step if twins else None


class Subtract(ClueByClue):
    def __init__(self, known: Knowledge) -> None:
        super().__init__(known)
        self._are_counts = all(weight == 1 for uses in known.uses for _, weight in uses)

    def at(self, index: int) -> Deduction | None:
        known, total = self.known, self.known.book.total
        undecided = (u for u in known.constraints[index].variables if u not in known.values)
        overlaps = Counter(
            [x for u in undecided for x, _ in known.uses[u]] if index != total else ()
        )
        for other, overlap in sorted(overlaps.items()):
            for first, second in ((index, other), (other, index)) * (other not in (index, total)):
                # For counts: the first needs all its own cells, even with the overlap full.
                is_loose = known.lower_slack[first] + known.upper_slack[second] > overlap
                if not (self._are_counts and is_loose) and (step := self._of(first, second)):
                    return step
        return None

    def _of(self, first: int, second: int) -> Deduction | None:
        one, other = self.known.left(first), self.known.left(second)
        for addend in [negated(other), other][: 1 if self._are_counts else 2]:
            if values := forced_by(outcome := added(one, addend)):
                return Deduction("subtract", values, [first, second], outcome=outcome)
        return None


class Partition:
    """Clues with no cell in common, taken from the total.

    The cells outside them are forced if they hold all the objects of a solution, or all its empty
    cells. So one solution guides the search, although the argument does not use it.
    """

    def __init__(self, known: Knowledge) -> None:
        self._known = known

    def find(self) -> Deduction | None:
        known, total = self._known, self._known.book.total
        for value in (1, 0) if total is not None else ():
            wanted = [x for x in known.open_variables() if known.solution[x] == value]
            for packing in self._packings(sorted(wanted, key=lambda x: len(known.uses[x]))):
                outcome = known.left(total or 0)
                for index in packing:
                    outcome = added(outcome, negated(known.left(index)))
                if values := forced_by(outcome):
                    statements = [*sorted(packing), total or 0]
                    return Deduction("partition", values, statements, outcome=outcome)
        return None

    def _packings(self, wanted: list[int]) -> Iterator[tuple[int, ...]]:
        """Sets of clues that share no undecided cell, and between them have all the wanted ones."""
        known = self._known
        cells_of = cache(lambda index: known.left(index).variables)
        stack: list[tuple[tuple[int, ...], frozenset[int]]] = [((), frozenset())]
        for _ in range(MOST_PACKINGS):
            if not stack:
                return
            packing, covered = stack.pop()
            unknown = next((unknown for unknown in wanted if unknown not in covered), None)
            if unknown is None:
                yield packing
                continue
            for index, _ in reversed(known.uses[unknown]):
                if index != known.book.total and covered.isdisjoint(cells := cells_of(index)):
                    stack.append(((*packing, index), covered.union(cells)))
