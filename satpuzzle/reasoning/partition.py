"""Clues with no cell in common, taken from the total."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from satpuzzle.engines.propagation import forced_by
from satpuzzle.reasoning.knowledge import Deduction, Knowledge, added, negated

MOST_TRIES = 2000


class Partition:
    """The cells outside the clues are forced if the clues hold all the objects of a solution, or
    all its empty cells. So one solution guides the search, although the argument does not use it.
    """

    def __init__(self, knowledge: Knowledge, solution: Mapping[int, int]) -> None:
        self._knowledge, self._solution = knowledge, solution

    def changed(self, clues: Iterable[int]) -> None:
        """Nothing is kept between searches."""

    def find(self) -> Deduction | None:
        known = self._knowledge
        if known.total is None:
            return None
        for value in (1, 0):
            wanted = [unknown for unknown in known.undecided() if self._solution[unknown] == value]
            wanted.sort(key=lambda unknown: len(known.uses[unknown]))
            for packing in self._packings(wanted):
                clues = {index: known.left(index) for index in [*sorted(packing), known.total]}
                outcome = clues[known.total]
                for index in packing:
                    outcome = added(outcome, negated(clues[index]))
                if values := forced_by(outcome):
                    return Deduction("partition", values, clues, outcome)
        return None

    def _packings(self, wanted: list[int]) -> Iterator[tuple[int, ...]]:
        """Sets of clues that share no undecided cell, and between them have all the wanted ones."""
        known = self._knowledge
        cells_of = cache(lambda index: known.left(index).variables)
        stack: list[tuple[tuple[int, ...], frozenset[int]]] = [((), frozenset())]
        for _ in range(MOST_TRIES):
            if not stack:
                return
            packing, covered = stack.pop()
            unknown = next((unknown for unknown in wanted if unknown not in covered), None)
            if unknown is None:
                yield packing
                continue
            for index, _ in reversed(known.uses[unknown]):
                if index != known.total and covered.isdisjoint(cells := cells_of(index)):
                    stack.append(((*packing, index), covered.union(cells)))
