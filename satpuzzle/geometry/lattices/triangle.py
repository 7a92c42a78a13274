"""Equilateral triangles in rows. One points up where its row plus its column is even."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import ClassVar

from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Lattice, Point, hexagon_lines, is_corner
from satpuzzle.geometry.shapes import Motion, turns_and_mirrors

SIDE = 1.5


class Triangles(Lattice):
    name = "triangle"
    advice = "triangles are typed side by side, and point up (^) and down (v) in turn"
    example = " ^v^\n^v^v^\nv^v"
    directions = (-1, -1), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 1)
    period = 2
    lean = 1
    pointers = "^v"
    pieces: ClassVar[Mapping[str, str]] = {"moniamond": "^", "lozenge": "^v", "triamond": "^v^"}
    sets: ClassVar[Mapping[str, tuple[str, int, int]]] = {
        "tetriamonds": ("tetriamond", 4, 3),
        "pentiamonds": ("pentiamond", 5, 4),
        "hexiamonds": ("hexiamond", 6, 12),
        "heptiamonds": ("heptiamond", 7, 24),
    }

    def beside(self, cell: Cell) -> Sequence[Cell]:
        row, column = cell
        return (row, column - 1), (row, column + 1), (row + _to_base(cell), column)

    def around(self, cell: Cell) -> Sequence[Cell]:
        (row, column), base = cell, _to_base(cell)
        reaches = (row - base, 1), (row, 2), (row + base, 2)
        near = [(r, column + c) for r, reach in reaches for c in range(-reach, reach + 1)]
        return sorted(set(near) - {cell})

    def ray(self, cell: Cell, direction: Cell) -> Iterator[Cell]:
        """Along a strip, in which each triangle shares a side with the next."""
        down, across = direction
        while True:
            row, column = cell
            cell = (row + down, column) if down == _to_base(cell) else (row, column + across)
            yield cell

    def corners(self, cell: Cell) -> Sequence[Point]:
        row, column, base = cell[0], float(cell[1]), _to_base(cell)
        tip = row - base / 2, column
        return tip, (row + base / 2, column + base), (row + base / 2, column - base)

    def position(self, point: Point) -> tuple[float, float]:
        row = point[0] if is_corner(point) else point[0] + _to_base(point) / 6
        return row * SIDE * math.sqrt(0.75), point[1] * SIDE / 2

    def motions(self, dimensions: int) -> Sequence[Motion]:
        return turns_and_mirrors(_turned, 6, dimensions)

    def hexagon(self, top: int, left: int, right: int) -> list[range]:
        lines = pairwise(hexagon_lines(top, left, right))
        return [range(min(a, c) + 1, max(b, d)) for (a, b), (c, d) in lines]

    def triangle(self, side: int) -> list[range]:
        return self.hexagon(0, side, side)[:side]


def _to_base(cell: Cell) -> int:
    """The step in rows across its level side."""
    return -1 if (cell[0] + cell[1]) % 2 else 1


def _turned(cell: Cell) -> Cell:
    """By 60 degrees about the tip of the cell (0, 0), from which its centre is measured."""
    thirds, column = 3 * cell[0] + (2 if _to_base(cell) > 0 else 1), cell[1]
    return (thirds + 3 * column) // 6, (column - thirds) // 2
