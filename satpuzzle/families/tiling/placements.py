"""Every way to put a piece on the part of the board that the given pieces leave."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from operator import mul

from satpuzzle.families.tiling.pieces import Laid, Placement
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, lengthwise
from satpuzzle.geometry.shapes import Shape
from satpuzzle.watch import Watch


def free_cells(puzzle: Tiling, watch: Watch) -> "FreeCells":
    return (_Numbered if puzzle.is_plain else FreeCells)(puzzle, watch)


class FreeCells:
    """The cells under no given piece."""

    def __init__(self, puzzle: Tiling, watch: Watch) -> None:
        taken = {cell for given in puzzle.placed for cell in given.cells}
        self.cells = [cell for cell in puzzle.cells if cell not in taken]
        self._puzzle, self._watch = puzzle, watch

    def placements_from(self, cell: Cell) -> Iterator[Laid]:
        """Those whose first cell, in the board's order, is `cell`."""
        return iter(self._by_first_cell[cell])

    def uncoverable(self) -> Iterator[Cell]:
        covered = {x for ways in self._by_first_cell.values() for way in ways for x in way.cells}
        return (cell for cell in self.cells if cell not in covered)

    @cached_property
    def _by_first_cell(self) -> dict[Cell, dict[Laid, None]]:
        """Round a narrow torus, several ways to lay a piece can come to the same."""
        puzzle, turn = self._puzzle, {cell: index for index, cell in enumerate(self.cells)}
        found: dict[Cell, dict[Laid, None]] = {cell: {} for cell in self.cells}
        for cell in self._watch.through(self.cells, 1):
            for way in puzzle.ways.through(cell, only_first=True):
                is_in_stock = puzzle.stock[way.piece].high != 0
                if is_in_stock and all(x in turn for x in way.cells) and not puzzle.objection(way):
                    found[min(way.cells, key=turn.__getitem__)][way] = None
        return found


class _Numbered(FreeCells):
    """Where only shapes matter, cells are numbered so that a shape is a list of offsets."""

    def __init__(self, puzzle: Tiling, watch: Watch) -> None:
        super().__init__(puzzle, watch)
        # Twice the side, so that a step off one edge never lands on the board again.
        self._strides = list(accumulate((2 * side for side in puzzle.size), mul, initial=1))
        self._at = {self._number(cell): cell for cell in watch.through(self.cells)}
        self._lie = puzzle.geometry.lie
        self._patterns: tuple[list[tuple[str, list[int]]], ...] = (
            [],
            [],
        )  # by their first cell's lie
        self._covering: tuple[list[tuple[int, list[int]]], ...] = [], []  # by any cell's
        for name, shapes in puzzle.orientations.items():
            for shape in shapes:
                if puzzle.positions(shape) and puzzle.stock[name].high != 0:
                    self._add(name, shape)

    def placements_from(self, cell: Cell) -> Iterator[Laid]:
        number = self._number(cell)
        for name, offsets in self._patterns[self._lie(cell)]:
            if cells := self._fit(number, offsets):
                yield Placement(name, cells)

    def uncoverable(self) -> Iterator[Cell]:
        covered: set[Cell] = set()
        for number, cell in self._watch.through(self._at.items(), 16):
            if cell not in covered:
                fits = (
                    self._fit(number - o, shape) for o, shape in self._covering[self._lie(cell)]
                )
                covered.update(next(filter(None, fits), ()))
                if cell not in covered:
                    yield cell

    def _add(self, name: str, shape: Shape) -> None:
        first = lengthwise(shape, self._puzzle.size)[0]
        start = self._number(first)
        offsets = [self._number(cell) - start for cell in shape]
        self._patterns[self._lie(first)].append((name, offsets))
        for cell, offset in zip(shape, offsets):
            self._covering[self._lie(cell)].append((offset, offsets))

    def _fit(self, number: int, offsets: list[int]) -> tuple[Cell, ...]:
        at, cells = self._at, []
        for offset in offsets:
            if (cell := at.get(number + offset)) is None:
                return ()
            cells.append(cell)
        return tuple(cells)

    def _number(self, cell: Cell) -> int:
        return sum(map(mul, cell, self._strides))
