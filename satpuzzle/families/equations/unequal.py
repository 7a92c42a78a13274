"""A relation with != as bounds on a sum, which is all that a model can state."""

from collections.abc import Hashable
from typing import NamedTuple

from satpuzzle.families.equations.syntax import Relation


class Above(NamedTuple):
    """A helper variable: the sum on this line is above the value that it must avoid."""

    line: int


class Bounds(NamedTuple):
    coefficients: dict[Hashable, int]
    low: int | None
    high: int | None


def as_bounds(relation: Relation) -> Bounds:
    """With `Above` among the coefficients, if the relation's own variables are not enough."""
    terms: dict[Hashable, int] = {name: c for name, c in relation.coefficients.items() if c}
    if not relation.is_unequal:
        return Bounds(terms, relation.low, relation.high)
    avoided = relation.low or 0
    least = sum(c for c in terms.values() if c < 0)
    most = sum(c for c in terms.values() if c > 0)
    if avoided <= least:
        return Bounds(terms, avoided + 1, None)
    if avoided >= most:
        return Bounds(terms, None, avoided - 1)
    if len(terms) == 2 and len(set(map(abs, terms.values()))) == 1 and 2 * avoided == least + most:
        (one, first), (other, second) = terms.items()
        are_equal = first == second  # "a + b != 1" says a = b, and "a != b" says a + b = 1
        return Bounds({one: 1, other: -1}, 0, 0) if are_equal else Bounds({one: 1, other: 1}, 1, 1)
    # The helper shifts the sums above the gap down onto those below it. For each sum, exactly one
    # of the helper's values then meets the bounds.
    shift = max(avoided - least, most - avoided) + 1
    return Bounds(terms | {Above(relation.line): -shift}, avoided + 1 - shift, avoided - 1)
