"""A system in a player's terms: each relation is a clue."""

from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.families.equations.unequal import Above, as_bounds
from satpuzzle.families.statement import Clue, Linear, Statement


def statement(puzzle: Equations) -> Statement:
    number: dict[object, int] = {name: unknown for unknown, name in enumerate(puzzle.names, 1)}
    clues, unstated = [], []
    for relation in puzzle.parsed.relations:
        (coefficients, low, high), line = as_bounds(relation), relation.line
        if Above(line) in coefficients:
            unstated.append(f"the != between sums on line {line}")
            continue
        rule = Linear({number[name]: c for name, c in coefficients.items()}, 0, 0)
        rule = rule._replace(
            low=rule.least if low is None else low, high=rule.most if high is None else high
        )
        clues.append(Clue(line, f"line {line}", rule))
    names = puzzle.names
    return Statement(names, clues, None, {}, lambda unknown: names[unknown - 1], None, unstated)
