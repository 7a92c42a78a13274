"""A count as arithmetic on the counts of plain models, which is what a checkpoint stores."""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple

from satpuzzle.engines.classes import fixed_by
from satpuzzle.engines.reduction import independent_parts, simplified, without_negations
from satpuzzle.errors import PuzzleError
from satpuzzle.groups import conjugacy_classes
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


class Sum(NamedTuple):
    """Over the terms, a factor times the product of some parts' counts; all over `divisor`."""

    parts: list[Model]
    terms: list[tuple[int, list[int]]]
    divisor: int

    def value(self, counts: Sequence[int]) -> int:
        """Rounded up, so that counts so far give a lower bound."""
        total = sum(
            factor * math.prod(counts[i] for i in indices) for factor, indices in self.terms
        )
        return -(-total // self.divisor)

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
            Model(size, [Constraint(tuple(x), low, high, "", tuple(w)) for x, low, high, w in rows])
            for size, rows in stored["parts"]
        ]
        return cls(
            parts,
            [(int(factor, 16), indices) for factor, indices in stored["terms"]],
            stored["divisor"],
        )


def sum_for(model: Model, up_to_symmetry: bool, watch: Watch) -> Sum:
    """One term, or up to symmetry one for each class of Burnside's lemma, the identity first."""
    if model.is_projected:
        raise PuzzleError("a projected formula cannot be split into cubes")
    model = without_negations(model)
    others = conjugacy_classes(model.symmetries)[1:] if up_to_symmetry else []
    whole = Sum([], [], 1 + sum(size for _, size in others))
    for term, factor in [(model, 1), *((fixed_by(g, model), size) for g, size in others)]:
        parts, free = independent_parts(simplified(term, watch), watch)
        whole.terms.append((factor << free, [len(whole.parts) + i for i in range(len(parts))]))
        whole.parts.extend(parts)
    return whole
