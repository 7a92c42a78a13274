"""The rule checker for systems of equations."""

from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.words import quoted


def broken_rule(puzzle: Equations, ones: frozenset[str]) -> str | None:
    if strangers := ones.difference(puzzle.names):
        return f"the system has no variable {quoted(min(strangers))}"
    for relation in puzzle.parsed.relations:
        total = sum(c for name, c in relation.coefficients.items() if name in ones)
        if not relation.allows(total):
            return f"line {relation.line} does not hold: {quoted(relation.text)}"
    return None
