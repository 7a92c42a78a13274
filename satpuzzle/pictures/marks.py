"""Marks on cells, and their colours."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from satpuzzle.geometry.cells import Cell, Size
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.wrapping import FLAT, Wrap

Colour = tuple[int, int, int]
Bounds = tuple[float, float, float, float]
"""The top, left, bottom and right of a picture, in cells."""

INK: Colour = (28, 28, 28)
PAPER: Colour = (238, 238, 238)
SHADE: Colour = (188, 188, 188)
ALERT: Colour = (255, 95, 95)
FRESH: Colour = (255, 200, 0)
"""Marks what a step has just decided."""
FILLS = (
    (255, 135, 135),
    (135, 175, 255),
    (255, 215, 95),
    (135, 215, 135),
    (215, 135, 255),
    (255, 175, 95),
    (95, 215, 215),
    (255, 175, 215),
    (175, 215, 95),
    (175, 175, 255),
    (215, 175, 135),
    (175, 255, 215),
)


class Mark(NamedTuple):
    """`letter` stands for the cell in plain text; in colour, `glyph` is drawn on `fill`."""

    letter: str
    glyph: str = " "
    fill: Colour | None = None
    ink: Colour = INK
    spot: Colour | None = None
    """In SVG, a disc behind the glyph."""


NOTHING = Mark(".")


class Figure(NamedTuple):
    """SVG elements, and the room that they take."""

    width: float
    height: float
    body: str


@dataclass(frozen=True)
class MarkedBoard:
    size: Size
    marks: Mapping[Cell, Mark]
    blank: Mark = NOTHING
    captions: Sequence[str] = ()
    """To the right of the rows."""
    lines: Literal["grid", "pieces", "none"] = "grid"
    """In SVG: round every cell, round the cells of each letter, or nowhere."""
    cell_size: int = 34
    layer_names: Sequence[str] = ()
    gap: str = " "
    """After each glyph in a terminal, where a character is half as wide as it is high."""
    lattice: Lattice = SQUARE
    wrap: Wrap = FLAT
    parts: Sequence[Collection[Cell]] = ()
    """If the layers make a solid: the cells of each of its pieces."""
    tray: Sequence[tuple[str, "MarkedBoard"]] = ()
    """In SVG: further pictures below it, under their captions."""
    note: str = ""
    """In SVG: words below it."""

    @property
    def width(self) -> int:
        """Of a row in plain text."""
        return self.size[1]

    def layer_name(self, number: int) -> str:
        if self.layer_names:
            return self.layer_names[number]
        end = " (bottom)" if number == 0 else " (top)" if number == self.size[2] - 1 else ""
        return f"layer {number + 1}{end}"

    def bounds(self) -> Bounds:
        return self.lattice.frame(self.size)

    def figure(self) -> Figure | None:
        """Its own drawing, if that is more than marks on cells."""
        return None
