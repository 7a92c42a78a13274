"""A finished tiling, drawn."""

from typing import Any

from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import BoardSolution
from satpuzzle.families.tiling.lettering import lettered
from satpuzzle.families.tiling.pieces import Placement
from satpuzzle.families.tiling.puzzle import GAP, Tiling
from satpuzzle.geometry.cells import Cell


class TilingSolution(BoardSolution[Tiling, Placement]):
    @property
    def placements(self) -> list[Placement]:
        """In the order of their first cells."""
        return sorted(self.choices, key=self.cells_of)

    def picture(self) -> Picture:
        gaps = dict.fromkeys(self.puzzle.optional, GAP)
        return Picture(
            self.puzzle.size, gaps | lettered(self.choices, self.puzzle.stock), lines="pieces"
        )

    @staticmethod
    def cells_of(choice: Placement) -> tuple[Cell, ...]:
        return choice.cells

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"placements": [placed.to_json() for placed in self.placements]}
