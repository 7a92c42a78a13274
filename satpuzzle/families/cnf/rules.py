"""The rule checker for formulas."""

from satpuzzle.cnf.solvers import Solver
from satpuzzle.families.cnf.parity import parity_clauses
from satpuzzle.families.cnf.puzzle import Cnf
from satpuzzle.watch import Watch


def broken_rule(puzzle: Cnf, true: frozenset[int]) -> str | None:
    """A solver proposes values for the hidden variables, but the clauses are checked here."""
    variables, clauses, shown, parities, *_ = puzzle.parsed
    if strangers := true.difference(shown):
        return f"variable {min(strangers)} is not one of those that make up a solution"
    if len(shown) < variables:
        solver = Solver("minisat22", Watch())
        values = ([v if v in true else -v] for v in shown)
        for clause in [*clauses, *parity_clauses(parities, variables)[0], *values]:
            solver.add(clause)
        if not solver.solve():
            return "no values of the other variables satisfy every clause"
        true |= set(solver.true_variables(variables)).difference(shown)
    for number, clause in enumerate(clauses, 1):
        if not any((abs(literal) in true) == (literal > 0) for literal in clause):
            return f"clause {number} does not hold"
    for number, parity in enumerate(parities, 1):
        if sum((abs(literal) in true) == (literal > 0) for literal in parity) % 2 == 0:
            return f"XOR line {number} does not hold"
    return None
