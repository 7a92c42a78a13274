"""A scene as SVG. Each place is where its lattice puts it, and the whole is then scaled."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import pairwise
from typing import Any

from satpuzzle.geometry.cells import Cell, in_box, places_beside
from satpuzzle.geometry.lattice import Link, Point, is_corner
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.pictures.marks import ALERT, FRESH, INK, PAPER, Colour, Figure, MarkedBoard
from satpuzzle.pictures.scene import DARK, FILLS_OF_LOOKS, Scene, Symbol
from satpuzzle.pictures.svg.elements import SHEET_WIDTH, hex_of, label, polygon

SIDE = MarkedBoard.cell_size
WHITE: Colour = (255, 255, 255)
RULING: Colour = (170, 170, 170)
LEAF: Colour = (30, 130, 60)
BARK: Colour = (110, 70, 30)
STACKED = 0.6  # cells, between the numbers of a list
INSET = 0.1  # of a cage

_STAR = [
    (-radius * math.cos(n * math.pi / 5), radius * math.sin(n * math.pi / 5))
    for n, radius in enumerate([0.38, 0.15] * 5)
]
_POLYGONS = {
    "star": _STAR,
    "tent": [(-0.32, 0), (0.3, 0.36), (0.3, 0.09), (0, 0), (0.3, -0.09), (0.3, -0.36)],
}


def figure_of(scene: Scene) -> Figure:
    top, left, bottom, right = scene.lattice.frame(scene.size)
    top, left = top - _depth(scene, "top"), left - _depth(scene, "left")
    height, width = bottom + _depth(scene, "bottom") - top, right + _depth(scene, "right") - left
    scale = max(min(1, SHEET_WIDTH / (width * SIDE)), 0.3)
    body = "".join([*_ground(scene), *_strokes(scene), *_symbols(scene), *_crosses(scene)])
    body += "".join(_pencilling(scene))
    move = f"scale({scale:.3g}) translate({-left * SIDE:g} {-top * SIDE:g})"
    return Figure(width * SIDE * scale, height * SIDE * scale, f'<g transform="{move}">{body}</g>')


def _depth(scene: Scene, side: str) -> float:
    if side not in scene.margins:
        return 0.4 * ("a corner" in scene.asks_for)
    longest = max(len(scene.tokens.get(at, ".").split()) for at in places_beside(side, scene.size))
    return 1 + STACKED * (longest - 1)


def _ground(scene: Scene) -> Iterator[str]:
    outside = [at for side in scene.margins for at in places_beside(side, scene.size)]
    if any(map(scene.fill, outside)):  # margins of black cells are black throughout
        yield from (_cell(scene, place, DARK) for place in outside)
        yield _cell(scene, (-1, -1), DARK) * ({"top", "left"} <= set(scene.margins))
    yield from (_cell(scene, cell, fill) for cell in scene.cells if (fill := scene.fill(cell)))
    sides = sorted({side for cell in scene.cells for side in scene.lattice.sides(cell)})
    if "an edge" in scene.asks_for and "a corner" not in scene.asks_for:
        corners = sorted({corner for side in sides for corner in side})
        yield _path(_placed(scene, zip(corners, corners)), INK, 0.13, "round")
        return
    yield _path(_placed(scene, sides), RULING, 0.03)
    yield _borders(scene, scene.outline(set(scene.cells)), INK)


def _strokes(scene: Scene) -> Iterator[str]:
    for look, cells in scene.paths:
        steps = _placed(scene, zip(cells, cells[1:] or cells))
        jumps = [x for x, (a, b) in zip(steps, pairwise(cells)) if b not in scene.lattice.around(a)]
        yield _path(jumps, RULING, 0.05, "butt", ' stroke-dasharray="3 3"')
        if look == "line":
            parts = [part for x in steps for part in (zip(x, x) if x in jumps else [x])]
            yield _path(parts, (205, 205, 205), 0.3, "round") + _disc(steps[0][0], 0.36, (205,) * 3)
        if look == "less":
            yield from map(_less_than, steps)
        for middle in map(_middle, steps if look in ("circle", "disc") else ()):
            yield _disc(middle, 0.13, INK if look == "disc" else WHITE, INK)
    yield _borders(scene, scene.borders, INK) + _borders(
        scene, scene.cuts - scene.borders, scene.pen
    )
    cages = [side for cage in scene.cages for side in _inset(scene, cage)]
    yield _path(cages, INK, 0.03, "butt", ' stroke-dasharray="3 2"')
    placed = zip(_placed(scene, scene.lines), scene.lines.values())
    lines = [copy for line, number in placed for copy in _parallels(line, number)]
    yield _path(
        lines, scene.pen, 0.11 if max(scene.lines.values(), default=1) == 1 else 0.06, "round"
    )


def _placed(scene: Scene, lines: Iterable[Link]) -> list[Link]:
    return [(scene.lattice.position(one), scene.lattice.position(other)) for one, other in lines]


def _less_than(step: Link) -> str:
    """A sign that points at the first of two cells."""
    row, column = _middle(step)
    down, across = ((b - a) * 0.09 / math.dist(*step) for a, b in zip(*step))
    tips = [(row + down + s * across, column + across - s * down) for s in (1.3, -1.3)]
    arms: list[Link] = [((row - down, column - across), tip) for tip in tips]
    return _disc((row, column), 0.18, WHITE) + _path(arms, INK, 0.05, "round")


def _borders(scene: Scene, pairs: Iterable[Link], ink: Colour) -> str:
    neighbours = sorted(pair for pair in pairs if pair[1] in scene.lattice.beside(pair[0]))
    sides = _placed(scene, (scene.lattice.side_between(*pair) for pair in neighbours))
    return _path(sides, ink, 0.08, "square" if scene.lattice == SQUARE else "round")


def _inset(scene: Scene, cage: Set[Cell]) -> Iterator[Link]:
    """Each side moved inwards, so that it still meets the next."""
    lattice, meeting = scene.lattice, defaultdict[Point, list[tuple[Cell, Point]]](list)
    sides = []
    for pair in sorted(scene.outline(cage)):
        inner, outer = pair if pair[0] in cage else pair[::-1]
        start, end = lattice.position(outer), lattice.position(inner)
        inwards = tuple([(b - a) / math.dist(start, end) for a, b in zip(start, end)])
        sides.append((inner, ends := lattice.side_between(*pair)))
        for corner in ends:
            meeting[corner].append((inner, inwards))

    def moved_in(corner: Point, cell: Cell) -> Point:
        ways = [way for own, way in meeting[corner] if own == cell or len(meeting[corner]) == 2]
        share = INSET / (1 + sum(a * b for a, b in zip(ways[0], ways[-1])))
        return tuple(
            [x + share * (a + b) for x, a, b in zip(lattice.position(corner), ways[0], ways[-1])]
        )

    return ((moved_in(one, cell), moved_in(other, cell)) for cell, (one, other) in sides)


def _parallels(line: Link, number: int) -> Iterator[Link]:
    (top, left), (bottom, right) = line
    length, number = math.dist(*line), min(number, 5)
    for index in range(number):
        shift = 0.16 * (index - (number - 1) / 2) / length
        down, across = (right - left) * shift, (top - bottom) * shift
        yield (top + down, left + across), (bottom + down, right + across)


def _symbols(scene: Scene) -> Iterator[str]:
    ends = {end for line in scene.lines for end in line}
    for place in sorted({*scene.clues, *scene.found}):
        fill = scene.fill(place) or WHITE
        clues, found = scene.clues.get(place, []), scene.found.get(place, [])
        ink = (RULING if found else WHITE) if fill == DARK else INK
        at = scene.lattice.position(place)
        yield from (_shape(scene, at, symbol, ink, fill, False) for symbol in clues)
        yield from (_shape(scene, at, symbol, scene.pen, fill, True) for symbol in found)
        given = "".join(text for look, text in clues if look in ("text", "circle"))
        numbers = "/".join(text for look, text in found if look == "text")
        if given and place in ends and all(look != "circle" for look, _ in clues):
            yield _disc(at, 0.3, fill)
        if is_corner(place) or in_box(place, scene.size):
            is_ringed = len(given) > 1 and any(look == "circle" for look, _ in clues)
            yield _text(
                at, numbers or given, 0.46 if is_ringed else 0.58, scene.pen if numbers else ink
            )
        else:
            yield from _stack(place, given.split(), scene, ink)


def _stack(place: Cell, words: list[str], scene: Scene, ink: Colour) -> Iterator[str]:
    down, across = ((at >= side) - (at < 0) for at, side in zip(place, scene.size))
    for index, word in enumerate(words[:: down + across]):
        at = place[0] + down * index * STACKED, place[1] + across * index * STACKED
        yield _text(at, word, 0.5 if len(word) == 1 or down else 0.42, ink)


def _shape(
    scene: Scene, place: Point, symbol: Symbol, ink: Colour, fill: Colour, is_found: bool
) -> str:
    (row, column), (look, text) = place, symbol
    if look in ("before", "after"):
        shift = 0.22 if look == "before" else -0.22
        slant = _path([((row - 0.5, column - 0.5), (row + 0.5, column + 0.5))], ink, 0.03, "butt")
        return slant + _text((row + shift, column - shift), text, 0.32, ink)
    if look == "corner":
        start, end = (row - 0.29, column - 0.44), (row - 0.29, column - 0.4 + 0.2 * len(text))
        ground = _path([(start, end)], fill, 0.3, "butt")  # it covers a cage's outline
        return ground + _text(_middle((start, end)), text, 0.33, ink)
    if look in ("circle", "disc", "line"):
        radius = 0.3 if is_found else 0.38 if look == "circle" else 0.36
        return _disc(place, radius, WHITE if look == "circle" else ink, ink)
    if look == "tree":
        bark, leaf, rim = (INK, RULING, INK) if scene.is_black else (BARK, LEAF, None)
        trunk = _path([(place, (row + 0.36, column))], bark, 0.12, "butt")
        return trunk + _disc((row - 0.1, column), 0.27, leaf, rim)
    if look in _POLYGONS:
        points = " ".join(_xy((row + down, column + across)) for down, across in _POLYGONS[look])
        return f'<polygon points="{points}" fill="{hex_of(ink)}"/>'
    return "" if look == "text" or look in FILLS_OF_LOOKS else _text(place, look, 0.8, INK)


def _crosses(scene: Scene) -> Iterator[str]:
    for at in _middles(scene, scene.marked):
        yield _disc(at, 0.27, ALERT) + _path(_cross(at, 0.12), PAPER, 0.07, "round")


def _pencilling(scene: Scene) -> Iterator[str]:
    arms = [arm for at in _middles(scene, scene.cleared) for arm in _cross(at, 0.07)]
    yield _path(arms, scene.pen, 0.04, "round")
    spots = [(at, at) for at in _middles(scene, scene.fresh)]
    yield _path(spots, FRESH, 0.8, "round", ' stroke-opacity="0.4"')


def _middles(scene: Scene, places: Iterable[Any]) -> list[Point]:
    lines = _placed(scene, (at if type(at[0]) is tuple else (at, at) for at in places))
    return sorted(map(_middle, lines))


def _cross(centre: Point, arm: float) -> list[Link]:
    row, column = centre
    return [((row - arm, column - x), (row + arm, column + x)) for x in (arm, -arm)]


def _middle(line: Link) -> Point:
    return tuple([(one + other) / 2 for one, other in zip(*line)])


def _cell(scene: Scene, cell: Cell, fill: Colour) -> str:
    corners = map(scene.lattice.position, scene.lattice.corners(cell))
    return polygon([(down * SIDE, across * SIDE) for down, across in corners], fill, RULING)


def _disc(centre: Point, radius: float, fill: Colour, rim: Colour | None = None) -> str:
    place = f'cx="{centre[1] * SIDE:g}" cy="{centre[0] * SIDE:g}" r="{radius * SIDE:.3g}"'
    stroke = f' stroke="{hex_of(rim)}" stroke-width="1.5"' if rim else ""
    return f'<circle {place} fill="{hex_of(fill)}"{stroke}/>'


def _path(lines: list[Link], ink: Colour, width: float, cap: str = "square", more: str = "") -> str:
    steps = "".join(f"M{_xy(one)}L{_xy(other)}" for one, other in lines)
    style = f'stroke="{hex_of(ink)}" stroke-width="{width * SIDE:.2g}" stroke-linecap="{cap}"'
    return f'<path d="{steps}" {style}{more}/>' if lines else ""


def _text(centre: Point, words: str, size: float, ink: Colour) -> str:
    size = min(size, 1.15 / max(len(words), 1)) * SIDE
    return words and label(centre[1] * SIDE, centre[0] * SIDE + 0.35 * size, size, words, ink)


def _xy(point: Point) -> str:
    return f"{point[1] * SIDE:.5g} {point[0] * SIDE:.5g}"
