"""Pictures as SVG, for files and notebooks."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from satpuzzle.families.marks import INK, PAPER, SHADE, Colour, Mark, MarkedBoard
from satpuzzle.geometry.cells import Cell
from satpuzzle.words import printable

SHEET_WIDTH = 1000
MARGIN = 14
CAPTION = 20  # its height
LETTER = 7.5  # about the width of one in a caption
ON_PAPER = {PAPER: (255, 255, 255), SHADE: (226, 226, 226)}  # lighter than on a terminal


class Panel(NamedTuple):
    caption: str
    width: float
    height: float
    body: str


def sheet(pictures: Sequence[tuple[str, MarkedBoard]]) -> str:
    """The pictures under their captions, in rows. Each layer is a panel."""
    placed: list[str] = []
    x = y = right = bottom = float(MARGIN)
    panels = [panel for caption, picture in pictures for panel in _panels(caption, picture)]
    above = CAPTION if any(panel.caption for panel in panels) else 0
    for caption, width, height, body in panels:
        width = max(width, LETTER * len(caption))
        if x > MARGIN and x + width > SHEET_WIDTH:
            x, y = MARGIN, bottom
        title = label(0, -7, 13, caption, INK, "start") if caption else ""
        placed.append(f'<g transform="translate({x:g} {y + above:g})">{title}{body}</g>\n')
        x += width + MARGIN
        right, bottom = max(right, x), max(bottom, y + above + height + MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right:g}" height="{bottom:g}" '
        f'viewBox="0 0 {right:g} {bottom:g}" font-family="DejaVu Sans, Verdana, sans-serif">\n'
        f'<rect width="100%" height="100%" fill="white"/>\n{"".join(placed)}</svg>\n'
    )


def _panels(caption: str, picture: MarkedBoard) -> Iterator[Panel]:
    if figure := picture.figure():
        yield Panel(caption, *figure)
        return
    rows, columns, *depth = picture.size
    side = max(min(picture.cell_size, SHEET_WIDTH // max(columns, 1)), 6)
    layers: list[dict[Cell, Mark]] = [{} for _ in range(depth[0] if depth else 1)]
    for cell, mark in picture.marks.items():
        if mark.fill:
            layers[cell[2] if depth else 0][cell[:2]] = mark
    beside = LETTER * max(map(len, picture.captions), default=-1) + LETTER
    for number, marks in enumerate(layers):
        parts = [_cell(cell, mark, side, picture.lines == "grid") for cell, mark in marks.items()]
        if picture.lines != "none":
            parts.append(_outlines(marks, side, picture.lines == "pieces"))
        for row, words in enumerate(picture.captions):
            parts.append(
                label(columns * side + 6, (row + 0.5) * side + 4.5, 13, words, INK, "start")
            )
        layer = picture.layer_names[number] if picture.layer_names else f"layer {number + 1}"
        title = ", ".join(filter(None, [caption * (number == 0), layer * bool(depth)]))
        yield Panel(title, columns * side + beside, rows * side, "".join(parts))


def _cell(cell: Cell, mark: Mark, side: int, ruled: bool) -> str:
    y, x = (at * side for at in cell)
    fill = hex_of(ON_PAPER.get(mark.fill or PAPER, mark.fill or PAPER))
    stroke = "#999" if ruled else fill
    square = (
        f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}" stroke="{stroke}"/>'
    )
    glyph = "\N{BLACK STAR}" if mark.glyph == "*" else mark.glyph.strip()
    size = side * (0.8 if not glyph.isascii() else min(0.55, 1.3 / max(len(glyph), 1)))
    return square + (
        label(x + side / 2, y + side / 2 + 0.35 * size, size, glyph, mark.ink) if glyph else ""
    )


def _outlines(marks: dict[Cell, Mark], side: int, between_pieces: bool) -> str:
    """Round the board, and between cells of different letters."""
    edges = []
    for (row, column), mark in marks.items():
        for down, across in (0, -1), (0, 1), (-1, 0), (1, 0):
            other = marks.get((row + down, column + across))
            if other is None or (between_pieces and other.letter < mark.letter):
                x, y = (column + (across > 0)) * side, (row + (down > 0)) * side
                edges.append(f"M{x} {y}{'v' if across else 'h'}{side}")
    style = (
        f'stroke="{hex_of(INK)}" stroke-width="{side / 14:.2g}" stroke-linecap="square" fill="none"'
    )
    return f'<path d="{"".join(edges)}" {style}/>'


def label(x: float, y: float, size: float, words: str, ink: Colour, anchor: str = "middle") -> str:
    style = f'font-size="{size:.3g}" fill="{hex_of(ink)}" text-anchor="{anchor}"'
    return f'<text x="{x:g}" y="{y:.1f}" {style}>{escape(printable(words))}</text>'


def hex_of(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
