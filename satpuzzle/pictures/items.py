"""The few items that a grid puzzle's figure is made of. Lengths are in cells."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from satpuzzle.geometry.lattice import Link, Point
from satpuzzle.pictures.marks import INK, Colour, MarkedBoard

SIDE = MarkedBoard.cell_size
WHITE: Colour = (255, 255, 255)
GREY: Colour = (205, 205, 205)
COLOURS: dict[str, Colour] = {
    "black": INK,
    "white": WHITE,
    "grey": GREY,
    "red": (240, 110, 110),
    "orange": (250, 170, 80),
    "yellow": (245, 220, 90),
    "green": (110, 205, 120),
    "blue": (120, 175, 245),
    "purple": (205, 140, 235),
}


class Lines(NamedTuple):
    segments: Sequence[Link]
    colour: Colour
    width: float
    cap: str = "round"
    dashes: str = ""
    opacity: float = 1


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: Colour
    rim: Colour | None = None


class Polygon(NamedTuple):
    corners: Sequence[Point]
    fill: Colour
    rim: Colour | None = None


class Text(NamedTuple):
    centre: Point
    words: str
    size: float
    colour: Colour


Item = Lines | Disc | Polygon | Text

PLACINGS = ("each", "first", "last", "between")


class Ornament(NamedTuple):
    """One item in the look of a clue, as a genre states it."""

    item: str
    colour: Colour = INK
    width: float = 0.06
    """Of a line or an arrow."""
    size: float = 0.7
    """Of anything else."""
    at: str = "each"
    rim: Colour | None = None
    text: str = ""

    def items(self, points: Sequence[Point]) -> Iterator[Item]:
        """At a clue's place, or along a path."""
        steps, half = list(pairwise(points)), self.size / 2
        if self.item in ("line", "arrow"):
            head = _head(*steps[-1], 0.2) if self.item == "arrow" else []
            yield Lines([*steps, *head], self.colour, self.width)
            return
        for one, other in steps if self.item == "less" else ():
            tip = between(one, other, 0.5 - 0.09 / math.dist(one, other))
            yield Disc(between(one, other), 0.18, WHITE)
            yield Lines(_head(other, tip, 0.18), self.colour, 0.05)
        middles = [between(*step) for step in steps]
        spots = {"each": points, "first": points[:1], "last": points[-1:], "between": middles}
        for row, column in spots[self.at] if self.item != "less" else ():
            if self.item == "box":
                turns = (-1, -1), (-1, 1), (1, 1), (1, -1)
                corners = [(row + down * half, column + across * half) for down, across in turns]
                yield Polygon(corners, self.colour, self.rim)
            elif self.item == "disc":
                yield Disc((row, column), half, self.colour, self.rim)
            else:
                yield Text((row, column), self.text, self.size, self.colour)


PATH_LOOKS = {
    "line": (Ornament("line", GREY, 0.3), Ornament("disc", GREY, size=0.72, at="first")),
    "circle": (Ornament("disc", WHITE, size=0.26, at="between", rim=INK),),
    "disc": (Ornament("disc", INK, size=0.26, at="between", rim=INK),),
    "less": (Ornament("less"),),
}


def between(one: Point, other: Point, share: float = 0.5) -> Point:
    return tuple([a + share * (b - a) for a, b in zip(one, other)])


def _head(tail: Point, tip: Point, length: float) -> list[Link]:
    down, across = ((b - a) * length / math.dist(tail, tip) for a, b in zip(tip, tail))
    return [(tip, (tip[0] + down + x * across, tip[1] + across - x * down)) for x in (0.65, -0.65)]
