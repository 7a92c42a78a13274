"""A formula as a model, with its own numbering."""

from itertools import chain, groupby
from typing import NamedTuple

from satpuzzle.families.cnf.parity import parity_clauses
from satpuzzle.families.cnf.puzzle import Cnf
from satpuzzle.model import Encoding
from satpuzzle.watch import Watch


class Hidden(NamedTuple):
    """A variable outside the projection, or a helper of an XOR line."""

    variable: int


def encode(puzzle: Cnf, watch: Watch) -> Encoding[int | Hidden]:
    parsed = puzzle.parsed
    for_parities, variables = parity_clauses(watch.through(parsed.parities), parsed.variables)
    encoding: Encoding[int | Hidden] = Encoding([], watch)
    for is_shown, run in groupby(range(1, variables + 1), set(parsed.shown).__contains__):
        encoding.declare(map(int if is_shown else Hidden, run), as_helpers=not is_shown)
    encoding.is_projected = len(parsed.shown) < parsed.variables
    meanings = encoding.meanings
    for clause in watch.through(chain(parsed.clauses, for_parities)):
        literals = set(clause)
        if literals.isdisjoint(-literal for literal in clause):
            in_order = sorted(literals, key=abs)
            conditions = [meanings[-x - 1] for x in in_order if x < 0]
            encoding.implies(conditions, [meanings[x - 1] for x in in_order if x > 0], "a clause")
    return encoding


def label(meaning: int | Hidden) -> str:
    return f"hidden {meaning.variable}" if isinstance(meaning, Hidden) else f"true {meaning}"
