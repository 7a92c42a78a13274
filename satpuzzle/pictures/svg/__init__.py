"""Pictures as SVG, for files and notebooks."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satpuzzle.geometry.cells import Cell
from satpuzzle.pictures.marks import INK, Figure, Mark, MarkedBoard
from satpuzzle.pictures.svg.elements import SHEET_WIDTH, label
from satpuzzle.pictures.svg.flat import LETTER, Plan
from satpuzzle.pictures.svg.solid import Solid

MARGIN = 14
CAPTION = 20  # its height
LINE = 17  # of a note
NARROWEST_NOTE = 26  # letters
WHOLE_UP_TO = 30_000  # cells of a solid
EXPLODED_UP_TO = 64  # pieces


class Panel(NamedTuple):
    caption: str
    width: float
    height: float
    body: str


NEW_ROW = Panel("", 0, 0, "")


def sheet(pictures: Sequence[tuple[str, MarkedBoard]]) -> str:
    return document(arranged(pictures))


def document(figure: Figure) -> str:
    width, height, body = figure
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="DejaVu Sans, Verdana, sans-serif">\n'
        f'<rect width="100%" height="100%" fill="white"/>\n{body}</svg>\n'
    )


def arranged(pictures: Sequence[tuple[str, MarkedBoard]], widest: float = SHEET_WIDTH) -> Figure:
    """The pictures under their captions, in rows. Each layer is a panel."""
    placed: list[str] = []
    x = y = right = bottom = float(MARGIN)
    panels = [panel for caption, picture in pictures for panel in _with_tray(caption, picture)]
    above = CAPTION if any(panel.caption for panel in panels) else 0
    widest = max([widest, *(panel.width + MARGIN for panel in panels)])
    for panel in panels:
        caption, width, height, body = panel
        width = max(width, LETTER * len(caption))
        if panel is NEW_ROW or (x > MARGIN and x + width > widest):
            x, y = MARGIN, bottom
        if panel is NEW_ROW:
            continue
        title = label(0, -7, 13, caption, INK, "start") if caption else ""
        placed.append(f'<g transform="translate({x:g} {y + above:g})">{title}{body}</g>\n')
        x += width + MARGIN
        right, bottom = max(right, x), max(bottom, y + above + height + MARGIN)
    return Figure(right, bottom, "".join(placed))


def _with_tray(caption: str, picture: MarkedBoard) -> list[Panel]:
    """A picture of several kinds of panel keeps its rows to itself."""
    panels = list(_panels(caption, picture))
    panels[0] = _with_note(panels[0], picture.note)
    if picture.tray:
        panels += [NEW_ROW, *(x for name, piece in picture.tray for x in _panels(name, piece))]
    return [NEW_ROW, *panels, NEW_ROW] if picture.tray or picture.parts else panels


def _with_note(panel: Panel, note: str) -> Panel:
    lines = textwrap.wrap(note, max(int(panel.width / LETTER), NARROWEST_NOTE))
    below = (
        label(0, panel.height + LINE * number + 2, 13, line, INK, "start")
        for number, line in enumerate(lines, 1)
    )
    width = max([panel.width, *(LETTER * len(line) for line in lines)])
    return Panel(
        panel.caption, width, panel.height + LINE * len(lines), panel.body + "".join(below)
    )


def _panels(caption: str, picture: MarkedBoard) -> Iterator[Panel]:
    if figure := picture.figure():
        yield Panel(caption, *figure)
        return
    depth, plan = picture.size[2:], Plan(picture)
    if is_shown_whole := 0 < sum(map(len, picture.parts)) <= WHOLE_UP_TO:
        yield Panel(caption, *Solid(picture).whole())
    layers: list[dict[Cell, Mark]] = [{} for _ in range(depth[0] if depth else 1)]
    for cell, mark in picture.marks.items():
        if mark.fill:
            layers[cell[2] if depth else 0][cell[:2]] = mark
    for number, marks in enumerate(layers):
        names = [caption] * (number == 0 and not is_shown_whole)
        names += [picture.layer_name(number)] if depth else []
        yield Panel(", ".join(filter(None, names)), *plan.figure(marks))
    if is_shown_whole and 1 < len(picture.parts) <= EXPLODED_UP_TO:
        yield Panel("pulled apart", *Solid(picture).exploded())
