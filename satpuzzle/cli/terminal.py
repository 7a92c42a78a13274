"""Boards for the terminal: in colour where there is one, and as plain text in a pipe."""

import os
import shutil
import sys
from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise, zip_longest
from typing import NamedTuple

from satpuzzle.families.picture import INK, NOTHING, Colour, Mark, Picture
from satpuzzle.geometry.cells import Cell, box
from satpuzzle.geometry.lattices import SQUARE

GUTTER = "    "
SLANTS = "◢◣◤◥"


class Panel(NamedTuple):
    """Lines, and their width on the screen, which colour codes do not add to."""

    lines: list[str]
    width: int


def drawn(picture: Picture) -> str:
    if not _in_colour():
        return picture.text()
    layers = _layers(picture)
    if picture.parts:
        layers = [_under(picture.layer_name(n), layer) for n, layer in enumerate(layers)]
    return _arranged(layers)


def compared(pictures: dict[str, Picture]) -> str:
    """Pictures under their captions."""
    panels = []
    for caption, picture in pictures.items():
        layers = _layers(picture)
        lines = [line for layer in layers for line in ["", *layer.lines]][1:]
        width = max(layers[0].width, len(caption))
        padded = [line + " " * (width - (layers[0].width if line else 0)) for line in lines]
        panels.append(Panel([caption.ljust(width), *padded], width))
    return _arranged(panels)


def _under(caption: str, panel: Panel) -> Panel:
    width = max(panel.width, len("layer 1 (bottom)"))
    lines = [line + " " * (width - panel.width) for line in panel.lines]
    return Panel([caption.ljust(width), *lines], width)


def _layers(picture: Picture) -> list[Panel]:
    if not _in_colour():
        width = 0 if picture.lattice == SQUARE else picture.width
        return [Panel([x.ljust(width) for x in rows], picture.width) for rows in picture.layers()]
    if picture.lattice != SQUARE:
        return [_staggered(picture, layer) for layer in box(picture.size[2:])]
    width = picture.width + len(picture.gap) * picture.size[1]
    layers = picture.layers(partial(_painted, picture.gap))
    return [Panel(picture.captioned(rows), width) for rows in layers]


def _staggered(picture: Picture, layer: Cell) -> Panel:
    """A hexagon fills the place after it too. Between triangles there is a slanting edge."""
    lattice, lines = picture.lattice, []
    for row in range(picture.size[0]):
        places = range(-1, picture.size[1] + 1)
        marks = [picture.marks.get((row, column, *layer), NOTHING) for column in places]
        line = ""
        for column, (before, mark) in enumerate(pairwise(marks)):
            if lattice.pointers:
                line += _slant(before.fill, mark.fill, lattice.lie((row, column)))
            is_second_half = lattice.stride == 2 and before.fill
            line += _painted("", before._replace(glyph=" ") if is_second_half else mark)
        lines.append(line)
    return Panel(lines, (picture.size[1] + 1) * (2 if lattice.pointers else 1))


def _slant(left: Colour | None, right: Colour | None, points_down: int) -> str:
    """The edge before a triangle. The colour below it is that of the one that points up."""
    lower, upper = (left, right) if points_down else (right, left)
    if not _can_print(SLANTS) or not (ink := lower or upper):
        return painted(" ", right) if right else " "
    return painted(SLANTS[points_down + 2 * (lower is None)], lower and upper, ink)


def _arranged(panels: Sequence[Panel]) -> str:
    """Side by side, as many as fit."""
    across = (shutil.get_terminal_size().columns + len(GUTTER)) // (panels[0].width + len(GUTTER))
    across = max(across, 1)
    shelves = [panels[start : start + across] for start in range(0, len(panels), across)]
    return "\n\n".join(
        "\n".join(
            GUTTER.join(parts).rstrip()
            for parts in zip_longest(*(panel.lines for panel in shelf), fillvalue="")
        )
        for shelf in shelves
    )


@cache
def _in_colour() -> str | None:
    """The terminal's colour system. Rich is slow to import, so a pipe does without it."""
    if os.environ.get("NO_COLOR") or not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):
        return None
    from rich.console import Console

    return Console().color_system


@cache
def painted(text: str, fill: Colour | None, ink: Colour = INK) -> str:
    if not (system := _in_colour()):
        return text
    from rich.color import Color
    from rich.console import COLOR_SYSTEMS
    from rich.style import Style

    style = Style(color=Color.from_rgb(*ink), bgcolor=fill and Color.from_rgb(*fill))
    return style.render(text, color_system=COLOR_SYSTEMS[system])


def _painted(gap: str, mark: Mark) -> str:
    text = (mark.glyph if _can_print(mark.glyph) else mark.letter) + gap
    return text if mark.fill is None else painted(text, mark.fill, mark.ink)


def _can_print(text: str) -> bool:
    return text.encode(sys.stdout.encoding, "replace").count(b"?") == text.count("?")
