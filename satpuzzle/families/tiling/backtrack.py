"""The reference backtracker for tilings: cover the first open cell, or leave it empty."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from satpuzzle.families.boards import drawn
from satpuzzle.families.picture import Picture
from satpuzzle.families.tiling.pictures import GAP
from satpuzzle.families.tiling.pieces import Laid, laid
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, in_prose, in_short, lengthwise, moved, step_between
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import Shape, extent
from satpuzzle.watch import Watch
from satpuzzle.words import listed

Move = tuple[str | None, tuple[Cell, ...], str]
"""A piece with its cells and their colours, or None and the one cell left empty."""


class TilingPosition:
    def __init__(self, puzzle: Tiling, _watch: Watch) -> None:
        self.puzzle = puzzle
        self.open = set(puzzle.cells)
        self.used: Counter[str | None] = Counter()
        self.played: list[Move] = []
        self.scanned = [0]  # for each depth, how many of the board's cells are known to be settled
        self.board = frozenset(puzzle.cells)
        self.reaches = {
            name: list(map(self._from_first_cell, shapes))
            for name, shapes in puzzle.orientations.items()
        }
        self.starting_at = cache(self._starting_at)
        for given in puzzle.placed:
            self.play((given.piece, given.cells, given.colours))

    def moves(self) -> Iterator[Move]:
        if not self.open or self._area_owed() > len(self.open):
            return
        cell = self._first_open_cell()
        for name, piece in self.puzzle.stock.items():
            if self.used[name] != piece.high:
                yield from (x for x in self.starting_at(cell, name) if self.open.issuperset(x[1]))
        if cell in self.puzzle.optional and self.used[None] != self.puzzle.max_gaps:
            yield None, (cell,), ""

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

    def solution(self) -> frozenset[Laid] | None:
        if self.open or self._area_owed():
            return None
        for name, piece in self.puzzle.stock.items():
            if piece.high is not None and self.used[name] > piece.high:
                return None
        return frozenset(self._placements())

    def outlook(self) -> tuple[int, int]:
        coverable = len(self.board) - self.used[None]
        return coverable - len(self.open), coverable

    def say(self, move: Move) -> str:
        name, cells, _ = move
        return f"{name or 'a gap'}{self._way(name, cells) if name else ''} at {in_prose(cells[0])}"

    def why_stuck(self) -> str:
        if self._area_owed() > len(self.open):
            return "the pieces that must still be used have no room"
        if not self.open:
            return "too many copies of a piece are given"
        return f"no piece that is left fits on {in_prose(self._first_open_cell())}"

    def where_stuck(self) -> list[Cell]:
        has_room = self.open and self._area_owed() <= len(self.open)
        return [self._first_open_cell()] if has_room else []

    def picture(self) -> Picture:
        gaps = {cells[0]: GAP for name, cells, _ in self.played if name is None}
        placed, bare = (
            self.puzzle.tabletop.lettered(self._placements(), True),
            self.puzzle.picture(),
        )
        return replace(bare, marks={**bare.marks, **gaps, **placed}, parts=(), tray=())

    def _way(self, name: str, cells: tuple[Cell, ...]) -> str:
        """On squares, the piece's rows; or else the other cells that it covers."""
        puzzle = self.puzzle
        if len(puzzle.orientations[name]) == 1:
            return ""
        if puzzle.geometry != SQUARE or puzzle.wrap or len(puzzle.size) == 3:
            return f" over {listed(list(map(in_short, cells[1:])))}, starting"
        shape = SQUARE.shape_of(cells)
        return f" as {'/'.join(drawn(set(shape), extent(shape), '#.').split())}"

    def _placements(self) -> list[Laid]:
        return [laid(name, cells, x) for name, cells, x in self.played if name is not None]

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

    def _starting_at(self, cell: Cell, name: str) -> list[Move]:
        """On a plain board the first open cell is the piece's first. Else it may be any."""
        puzzle = self.puzzle
        if puzzle.is_plain:
            reaches = (
                steps for lie, steps in self.reaches[name] if lie == puzzle.geometry.lie(cell)
            )
            moves = [(name, tuple([moved(cell, step) for step in steps]), "") for steps in reaches]
        else:
            ways = (x for same in puzzle.ways.over(cell).values() for x in same if x.piece == name)
            moves = [(name, x.cells, x.colours) for x in ways if not puzzle.objection(x)]
        return [move for move in moves if self.board.issuperset(move[1])]

    def _from_first_cell(self, shape: Shape) -> tuple[int, list[Cell]]:
        """Which way that cell lies, and the steps from it."""
        first = lengthwise(shape, self.puzzle.size)[0]
        return self.puzzle.geometry.lie(first), [step_between(first, cell) for cell in shape]
