"""A system of equations."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from satpuzzle.errors import under_key
from satpuzzle.families import settings
from satpuzzle.families.base import TextPuzzle
from satpuzzle.families.equations.syntax import System, parse
from satpuzzle.families.picture import Picture, checklist
from satpuzzle.words import counted


@dataclass(frozen=True)
class Equations(TextPuzzle):
    """Linear relations over variables that are 0 or 1, one a line, such as `2a + b - c <= 1`.

    A line `maximize: SUM` or `minimize: SUM` gives an objective, and `variables: x1..x9` declares
    variables that no relation has to name.
    """

    kind = "equations"

    system: str

    def _checked(self) -> dict[str, Any]:
        return {"system": settings.picture("system", self.system)}

    @cached_property
    def parsed(self) -> System:
        text = settings.picture("system", self.system)
        with under_key("system"):
            return parse(text)

    @property
    def names(self) -> list[str]:
        """The variables, in the order in which they first appear."""
        return self.parsed.names

    @property
    def bulk(self) -> int:
        return len(self.names) + sum(len(r.coefficients) for r in self.parsed.relations)

    @property
    def has_clues(self) -> bool:
        return True

    @property
    def states_objective(self) -> bool:
        return self.parsed.objective is not None

    @property
    def summary(self) -> str:
        relations = counted(len(self.parsed.relations), "relation")
        return f"equations, {counted(len(self.names), 'variable')} in {relations}"

    @property
    def was_misread(self) -> bool:
        """It took a first line with none of these signs, such as "a ≠ b", for a title."""
        known_signs = "[-+*=<>≤≥\N{MINUS SIGN}\N{MULTIPLICATION SIGN}·]"
        return any(not re.search(known_signs, first.text) for first in self.parsed.relations[:1])

    def picture(self) -> Picture:
        return self.picture_with({})

    def picture_with(self, values: Mapping[str, int]) -> Picture:
        return checklist({name: values.get(name) for name in self.names})

    def __str__(self) -> str:
        return self.system
