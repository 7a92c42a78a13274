"""A chess puzzle, and how its piece moves."""

import math
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, Literal, NamedTuple

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import Briefing, Puzzle
from satpuzzle.families.boards import board_text, cells_in
from satpuzzle.families.picture import Mark, Picture
from satpuzzle.geometry.cells import KNIGHT_STEPS, Cell, Size, edge_steps, king_steps
from satpuzzle.geometry.drawing import Drawing, read_rectangle, read_size
from satpuzzle.geometry.wrapping import FLAT, Wrap
from satpuzzle.words import counted


class Piece(NamedTuple):
    glyph: str
    slides: tuple[Cell, ...]
    leaps: tuple[Cell, ...] = ()


PIECES = {
    "queen": Piece("♛", king_steps(2)),
    "rook": Piece("♜", edge_steps(2)),
    "bishop": Piece("♝", tuple(step for step in king_steps(2) if all(step))),
    "knight": Piece("♞", (), KNIGHT_STEPS),
    "king": Piece("♚", (), king_steps(2)),
    "amazon": Piece("A", king_steps(2), KNIGHT_STEPS),
}
MOVES = {
    "queen": "along its row, its column and both diagonals",
    "rook": "along its row and its column",
    "bishop": "along both diagonals",
    "knight": "the squares that lie two steps one way and one step across",
    "king": "the squares that touch its own, even at a corner",
    "amazon": "as a queen and as a knight",
}
GOALS = {
    "independent": "none attacks another",
    "dominating": "every open square is held or attacked",
    "both": "none attacks another, and every open square is held or attacked",
    "total": "every open square, held or not, is attacked",
}

LEGEND = {".": ".", "#": "#", "Q": "Q", "q": "Q", "*": "Q", "W": "W", "w": "W"}
KEY = "use '.' for an open square, '#' for a blocked one, 'W' for a wall and 'Q' for a piece"
SQUARE_FILLS = ((255, 215, 175), (215, 175, 135))
BLOCKED = Mark("#", " ", (88, 88, 88))
WALL = Mark("W", "W", (135, 60, 40), (255, 255, 255))


