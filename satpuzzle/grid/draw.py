"""Pictures of grid puzzles. A `Scene` says what is where; `text` and `figure` say how it looks."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from satpuzzle.families.picture import Picture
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
    """It has `rows` of pieces of text, in place of marks on cells."""

    scene: Scene
    rows: list[list[Mark]]
    gap: str = ""

    @classmethod
    def of(cls, scene: Scene) -> "GridPicture":
        rows = grid_text.marks_of(scene) if scene.lattice == SQUARE else Honeycomb(scene).marks()
        return cls((len(rows), len(rows[0])), {}, scene=scene, rows=rows)

    @property
    def width(self) -> int:
        return sum(len(mark.letter) for mark in self.rows[0])

    def layers(self, draw: Callable[[Mark], str] = attrgetter("letter")) -> list[list[str]]:
        return [["".join(map(draw, row)) for row in self.rows]]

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
