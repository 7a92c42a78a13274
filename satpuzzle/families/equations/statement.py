"""A system in a player's terms: each relation is a clue."""

from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.families.statement import Clue, Linear, Statement


def statement(puzzle: Equations) -> Statement:
    number = {name: unknown for unknown, name in enumerate(puzzle.names, 1)}
    clues = []
    for coefficients, low, high, line, _ in puzzle.parsed.relations:
        rule = Linear({number[name]: c for name, c in coefficients.items() if c}, 0, 0)
        rule = rule._replace(
            low=rule.least if low is None else low, high=rule.most if high is None else high
        )
        clues.append(Clue(line, f"line {line}", rule))
    return Statement(puzzle.names, clues, None, {}, lambda unknown: puzzle.names[unknown - 1], None)