@dataclass(frozen=True)
class Chess(Puzzle):
    """Place `count` pieces of one kind so that none attacks another, or all squares are attacked.

    `board` is a size ("8", "8x10") or a drawing: `.` open, `#` blocked, `W` a wall,
    `Q` a given piece. It may also be a size such as (8, 10), or a set of the open squares.
    Attacks pass through blocked squares, and stop at walls.
    `count` defaults to the board's shorter side.
    """

    kind = "chess"

    board: str | int | Collection[Any]
    piece: str = "queen"
    count: int | Literal["any"] | None = None
    goal: str = "independent"
    torus: bool = False

    def _checked(self) -> dict[str, Any]:
        cells = cells_in(self.board)
        if cells and all(min(axis) > 0 for axis in zip(*cells)):
            cause = "cells count from 0, and none is in the first row or column"
            raise PuzzleError(f"{cause}; draw the board if those are blocked")
        count = min(self.size) if self.count is None else self.count
        return {
            "board": board_text("board", self.board, ".#"),
            "piece": settings.one_of("piece", self.piece, PIECES),
            "count": "any"
            if settings.is_any(count)
            else settings.whole("count", count, 'a whole number or "any"'),
            "goal": settings.one_of("goal", self.goal, GOALS),
            "torus": settings.flag("torus", self.torus),
        }

    @cached_property
    def drawing(self) -> Drawing:
        text = board_text("board", self.board, ".#")
        with under_key("board"):
            size = read_size(text)
            if size and len(size) > 2:
                raise PuzzleError("a chess board is flat; give ROWSxCOLS")
            return Drawing(size, (), ".") if size else read_rectangle(text, LEGEND, KEY)

    @property
    def size(self) -> Size:
        return self.drawing.size

    @cached_property
    def squares(self) -> list[Cell]:
        """Where a piece may stand, in reading order."""
        return self.drawing.cells(".Q")

    @cached_property
    def given(self) -> list[Cell]:
        return self.drawing.cells("Q")

    @cached_property
    def walls(self) -> frozenset[Cell]:
        return frozenset(self.drawing.cells("W"))

    @property
    def wrap(self) -> Wrap:
        return Wrap(*self.size) if self.torus else FLAT

    @property
    def shifts(self) -> int:
        return math.prod(self.size) * self.torus

    @property
    def wanted(self) -> int | None:
        """The number of pieces, or None for any."""
        return self.count if isinstance(self.count, int) else None

    @property
    def independent(self) -> bool:
        return self.goal in ("independent", "both")

    @property
    def dominating(self) -> bool:
        return self.goal != "independent"

    @property
    def guards_its_square(self) -> bool:
        return self.goal != "total"

    @property
    def bulk(self) -> int:
        piece = PIECES[self.piece]
        longest_line = math.lcm(*self.size) if self.torus else max(self.size)
        reach = len(piece.slides) // 2 * longest_line + len(piece.leaps) if self.dominating else 0
        return self.drawing.count(".Q") * (1 + len(piece.slides) // 2 + len(piece.leaps) + reach)

    @property
    def total_over(self) -> tuple[int, int]:
        is_implied = self.independent and self.wanted in self.size and not self.walls
        return (0, 0) if is_implied or not self.wanted else (self.drawing.count(".Q"), self.wanted)

    def attacks(self, square: Cell) -> set[Cell]:
        """The other squares that a piece on `square` attacks, blocked ones included."""
        piece = PIECES[self.piece]
        reached = set[Cell]().union(*(self.ray(square, step) for step in piece.slides))
        reached.update(next(self.ray(square, leap), square) for leap in piece.leaps)
        reached.discard(square)
        return reached

    def ray(self, square: Cell, step: Cell) -> Iterator[Cell]:
        """As far as an edge or a wall, or once round a torus."""
        if self.torus or self.walls:
            return self._winding_ray(square, step)
        axes = zip(square, step, self.size)
        return zip(
            *[
                range(at + way, side if way > 0 else -1, way) if way else repeat(at)
                for at, way, side in axes
            ]
        )

    def _winding_ray(self, square: Cell, step: Cell) -> Iterator[Cell]:
        (rows, columns), (row, column), (down, across) = self.size, square, step
        walls = self.walls
        while True:
            row, column = row + down, column + across
            if self.torus:
                row, column = row % rows, column % columns
            if (row, column) == square or not (0 <= row < rows and 0 <= column < columns):
                return
            if walls and (row, column) in walls:
                return
            yield row, column

    @property
    def briefing(self) -> Briefing:
        rules = [
            f"Place {self.piece}s on the board. Each attacks {MOVES[self.piece]}.",
            *["Those that are shown stay, and count towards the total."] * bool(self.given),
            *["A black square stays empty, but attacks cross it."] * bool(self.drawing.count("#")),
            *["A wall, W, stays empty and stops attacks."] * bool(self.walls),
        ]
        number = (
            "any number" if self.wanted is None else f"{counted(self.wanted, self.piece)} in all"
        )
        conditions = [number, GOALS[self.goal], *["opposite edges are joined"] * self.torus]
        return Briefing(f"{self.piece.capitalize()}s", " ".join(rules), conditions)

    def picture(self) -> Picture:
        return self.picture_with(frozenset(self.given))

    def picture_with(self, pieces: Set[Cell]) -> Picture:
        empty = [Mark(".", " ", fill) for fill in SQUARE_FILLS]
        held = [Mark("Q", PIECES[self.piece].glyph, fill) for fill in SQUARE_FILLS]
        marks = dict.fromkeys(self.drawing.cells("#"), BLOCKED) | dict.fromkeys(self.walls, WALL)
        marks |= {s: (held if s in pieces else empty)[sum(s) % 2] for s in self.squares}
        return Picture(self.size, marks, wrap=self.wrap)
