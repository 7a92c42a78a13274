"""A finished tiling, drawn."""

from dataclasses import replace
from itertools import cycle
from typing import Any

from satpuzzle.families.picture import FILLS, Picture
from satpuzzle.families.solution import BoardSolution
from satpuzzle.families.tiling.pieces import Laid
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell


class TilingSolution(BoardSolution[Tiling, Laid]):
    @property
    def placements(self) -> list[Laid]:
        """In the order of their first cells."""
        return sorted(self.choices, key=self.cells_of)

    def picture(self) -> Picture:
        return self.puzzle.tabletop.solved(self.choices)

    def by_direction(self) -> "TilingSolution":
        return _ByDirection(self.puzzle, self.choices)

    @staticmethod
    def cells_of(choice: Laid) -> tuple[Cell, ...]:
        return choice.cells

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"placements": [placed.to_json() for placed in self.placements]}


class _ByDirection(TilingSolution):
    def picture(self) -> Picture:
        """Dominoes get the four colours that show an Aztec diamond's frozen corners."""
        plain, shape_of = super().picture(), self.puzzle.geometry.shape_of
        kinds = {x: (shape_of(x.cells), sum(min(x.cells)) % 2) for x in self.choices}
        fills = dict(zip(sorted(set(kinds.values())), cycle(FILLS)))
        marks = {
            cell: plain.marks[cell]._replace(glyph=" ", fill=fills[kind])
            for placement, kind in kinds.items()
            for cell in placement.cells
        }
        return replace(plain, marks={**plain.marks, **marks})
