"""A board as marks on cells. The families say what is where; this says how it looks."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple, SupportsFloat, cast

from satpuzzle.geometry.cells import Cell, box
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.pictures.marks import (
    ALERT,
    FILLS,
    INK,
    NOTHING,
    PAPER,
    SHADE,
    Colour,
    Mark,
    MarkedBoard,
)

__all__ = ["ALERT", "FILLS", "INK", "NOTHING", "PAPER", "SHADE", "Colour", "Mark", "Picture"]

_LETTER = attrgetter("letter")
DARK_UP_TO = 300  # red, green and blue together


class Picture(MarkedBoard):
    def layers(self, draw: Callable[[Mark], str] = _LETTER) -> list[list[str]]:
        """Each layer's rows. A flat board has one layer."""
        rows, columns, *depth = self.size
        blank = self.blank if self.lattice == SQUARE else Mark(" ")
        drawn = list(map(draw, map(self.marks.get, box(self.size), repeat(blank))))
        layers = [drawn[layer :: depth[0]] for layer in range(depth[0])] if depth else [drawn]
        lines = [
            ["".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)]
            for cells in layers
        ]
        return lines if self.lattice == SQUARE else [list(map(str.rstrip, x)) for x in lines]

    def text(self) -> str:
        """Plain rows, with a blank line between layers, as puzzle files draw them."""
        return "\n\n".join("\n".join(self.captioned(rows)) for rows in self.layers())

    def captioned(self, rows: list[str]) -> list[str]:
        return [f"{row} {caption}" for row, caption in zip(rows, self.captions)] or rows

    def svg(self) -> str:
        from satpuzzle.pictures.svg import sheet

        return sheet([("", self)])

    def highlighting(self, cells: Collection[Cell]) -> "Picture":
        """The bare board with an `x` on each of the cells."""
        bare = {cell: Mark(".", " ", mark.fill and PAPER) for cell, mark in self.marks.items()}
        marks = bare | dict.fromkeys(cells, Mark("x", "x", ALERT))
        return Picture(self.size, marks, lattice=self.lattice)

    def stuck_at(self, cells: Collection[Cell]) -> "Picture":
        """With an `x` on the cells where a search cannot go on."""
        return replace(self, marks={**self.marks, **dict.fromkeys(cells, Mark("x", "x", ALERT))})

    def in_black(self) -> "Picture":
        """For print, with white cells to write in. A spot keeps its colour, which is a clue."""

        def plain(mark: Mark) -> Mark:
            if mark.fill is None or sum(mark.fill) <= DARK_UP_TO:
                return mark._replace(fill=mark.fill and INK)
            is_grey = mark.fill in FILLS and self.lines == "grid"
            glyph = mark.letter if mark.glyph == " " and mark.letter in "o+" else mark.glyph
            return mark._replace(glyph=glyph, fill=SHADE if is_grey else PAPER, ink=INK)

        marks = {cell: plain(mark) for cell, mark in self.marks.items()}
        tray = [(name, cast(Picture, piece).in_black()) for name, piece in self.tray]
        return replace(self, marks=marks, tray=tray)


class Frame(NamedTuple):
    """One step of an explanation, a search or a plan."""

    text: str
    picture: Picture
    details: Sequence[str] = ()


def nested(calls: Sequence[str]) -> list[str]:
    """As a frame's details: each lies within the one before."""
    return ["  " * depth + call for depth, call in enumerate(calls)]


def heat(chance: SupportsFloat) -> Colour:
    """Green for impossible, and from pale yellow to red as it grows certain."""
    share = float(chance)
    return (255, round(245 - 170 * share), round(200 - 140 * share)) if chance else FILLS[3]


def strip(pictures: Mapping[str, Picture]) -> Picture:
    """Flat pictures of one size, as the named layers of one."""
    marks = {
        (*cell, layer): mark
        for layer, picture in enumerate(pictures.values())
        for cell, mark in picture.marks.items()
    }
    first = next(iter(pictures.values()))
    return replace(
        first, size=(*first.size, len(pictures)), marks=marks, layer_names=list(pictures)
    )


def checklist(values: Mapping[str, int | None]) -> Picture:
    """A row for each name, with its 0 or 1 if it has one."""
    looks = {None: Mark(".", " ", SHADE), 0: Mark("0", "0", PAPER), 1: Mark("1", "1", INK, PAPER)}
    size = len(values), 1
    marks = dict(zip(box(size), map(looks.__getitem__, values.values())))
    return Picture(size, marks, captions=list(values), cell_size=22)
