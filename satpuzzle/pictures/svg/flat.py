"""One layer of a board, seen from above."""

from collections.abc import Mapping

from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Point
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.pictures.marks import INK, PAPER, Colour, Figure, Mark, MarkedBoard
from satpuzzle.pictures.svg.elements import ON_PAPER, SHEET_WIDTH, hex_of, label, polygon, strokes

RULING: Colour = (153, 153, 153)
LETTER = 7.5  # about the width of one in a caption


class Plan:
    def __init__(self, picture: MarkedBoard) -> None:
        self._picture, self._lattice = picture, picture.lattice
        self._top, self._left, bottom, right = self._lattice.frame(picture.size)
        height, width = bottom - self._top, right - self._left
        self._side = max(min(picture.cell_size, int(SHEET_WIDTH // max(width, 1))), 6)
        self._height, self._width = height * self._side, width * self._side

    def figure(self, marks: Mapping[Cell, Mark]) -> Figure:
        captions = self._picture.captions
        parts = [self._cell(cell, mark) for cell, mark in marks.items()]
        if self._picture.lines != "none":
            parts.append(self._outlines(marks))
        for row, words in enumerate(captions):
            y = self._at((row, 0))[0] + 4.5
            parts.append(label(self._width + 6, y, 13, words, INK, "start"))
        beside = LETTER * max(map(len, captions), default=-1) + LETTER
        return Figure(self._width + beside, self._height, "".join(parts))

    def _at(self, point: Point) -> tuple[float, float]:
        down, across = self._lattice.position(point)
        return (down - self._top) * self._side, (across - self._left) * self._side

    def _cell(self, cell: Cell, mark: Mark) -> str:
        (y, x), side = self._at(cell), self._side
        fill = ON_PAPER.get(mark.fill or PAPER, mark.fill or PAPER)
        stroke = RULING if self._picture.lines == "grid" else fill
        if self._lattice == SQUARE:
            place = f'x="{cell[1] * side}" y="{cell[0] * side}" width="{side}" height="{side}"'
            drawn = f'<rect {place} fill="{hex_of(fill)}" stroke="{hex_of(stroke)}"/>'
        else:
            drawn = polygon(map(self._at, self._lattice.corners(cell)), fill, stroke)
        if mark.spot:
            paint = f'fill="{hex_of(mark.spot)}" stroke="{hex_of(RULING)}"'
            drawn += f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{0.36 * side:.1f}" {paint}/>'
        glyph = "\N{BLACK STAR}" if mark.glyph == "*" else mark.glyph.strip()
        size = side * (0.8 if not glyph.isascii() else min(0.55, 1.3 / max(len(glyph), 1)))
        return drawn + (glyph and label(x, y + 0.35 * size, size, glyph, mark.ink))

    def _outlines(self, marks: Mapping[Cell, Mark]) -> str:
        """Round the board, and between pieces. An edge that is joined to another is dashed."""
        wrap, by_pieces = self._picture.wrap, self._picture.lines == "pieces"
        solid: list[list[tuple[float, float]]] = []
        dashed: list[list[tuple[float, float]]] = []
        for cell, mark in marks.items():
            for neighbour in self._lattice.beside(cell):
                other, is_edge = marks.get(wrap(neighbour)), neighbour not in marks
                is_parted = other is None or (by_pieces and other.letter != mark.letter)
                if is_edge or (is_parted and cell < neighbour):
                    side = map(self._at, self._lattice.side_between(cell, neighbour))
                    (solid if is_parted else dashed).append(list(side))
        width = self._side / 14
        return strokes(solid, INK, width) + strokes(dashed, INK, 1, ' stroke-dasharray="2 4"')
