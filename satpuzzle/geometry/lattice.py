"""The geometry that rules are written in: cells, their neighbours and their outlines."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from satpuzzle.geometry.cells import KNIGHT_STEPS, Cell, king_steps
from satpuzzle.geometry.shapes import Shape, orientations, polyforms, shape_of

Point = tuple[Any, ...]
"""The centre of a cell, which has whole coordinates, or a corner, which has not."""

Link = tuple[Point, Point]
"""The straight way between two points, the smaller first. Between corners it is an edge."""


def link(one: Point, other: Point) -> Link:
    return (one, other) if one < other else (other, one)


def is_corner(point: Point) -> bool:
    return type(point[0]) is float


def whole_place(place: Any) -> list[Any]:
    """A corner takes the coordinates of the cell to its lower right."""
    return [whole_place(part) if type(part) is tuple else int(part + 0.5) for part in place]


class Lattice(ABC):
    @abstractmethod
    def beside(self, cell: Cell) -> Sequence[Cell]:
        """The cells that share a side with it."""

    @abstractmethod
    def around(self, cell: Cell) -> Sequence[Cell]:
        """The cells that share at least a corner with it."""

    @abstractmethod
    def leaps(self, cell: Cell) -> Sequence[Cell]:
        """The cells a knight's move away."""

    @abstractmethod
    def corners(self, cell: Cell) -> Sequence[Point]:
        """In their order round the cell."""

    @abstractmethod
    def orientations(self, cells: Iterable[Cell]) -> Sequence[Shape]:
        """The shape that the cells form, turned and mirrored in every way."""

    @abstractmethod
    def polyforms(self, cells: int) -> Sequence[Shape]:
        """One of each connected shape of so many cells."""

    @abstractmethod
    def placements(self, shape: Shape, cells: Collection[Cell]) -> Iterator[tuple[Cell, ...]]:
        """Each way to slide the shape onto some of the cells."""

    def sides(self, cell: Cell) -> list[Link]:
        corners = self.corners(cell)
        return [link(one, other) for one, other in pairwise([*corners, corners[0]])]

    def side_between(self, one: Cell, other: Cell) -> Link:
        return link(*set(self.corners(one)).intersection(self.corners(other)))


class Square(Lattice):
    def beside(self, cell: Cell) -> Sequence[Cell]:
        row, column = cell
        return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)

    def around(self, cell: Cell) -> Sequence[Cell]:
        return [(cell[0] + down, cell[1] + across) for down, across in king_steps(2)]

    def leaps(self, cell: Cell) -> Sequence[Cell]:
        return [(cell[0] + down, cell[1] + across) for down, across in KNIGHT_STEPS]

    def corners(self, cell: Cell) -> Sequence[Point]:
        top, left = cell[0] - 0.5, cell[1] - 0.5
        return (top, left), (top, left + 1), (top + 1, left + 1), (top + 1, left)

    def orientations(self, cells: Iterable[Cell]) -> Sequence[Shape]:
        return orientations(shape_of(cells), 2, True, True)

    def polyforms(self, cells: int) -> Sequence[Shape]:
        return polyforms(cells, 2, True)

    def placements(self, shape: Shape, cells: Collection[Cell]) -> Iterator[tuple[Cell, ...]]:
        steps = [(row - shape[0][0], column - shape[0][1]) for row, column in shape]
        for row, column in cells:
            placed = tuple([(row + down, column + across) for down, across in steps])
            if all(map(cells.__contains__, placed)):
                yield placed


SQUARE = Square()
