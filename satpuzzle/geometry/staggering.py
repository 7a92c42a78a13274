"""Whether typed rows fit a lattice that is not square, and where they then lie."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Lattice

WAYS = "up", "down"
"""That a triangle can point, in the order of a lattice's `pointers`."""

AS_HEXAGONS = "the rows are staggered, as hexagons are; set the lattice to hexagon, or to square"


class _Typed(NamedTuple):
    line: int
    column: int
    mark: str
    parity: int
    """Of its row plus its column."""


def fitted(lines: list[str], lattice: Lattice, nothing: str, first: str | None = None) -> list[str]:
    """The lines, moved one place right if each triangle needs that to point the right way.

    The marks of `nothing` are no cells, and a blank line starts a layer. `first` is the way that
    the first cell points, for a drawing that does not show it.
    """
    cells = list(_cells(lines, nothing))
    if not cells:
        return lines
    _refuse_wide_spacing(lines, lattice)
    for cell in cells if lattice.stride == 2 else ():
        if cell.parity != cells[0].parity:
            raise layout_error(
                lattice, f"{cell.mark!r} lies between two {lattice.name}s", *cell[:2]
            )
    indent = _indent(cells, lattice, first) if lattice.pointers else 0
    return [line and " " * indent + line for line in lines]


def first_way(cells: Iterable[Cell], lattice: Lattice) -> str:
    return WAYS[lattice.lie(min(cells))]


def layout_error(lattice: Lattice, cause: str, line: int, column: int | None = None) -> PuzzleError:
    place = "" if column is None else f" at place {column + 1} of the row"
    error = PuzzleError(f"{cause}{place}; {lattice.advice}, as below", row=line)
    error.example = lattice.example.splitlines()
    return error


def is_staggered(lines: Sequence[str]) -> bool:
    """Whether rows that were taken for squares look like hexagons."""
    if not any(line.startswith(" ") for line in lines):  # every second row would be indented
        return False
    cells = list(_cells([line for line in lines if line.strip()], " "))
    is_flat = len({cell.line for cell in cells}) < 2
    return not is_flat and len(cells) > 2 and len({cell.parity for cell in cells}) == 1


def _cells(lines: Sequence[str], nothing: str) -> Iterator[_Typed]:
    row = 0
    for number, line in enumerate(lines):
        for column, mark in enumerate(line):
            if mark not in nothing:
                yield _Typed(number, column, mark, (row + column) % 2)
        row = row + 1 if line else 0


def _refuse_wide_spacing(lines: Sequence[str], lattice: Lattice) -> None:
    """Each of those spaces would be a hole."""
    close = re.compile(rf"\S {{0,{lattice.stride - 1}}}\S")
    spaced = [number for number, line in enumerate(lines) if len(line.split()) > 1]
    if spaced and not any(map(close.search, lines)):
        raise layout_error(lattice, "these cells are too far apart to touch", spaced[0])


def _indent(cells: list[_Typed], lattice: Lattice, first: str | None) -> int:
    shown = [(x, lattice.pointers.index(x.mark)) for x in cells if x.mark in lattice.pointers]
    pointing = ([(cells[0], WAYS.index(first))] if first else []) + shown
    if not pointing:
        raise layout_error(
            lattice, f"no mark shows which way the {lattice.name}s point", cells[0].line
        )
    indent = (pointing[0][0].parity + pointing[0][1]) % 2
    for cell, way in pointing:
        if (cell.parity + indent) % 2 != way:
            raise layout_error(lattice, f"{cell.mark!r} points the wrong way", *cell[:2])
    return indent


def pitch(wide: int, lattice: Lattice) -> int:
    """The characters in a column of places, so that tokens of this width keep apart."""
    return -(-(wide + 1) // lattice.stride)
