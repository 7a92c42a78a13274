"""A board as marks on cells. The families say what is where; this says how it looks."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from operator import attrgetter
from typing import Literal, NamedTuple, SupportsFloat

from satpuzzle.geometry.cells import Cell, Size, box

Colour = tuple[int, int, int]

INK: Colour = (28, 28, 28)
PAPER: Colour = (238, 238, 238)
SHADE: Colour = (188, 188, 188)
ALERT: Colour = (255, 95, 95)
FILLS = (
    (255, 135, 135),
    (135, 175, 255),
    (255, 215, 95),
    (135, 215, 135),
    (215, 135, 255),
    (255, 175, 95),
    (95, 215, 215),
    (255, 175, 215),
    (175, 215, 95),
    (175, 175, 255),
    (215, 175, 135),
    (175, 255, 215),
)


class Mark(NamedTuple):
    """`letter` stands for the cell in plain text; in colour, `glyph` is drawn on `fill`."""

    letter: str
    glyph: str = " "
    fill: Colour | None = None
    ink: Colour = INK


NOTHING = Mark(".")
_LETTER = attrgetter("letter")


@dataclass(frozen=True)
class Picture:
    size: Size
    marks: Mapping[Cell, Mark]
    blank: Mark = NOTHING
    captions: Sequence[str] = ()
    """To the right of the rows."""
    lines: Literal["grid", "pieces", "none"] = "grid"
    """In SVG: round every cell, round the cells of each letter, or nowhere."""
    cell_size: int = 34
    layer_names: Sequence[str] = ()

    def layers(self, draw: Callable[[Mark], str] = _LETTER) -> list[list[str]]:
        """Each layer's rows. A flat board has one layer."""
        rows, columns, *depth = self.size
        drawn = list(map(draw, map(self.marks.get, box(self.size), repeat(self.blank))))
        layers = [drawn[layer :: depth[0]] for layer in range(depth[0])] if depth else [drawn]
        return [
            ["".join(cells[row * columns : (row + 1) * columns]) for row in range(rows)]
            for cells in layers
        ]

    def text(self) -> str:
        """Plain rows, with a blank line between layers, as puzzle files draw them."""
        return "\n\n".join("\n".join(self.captioned(rows)) for rows in self.layers())

    def captioned(self, rows: list[str]) -> list[str]:
        return [f"{row} {caption}" for row, caption in zip(rows, self.captions)] or rows

    def svg(self) -> str:
        from satpuzzle.families.svg import sheet

        return sheet([("", self)])

    def highlighting(self, cells: Collection[Cell]) -> "Picture":
        """The bare board with an `x` on each of the cells."""
        bare = {cell: Mark(".", " ", mark.fill and PAPER) for cell, mark in self.marks.items()}
        return Picture(self.size, bare | dict.fromkeys(cells, Mark("x", "x", ALERT)))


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
