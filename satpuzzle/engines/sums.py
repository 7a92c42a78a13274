"""A count as arithmetic on the counts of simpler models.

Independent parts multiply. Up to symmetry, Burnside's lemma takes the mean number of solutions that
a symmetry fixes; dividing by the group's order would be wrong where a solution is symmetric.
"""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from satpuzzle.engines.reduction import connected_parts, simplified, without_negations
from satpuzzle.errors import InternalFault
from satpuzzle.groups import Permutation, conjugacy_classes, orbit
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


class Sum(NamedTuple):
    """Over the terms, a factor times the product of some parts' counts; all over `divisor`."""

    parts: list[Model]
    terms: list[tuple[int, list[int]]]
    divisor: int

    def at_least(self, counts: Sequence[int]) -> int:
        """From the parts' counts so far."""
        return -(-self._numerator(counts) // self.divisor)

    def value(self, counts: Sequence[int]) -> int:
        if self._numerator(counts) % self.divisor:
            raise InternalFault(f"the solutions do not divide among {self.divisor} symmetries")
        return self.at_least(counts)

    def _numerator(self, counts: Sequence[int]) -> int:
        return sum(factor * math.prod(counts[i] for i in parts) for factor, parts in self.terms)

    def to_text(self) -> str:
        """Whole, so that a later release can finish it even if it would encode the puzzle anew."""
        parts = [
            [m.size, [[c.literals, c.low, c.high, c.weights] for c in m.constraints]]
            for m in self.parts
        ]
        terms = [[hex(factor), indices] for factor, indices in self.terms]
        return json.dumps({"parts": parts, "terms": terms, "divisor": self.divisor})

    @classmethod
    def from_text(cls, text: str) -> "Sum":
        stored = json.loads(text)
        parts = [
            Model(size, [Constraint(tuple(x), a, b, weights=tuple(w)) for x, a, b, w in rows])
            for size, rows in stored["parts"]
        ]
        terms = [(int(factor, 16), indices) for factor, indices in stored["terms"]]
        return cls(parts, terms, stored["divisor"])


def sum_for(model: Model, up_to_symmetry: bool, watch: Watch) -> Sum:
    """One term; or up to symmetry one for each conjugacy class, the identity first."""
    moves_helpers = model.moves_helpers
    model = without_negations(model).model if model.is_plain else model
    others = conjugacy_classes(model.symmetries)[1:] if up_to_symmetry else []
    model = model if moves_helpers else replace(model, symmetries=())
    whole = Sum([], [], 1 + sum(size for _, size in others))
    for term, factor in [(model, 1), *((_fixed_by(g, model), size) for g, size in others)]:
        parts, free = _independent_parts(term, watch)
        whole.terms.append((factor << free, [len(whole.parts) + i for i in range(len(parts))]))
        whole.parts.extend(parts)
    return whole


def _independent_parts(model: Model, watch: Watch) -> tuple[list[Model], int]:
    """With the number of answer variables that are in no constraint."""
    if model.is_lazy:
        return [model], 0
    model = simplified(model, watch).model
    parts = [part.model for part in connected_parts(model, watch)]
    free = len(model.answers) - sum(len(part.answers) for part in parts)
    for index, part in enumerate(parts):
        if part.is_projected and not part.helpers:  # so every engine can count it
            parts[index] = without_negations(Model(part.size, part.constraints)).model
    return parts, free


def _fixed_by(symmetry: Permutation, model: Model) -> Model:
    """The solutions that the symmetry takes to themselves."""
    if not model.is_plain:  # a symmetric solution need not have symmetric helpers
        equal = [Constraint((v, -symmetry[v]), 1, 1) for v in model.answers if symmetry[v] != v]
        sites = {  # so that a sweep goes over the folded board
            v: [site for image in orbit(v, [symmetry.__getitem__]) for site in model.sites[image]]
            for v in model.sites
        }
        return replace(model, constraints=[*model.constraints, *equal], symmetries=(), sites=sites)
    cycle_of, cycles = [0] * (model.size + 1), 0  # each cycle becomes one variable
    for variable in model.variables:
        cycles += not cycle_of[variable]
        while not cycle_of[variable]:
            cycle_of[variable], variable = cycles, symmetry[variable]
    merged = dict.fromkeys(_merged(constraint, cycle_of) for constraint in model.constraints)
    return Model(cycles, list(merged), helpers=frozenset(cycle_of[v] for v in model.helpers))


def _merged(constraint: Constraint, cycle_of: list[int]) -> Constraint:
    weights: Counter[int] = Counter()
    for variable, weight in constraint.terms:
        weights[cycle_of[variable]] += weight
    return Constraint.over(dict(sorted(weights.items())), constraint.low, constraint.high)
