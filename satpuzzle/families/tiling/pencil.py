"""The pieces that can still cover each cell."""

from functools import cached_property
from typing import Any

from satpuzzle.families.pencil import Pencil
from satpuzzle.families.tiling.pieces import Gap
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell


class TilingPencil(Pencil[Tiling]):
    legend = "A ? can be covered in more than one way."

    @cached_property
    def _names(self) -> dict[Cell, set[str]]:
        names: dict[Cell, set[str]] = {}
        for cover in self.possible:
            for cell in cover.cells:
                names.setdefault(cell, set()).add("" if isinstance(cover, Gap) else cover.piece)
        return names

    def values_at(self, place: Any) -> list[Any]:
        return sorted(self._names.get(place, [""]))

    def open_cells(self) -> set[Cell]:
        return {cell for cover in self.possible - self.forced for cell in cover.cells}

    def to_json(self) -> dict[str, Any]:
        placed = sorted((x for x in self.forced if not isinstance(x, Gap)), key=lambda x: x.cells)
        return super().to_json() | {"placements": [placement.to_json() for placement in placed]}
