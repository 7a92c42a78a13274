"""A weighted sum as clauses: a binary adder, whose every wire is determined by the literals.

PySAT's own pseudo-Boolean encoders need a further compiled package, and stop at 64 bits.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from itertools import product

from satpuzzle.cnf.cardinality import Formula
from satpuzzle.watch import Watch

CLAUSES_A_BIT = 16


def adder_clauses(weights: Sequence[int]) -> int:
    return CLAUSES_A_BIT * sum(weight.bit_count() for weight in weights)


def add_weighted(
    formula: Formula,
    literals: Sequence[int],
    weights: Sequence[int],
    low: int,
    high: int,
    watch: Watch,
) -> None:
    """`low <= weighted sum <= high`, where 0 <= low <= high <= sum(weights)."""
    digits = _binary_sum(formula, literals, weights, watch)
    _at_most(formula, digits, high)
    _at_most(formula, [-digit for digit in digits], (1 << len(digits)) - 1 - low)


def _binary_sum(
    formula: Formula, literals: Sequence[int], weights: Sequence[int], watch: Watch
) -> list[int]:
    """The sum's digits, lowest first."""
    columns: dict[int, deque[int]] = defaultdict(deque)
    for literal, weight in watch.through(zip(literals, weights)):
        for place in range(weight.bit_length()):
            if weight >> place & 1:
                columns[place].append(literal)
    digits: list[int] = []
    while columns:
        column = columns.pop(len(digits), deque())
        while len(column) > 1:
            watch.tick()
            inputs = [column.popleft() for _ in range(min(3, len(column)))]
            column.append(_gate(formula, inputs, lambda ones: ones % 2 == 1))
            columns[len(digits) + 1].append(_gate(formula, inputs, lambda ones: ones > 1))
        digits.append(column[0] if column else _gate(formula, [], lambda _: False))
    return digits


def _gate(formula: Formula, inputs: list[int], is_true: Callable[[int], bool]) -> int:
    """A new variable, which depends on how many of the inputs are true."""
    (output,) = formula.fresh(1)
    for signs in product((1, -1), repeat=len(inputs)):
        result = output if is_true(signs.count(1)) else -output
        formula.clauses.append([*(-sign * x for sign, x in zip(signs, inputs)), result])
    return output


def _at_most(formula: Formula, digits: list[int], bound: int) -> None:
    """A number is too large if it has a 1 where the bound has 0, and the bound's 1s above."""
    ones_above: list[int] = []
    for place in reversed(range(len(digits))):
        if bound >> place & 1:
            ones_above.append(digits[place])
        else:
            formula.clauses.append(list({-digit: None for digit in [digits[place], *ones_above]}))
