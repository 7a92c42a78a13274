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


def implied_sums(
    facts: Sequence[Term], distinct: Iterable[Term]
) -> Iterator[tuple[dict[Term, int], int, frozenset[Term]]]:
    """Each has a factor of 1 or -1 for each of its numbers; its sum; and the sets' numbers."""
    sums = list(filter(None, map(_as_sum, facts)))
    full = list(filter(None, map(_as_full_set, distinct))) if sums else []
    seen: set[frozenset[Term]] = set()
    for numbers, total in _runs(full) if len(full) <= MOST_SETS else ():
        covered: set[Term] = set()
        for own, its_total in sums:
            if 2 * len(own & numbers) > len(own) and covered.isdisjoint(own):
                covered |= own
                total -= its_total
        if covered and 0 < len(left := numbers ^ covered) <= MOST_LEFT and left not in seen:
            seen.add(left)
            yield {x: 1 if x in numbers else -1 for x in _in_order(left, numbers)}, total, numbers


def _in_order(left: Set[Term], inside: Set[Term]) -> list[Term]:
    return sorted(left, key=lambda number: (number not in inside, number.args))


def _runs(sets: Sequence[Known]) -> Iterator[Known]:
    """Each of the sets, and its unions with those after it while they have no number in common."""
    for first in range(len(sets)):
        numbers, total = frozenset[Term](), 0
        for own, its_total in sets[first:]:
            if not numbers.isdisjoint(own):
                break
            yield (numbers := numbers | own), (total := total + its_total)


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
