"""Pictures of grid puzzles. A `Scene` says what is where; `text` and `figure` say how it looks."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from satpuzzle.board.board import is_line
from satpuzzle.board.known import CROSSES
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.scene import scene_of
from satpuzzle.language.terms import Term
from satpuzzle.pictures import grid_text
from satpuzzle.pictures.honeycomb import Honeycomb
from satpuzzle.pictures.marks import Bounds, Figure, Mark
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

    def bounds(self) -> Bounds:
        from satpuzzle.pictures.grid_figure import bounds_of

        return bounds_of(self.scene)

    def figure(self) -> Figure:
        from satpuzzle.pictures.grid_figure import figure_of

        return figure_of(self.scene)

    def in_black(self) -> Picture:
        return replace(self, scene=replace(self.scene, tints={}, is_black=True))

    def stuck_at(self, cells: Collection[Any]) -> Picture:
        return self.of(replace(self.scene, marked=set(cells)))

    def highlighting(self, cells: Collection[Any]) -> Picture:
        return self.of(replace(self.scene, found={}, lines={}, cuts=set(), marked=set(cells)))


def picture_of(grounding: Grounding, known: Mapping[Term, int] | None = None) -> GridPicture:
    """The board, with as much of an answer as is known."""
    return GridPicture.of(scene_of(grounding, known) if known else _as_given(grounding))


def _as_given(grounding: Grounding) -> Scene:
    """With what the board itself shows of the answer."""
    if not (given := grounding.known):
        return scene_of(grounding, {})
    unknowns = {x for answer in grounding.answers.values() for x in answer.values()}
    settled = {x.number: x.values[0] for x in given if x.number in unknowns and not x.values[1:]}
    scene = scene_of(grounding, settled)
    is_partition = "parts" in scene.asks_for  # where a border is drawn, and a joint is crossed
    for place, number, values, _ in given:
        if is_line(place):
            scene.crossed |= {place} if any(values) == is_partition else set()
        elif number not in settled:
            scene.pencilled[place] = list(map(str, values))
        elif place not in scene.found:
            scene.pencilled[place] = [CROSSES[0]]
    return scene
