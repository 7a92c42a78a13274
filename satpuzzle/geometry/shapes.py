"""Shapes, and the motions that turn and mirror them."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import NamedTuple

from satpuzzle.geometry.cells import Cell, Size

Shape = tuple[Cell, ...]
"""Cells in ascending order, slid as near to the origin as their lattice allows."""


class Form(NamedTuple):
    """A shape with a mark for each cell's colour, or with none at all."""

    shape: Shape
    colours: str = ""


class Motion(NamedTuple):
    """A rotation or reflection about a lattice's origin."""

    of_cell: Callable[[Cell], Cell]
    mirrors: bool


STILL = Motion(lambda cell: cell, False)
LEFT_TO_RIGHT = Motion(lambda cell: (cell[0], -cell[1], *cell[2:]), True)


def turns_and_mirrors(turn: Callable[[Cell], Cell], order: int, dimensions: int) -> list[Motion]:
    """What a flat turn of this order and a mirror make. Layers may also be turned upside down."""

    def move(sign: int, turns: int, upwards: int, cell: Cell) -> Cell:
        flat: Cell = cell[0], sign * cell[1]
        for _ in range(turns):
            flat = turn(flat)
        return (*flat, upwards * cell[2]) if dimensions == 3 else flat

    ways = product((1, -1), range(order), (1, -1)[: dimensions - 1])
    return [Motion(partial(move, sign, n, up), sign != up) for sign, n, up in ways]


def extent(shape: Shape) -> Size:
    return tuple(max(along) + 1 for along in zip(*shape))


def in_order(cells: Iterable[Cell], colours: str) -> tuple[tuple[Cell, ...], str]:
    """The cells in ascending order, and their colours in the same order."""
    if not colours:
        return tuple(sorted(cells)), ""
    ordered, marks = zip(*sorted(zip(cells, colours)))
    return ordered, "".join(marks)
