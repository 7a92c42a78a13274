"""Every way to put a piece on the part of the board that the given pieces leave."""

from collections.abc import Iterator
from itertools import accumulate
from operator import mul

from satpuzzle.families.tiling.pieces import Placement
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, lengthwise
from satpuzzle.geometry.shapes import Shape
from satpuzzle.watch import Watch


class FreeCells:
    """The cells under no given piece, numbered so that a shape is a list of offsets."""

    def __init__(self, puzzle: Tiling, watch: Watch) -> None:
        taken = {cell for given in puzzle.placed for cell in given.cells}
        self.cells = [cell for cell in puzzle.cells if cell not in taken]
        self._size = puzzle.size
        self._watch = watch
        # Twice the side, so that a step off one edge never lands on the board again.
        self._strides = list(accumulate((2 * side for side in puzzle.size), mul, initial=1))
        self._at = {self._number(cell): cell for cell in watch.through(self.cells)}
        self._patterns = [
            (name, self._offsets(shape))
            for name, shapes in puzzle.orientations.items()
            for shape in shapes
            if puzzle.positions(shape) and puzzle.stock[name].high != 0
        ]

    def placements_from(self, cell: Cell) -> Iterator[Placement]:
        """Those whose first cell, in the board's order, is `cell`."""
        number = self._number(cell)
        for name, offsets in self._patterns:
            if cells := self._fit(number, offsets):
                yield Placement(name, cells)

    def uncoverable(self) -> Iterator[Cell]:
        covered: set[Cell] = set()
        for number, cell in self._watch.through(self._at.items(), 16):
            if cell not in covered:
                fits = (self._fit(number - o, shape) for _, shape in self._patterns for o in shape)
                covered.update(next(filter(None, fits), ()))
                if cell not in covered:
                    yield cell

    def _fit(self, number: int, offsets: list[int]) -> tuple[Cell, ...]:
        at, cells = self._at, []
        for offset in offsets:
            if (cell := at.get(number + offset)) is None:
                return ()
            cells.append(cell)
        return tuple(cells)

    def _number(self, cell: Cell) -> int:
        return sum(map(mul, cell, self._strides))

    def _offsets(self, shape: Shape) -> list[int]:
        first = self._number(lengthwise(shape, self._size)[0])
        return [self._number(cell) - first for cell in shape]
