"""A tiling's pieces and placements, and the tables that state them."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from typing import Any, NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.boards import board_text, cells_in
from satpuzzle.families.picture import Mark, Picture
from satpuzzle.families.tiling import catalogue
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.drawing import Drawing, read_layers, read_size
from satpuzzle.geometry.shapes import Shape, extent, shape_of
from satpuzzle.words import quoted, unknown

LEGEND = {"#": "#", ".": ".", " ": "."}
KEY = "draw a piece with '#', and '.' where it is not"
COPIES = 'copies as a number, "LOW..HIGH" or "any"'


class Piece(NamedTuple):
    """From `low` to `high` interchangeable copies of a shape; `high` is None for any number."""

    name: str
    shape: Shape
    low: int
    high: int | None
    letter: str = ""
    one_sided: bool = False
    drawn: bool = False

    @property
    def copies(self) -> int | str:
        """As a puzzle file writes them."""
        if self.high is None:
            return f"{self.low}..any" if self.low else "any"
        return self.low if self.low == self.high else f"{self.low}..{self.high}"

    def entry(self) -> Any:
        """Its value in the table of pieces."""
        if not self.drawn:
            return self.copies
        drawing = Picture(extent(self.shape), dict.fromkeys(self.shape, Mark("#")))
        return {"shape": drawing.text(), "copies": self.copies}


class Placement(NamedTuple):
    """One copy of a piece on the board. The cells are in ascending order."""

    piece: str
    cells: tuple[Cell, ...]

    def to_json(self) -> dict[str, Any]:
        return {"piece": self.piece, "cells": [list(cell) for cell in self.cells]}


class Gap(NamedTuple):
    """An optional cell left empty."""

    cells: tuple[Cell, ...]


Cover = Placement | Gap


def read_pieces(table: object) -> tuple[Piece, ...]:
    if isinstance(table, tuple) and table and all(isinstance(piece, Piece) for piece in table):
        return table
    names = [table] if isinstance(table, str) else settings.members(table)
    if names and all(isinstance(name, str) for name in names):
        table = Counter(sorted(names) if isinstance(table, Set) else names)
    if not isinstance(table, Mapping) or not table:
        raise settings.wrong("pieces", table, 'a table of pieces, such as domino = "any"')
    pieces: dict[str, Piece] = {}
    area = 0
    for name, entry in table.items():
        with under_key("pieces"), under_key(str(name)):
            for piece in _read_entry(str(name), entry):
                if pieces.setdefault(piece.name, piece) is not piece:
                    raise PuzzleError(f"{piece.name} is named twice; list each piece once")
                area += len(piece.shape)
                limits.PIECE_CELLS.enforce(area, "one of each piece makes at least")
    return tuple(pieces.values())


def read_placement(entry: object, names: Mapping[str, Any]) -> Placement:
    """From `{piece, cells}`, where the piece is one of `names`."""
    if isinstance(entry, Placement):
        entry = entry.to_json()
    if not isinstance(entry, Mapping):
        raise PuzzleError(f"expected a table of piece and cells, not {quoted(entry)}")
    keys = settings.table(entry, ["piece", "cells"], [])
    name, cells = str(keys["piece"]), cells_in(keys["cells"])
    if cells is None:
        raise PuzzleError(f"expected cells such as [[0, 0], [0, 1]], not {quoted(keys['cells'])}")
    if name not in names and name.lower() in names:
        name = name.lower()
    return Placement(name, tuple(sorted(cells)))


def _read_entry(name: str, entry: object) -> list[Piece]:
    is_a_flag = name.lower() in ("rotate", "flip", "gaps") and isinstance(entry, bool)
    if is_a_flag or (name.lower() in ("given", "max_gaps") and isinstance(entry, int | list)):
        raise PuzzleError("this key belongs above [pieces]; below it, TOML takes it for a piece")
    is_drawn = any(
        isinstance(row, str) and "#" in row for row in settings.members(entry) or [entry]
    )
    if is_drawn or cells_in(entry):
        entry = {"shape": entry}
    keys = entry if isinstance(entry, Mapping) else {"copies": entry}
    keys = settings.table(keys, [], ["shape", "copies"])
    low, high = _read_copies(keys.get("copies", 1))
    if "shape" in keys:
        letter = name if len(name) == 1 and name.isascii() and name.isalpha() else ""
        return [Piece(name, _read_shape(keys["shape"]), low, high, letter, drawn=True)]
    members = catalogue.built_in(name)
    if not members:
        advice = unknown("piece", name, [*catalogue.piece_names(), *catalogue.SETS])
        raise PuzzleError(f'{advice} (or draw it: {{ shape = "##" }})')
    return [Piece(m.name, m.shape, low, high, m.letter, m.one_sided) for m in members]


def _read_shape(value: object) -> Shape:
    text = board_text("shape", value, "#.", is_movable=True)
    with under_key("shape"):
        size = read_size(text)
        drawing = Drawing(size, (), "#") if size and "x" in text else read_layers(text, LEGEND, KEY)
        limits.PIECE_CELLS.enforce(drawing.count("#"), "it has")
        if not drawing.count("#"):
            raise PuzzleError(f"it has no cells; {KEY}")
    return shape_of(drawing.cells("#"))


def _read_copies(value: object) -> tuple[int, int | None]:
    if settings.is_any(value):
        return 0, None
    ends = re.split(r"\.\.", value, maxsplit=1) if isinstance(value, str) else [value]
    low = settings.whole("copies", ends[0], COPIES)
    high = None if settings.is_any(ends[-1]) else settings.whole("copies", ends[-1], COPIES)
    if high is not None and high < low:
        raise PuzzleError(f"the range {quoted(value)} runs backwards")
    return low, high
