"""A game of Mines: a clue board whose hidden layout is known, so that cells can be opened."""

from dataclasses import dataclass, field
from typing import Any

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.geometry.cells import Cell


@dataclass(frozen=True)
class Game(Clues):
    mines: frozenset[Cell] = field(default=frozenset(), repr=False)

    @property
    def layout(self) -> frozenset[Cell]:
        return self.mines

    def settings(self) -> dict[str, Any]:
        """The position alone: the layout is the answer."""
        return {key: value for key, value in super().settings().items() if key != "mines"}
