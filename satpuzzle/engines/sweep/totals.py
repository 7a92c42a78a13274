"""A total, kept out of the constraint graph so that the rest can fall into parts.

Each part then gives a polynomial: the coefficient of x^k is how many of its solutions add k to the
total. The parts' polynomials multiply, and variables that only the total touches give binomials.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from satpuzzle.engines.reduction import connected_parts
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

Polynomial = dict[int, int]


class Apart(NamedTuple):
    total: Constraint
    parts: list[tuple[Model, dict[int, int]]]
    """Each with its variables' weights in the total."""
    untouched: Counter[int]
    """How many of the variables in no part have each weight."""


def without_total(model: Model, watch: Watch) -> Apart | None:
    """None unless a sum over all the variables is all that holds the model together."""
    total = next((c for c in model.constraints if len(c.literals) == model.size), None)
    if total is None or total.is_exclusive:
        return None
    rest = Model(model.size, [c for c in model.constraints if c is not total])
    groups = connected_parts(rest, watch)
    if [part.size for part, *_ in groups] == [model.size]:
        return None
    weights = dict(total.terms)
    parts = [
        (part, {n: weights.pop(v) for n, v in enumerate(group, 1)}) for part, group, _ in groups
    ]
    return Apart(total, parts, Counter(weights.values()))


def times(
    first: Mapping[int, int], second: Mapping[int, int], high: int, watch: Watch
) -> Polynomial:
    """The product, up to x^high."""
    product: Polynomial = {}
    for degree, ways in watch.through(first.items(), 16):
        for other, more in second.items():
            if degree + other <= high:
                product[degree + other] = product.get(degree + other, 0) + ways * more
    return product


def completions(polynomial: Polynomial, apart: Apart, watch: Watch) -> int:
    """In how many ways the parts and the untouched variables meet the total together."""
    low, high = apart.total.low, apart.total.high
    (weight, number), *rarer = apart.untouched.most_common() or [(1, 0)]
    for other_weight, other_number in rarer:
        chosen = binomials(other_number, 0, high // other_weight)
        polynomial = times({k * other_weight: ways for k, ways in chosen}, polynomial, high, watch)
    if not polynomial:
        return 0
    fewest, most = (low - max(polynomial)) // weight, (high - min(polynomial)) // weight
    return sum(
        ways * sum(n for degree, n in polynomial.items() if low <= degree + k * weight <= high)
        for k, ways in watch.through(binomials(number, fewest, most), 1)
    )


def binomials(number: int, fewest: int, most: int) -> Iterator[tuple[int, int]]:
    """Each k in the range, with the ways to choose k."""
    fewest = max(fewest, 0)
    ways = math.comb(number, fewest)
    for k in range(fewest, min(most, number) + 1):
        yield k, ways
        ways = ways * (number - k) // (k + 1)
