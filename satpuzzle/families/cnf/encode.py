"""A formula as a model, with its own numbering."""

from typing import NamedTuple

from satpuzzle.families.cnf.puzzle import Cnf
from satpuzzle.model import Encoding
from satpuzzle.watch import Watch


class Hidden(NamedTuple):
    variable: int


def encode(puzzle: Cnf, watch: Watch) -> Encoding[int | Hidden]:
    variables, clauses, shown = puzzle.parsed
    encoding: Encoding[int | Hidden] = Encoding([], watch)
    is_shown = set(shown)
    for variable in range(1, variables + 1):
        encoding.declare(
            [variable if variable in is_shown else Hidden(variable)], variable not in is_shown
        )
    encoding.is_projected = len(shown) < variables
    meanings = encoding.meanings
    for clause in watch.through(clauses):
        literals = set(clause)
        if literals.isdisjoint(-literal for literal in clause):
            in_order = sorted(literals, key=abs)
            conditions = [meanings[-x - 1] for x in in_order if x < 0]
            encoding.implies(conditions, [meanings[x - 1] for x in in_order if x > 0], "a clause")
    return encoding


def label(meaning: int | Hidden) -> str:
    return f"hidden {meaning.variable}" if isinstance(meaning, Hidden) else f"true {meaning}"
