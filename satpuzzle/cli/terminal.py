"""Boards for the terminal: in colour where there is one, and as plain text in a pipe."""

import os
import shutil
import sys
from collections.abc import Sequence
from functools import cache, partial
from itertools import zip_longest
from typing import NamedTuple

from satpuzzle.families.picture import INK, Colour, Mark, Picture

GUTTER = "    "


class Panel(NamedTuple):
    """Lines, and their width on the screen, which colour codes do not add to."""

    lines: list[str]
    width: int


def drawn(picture: Picture) -> str:
    if not _in_colour():
        return picture.text()
    return _arranged(_layers(picture))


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


def _layers(picture: Picture) -> list[Panel]:
    if not _in_colour():
        return [Panel(rows, picture.width) for rows in picture.layers()]
    width = picture.width + len(picture.gap) * picture.size[1]
    layers = picture.layers(partial(_painted, picture.gap))
    return [Panel(picture.captioned(rows), width) for rows in layers]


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
def painted(text: str, fill: Colour, ink: Colour = INK) -> str:
    if not (system := _in_colour()):
        return text
    from rich.color import Color
    from rich.console import COLOR_SYSTEMS
    from rich.style import Style

    style = Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*fill))
    return style.render(text, color_system=COLOR_SYSTEMS[system])


def _painted(gap: str, mark: Mark) -> str:
    can_print = mark.glyph.encode(sys.stdout.encoding, "replace").count(b"?") == mark.glyph.count(
        "?"
    )
    text = (mark.glyph if can_print else mark.letter) + gap
    return text if mark.fill is None else painted(text, mark.fill, mark.ink)
