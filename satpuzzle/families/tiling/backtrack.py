"""The reference backtracker for tilings: cover the first open cell, or leave it empty."""

from collections import Counter
from collections.abc import Iterator

from satpuzzle.families.tiling.pieces import Placement
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, lengthwise, moved, step_between
from satpuzzle.geometry.shapes import Shape

Move = tuple[str | None, tuple[Cell, ...]]
"""A piece and its cells, or None and the one cell left empty."""


class TilingPosition:
    def __init__(self, puzzle: Tiling) -> None:
        self.puzzle = puzzle
        self.open = set(puzzle.cells)
        self.used: Counter[str | None] = Counter()
        self.played: list[Move] = []
        self.scanned = [0]  # for each depth, how many of the board's cells are known to be settled
        self.reaches = [
            (name, self._from_first_cell(shape))
            for name, shapes in puzzle.orientations.items()
            for shape in shapes
        ]
        self.fitting: dict[Cell, list[Placement]] = {}
        for given in puzzle.placed:
            self.play(given)

    def moves(self) -> Iterator[Move]:
        if not self.open or self._area_owed() > len(self.open):
            return
        cell = self._first_open_cell()
        for name, cells in self._starting_at(cell):
            if self.open.issuperset(cells) and self.used[name] != self.puzzle.stock[name].high:
                yield name, cells
        if cell in self.puzzle.optional:
            yield None, (cell,)

    def play(self, move: Move) -> None:
        self.open.difference_update(move[1])
        self.used[move[0]] += 1
        self.played.append(move)
        self.scanned.append(self.scanned[-1])

    def take_back(self, move: Move) -> None:
        self.open.update(move[1])
        self.used[move[0]] -= 1
        self.played.pop()
        self.scanned.pop()

    def solution(self) -> frozenset[Placement] | None:
        if self.open or self._area_owed():
            return None
        for name, piece in self.puzzle.stock.items():
            if piece.high is not None and self.used[name] > piece.high:
                return None
        return frozenset(Placement(name, cells) for name, cells in self.played if name is not None)

    def _area_owed(self) -> int:
        """The area of the copies that have yet to be placed."""
        return sum(
            (piece.low - self.used[name]) * len(piece.shape)
            for name, piece in self.puzzle.stock.items()
            if piece.low and piece.low > self.used[name]
        )

    def _first_open_cell(self) -> Cell:
        while self.puzzle.cells[self.scanned[-1]] not in self.open:
            self.scanned[-1] += 1
        return self.puzzle.cells[self.scanned[-1]]

    def _starting_at(self, cell: Cell) -> list[Placement]:
        if cell not in self.fitting:
            self.fitting[cell] = [
                Placement(name, tuple([moved(cell, step) for step in steps]))
                for name, steps in self.reaches
            ]
        return self.fitting[cell]

    def _from_first_cell(self, shape: Shape) -> list[Cell]:
        first = lengthwise(shape, self.puzzle.size)[0]
        return [step_between(first, cell) for cell in shape]
