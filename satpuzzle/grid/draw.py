"""Pictures of grid puzzles. A `Scene` says what is where; `text` and `figure` say how it looks."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.scene import scene_of
from satpuzzle.language.terms import Term
from satpuzzle.pictures import grid_text
from satpuzzle.pictures.honeycomb import Honeycomb
from satpuzzle.pictures.marks import Figure, Mark
from satpuzzle.pictures.scene import Scene


@dataclass(frozen=True, kw_only=True)
class GridPicture(Picture):
    """Its marks are pieces of the lines of text, and not cells."""

    scene: Scene
    gap: str = ""

    @classmethod
    def of(cls, scene: Scene) -> "GridPicture":
        rows = grid_text.marks_of(scene) if scene.lattice == SQUARE else Honeycomb(scene).marks()
        marks: dict[Cell, Mark] = {
            (r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)
        }
        return cls((len(rows), len(rows[0])), marks, scene=scene)

    @property
    def width(self) -> int:
        return sum(len(self.marks[0, column].letter) for column in range(self.size[1]))

    def text(self) -> str:
        return "\n".join(map(str.rstrip, self.layers()[0]))

    def figure(self) -> Figure:
        from satpuzzle.pictures.grid_figure import figure_of

        return figure_of(self.scene)

    def in_black(self) -> Picture:
        return replace(self, scene=replace(self.scene, tints={}, is_black=True))

    def highlighting(self, cells: Collection[Any]) -> Picture:
        return self.of(replace(self.scene, found={}, lines={}, cuts=set(), marked=set(cells)))


def picture_of(grounding: Grounding, known: Mapping[Term, int] | None = None) -> GridPicture:
    """The board, with as much of an answer as is known."""
    return GridPicture.of(scene_of(grounding, known or {}))
