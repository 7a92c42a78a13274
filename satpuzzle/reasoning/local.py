"""The techniques that use one clue or two. Each looks again only where something changed."""

import heapq
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable

from satpuzzle.engines.propagation import forced_by
from satpuzzle.model import Constraint
from satpuzzle.reasoning.knowledge import Deduction, Knowledge, added, negated


class ClueByClue(ABC):
    """Tries the clues in reading order, which leaves the total for last."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._waiting = list(range(len(knowledge.constraints)))
        self._is_waiting = set(self._waiting)

    def changed(self, clues: Iterable[int]) -> None:
        for index in clues:
            if index not in self._is_waiting:
                self._is_waiting.add(index)
                heapq.heappush(self._waiting, index)

    def find(self) -> Deduction | None:
        while self._waiting:
            if deduction := self.at(self._waiting[0]):
                return deduction
            self._is_waiting.remove(heapq.heappop(self._waiting))
        return None

    @abstractmethod
    def at(self, index: int) -> Deduction | None: ...


class Single(ClueByClue):
    def at(self, index: int) -> Deduction | None:
        if not self.knowledge.is_tight(index):
            return None
        left = self.knowledge.left(index)
        values = forced_by(left)
        return Deduction("single", values, {index: left}) if values else None


class Uniqueness(ClueByClue):
    """Swapping two cells that touch exactly the same clues changes no clue.

    On a board with one solution such twins must therefore be equal, and so they act as one.
    """

    def at(self, index: int) -> Deduction | None:
        left = self.knowledge.left(index)
        alike = defaultdict(list)
        for literal in left.literals:
            alike[tuple(self.knowledge.uses[abs(literal)])].append(literal)
        groups = {abs(group[0]): tuple(map(abs, group)) for group in alike.values()}
        terms = {x: weight * len(groups[abs(x)]) for x, weight in left.terms if abs(x) in groups}
        merged = Constraint.over(terms, left.low, left.high)
        values = {twin: value for u, value in forced_by(merged).items() for twin in groups[u]}
        twins = tuple(group for u, group in groups.items() if u in values and len(group) > 1)
        return (
            Deduction("uniqueness", values, {index: left}, merged, twins=twins) if twins else None
        )


class Subtract(ClueByClue):
    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge)
        self._are_counts = all(weight == 1 for uses in knowledge.uses for _, weight in uses)

    def at(self, index: int) -> Deduction | None:
        known = self.knowledge
        if index == known.total:
            return None
        undecided = (u for u in known.constraints[index].variables if u not in known.values)
        overlaps = Counter([other for u in undecided for other, _ in known.uses[u]])
        for other, overlap in sorted(overlaps.items()):
            if other in (index, known.total):
                continue
            for first, second in (index, other), (other, index):
                # For counts: the first needs all its own cells, even with the overlap full.
                if (
                    self._are_counts
                    and known.lower_slack[first] + known.upper_slack[second] > overlap
                ):
                    continue
                if deduction := self._of(first, second):
                    return deduction
        return None

    def _of(self, first: int, second: int) -> Deduction | None:
        clues = {index: self.knowledge.left(index) for index in (first, second)}
        for other in [negated(clues[second]), clues[second]][: 1 if self._are_counts else 2]:
            outcome = added(clues[first], other)
            if values := forced_by(outcome):
                return Deduction("subtract", values, clues, outcome)
        return None
