"""A system as a model: its own variables, and a constraint for each relation."""

import json

from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.model import Encoding
from satpuzzle.watch import Watch


def encode(puzzle: Equations, watch: Watch) -> Encoding[str]:
    encoding = Encoding(puzzle.names, watch)
    for coefficients, low, high, line, _ in puzzle.parsed.relations:
        encoding.linear(low, high, coefficients, f"line {line}")
    return encoding


def label(name: str) -> str:
    return f"one {json.dumps(name)}"


def obstacle(puzzle: Equations, watch: Watch) -> str | None:
    for constraint in encode(puzzle, watch).constraints:
        if constraint.never_holds:
            return f"no values of 0 and 1 can make {constraint.label} hold"
    return None
