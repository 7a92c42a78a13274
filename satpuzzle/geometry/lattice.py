"""What a lattice provides: cells, their neighbours, their outlines and their motions.

A cell is named by its row and column in a text drawing, where each cell is one character.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar

from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import Cell, Size, moved, step_between
from satpuzzle.geometry.shapes import (
    LEFT_TO_RIGHT,
    STILL,
    Form,
    Motion,
    Shape,
    extent,
    in_order,
)

Point = tuple[Any, ...]
"""The centre of a cell, which has whole coordinates, or a corner, whose row is not whole."""

Link = tuple[Point, Point]
"""The straight way between two points, the smaller first. Between corners it is an edge."""


def link(one: Point, other: Point) -> Link:
    return (one, other) if one < other else (other, one)


def is_corner(point: Point) -> bool:
    return type(point[0]) is float


def whole_place(place: Any) -> list[Any]:
    """A corner's coordinates are rounded up. On squares that gives the cell to its lower right."""
    return [whole_place(part) if type(part) is tuple else math.ceil(part) for part in place]


def hexagon_lines(top: int, left: int, right: int) -> list[tuple[int, int]]:
    """Where each level line of a hexagon starts and ends, in half sides, given its upper sides."""
    levels = range(left + right + 1)
    return [(abs(y - left) - left, 2 * top + right - abs(y - right)) for y in levels]


