"""Squares, and in layers cubes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, count, permutations, product
from operator import itemgetter, mul
from typing import ClassVar

from satpuzzle.geometry.cells import KNIGHT_STEPS, Cell, king_steps
from satpuzzle.geometry.lattice import Lattice, Point
from satpuzzle.geometry.shapes import Motion


class Squares(Lattice):
    name = "square"
    advice = "squares are typed side by side"
    example = "###\n##."
    directions = (-1, 0), (1, 0), (0, -1), (0, 1)
    pieces: ClassVar[Mapping[str, str]] = {"monomino": "#", "domino": "##"}
    sets: ClassVar[Mapping[str, tuple[str, int, int]]] = {"hexominoes": ("hexomino", 6, 35)}

    def beside(self, cell: Cell) -> Sequence[Cell]:
        row, column = cell
        return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)

    def around(self, cell: Cell) -> Sequence[Cell]:
        return [(cell[0] + down, cell[1] + across) for down, across in king_steps(2)]

    def leaps(self, cell: Cell) -> Sequence[Cell]:
        return [(cell[0] + down, cell[1] + across) for down, across in KNIGHT_STEPS]

    def ray(self, cell: Cell, direction: Cell) -> Iterator[Cell]:
        down, across = direction
        return zip(count(cell[0] + down, down), count(cell[1] + across, across))

    def corners(self, cell: Cell) -> Sequence[Point]:
        top, left = cell[0] - 0.5, cell[1] - 0.5
        return (top, left), (top, left + 1), (top + 1, left + 1), (top + 1, left)

    def position(self, point: Point) -> tuple[float, float]:
        return point[0], point[1]

    def motions(self, dimensions: int) -> Sequence[Motion]:
        return _motions(dimensions)


@cache
def _motions(dimensions: int) -> list[Motion]:
    """The 8 of a square or the 48 of a cube: each swaps the axes, and reverses some."""
    ways = product(permutations(range(dimensions)), product((1, -1), repeat=dimensions))
    return [_motion(axes, signs) for axes, signs in ways]


def _motion(axes: tuple[int, ...], signs: tuple[int, ...]) -> Motion:
    swaps, swapped = sum(a > b for a, b in combinations(axes, 2)), itemgetter(*axes)
    mirrors = (swaps + signs.count(-1)) % 2 == 1
    return Motion(lambda cell: tuple(map(mul, swapped(cell), signs)), mirrors)
