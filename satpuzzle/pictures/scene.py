"""What a picture of a grid puzzle shows, and where."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_lowercase
from typing import Any, NamedTuple

from satpuzzle.geometry.cells import Cell, Size
from satpuzzle.geometry.lattice import Lattice, Link, Point, link
from satpuzzle.pictures.marks import INK, SHADE, Colour, Mark
from satpuzzle.pictures.ornaments import Drawn

DARK: Colour = (58, 58, 58)
WASH: Colour = (150, 175, 220)
"""Shading among borders, which would be lost on dark cells."""
PEN: Colour = (0, 80, 200)
"""What the solver has found is in this colour."""

_PAINTS = iter(
    bytes.fromhex(
        "9fd7f5 2358d8 1fc4d6 14306e 8f8f8f f3cfa6 2a9d3c 14522a 5a2fb0 bfe8b5 1c1c1c 9be022 e030c0"
        "8a5426 f58a1f f7a1c4 cfcfcf dd2525 d2a45c 148a86 7a1626 b48ae8 fafafa 505050 f5dc28 8a8a1e"
    )
)
PAINTS: dict[str, Colour] = dict(zip(ascii_lowercase, zip(_PAINTS, _PAINTS, _PAINTS)))
"""The colours of a Nonogram, by their letters: r is red, b blue, k black, n brown, and so on."""

OWN = "own"
"""The look of a mark that its ornaments draw."""
FILLS_OF_LOOKS = {"black": DARK, "shade": DARK, "grey": SHADE}


class Symbol(NamedTuple):
    """A look that a genre names, or "before" or "after" for a number in half of a cell."""

    look: str
    text: str


Symbols = tuple[Symbol, ...]


@dataclass
class Scene:
    size: Size
    margins: list[str]
    lattice: Lattice
    cells: Sequence[Cell]
    tokens: dict[Cell, str] = field(default_factory=dict)
    """The clues of each cell or place in a margin, as a setter types them."""
    clues: dict[Cell, Symbols] = field(default_factory=dict)
    tints: dict[Cell, Colour] = field(default_factory=dict)
    borders: frozenset[Link] = frozenset()
    """Each as the two cells that it parts."""
    frame: frozenset[Link] = frozenset()
    """The board's own outline, where its answer lies on edges and never on those."""
    cages: tuple[frozenset[Cell], ...] = ()
    ornaments: list[Drawn] = field(default_factory=list)
    signs: dict[Link, Mark] = field(default_factory=dict)
    """What plain text shows of the ornaments, between two cells."""
    text_cages: tuple[frozenset[Cell], ...] = ()
    """And as cages."""
    shades: dict[Cell, Colour] = field(default_factory=dict)
    """And what a terminal shows of them in a cell."""
    outside: dict[Cell, str] = field(default_factory=dict)
    """And their text in the margins."""
    asks_for: set[str] = field(default_factory=set)
    """Where the answer is drawn: "a cell", "a corner", "a link", "an edge", or "parts"."""
    found: dict[Point, Symbols] = field(default_factory=dict)
    """The text of each is its mark in plain text."""
    lines: dict[Link, int] = field(default_factory=dict)
    cuts: set[Link] = field(default_factory=set)
    """The borders of a partition."""
    marked: set[Any] = field(default_factory=set)
    cleared: set[Any] = field(default_factory=set)
    """On a board that is partly solved: the places that are known to stay empty."""
    crossed: set[Link] = field(default_factory=set)
    """Where no solution has a line or a border."""
    pencilled: dict[Any, list[str]] = field(default_factory=dict)
    """What is still possible at a place."""
    chances: dict[Any, list[str]] = field(default_factory=dict)
    """The odds at a place, in words."""
    fresh: set[Any] = field(default_factory=set)
    """The places of the latest step."""
    reasons: Sequence[Sequence[Any]] = ()
    """The places of each rule that the latest step rests on."""
    is_ruled_in_fives: bool = False
    """Whether every fifth line is darker, to count runs by."""
    is_numbered: bool = False
    """Whether the rows and columns show their numbers."""
    has_colours: bool = False
    """Whether the letter after each number in a margin is its colour."""
    is_black: bool = False
    """For print."""

    @property
    def pen(self) -> Colour:
        return INK if self.is_black else PEN

    @property
    def wash(self) -> Colour:
        """The fill of a cell that the answer shades."""
        return DARK if not self.borders else SHADE if self.is_black else WASH

    def fill(self, cell: Cell) -> Colour | None:
        found, clues = self.found.get(cell, ()), self.clues.get(cell, ())
        return fill_of(found, clues, self.tints.get(cell), self.wash)


def fill_of(found: Symbols, clues: Symbols, tint: Colour | None, wash: Colour) -> Colour | None:
    if found and found[0].look == "colour":
        return PAINTS.get(found[0].text, DARK)
    fill = next((FILLS_OF_LOOKS[x] for x, _ in (*found, *clues) if x in FILLS_OF_LOOKS), tint)
    return wash if fill == DARK and found else fill


@lru_cache(maxsize=256)  # the boards of a book may have the same regions
def outline(lattice: Lattice, *regions: frozenset[Cell]) -> frozenset[Link]:
    """Each side of a region that is not between two of its cells, as the cells that it parts."""
    sides = (
        (a, b) for cells in regions for a in cells for b in lattice.beside(a) if b not in cells
    )
    return frozenset([link(*side) for side in sides])
