"""Truth tables for the encodings, and what the export relies on in them."""

import random
from itertools import combinations_with_replacement

import pytest
from pysat.solvers import Solver

from satpuzzle.cnf.cardinality import ENCODINGS, Formula, Style, add_between, clauses_for
from satpuzzle.watch import Watch

STYLES = [Style(encoding) for encoding in ENCODINGS] + [
    Style(),
    Style(keep_count=True),
    Style(keep_count=True, pairwise_up_to=2),
]


def encoded(size, low, high, style):
    formula = Formula(size)
    add_between(formula, range(1, size + 1), low, high, style, Watch())
    solver = Solver(
        name="minicard", bootstrap_with=[*formula.clauses, [formula.size, -formula.size]]
    )
    for literals, bound in formula.bounds:
        solver.add_atmost(literals, bound)
    return formula, solver


def ways_to_extend(solver, size, true):
    """0, 1, or 2 for more."""
    inputs = [v if v in true else -v for v in range(1, size + 1)]
    if not solver.solve(inputs):
        return 0
    solver.add_clause([-literal for literal in solver.get_model()])
    return 1 + solver.solve(inputs)


@pytest.mark.parametrize("style", STYLES, ids=repr)
def test_truth_tables(style):
    for size in range(1, 7):
        for low, high in combinations_with_replacement(range(size + 1), 2):
            formula, solver = encoded(size, low, high, style)
            assert formula.keeps_count or not style.keep_count
            for bits in range(1 << size):
                true = {v for v in range(1, size + 1) if bits >> (v - 1) & 1}
                ways = ways_to_extend(solver, size, true)
                assert bool(ways) == (low <= len(true) <= high)
                assert ways < 2 or not formula.keeps_count


@pytest.mark.parametrize("style", [Style(keep_count=True), Style("mtotalizer")], ids=repr)
def test_large_constraints_keep_the_count(style):
    chance = random.Random(1)
    for _ in range(40):
        size = chance.randrange(10, 200)
        high = chance.choice([1, chance.randrange(size)])
        low = chance.choice([0, high, high // 2]) if style.keep_count else high
        formula, solver = encoded(size, low, high, style)
        assert formula.keeps_count
        for number in {low, (low + high) // 2, high, high + 1}:
            true = set(chance.sample(range(1, size + 1), number))
            assert ways_to_extend(solver, size, true) == (number <= high)


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
@pytest.mark.parametrize(("size", "bound"), [(300, 1), (300, 40), (300, 150)])
def test_the_estimate_behind_the_limit_is_close(encoding, size, bound):
    formula, _ = encoded(size, bound, bound, Style(encoding))
    assert 1 / 3 < clauses_for(size, bound, bound, Style(encoding)) / len(formula.clauses) < 3
