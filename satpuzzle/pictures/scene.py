"""What a picture of a grid puzzle shows, and where."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from satpuzzle.geometry.cells import Cell, Size
from satpuzzle.geometry.lattice import Lattice, Link, Point, link
from satpuzzle.pictures.marks import INK, SHADE, Colour

DARK: Colour = (58, 58, 58)
WASH: Colour = (150, 175, 220)
"""Shading among borders, which would be lost on dark cells."""
PEN: Colour = (0, 80, 200)
"""What the solver has found is in this colour."""

FILLS_OF_LOOKS = {"black": DARK, "shade": DARK, "grey": SHADE}


class Symbol(NamedTuple):
    """A look that a genre names, or "before" or "after" for a number in half of a cell."""

    look: str
    text: str


@dataclass
class Scene:
    size: Size
    margins: list[str]
    lattice: Lattice
    cells: Sequence[Cell]
    tokens: dict[Cell, str] = field(default_factory=dict)
    """The clues of each cell or place in a margin, as a setter types them."""
    clues: dict[Cell, list[Symbol]] = field(default_factory=dict)
    tints: dict[Cell, Colour] = field(default_factory=dict)
    borders: set[Link] = field(default_factory=set)
    """Each as the two cells that it parts."""
    cages: list[Set[Cell]] = field(default_factory=list)
    paths: list[tuple[str, tuple[Cell, ...]]] = field(default_factory=list)
    asks_for: set[str] = field(default_factory=set)
    """Where the answer is drawn: "a cell", "a corner", "a link", "an edge", or "parts"."""
    found: dict[Point, list[Symbol]] = field(default_factory=dict)
    """The text of each is its mark in plain text."""
    lines: dict[Link, int] = field(default_factory=dict)
    cuts: set[Link] = field(default_factory=set)
    """The borders of a partition."""
    marked: set[Any] = field(default_factory=set)
    cleared: set[Any] = field(default_factory=set)
    """On a board that is partly solved: the places that are known to stay empty."""
    fresh: set[Any] = field(default_factory=set)
    """The places of the latest step."""
    is_black: bool = False
    """For print."""

    @property
    def pen(self) -> Colour:
        return INK if self.is_black else PEN

    def fill(self, cell: Cell) -> Colour | None:
        symbols = (*self.found.get(cell, ()), *self.clues.get(cell, ()))
        fills = (FILLS_OF_LOOKS[look] for look, _ in symbols if look in FILLS_OF_LOOKS)
        fill = next(fills, self.tints.get(cell))
        is_washed = fill == DARK and self.borders and cell in self.found
        return (SHADE if self.is_black else WASH) if is_washed else fill

    def outline(self, cells: Set[Cell]) -> set[Link]:
        """Each side of the cells that is not between two of them, as the cells that it parts."""
        return {link(a, b) for a in cells for b in self.lattice.beside(a) if b not in cells}
