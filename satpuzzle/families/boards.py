"""A board or a shape given as Python data, turned into the text that a puzzle file would have."""

import math
from collections.abc import Collection, Mapping, Set
from itertools import product

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.geometry.cells import Cell, Size, size_text
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import extent
from satpuzzle.words import quoted


def board_text(
    key: str, value: object, marks: str, is_movable: bool = False, lattice: Lattice = SQUARE
) -> str:
    """From text, a size such as (6, 10), rows of marks, or cells such as {(0, 0), (0, 1)}.

    Cells are drawn with the first of the two `marks`, and the rest of their box with the second.
    A shape that `is_movable` may have negative coordinates.
    """
    parts = settings.members(value) if isinstance(value, Collection) else None
    if parts and not isinstance(value, Set) and (size := as_cell(parts)):
        return size_text(tuple(settings.whole(key, side) for side in size))
    cells = cells_in(parts)
    if cells is None:
        return rows_text(key, value)
    with under_key(key):
        refuse_mask(value)
        if len(set(cells)) < len(cells):
            raise PuzzleError("a cell is listed twice; rows of 0 and 1 go as strings of marks")
        if is_movable:
            cells = list(lattice.shape_of(cells))
        if min(map(min, cells)) < 0:
            raise PuzzleError(f"cells count from 0, and {quoted(min(cells, key=min))} is negative")
        return drawn(set(cells), extent(tuple(cells)), marks, lattice)


def rows_text(key: str, value: object) -> str:
    """From text, or from rows that are strings or lists of marks. None or "" stands for "."."""
    rows = settings.members(value) if isinstance(value, Collection) else None
    if not rows or isinstance(value, Set) or all(isinstance(row, str) for row in rows):
        return settings.picture(key, value)
    return "\n".join(row if isinstance(row, str) else _row_text(key, row) for row in rows)


def as_cell(value: object) -> Cell | None:
    """Two or three whole numbers."""
    numbers = None if isinstance(value, Set) else settings.members(value)
    if not numbers or len(numbers) not in (2, 3):
        return None
    is_cell = all(type(at) is int and abs(at) <= settings.LARGEST for at in numbers)
    return tuple(numbers) if is_cell else None


def cells_in(value: object) -> list[Cell] | None:
    """None unless it is a collection of cells that have the same number of coordinates."""
    found = [as_cell(member) or () for member in settings.members(value) or ()]
    return found if set(map(len, found)) in ({2}, {3}) else None


def refuse_mask(cells: object) -> None:
    """[[1, 1], [1, 0]] is two cells, and also the usual picture of a shape of three."""
    rows = settings.members(cells)
    if rows and all(isinstance(row, list) and set(row) <= {0, 1} for row in rows):
        raise PuzzleError(
            "lists of 0 and 1 could be cells or the rows of a mask; "
            "give cells as tuples, or rows as strings of marks"
        )


def drawn(cells: Set[Cell], size: Size, marks: str, lattice: Lattice = SQUARE) -> str:
    """With the first of the `marks`, or as the lattice shows which way each cell points."""
    own = lattice.pointers or marks[0]
    return painted({cell: own[lattice.lie(cell)] for cell in cells}, size, marks[1], lattice)


def painted(marks: Mapping[Cell, str], size: Size, blank: str, lattice: Lattice = SQUARE) -> str:
    limits.CELLS.enforce(math.prod(size), "the box around its cells has")
    rows, columns, *depth = map(range, size)
    parity = sum(next(iter(marks), ())[:2])

    def mark(cell: Cell) -> str:
        return marks.get(cell, " " if (cell[0] + cell[1] - parity) % lattice.stride else blank)

    return "\n\n".join(
        "\n".join("".join([mark((r, c, *layer)) for c in columns]).rstrip() or blank for r in rows)
        for layer in product(*depth)
    )


def _row_text(key: str, row: object) -> str:
    cells = None if isinstance(row, Set) else settings.members(row)
    if cells is None:
        raise settings.wrong(key, row, "a size, a drawing or a list of rows")
    for cell in cells:
        is_mark = isinstance(cell, str) and len(cell) <= 1
        if not (cell is None or is_mark or (type(cell) is int and 0 <= cell <= 9)):
            raise settings.wrong(key, cell, "one mark or digit for each cell of a row")
    return "".join("." if cell in (None, "", " ") else str(cell) for cell in cells)
