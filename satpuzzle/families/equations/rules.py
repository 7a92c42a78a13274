"""The rule checker for systems of equations."""

from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.words import quoted


def broken_rule(puzzle: Equations, ones: frozenset[str]) -> str | None:
    if strangers := ones.difference(puzzle.names):
        return f"the system has no variable {quoted(min(strangers))}"
    for coefficients, low, high, line, text in puzzle.parsed.relations:
        total = sum(coefficient for name, coefficient in coefficients.items() if name in ones)
        if (low is not None and total < low) or (high is not None and total > high):
            return f"line {line} does not hold: {quoted(text)}"
    return None
