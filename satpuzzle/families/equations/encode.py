"""A system as a model: its own variables, and a constraint for each relation."""

import json
from collections.abc import Hashable

from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.families.equations.unequal import Above, as_bounds
from satpuzzle.model import Encoding, Label
from satpuzzle.watch import Watch


def encode(puzzle: Equations, watch: Watch) -> Encoding[Hashable]:
    encoding: Encoding[Hashable] = Encoding(puzzle.names, watch)
    for relation in puzzle.parsed.relations:
        coefficients, low, high = as_bounds(relation)
        if Above(relation.line) in coefficients:
            encoding.declare([Above(relation.line)], as_helpers=True)
        encoding.linear(low, high, coefficients, Label("line", relation.line))
    return encoding


def label(meaning: str | Above) -> str:
    return f"above {meaning.line}" if isinstance(meaning, Above) else f"one {json.dumps(meaning)}"


def obstacle(puzzle: Equations, watch: Watch) -> str | None:
    for constraint in encode(puzzle, watch).constraints:
        if constraint.never_holds:
            return f"no values of 0 and 1 can make {constraint.label} hold"
    return None