@dataclass(frozen=True)
class Lattice(ABC):
    """With a third coordinate, its cells are prisms that lie in layers."""

    name: ClassVar[str]
    advice: ClassVar[str]
    """How it is typed."""
    example: ClassVar[str]
    directions: ClassVar[tuple[Cell, ...]]
    """Those that cross a side, as the signs of a step down and of a step to the right."""

    stride: ClassVar[int] = 1
    """Columns from a cell to the next in its row."""
    period: ClassVar[int] = 1
    """Columns from a cell to the next that lies in the same way."""
    lean: ClassVar[int] = 0
    """Columns by which each row of a box starts further right."""
    pointers: ClassVar[str] = ""
    """If cells lie in two ways: the marks for those whose row plus column is even, and odd."""
    is_chequered: ClassVar[bool] = True
    """Whether the sum of the coordinates is odd for just one of any two neighbours."""

    pieces: ClassVar[Mapping[str, str]] = {}
    """Built-in pieces, each with its drawing."""
    sets: ClassVar[Mapping[str, tuple[str, int, int]]] = {}
    """Built-in sets of all the shapes of a size: a member's name, its cells, and their number."""

    @abstractmethod
    def beside(self, cell: Cell) -> Sequence[Cell]:
        """The cells that share a side with a flat cell."""

    @abstractmethod
    def around(self, cell: Cell) -> Sequence[Cell]:
        """The cells that share at least a corner with it."""

    @abstractmethod
    def ray(self, cell: Cell, direction: Cell) -> Iterator[Cell]:
        """The cells beyond it, without end."""

    @abstractmethod
    def corners(self, cell: Cell) -> Sequence[Point]:
        """Clockwise round the cell."""

    @abstractmethod
    def position(self, point: Point) -> tuple[float, float]:
        """How far down and right it lies in a true picture, where a cell is about 1 across."""

    @abstractmethod
    def motions(self, dimensions: int) -> Sequence[Motion]:
        """The identity first."""

    def leaps(self, cell: Cell) -> Sequence[Cell]:
        """The cells a knight's move away."""
        raise PuzzleError(f"a knight has no move on {self.name}s")

    def hexagon(self, top: int, left: int, right: int) -> list[range]:
        """The columns of each row of a board with these upper sides."""
        raise PuzzleError(f"{self.name}s make no hexagon; set `lattice` too")

    def triangle(self, side: int) -> list[range]:
        raise PuzzleError(f"{self.name}s make no triangle; set `lattice` too")

    def box(self, rows: int, columns: int) -> list[range]:
        starts = (self.lean * row + bool(self.pointers) for row in range(rows))
        return [range(x, x + columns * self.period, self.stride) for x in starts]

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        """As `beside`, for a cell in a layer too."""
        if len(cell) == 2:
            return self.beside(cell)
        flat, layer = cell[:2], cell[2]
        return [*[(*x, layer) for x in self.beside(flat)], (*flat, layer - 1), (*flat, layer + 1)]

    def lie(self, cell: Cell) -> int:
        """Which way it lies, 0 or 1. A shape can slide only by a step for which this is 0."""
        return (cell[0] + cell[1]) % 2 if self.pointers else 0

    def frame(self, size: Size) -> tuple[float, float, float, float]:
        """The top, left, bottom and right of a true picture of a drawing."""
        ends = [*self.corners((0, 0)), *self.corners((size[0] - 1, size[1] - 1))]
        down, across = zip(*map(self.position, ends))
        return min(down), min(across), max(down), max(across)

    def sides(self, cell: Cell) -> list[Link]:
        corners = self.corners(cell)
        return [link(one, other) for one, other in pairwise([*corners, corners[0]])]

    def side_between(self, one: Cell, other: Cell) -> Link:
        return link(*set(self.corners(one)).intersection(self.corners(other)))

    def shape_of(self, cells: Iterable[Cell]) -> Shape:
        axes = list(zip(*cells))
        lows = list(map(min, axes))
        if self.pointers and lows:
            lows[1] -= self.lie(tuple(lows))
        return tuple(sorted(zip(*([at - low for at in along] for along, low in zip(axes, lows)))))

    def after(self, motion: Motion, form: Form) -> Form:
        cells, colours = in_order(map(motion.of_cell, form.shape), form.colours)
        return Form(self.shape_of(cells), colours)

    def forms(self, form: Form, dimensions: int, rotate: bool, flip: bool) -> tuple[Form, ...]:
        """The distinct ways to lie on a board. Without `rotate`, a flip is left to right."""
        return _forms(self, form, dimensions, rotate, flip)

    def orientations(self, cells: Iterable[Cell]) -> list[Shape]:
        """The flat shape that the cells form, turned and mirrored in every way."""
        return [shape for shape, _ in self.forms(Form(self.shape_of(cells)), 2, True, True)]

    def polyforms(self, cells: int) -> list[Shape]:
        """One of each flat, connected shape of so many cells."""
        shapes: set[Shape] = {((0, 0),)}
        for _ in range(cells - 1):
            grown = {
                self.shape_of([*shape, new])
                for shape in shapes
                for cell in shape
                for new in self.beside(cell)
                if new not in shape
            }
            shapes = {min(self.orientations(shape)) for shape in grown}
        return sorted(shapes)

    def placements(self, shape: Shape, cells: Collection[Cell]) -> Iterator[tuple[Cell, ...]]:
        """Each way to slide a flat shape onto some of the cells."""
        steps = [step_between(shape[0], cell) for cell in shape]
        lie = self.lie(shape[0])
        for row, column in cells:
            placed = tuple([(row + down, column + across) for down, across in steps])
            if all(map(cells.__contains__, placed)) and self.lie(placed[0]) == lie:
                yield placed


def stepped(cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
    return [moved(cell, step) for step in steps]


@lru_cache(maxsize=1024)
def _forms(
    lattice: Lattice, form: Form, dimensions: int, rotate: bool, flip: bool
) -> tuple[Form, ...]:
    shape, colours = form
    if len(shape[0]) > dimensions:
        lying = [x for x in _forms(lattice, form, 3, rotate, flip) if extent(x.shape)[2] == 1]
        return tuple(Form(tuple(cell[:2] for cell in x.shape), x.colours) for x in lying)
    if len(shape[0]) < dimensions:
        form = Form(tuple((*cell, 0) for cell in shape), colours)
    motions = lattice.motions(dimensions) if rotate else [STILL, LEFT_TO_RIGHT]
    return tuple(dict.fromkeys(lattice.after(m, form) for m in motions if flip or not m.mirrors))
