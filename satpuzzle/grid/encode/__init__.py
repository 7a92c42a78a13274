"""A grid puzzle as a model. Each answer has a variable for each place and value.

Every helper is determined by those, except the pairs of `paired`.
"""

import json
from collections.abc import Hashable, Iterable

from satpuzzle.board.board import is_line
from satpuzzle.grid.encode.circuit import Circuit
from satpuzzle.grid.encode.facts import FactEncoder, require_within_limit
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.terms import Choice
from satpuzzle.watch import Watch


def encode(puzzle: Grid, watch: Watch, is_lazy: bool = True) -> Circuit:
    grounding = puzzle.grounding
    facts = [fact.truth for fact in grounding.facts(watch)]
    require_within_limit(grounding.answers.values(), facts)
    encoder = FactEncoder(grounding.answers.values(), is_lazy, watch)
    circuit = encoder.circuit
    for variable, choice in enumerate(circuit.meanings, 1):
        if isinstance(choice, Choice):
            circuit.sites[variable] = choice.place if is_line(choice.place) else (choice.place,)
    encoder.encode(facts, grounding.objective)
    return circuit


def choices(meanings: Iterable[Hashable]) -> frozenset[Choice]:
    return frozenset([meaning for meaning in meanings if isinstance(meaning, Choice)])


def label(meaning: Hashable) -> str:
    if not isinstance(meaning, Choice):
        return "helper"
    return f"{meaning.answer} {json.dumps(meaning.place)} = {meaning.value}"
