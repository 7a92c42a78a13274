"""A tiling's pieces and placements, and the tables that state them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple, TypeGuard

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.boards import board_text, cells_in, drawn, painted, rows_text
from satpuzzle.families.tiling import catalogue
from satpuzzle.families.tiling.colours import PLAIN, read_colours
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.drawing import SHAPES, Drawing, filled, read_layers, read_size
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import LATTICES, SQUARE
from satpuzzle.geometry.shapes import Shape, extent, in_order
from satpuzzle.words import quoted, unknown

LEGEND = {"#": "#", ".": ".", " ": " "}
KEY = "draw a piece with {}, and '.' where it is not"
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
    colours: str = ""
    """If it has any: a mark for each cell."""
    lattice: Lattice = SQUARE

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
        size, lattice = extent(self.shape), self.lattice
        entry = {"shape": drawn(set(self.shape), size, "#.", lattice), "copies": self.copies}
        if self.colours:
            entry["colours"] = painted(dict(zip(self.shape, self.colours)), size, PLAIN, lattice)
        return entry


class Placement(NamedTuple):
    """One copy of a piece on the board. The cells are in ascending order."""

    piece: str
    cells: tuple[Cell, ...]

    @property
    def colours(self) -> str:
        return ""

    def to_json(self) -> dict[str, Any]:
        return {"piece": self.piece, "cells": [list(cell) for cell in self.cells]}


class ColouredPlacement(NamedTuple):
    """That of a piece with colours, which may lie on the same cells in several ways."""

    piece: str
    cells: tuple[Cell, ...]
    colours: str

    def to_json(self) -> dict[str, Any]:
        return Placement(self.piece, self.cells).to_json() | {"colours": self.colours}


class Gap(NamedTuple):
    """An optional cell left empty."""

    cells: tuple[Cell, ...]


Laid = Placement | ColouredPlacement
Cover = Laid | Gap


def laid(piece: str, cells: Iterable[Cell], colours: str) -> Laid:
    """From cells in any order."""
    cells, colours = in_order(cells, colours)
    return ColouredPlacement(piece, cells, colours) if colours else Placement(piece, cells)


def lattice_of(table: object) -> Lattice:
    """That of the first piece that is built in or has been read; and else squares."""
    if _is_read(table):
        return table[0].lattice
    undrawn = (str(name) for name, x in _as_table(table).items() if "shape" not in _keys_of(x))
    return next((x.lattice for name in undrawn for x in catalogue.built_in(name)), SQUARE)


def read_pieces(table: object, lattice: Lattice) -> tuple[Piece, ...]:
    """A member of a set that is also listed by itself has the copies that are stated there."""
    if _is_read(table):
        _require_lattice(table, lattice)
        return table
    pieces: dict[str, Piece] = {}
    listed: set[tuple[str, bool]] = set()
    area = 0
    for name, entry in _as_table(table).items():
        with under_key("pieces"), under_key(str(name)):
            members = _read_entry(str(name), entry, lattice)
            _require_lattice(members, lattice)
            for piece in members:
                earlier, is_alone = pieces.get(piece.name), len(members) == 1
                if (piece.name, is_alone) in listed or (earlier and earlier.drawn != piece.drawn):
                    raise PuzzleError(f"{piece.name} is named twice; list each piece once")
                listed.add((piece.name, is_alone))
                pieces[piece.name] = piece if is_alone else earlier or piece
                area += len(piece.shape)
                limits.PIECE_CELLS.enforce(area, "one of each piece makes at least")
    return tuple(pieces.values())


def read_placement(entry: object, names: Mapping[str, Any]) -> Laid:
    """From `{piece, cells}`, where the piece is one of `names`, and perhaps its `colours`."""
    if isinstance(entry, Laid):
        entry = entry.to_json()
    if not isinstance(entry, Mapping):
        raise PuzzleError(f"expected a table of piece and cells, not {quoted(entry)}")
    keys = settings.table(entry, ["piece", "cells"], ["colours"])
    name, cells = str(keys["piece"]), cells_in(keys["cells"])
    if cells is None:
        raise PuzzleError(f"expected cells such as [[0, 0], [0, 1]], not {quoted(keys['cells'])}")
    if len(colours := settings.text("colours", keys.get("colours", ""))) not in (0, len(cells)):
        raise settings.wrong("colours", colours, "one mark for each of the cells")
    if name not in names and name.lower() in names:
        name = name.lower()
    return laid(name, cells, colours)


def _is_read(table: object) -> TypeGuard[tuple[Piece, ...]]:
    return isinstance(table, tuple) and bool(table) and all(isinstance(x, Piece) for x in table)


def _as_table(table: object) -> Mapping[Any, Any]:
    names = [table] if isinstance(table, str) else settings.members(table)
    if names and all(isinstance(name, str) for name in names):
        table = Counter(sorted(names) if isinstance(table, Set) else names)
    if not isinstance(table, Mapping) or not table:
        raise settings.wrong("pieces", table, 'a table of pieces, such as domino = "any"')
    return table


def _require_lattice(pieces: Iterable[Piece], lattice: Lattice) -> None:
    for piece in (piece for piece in pieces if piece.lattice != lattice):
        cause = f"{piece.name} is made of {piece.lattice.name}s"
        raise PuzzleError(f"{cause}, and this puzzle of {lattice.name}s")


def _keys_of(entry: object) -> Mapping[str, Any]:
    """An entry that is no table is a shape, or else copies."""
    if isinstance(entry, Mapping):
        return entry
    rows = (row for row in settings.members(entry) or [entry] if isinstance(row, str))
    is_drawn = any("#" in row or re.fullmatch(r"[.\s]*+[\^v][\^v.\s]*+", row) for row in rows)
    return {"shape" if is_drawn or cells_in(entry) else "copies": entry}


def _refuse_a_key(name: str, entry: object) -> None:
    is_a_flag = name in ("rotate", "flip", "gaps", "torus", "cylinder") and isinstance(entry, bool)
    is_a_word = name in ("lattice", "shape") and str(entry).lower() in (*LATTICES, *SHAPES)
    is_a_value = name in ("given", "max_gaps") and isinstance(entry, int | list)
    is_colours = name in ("colours", "matches") and "shape" not in _keys_of(entry)
    if is_a_flag or is_a_word or is_a_value or is_colours:
        raise PuzzleError("this key belongs above [pieces]; below it, TOML takes it for a piece")


def _read_entry(name: str, entry: object, lattice: Lattice) -> list[Piece]:
    _refuse_a_key(name.lower(), entry)
    keys = settings.table(_keys_of(entry), [], ["shape", "copies", "colours"])
    low, high = _read_copies(keys.get("copies", 1))
    if "colours" in keys and "shape" not in keys and catalogue.built_in(name):
        raise PuzzleError("a built-in piece has no colours; give its `shape` too, or another name")
    if "shape" in keys or "colours" in keys:
        letter = name if len(name) == 1 and name.isascii() and name.isalpha() else ""
        shape, colours = _read_form(keys, lattice)
        return [Piece(name, shape, low, high, letter, False, True, colours, lattice)]
    members = catalogue.built_in(name)
    if not members:
        advice = unknown("piece", name, [*catalogue.piece_names(), *catalogue.SETS])
        raise PuzzleError(f'{advice} (or draw it: {{ shape = "##" }})')
    return [
        Piece(m.name, m.shape, low, high, m.letter, m.one_sided, lattice=m.lattice) for m in members
    ]


def _read_form(keys: Mapping[str, Any], lattice: Lattice) -> tuple[Shape, str]:
    """Without a `shape`, the piece is the cells that have a colour."""
    if "shape" in keys:
        text = board_text("shape", keys["shape"], "#.", True, lattice)
    elif lattice.pointers:
        raise PuzzleError(f"give its `shape` too, to show which way the {lattice.name}s point")
    else:
        text = re.sub(r"\w", "#", rows_text("colours", keys["colours"]))
    with under_key("shape" if "shape" in keys else "colours"):
        drawing = _drawing(text, lattice)
    cells = drawing.cells("#")
    colours = read_colours(keys["colours"], drawing, cells, text) if "colours" in keys else {}
    return lattice.shape_of(cells), "".join(colours.get(x, PLAIN) for x in cells) * bool(colours)


def _drawing(text: str, lattice: Lattice) -> Drawing:
    legend, size = LEGEND | dict.fromkeys(lattice.pointers, "#"), read_size(text)
    key = KEY.format(" and ".join(map(repr, lattice.pointers or "#")))
    is_size = size and "x" in text
    drawing = (
        filled(size, "#", lattice) if size and is_size else read_layers(text, legend, key, lattice)
    )
    limits.PIECE_CELLS.enforce(drawing.count("#"), "it has")
    if not drawing.count("#"):
        raise PuzzleError(f"it has no cells; {key}")
    return drawing


def _read_copies(value: object) -> tuple[int, int | None]:
    if settings.is_any(value):
        return 0, None
    ends = re.split(r"\.\.", value, maxsplit=1) if isinstance(value, str) else [value]
    low = settings.whole("copies", ends[0], COPIES)
    high = None if settings.is_any(ends[-1]) else settings.whole("copies", ends[-1], COPIES)
    if high is not None and high < low:
        raise PuzzleError(f"the range {quoted(value)} runs backwards")
    return low, high
