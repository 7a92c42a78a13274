"""Boards and shapes as users write them: a size such as "6x10", or rows of characters."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, groupby
from textwrap import dedent

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import Cell, Size, box
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.staggering import fitted
from satpuzzle.words import counted, quoted

TIMES = "[xX\N{MULTIPLICATION SIGN}]"
SHAPES = ("box", "triangle", "hexagon")
_SIZE = re.compile(rf"\s*+[0-9]{{1,30}}(\s*+{TIMES}\s*+[0-9]{{1,30}}){{0,2}}\s*+")


@dataclass(frozen=True)
class Drawing:
    """A box of characters. Short rows and layers are read as if filled up with `blank`."""

    size: Size
    layers: Sequence[Sequence[str]]
    blank: str

    def marks(self) -> Iterator[tuple[Cell, str]]:
        return zip(box(self.size), self._in_reading_order)

    def cells(self, characters: str) -> list[Cell]:
        if not self.count(characters):
            return []
        return list(compress(box(self.size), map(characters.__contains__, self._in_reading_order)))

    def count(self, characters: str) -> int:
        """`len(cells(characters))`, without making them."""
        return sum(map(self._in_reading_order.count, characters))

    def __getitem__(self, cell: Cell) -> str:
        """The mark on a cell of the box."""
        index = 0
        for at, side in zip(cell, self.size):
            index = index * side + at
        return self._in_reading_order[index]

    @property
    def indent(self) -> int:
        """The spaces that stand before every row."""
        rows = (row for layer in self.layers for row in layer)
        return min((len(row) - len(row.lstrip(" ")) for row in rows), default=0)

    @cached_property
    def _in_reading_order(self) -> str:
        rows, columns, *_ = self.size
        padded = [
            "".join(row.ljust(columns, self.blank) for row in layer).ljust(
                rows * columns, self.blank
            )
            for layer in self.layers
        ]
        if len(padded) == 1:
            return padded[0]
        return "".join(map("".join, zip(*padded))) or self.blank * math.prod(self.size)


def read_size(text: str) -> Size | None:
    """The size that `text` states, if it is one. One number is a square."""
    if not _SIZE.fullmatch(text):
        return None
    size = tuple(map(int, re.findall("[0-9]+", text)))
    if 0 in size:
        raise PuzzleError(f"the size {quoted(text.strip())} has a side of 0")
    return _within_limit(size * 2 if len(size) == 1 else size)


def read_rectangle(text: str, legend: Mapping[str, str], key: str) -> Drawing:
    """Rows of equal length, with or without spaces. `legend` maps what is typed to its mark."""
    rows: list[str] = []
    if len(text) > limits.CELLS.most:
        limits.CELLS.enforce(sum(map(text.count, legend)), "it has")
    for number, line in enumerate(text.splitlines()):
        if row := "".join(line.split()):
            if rows and len(row) != len(rows[0]):
                cause = f"this row has {counted(len(row), 'cell')} and the first has {len(rows[0])}"
                raise PuzzleError(cause, row=number)
            rows.append(_translated(row, legend, key, number))
    if not rows:
        raise PuzzleError("the drawing is empty")
    return Drawing(_within_limit((len(rows), len(rows[0]))), [tuple(rows)], ".")


def filled(size: Size, mark: str, lattice: Lattice = SQUARE, shape: str = "box") -> Drawing:
    """A board of one of the SHAPES. A hexagon's size may give three sides, and else one does."""
    if lattice == SQUARE and shape == "box":
        return Drawing(size, (), mark)
    if shape == "box":
        rows = lattice.box(*size[:2])
    elif shape == "hexagon" and len(size) == 3:
        rows, size = lattice.hexagon(*size), size[:2]
    elif size != (size[0], size[0]):
        raise PuzzleError(f"the size of a {shape} is one number, its side")
    else:
        rows = lattice.triangle(size[0]) if shape == "triangle" else lattice.hexagon(*size, size[0])
    left = min(row[0] for row in rows)
    left -= lattice.lie((0, left))
    around = len(rows), max(row[-1] for row in rows) - left + 1, *size[2:]
    limits.CELLS.enforce(math.prod(around), "a drawing of it would have")
    between = " " * (lattice.stride - 1)
    lines = tuple(" " * (row[0] - left) + between.join(mark * len(row)) for row in rows)
    return Drawing(around, [lines] * math.prod(size[2:]), " ")


def read_layers(
    text: str,
    legend: Mapping[str, str],
    key: str,
    lattice: Lattice = SQUARE,
    nothing: str = " .",
    first: str | None = None,
) -> Drawing:
    """Rows of any length, where a space takes a place and a blank line starts the next layer.

    `nothing` and `first` are as in `fitted`.
    """
    if len(text) > limits.CELLS.most:
        limits.CELLS.enforce(sum(map(text.count, legend.keys() - {" "})), "it has at least")
    lines = lines_in(text)
    if lattice == SQUARE:
        _refuse_spaced_cells(lines)
    else:
        _within_limit((len(lines), max(map(len, lines))))
        for number, line in enumerate(lines):
            _translated(line, legend, key, number)
        lines = fitted(lines, lattice, nothing, first)
    return from_lines(lines, legend, key)


def lines_in(text: str) -> list[str]:
    """Without the indentation that they share."""
    return [line.rstrip() for line in dedent("\n".join(text.splitlines())).split("\n")]


def from_lines(lines: Sequence[str], legend: Mapping[str, str], key: str) -> Drawing:
    rows = [_translated(line, legend, key, number) for number, line in enumerate(lines)]
    layers = [tuple(layer) for drawn, layer in groupby(rows, bool) if drawn]
    if not layers:
        raise PuzzleError("the drawing is empty")
    size = (max(map(len, layers)), max(map(len, rows)), len(layers))
    return Drawing(_within_limit(size if len(layers) > 1 else size[:2]), layers, legend[" "])


def _refuse_spaced_cells(lines: list[str]) -> None:
    wide = [number for number, line in enumerate(lines) if len(line) > 1]
    if wide and not any(line[1::2].strip() for line in lines):
        raise PuzzleError(
            "every second column is a space, which would be a hole; "
            "remove the spaces between cells, or draw the holes with '.'",
            row=wide[0],
        )


def _translated(row: str, legend: Mapping[str, str], key: str, number: int) -> str:
    if strangers := set(row) - legend.keys():
        stranger = min(strangers, key=row.index)
        raise PuzzleError(f"{stranger!r} is not a cell; {key}", row=number)
    return "".join(map(legend.__getitem__, row))


def _within_limit(size: Size) -> Size:
    limits.CELLS.enforce(math.prod(size), "it has")
    return size
