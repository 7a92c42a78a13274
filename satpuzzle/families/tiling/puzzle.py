"""A tiling puzzle."""

import math
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from satpuzzle.errors import PuzzleError, refuse_doubt, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import Briefing, Puzzle
from satpuzzle.families.boards import board_text, rows_text
from satpuzzle.families.picture import Picture
from satpuzzle.families.tiling import colours as colours_of
from satpuzzle.families.tiling.board import CELLS, owners_in, read_board, wrap_of
from satpuzzle.families.tiling.pictures import Tabletop
from satpuzzle.families.tiling.pieces import Laid, Piece, lattice_of, read_pieces, read_placement
from satpuzzle.families.tiling.ways import Ways
from satpuzzle.geometry.cells import Cell, Size, in_box, in_prose, lengthwise, size_text
from satpuzzle.geometry.drawing import SHAPES, Drawing, lines_in
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import LATTICES, SQUARE
from satpuzzle.geometry.shapes import Form, Shape, extent
from satpuzzle.geometry.staggering import AS_HEXAGONS, is_staggered
from satpuzzle.geometry.wrapping import FLAT, Wrap
from satpuzzle.words import counted, listed, unknown


@dataclass(frozen=True)
class Tiling(Puzzle):
    """Cover a board with pieces.

    `board` is a size ("6x10", "3x4x5") or a drawing: `#` to be covered, `+` may stay empty, and a
    letter for the piece that covers a cell.
    `pieces` maps a built-in piece or set to its copies, or a new name to `{"shape", "copies"}`.
    `given` lists `{"piece", "cells"}`. `flip` defaults to true on a flat board with `rotate`.
    `max_gaps` is the most cells that may stay empty. A size may also be a tuple, and a board or a
    shape a set of cells.

    `lattice` defaults to that of the built-in pieces, and `shape` is what a size measures.
    `colours`, of the board or of a piece, is a second drawing; `matches` says which go together.
    """

    kind = "tiling"

    board: str | int | Collection[Any]
    pieces: Mapping[str, Any] | Collection[str] | tuple[Piece, ...]
    rotate: bool = True
    flip: bool | None = None
    gaps: bool = False
    given: Sequence[Mapping[str, Any] | Laid] = ()
    max_gaps: int | None = None
    _: KW_ONLY
    lattice: str | None = None
    shape: str = "box"
    torus: bool = False
    cylinder: bool = False
    colours: str | Sequence[Any] | None = None
    matches: Mapping[str, Any] | colours_of.Matches = ()

    def _checked(self) -> dict[str, Any]:
        self._refuse_doubts()
        is_named = self.geometry != SQUARE or self._looks_staggered
        return {
            "board": self._typed,
            "pieces": tuple(self.stock.values()),
            "rotate": self._turns[0],
            "flip": self._turns[1],
            "gaps": settings.flag("gaps", self.gaps),
            "lattice": self.geometry.name if is_named else None,
            "shape": settings.one_of("shape", self.shape, SHAPES),
            "torus": self.wrap.rows > 0,
            "cylinder": bool(self.wrap) and not self.wrap.rows,
            "colours": rows_text("colours", self.colours) if self.colour_at else None,
            "matches": tuple(self._matches.items()),
            "given": self.placed,
            "max_gaps": None
            if self.max_gaps is None
            else settings.whole("max_gaps", self.max_gaps),
        }

    @cached_property
    def geometry(self) -> Lattice:
        if self.lattice is None:
            return lattice_of(self.pieces)
        return LATTICES[settings.one_of("lattice", self.lattice, LATTICES)]

    @cached_property
    def _typed(self) -> str:
        return board_text("board", self.board, "#.", lattice=self.geometry)

    @cached_property
    def drawing(self) -> Drawing:
        text = self._typed
        shape, stock = settings.one_of("shape", self.shape, SHAPES), self.stock
        with under_key("board"):
            return read_board(text, self.geometry, shape, stock)

    @cached_property
    def wrap(self) -> Wrap:
        is_torus, drawing = settings.flag("torus", self.torus), self.drawing
        is_cylinder = settings.flag("cylinder", self.cylinder)
        if is_torus and is_cylinder:
            raise PuzzleError("a board is a torus or a cylinder, not both")
        with under_key("board"):
            return wrap_of(drawing, self.geometry, is_torus) if is_torus or is_cylinder else FLAT

    @property
    def size(self) -> Size:
        return self.drawing.size

    @property
    def shifts(self) -> int:
        return (self.wrap.rows or 1) * self.wrap.columns // self.geometry.period

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell of the board, in slices across its longest side."""
        return lengthwise(self.drawing.cells(CELLS), self.size)

    @cached_property
    def optional(self) -> frozenset[Cell]:
        """The cells that may stay empty."""
        return frozenset(self.drawing.cells("#+" if self.gaps else "+"))

    @cached_property
    def owners(self) -> dict[Cell, str]:
        """The piece that has to cover each lettered cell."""
        drawing, stock = self.drawing, self.stock
        with under_key("board"):
            return owners_in(drawing, stock)

    @cached_property
    def colour_at(self) -> dict[Cell, str]:
        if self.colours is None:
            return {}
        return colours_of.read_colours(self.colours, self.drawing, self.cells, self._typed)

    @property
    def most_gaps(self) -> int:
        optional = len(self.optional)
        return optional if self.max_gaps is None else min(self.max_gaps, optional)

    @cached_property
    def is_plain(self) -> bool:
        """Whether a piece may lie wherever its shape fits the board as it is drawn."""
        is_coloured = any(piece.colours for piece in self.stock.values())
        return not (self.wrap or self.owners or is_coloured)

    @property
    def is_free_box(self) -> bool:
        """Whether it is a whole box of squares or cubes, with any number of each piece."""
        is_free = all((piece.low, piece.high) == (0, None) for piece in self.stock.values())
        is_box = self.geometry == SQUARE and self.drawing.count("#") == math.prod(self.size)
        return is_free and is_box and self.is_plain and not (self.placed or self.colours)

    @cached_property
    def stock(self) -> dict[str, Piece]:
        """The pieces, by name."""
        return {piece.name: piece for piece in read_pieces(self.pieces, self.geometry)}

    @cached_property
    def forms(self) -> dict[str, tuple[Form, ...]]:
        """For each piece, the ways it may lie, with its colours."""
        (rotate, flip), dimensions = self._turns, len(self.size)
        return {
            name: self.geometry.forms(
                Form(piece.shape, piece.colours), dimensions, rotate, flip and not piece.one_sided
            )
            for name, piece in self.stock.items()
        }

    @cached_property
    def orientations(self) -> dict[str, tuple[Shape, ...]]:
        """The shapes among those."""
        return {name: tuple(dict.fromkeys(x.shape for x in xs)) for name, xs in self.forms.items()}

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.forms, self.geometry, self.wrap)

    @cached_property
    def placed(self) -> tuple[Laid, ...]:
        """The given placements."""
        if not isinstance(self.given, list | tuple | Set):
            raise settings.wrong("given", self.given, "a list of { piece, cells }")
        self.owners  # noqa: B018  # so that a fault in the board is not blamed on `given`
        with under_key("given"):
            taken: set[Cell] = set()
            return tuple(self._given(read_placement(x, self.stock), taken) for x in self.given)

    @property
    def bulk(self) -> int:
        cells = self.drawing.count(CELLS)
        return cells + sum(
            (len(shape) + 1) * min(cells, self.positions(shape))
            for forms in self.forms.values()
            for shape, _ in forms
        )

    def positions(self, shape: Shape) -> int:
        """In at most how many places the shape fits the box around the board."""
        needs = (1,) * len(self.size) if self.wrap else extent(shape)
        return math.prod(max(0, side - need + 1) for side, need in zip(self.size, needs))

    def has(self, cell: Cell) -> bool:
        return in_box(cell, self.size) and self.drawing[cell] in CELLS

    def beside(self, cell: Cell) -> Sequence[Cell]:
        """The cells that share a side with it, across a joined edge too."""
        neighbours = self.geometry.neighbours(cell)
        return list(map(self.wrap, neighbours)) if self.wrap else neighbours

    def objection(self, placement: Laid) -> str | None:
        """Which letter or colour of the board does not let the piece lie there."""
        for cell in placement.cells if self.owners else ():
            if self.owners.get(cell, placement.piece) != placement.piece:
                return f"{in_prose(cell)} is for {self.owners[cell]}, not for {placement.piece}"
        for cell, own in zip(placement.cells, placement.colours):
            below = self.colour_at.get(cell)
            if below and own != colours_of.PLAIN and below not in self._matches.get(own, own):
                return f"{placement.piece} has the colour {own} on {below} at {in_prose(cell)}"
        return None

    def settings(self) -> dict[str, Any]:
        return super().settings() | {
            "pieces": {name: piece.entry() for name, piece in self.stock.items()},
            "given": [placement.to_json() for placement in self.placed],
            **({"matches": self._matches} if self.matches else {}),
        }

    @property
    def summary(self) -> str:
        cells = counted(self.drawing.count(CELLS), self.geometry.name)
        board = size_text(self.size) if self.geometry == SQUARE else cells
        return f"tiling, {board}, {counted(len(self.stock), 'piece')}"

    @property
    def warnings(self) -> list[str]:
        colours = self._colours_of_pieces, self.colour_at.values(), tuple(self._matches.items())
        return super().warnings + colours_of.warnings(*colours)

    @property
    def _colours_of_pieces(self) -> str:
        return "".join(piece.colours for piece in self.stock.values())

    @property
    def _looks_staggered(self) -> bool:
        return self.geometry == SQUARE and is_staggered(lines_in(self._typed))

    def _refuse_doubts(self) -> None:
        if self.colour_at and not self._colours_of_pieces.strip(colours_of.PLAIN):
            with under_key("colours"):
                refuse_doubt("no piece has colours to match these; give it some, or remove these")
        with under_key("board"):
            if self._looks_staggered and self.lattice is None:
                refuse_doubt(AS_HEXAGONS)
            if self.geometry.pointers and "V" in self._typed and "v" not in self._typed:
                cause = "a capital V is a piece's letter, and may be meant for a triangle"
                refuse_doubt(f"{cause}; write at least one triangle that points down as v")

    @cached_property
    def tabletop(self) -> Tabletop:
        return Tabletop(
            self.drawing, self.geometry, self.wrap, self.stock, self.optional, self.colour_at
        )

    @property
    def briefing(self) -> Briefing:
        rules = [
            "Cover the board with the pieces below it, so that none overlaps another.",
            "Each is used once, unless it says how many there are.",
            *["The shaded pieces are in place already."] * bool(self.placed),
            *["A cell with + may stay empty."] * bool(self.optional),
            *["A letter on a white cell names the piece that covers it."] * bool(self.owners),
            *["The colours of a piece have to match those under it."] * bool(self.colour_at),
        ]
        one_sided = [piece.name for piece in self.stock.values() if piece.one_sided]
        moves = [
            ("turned", self.rotate),
            ("mirrored", self.flip and len(one_sided) < len(self.stock)),
        ]
        allowed, barred = ([move for move, may in moves if bool(may) == x] for x in (True, False))
        conditions = [
            *[f"pieces may be {listed(allowed)}"] * bool(allowed),
            *[f"pieces are not {listed(barred, 'or')}"] * bool(barred),
            *[f"{listed(one_sided)} may not be mirrored"]
            * bool(one_sided and "mirrored" in allowed),
            *[f"at most {counted(self.most_gaps, 'gap')}"] * (self.most_gaps < len(self.optional)),
            *["opposite edges are joined"] * self.torus,
            *["the left and right edges are joined"] * self.cylinder,
            *(f"colour {x} lies on {listed(list(on), 'or')}" for x, on in self._matches.items()),
        ]
        return Briefing("Tiling", " ".join(rules), conditions)

    def picture(self) -> Picture:
        return self.tabletop.unsolved(self.placed)

    @cached_property
    def _matches(self) -> dict[str, str]:
        return dict(colours_of.read_matches(self.matches))

    @cached_property
    def _turns(self) -> tuple[bool, bool]:
        rotate = settings.flag("rotate", self.rotate)
        if self.flip is None:
            return rotate, rotate and len(self.size) == 2
        return rotate, settings.flag("flip", self.flip)

    def _given(self, placement: Laid, taken: set[Cell]) -> Laid:
        """Checked, and with its colours if they can lie in only one way."""
        name, cells = placement[:2]
        if name not in self.stock:
            raise PuzzleError(unknown("piece", name, self.stock))
        for cell in cells:
            if not self.has(cell):
                board = size_text(self.size)
                raise PuzzleError(f"{list(cell)} is not on the {board} board (cells count from 0)")
            if cell in taken:
                raise PuzzleError(f"two given pieces cover {list(cell)}")
        taken.update(cells)
        ways = [x for x in self.ways.on(cells) if placement in (x, x[:2])]
        if not ways:
            raise PuzzleError(f"{name} cannot lie on the cells {[list(cell) for cell in cells]}")
        fitting = [way for way in ways if not self.objection(way)]
        if not fitting:
            raise PuzzleError(self.objection(ways[0]) or "")
        if len(fitting) > 1:
            choice = " or ".join(repr(way.colours) for way in fitting)
            raise PuzzleError(f"{name} can lie there in several ways; give its colours, {choice}")
        return fitting[0]
