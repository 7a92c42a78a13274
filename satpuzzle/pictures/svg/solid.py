"""A solid as it stands on a table, seen from above its last row: whole, or pulled apart."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from satpuzzle.geometry.cells import Cell, step_between
from satpuzzle.geometry.lattice import Point
from satpuzzle.pictures.marks import INK, PAPER, Colour, Figure, MarkedBoard
from satpuzzle.pictures.svg.elements import label, polygon, strokes

TURN = math.radians(45)
TILT = math.asin(math.sqrt(1 / 3))  # with that turn, a cube's three edges look equally long
WIDEST = 640
APART = 0.35  # cells, between the pieces of an exploded view

Spot = tuple[float, float]


class Sprite(NamedTuple):
    """A drawing, and the box round it."""

    body: str
    top: float
    left: float
    bottom: float
    right: float

    @property
    def middle(self) -> Spot:
        return (self.top + self.bottom) / 2, (self.left + self.right) / 2

    def moved(self, down: float, across: float) -> "Sprite":
        body = f'<g transform="translate({across:.1f} {down:.1f})">{self.body}</g>'
        top, left, bottom, right = self[1:]
        return Sprite(body, top + down, left + across, bottom + down, right + across)

    def meets(self, other: "Sprite", room: float) -> bool:
        is_level = self.top < other.bottom + room and other.top < self.bottom + room
        return is_level and self.left < other.right + room and other.left < self.right + room


class Solid:
    def __init__(self, picture: MarkedBoard) -> None:
        self._picture, self._lattice = picture, picture.lattice
        self._part_of = {cell: index for index, part in enumerate(picture.parts) for cell in part}

    def whole(self) -> Figure:
        return _framed([self._sprite(list(self._part_of))])

    def exploded(self) -> Figure:
        """From the middle outwards, each piece moves away until it hides no other."""
        sprites, room = list(map(self._sprite, self._picture.parts)), APART * self._side
        middle = _union(sprites).middle
        placed: list[Sprite] = []
        for sprite in sorted(sprites, key=lambda sprite: math.dist(sprite.middle, middle)):
            way = math.atan2(sprite.middle[0] - middle[0], sprite.middle[1] - middle[1])
            bare = sprite._replace(body="")
            steps = ((n * room * math.sin(way), n * room * math.cos(way)) for n in count())
            step = next(s for s in steps if not any(bare.moved(*s).meets(x, room) for x in placed))
            placed.append(sprite.moved(*step))
        return _framed(placed)

    @property
    def _side(self) -> int:
        return self._picture.cell_size

    def _sprite(self, cells: Collection[Cell]) -> Sprite:
        """Lower layers are painted first, and in each the cells that are further away."""
        shown = set(cells)
        ordered = sorted(cells, key=lambda cell: (cell[2], self._turned(cell[:2])[0]))
        faces = [face for cell in ordered for face in self._faces(cell, shown)]
        down, across = zip(*(spot for _, spots in faces for spot in spots))
        body = "".join(drawn for drawn, _ in faces)
        return Sprite(body, min(down), min(across), max(down), max(across))

    def _faces(self, cell: Cell, shown: set[Cell]) -> Iterator[tuple[str, list[Spot]]]:
        """The sides that face the viewer, and the top."""
        flat, layer = cell[:2], cell[2]
        beyond = {self._lattice.side_between(flat, x): x for x in self._lattice.beside(flat)}
        corners = self._lattice.corners(flat)
        edges = list(pairwise([*corners, corners[0]]))
        others = [(*beyond[min(edge), max(edge)], layer) for edge in edges]
        above, below = (*flat, layer + 1), (*flat, layer - 1)
        for index, (start, end) in enumerate(edges):
            (near, left), (far, right) = self._turned(end), self._turned(start)
            if left < right - 1e-6 and others[index] not in shown:
                spots = [(start, layer), (end, layer), (end, layer + 1), (start, layer + 1)]
                ahead, behind = self._in_line(cell, start, end), self._in_line(cell, end, start)
                next_to = [below, ahead, above, behind]
                light = 0.76 + 0.12 * (far - near) / math.dist((near, left), (far, right))
                yield self._face(cell, spots, next_to, light)
        if above not in shown:
            drawn, outline = self._face(cell, [(x, layer + 1) for x in corners], others, 1)
            mark, (y, x) = self._picture.marks[cell], self._seen(flat, layer + 1)
            size = 0.38 * self._side
            is_in_view = not any((*x, layer + 1) in shown for x in self._nearer(flat))
            glyph = label(x, y + 0.35 * size, size, mark.glyph, INK) if is_in_view else ""
            yield drawn + (mark.glyph.strip() and glyph), outline

    def _in_line(self, cell: Cell, start: Point, end: Point) -> Cell:
        """The cell whose side would carry this one straight on. Where none can, that is ()."""
        step = [round(b - a) for a, b in zip(start, end)]
        further = cell[0] + step[0], cell[1] + step[1]
        is_straight = end in self._lattice.corners(further) and step_between(start, end) == tuple(
            step
        )
        return (*further, cell[2]) if is_straight else ()

    def _nearer(self, flat: Cell) -> list[Cell]:
        """The cells round it that would hide part of its top, if they lay a layer higher."""
        near = self._turned(flat)[0]
        return [x for x in self._lattice.around(flat) if self._turned(x)[0] > near + 1e-6]

    def _face(
        self, cell: Cell, corners: list[tuple[Point, int]], next_to: list[Cell], light: float
    ) -> tuple[str, list[Spot]]:
        """Its edges are bold, except where its own piece goes on."""
        fill = _lit(self._picture.marks[cell].fill or PAPER, light)
        spots = [self._seen(*corner) for corner in corners]
        edges = zip(pairwise([*spots, spots[0]]), next_to)
        bold = [edge for edge, other in edges if self._part_of.get(other) != self._part_of[cell]]
        drawn = polygon(spots, fill, _lit(fill, 0.85)) + strokes(bold, INK, self._side / 24)
        if colour := self._picture.marks[cell].spot:
            y, x = (sum(along) / len(spots) for along in zip(*spots))
            inner = [(y + 0.6 * (down - y), x + 0.6 * (across - x)) for down, across in spots]
            drawn += polygon(inner, _lit(colour, light), _lit(colour, 0.6))
        return drawn, spots

    def _turned(self, point: Point) -> Spot:
        """How near to the viewer it is, and how far to the right."""
        down, across = self._lattice.position(point)
        sine, cosine = math.sin(TURN), math.cos(TURN)
        return down * cosine + across * sine, across * cosine - down * sine

    def _seen(self, point: Point, height: int) -> Spot:
        near, across = self._turned(point)
        return (near * math.sin(TILT) - height * math.cos(TILT)) * self._side, across * self._side


def _lit(colour: Colour, light: float) -> Colour:
    red, green, blue = (round(share * light) for share in colour)
    return red, green, blue


def _union(sprites: Sequence[Sprite]) -> Sprite:
    bodies, tops, lefts, bottoms, rights = zip(*sprites)
    return Sprite("".join(bodies), min(tops), min(lefts), max(bottoms), max(rights))


def _framed(sprites: Sequence[Sprite]) -> Figure:
    whole = _union(sprites)
    body, _, _, height, width = whole.moved(-whole.top, -whole.left)
    scale = min(1, WIDEST / width)
    return Figure(width * scale, height * scale, f'<g transform="scale({scale:.3g})">{body}</g>')
