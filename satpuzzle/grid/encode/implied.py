"""Sums that follow from several facts together, which a solver is slow to find for itself.

Numbers that all differ and use every value have a known sum, and so do several such sets in a row.
If other known sums cover most of those numbers, the few that stick in or out have a known
difference. A solver of Killer Sudokus calls them innies and outies.
"""

from collections.abc import Iterable, Iterator, Sequence, Set

from satpuzzle.grid.encode.distinct import addends_of
from satpuzzle.language.terms import Term

MOST_LEFT = 5  # numbers in such a difference; longer ones cost a solver more than they save
MOST_SETS = 200  # that use every value; a Sudoku has 27

Known = tuple[frozenset[Term], int]
"""Numbers and their sum."""
Implied = tuple[dict[Term, int], int, Sequence[Known]]
"""A factor of 1 or -1 for some numbers, their sum, and the fewest sets that show it."""


def implied_sums(facts: Sequence[Term], distinct: Iterable[Term]) -> list[Implied]:
    sums = list(filter(None, map(_as_sum, facts)))
    full = list(filter(None, map(_as_full_set, distinct))) if sums else []
    found: dict[frozenset[Term], Implied] = {}
    for (numbers, total), sets in _runs(full) if len(full) <= MOST_SETS else ():
        covered: set[Term] = set()
        for own, its_total in sums:
            if 2 * len(own & numbers) > len(own) and covered.isdisjoint(own):
                covered |= own
                total -= its_total
        if covered and 0 < len(left := numbers ^ covered) <= MOST_LEFT:
            factors = {x: 1 if x in numbers else -1 for x in _in_order(left, numbers)}
            own_sum = factors, total, sets
            found[left] = min(found.get(left, own_sum), own_sum, key=lambda x: len(x[2]))
    return list(found.values())


def _in_order(left: Set[Term], inside: Set[Term]) -> list[Term]:
    return sorted(left, key=lambda number: (number not in inside, number.args))


def _runs(sets: Sequence[Known]) -> Iterator[tuple[Known, Sequence[Known]]]:
    """Each of the sets, and its unions with those after it while they have no number in common."""
    for first in range(len(sets)):
        numbers, total = frozenset[Term](), 0
        for end, (own, its_total) in enumerate(sets[first:], first + 1):
            if not numbers.isdisjoint(own):
                break
            numbers, total = numbers | own, total + its_total
            yield (numbers, total), sets[first:end]


def _as_sum(fact: Term) -> Known | None:
    if not (numbers := addends_of(fact)) or not all(map(_is_number, numbers)):
        return None
    return frozenset(fact.args[0].args[1:]), fact.args[1] - fact.args[0].args[0]


def _as_full_set(fact: Term) -> Known | None:
    numbers = fact.args[0]
    if not all(map(_is_number, numbers)):
        return None
    values = range(min(x.low for x in numbers), max(x.high for x in numbers) + 1)
    return (frozenset(numbers), sum(values)) if len(values) == len(numbers) else None


def _is_number(term: object) -> bool:
    return isinstance(term, Term) and term.op == "unknown" and not term.is_truth
