"""Hexagons that stand on a corner. Each is two columns wide, so the rows interlock."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from typing import ClassVar

from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Lattice, Point, hexagon_lines, stepped
from satpuzzle.geometry.shapes import Motion, turns_and_mirrors

SIDES = (-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)
LEAPS = [
    (down * row, across * column)
    for (row, column), down, across in product([(1, 5), (2, 4), (3, 1)], (-1, 1), (-1, 1))
]
"""Two steps one way and one step at 60 degrees to it, as in hexagonal chess."""

CORNERS = (-0.75, 0.0), (-0.25, 1.0), (0.25, 1.0), (0.75, 0.0), (0.25, -1.0), (-0.25, -1.0)
"""Quarters stand for thirds of a row, so that neighbours get exactly the same corners."""


class Hexagons(Lattice):
    name = "hexagon"
    advice = "hexagons have one space between them, and each row is one place out from the last"
    example = " # #\n# # #\n # #"
    directions = (-1, -1), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 1)
    stride = period = 2
    lean = 1
    is_chequered = False
    pieces: ClassVar[Mapping[str, str]] = {"monohex": "#", "dihex": "# #"}
    sets: ClassVar[Mapping[str, tuple[str, int, int]]] = {
        "trihexes": ("trihex", 3, 3),
        "tetrahexes": ("tetrahex", 4, 7),
        "pentahexes": ("pentahex", 5, 22),
    }

    def beside(self, cell: Cell) -> Sequence[Cell]:
        return stepped(cell, SIDES)

    def around(self, cell: Cell) -> Sequence[Cell]:
        return stepped(cell, SIDES)

    def leaps(self, cell: Cell) -> Sequence[Cell]:
        return stepped(cell, LEAPS)

    def ray(self, cell: Cell, direction: Cell) -> Iterator[Cell]:
        down, across = direction[0], direction[1] * (1 if direction[0] else 2)
        return zip(count(cell[0] + down, down), count(cell[1] + across, across))

    def corners(self, cell: Cell) -> Sequence[Point]:
        return [(cell[0] + down, cell[1] + across) for down, across in CORNERS]

    def position(self, point: Point) -> tuple[float, float]:
        return round(3 * point[0]) / math.sqrt(12), point[1] / 2

    def motions(self, dimensions: int) -> Sequence[Motion]:
        return turns_and_mirrors(_turned, 6, dimensions)

    def hexagon(self, top: int, left: int, right: int) -> list[range]:
        return [range(a, b + 1, 2) for a, b in hexagon_lines(top - 1, left - 1, right - 1)]

    def triangle(self, side: int) -> list[range]:
        return self.hexagon(1, side, side)[:side]


def _turned(cell: Cell) -> Cell:
    """By 60 degrees. Where row plus column is odd, rounding down slides all cells alike."""
    row, column = cell
    return (row + column) // 2, (column - 3 * row) // 2
