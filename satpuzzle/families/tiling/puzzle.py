"""A tiling puzzle."""

import math
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import Puzzle
from satpuzzle.families.boards import board_text
from satpuzzle.families.picture import PAPER, SHADE, Mark, Picture
from satpuzzle.families.tiling.lettering import lettered
from satpuzzle.families.tiling.pieces import Piece, Placement, read_pieces, read_placement
from satpuzzle.geometry.cells import Cell, Size, in_box, lengthwise, size_text
from satpuzzle.geometry.drawing import Drawing, read_layers, read_size
from satpuzzle.geometry.shapes import Shape, extent, orientations, shape_of
from satpuzzle.words import counted, unknown

LEGEND = {mark: mark for mark in "#+. "}
KEY = "use '#' for a cell to cover, '+' for one that may stay empty and '.' for no cell"
GAP = Mark("+", " ", PAPER)


@dataclass(frozen=True)
class Tiling(Puzzle):
    """Cover a board with pieces.

    `board` is a size ("6x10", "3x4x5") or a drawing: `#` to be covered, `+` may stay empty.
    `pieces` maps a built-in piece or set to its copies, or a new name to `{"shape", "copies"}`.
    `given` lists `{"piece", "cells"}`. `flip` defaults to true on a flat board with `rotate`.
    `max_gaps` is the most cells that may stay empty. A size may also be a tuple, and a board or a
    shape a set of cells.
    """

    kind = "tiling"

    board: str | int | Collection[Any]
    pieces: Mapping[str, Any] | Collection[str] | tuple[Piece, ...]
    rotate: bool = True
    flip: bool | None = None
    gaps: bool = False
    given: Sequence[Mapping[str, Any] | Placement] = ()
    max_gaps: int | None = None

    def _checked(self) -> dict[str, Any]:
        return {
            "board": board_text("board", self.board, "#."),
            "pieces": tuple(self.stock.values()),
            "rotate": self._turns[0],
            "flip": self._turns[1],
            "gaps": settings.flag("gaps", self.gaps),
            "given": self.placed,
            "max_gaps": None
            if self.max_gaps is None
            else settings.whole("max_gaps", self.max_gaps),
        }

    @cached_property
    def drawing(self) -> Drawing:
        text = board_text("board", self.board, "#.")
        with under_key("board"):
            size = read_size(text)
            drawing = Drawing(size, (), "#") if size else read_layers(text, LEGEND, KEY)
            if not drawing.count("#+"):
                raise PuzzleError(f"it has no cells, as '.' cells are not part of a board; {KEY}")
        return drawing

    @property
    def size(self) -> Size:
        return self.drawing.size

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell of the board, in slices across its longest side."""
        return lengthwise(self.drawing.cells("#+"), self.size)

    @cached_property
    def optional(self) -> frozenset[Cell]:
        """The cells that may stay empty."""
        return frozenset(self.cells if self.gaps else self.drawing.cells("+"))

    @property
    def most_gaps(self) -> int:
        optional = len(self.optional)
        return optional if self.max_gaps is None else min(self.max_gaps, optional)

    @cached_property
    def stock(self) -> dict[str, Piece]:
        """The pieces, by name."""
        return {piece.name: piece for piece in read_pieces(self.pieces)}

    @cached_property
    def orientations(self) -> dict[str, tuple[Shape, ...]]:
        """For each piece, the ways it may lie."""
        rotate, flip = self._turns
        return {
            name: orientations(piece.shape, len(self.size), rotate, flip and not piece.one_sided)
            for name, piece in self.stock.items()
        }

    @cached_property
    def placed(self) -> tuple[Placement, ...]:
        """The given placements."""
        if not isinstance(self.given, list | tuple | Set):
            raise settings.wrong("given", self.given, "a list of { piece, cells }")
        with under_key("given"):
            placed = tuple(read_placement(entry, self.stock) for entry in self.given)
            taken: set[Cell] = set()
            for placement in placed:
                self._check_given(placement, taken)
                taken.update(placement.cells)
        return placed

    @property
    def bulk(self) -> int:
        cells = self.drawing.count("#+")
        return cells + sum(
            (len(shape) + 1) * min(cells, self.positions(shape))
            for shapes in self.orientations.values()
            for shape in shapes
        )

    def positions(self, shape: Shape) -> int:
        """In how many places the shape fits the box around the board."""
        return math.prod(max(0, side - need + 1) for side, need in zip(self.size, extent(shape)))

    def has(self, cell: Cell) -> bool:
        return in_box(cell, self.size) and self.drawing[cell] in "#+"

    def settings(self) -> dict[str, Any]:
        return super().settings() | {
            "pieces": {name: piece.entry() for name, piece in self.stock.items()},
            "given": [placement.to_json() for placement in self.placed],
        }

    @property
    def summary(self) -> str:
        return f"tiling, {size_text(self.size)}, {counted(len(self.stock), 'piece')}"

    def picture(self) -> Picture:
        marks = dict.fromkeys(self.cells, Mark("#", " ", SHADE)) | dict.fromkeys(self.optional, GAP)
        return Picture(self.size, marks | lettered(self.placed, self.stock))

    @cached_property
    def _turns(self) -> tuple[bool, bool]:
        rotate = settings.flag("rotate", self.rotate)
        if self.flip is None:
            return rotate, rotate and len(self.size) == 2
        return rotate, settings.flag("flip", self.flip)

    def _check_given(self, placement: Placement, taken: set[Cell]) -> None:
        name, cells = placement
        if name not in self.stock:
            raise PuzzleError(unknown("piece", name, self.stock))
        for cell in cells:
            if not self.has(cell):
                board = size_text(self.size)
                raise PuzzleError(f"{list(cell)} is not on the {board} board (cells count from 0)")
            if cell in taken:
                raise PuzzleError(f"two given pieces cover {list(cell)}")
        if shape_of(cells) not in self.orientations[name]:
            raise PuzzleError(f"{name} cannot lie on the cells {[list(cell) for cell in cells]}")
