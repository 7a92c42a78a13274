"""A scene as items, and those as SVG. Each place is where its lattice puts it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import Any

from satpuzzle.geometry.cells import Cell, in_box, places_beside
from satpuzzle.geometry.lattice import Link, Point, is_corner
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.pictures.items import SIDE, WHITE, Disc, Item, Lines, Polygon, Text, between
from satpuzzle.pictures.marks import ALERT, FRESH, INK, PAPER, SHADE, Bounds, Colour, Figure
from satpuzzle.pictures.ornaments import Drawn
from satpuzzle.pictures.scene import DARK, FILLS_OF_LOOKS, OWN, PAINTS, WASH, Scene, Symbol, outline
from satpuzzle.pictures.svg.elements import SHEET_WIDTH, hex_of, label

RULING: Colour = (170, 170, 170)
LEAF: Colour = (30, 130, 60)
REASON: Colour = (235, 120, 0)
FAINT: Colour = (120, 120, 120)
BARK: Colour = (110, 70, 30)
STACKED = 0.6  # cells, between the numbers of a list
NUMBERING = 0.5  # cells, for the numbers of the rows and columns
INSET = 0.1  # of a cage

_STAR = [
    (-radius * math.cos(n * math.pi / 5), radius * math.sin(n * math.pi / 5))
    for n, radius in enumerate([0.38, 0.15] * 5)
]
_PLACES_IN_A_LIST: list[list[Point]] = [
    [(0, 0)],
    [(-0.19, -0.19), (0.19, 0.19)],
    [(-0.2, -0.22), (-0.2, 0.22), (0.21, 0)],
    [(-0.29, 0), (0.29, 0), (0, -0.3), (0, 0.3)],
]
_SQUARE = (-1, -1), (-1, 1), (1, 1), (1, -1)
_POLYGONS = {
    "star": _STAR,
    "tent": [(-0.32, 0), (0.3, 0.36), (0.3, 0.09), (0, 0), (0.3, -0.09), (0.3, -0.36)],
    "△": [(-0.3, 0), (0.25, 0.32), (0.25, -0.32)],
    "□": [(0.27 * down, 0.27 * across) for down, across in _SQUARE],
    **{
        sign: [(down, across), (down, -across), (-down, across)]
        for sign, (down, across) in zip("◤◥◣◢", product((-0.5, 0.5), repeat=2))
    },
}


def bounds_of(scene: Scene) -> Bounds:
    top, left, bottom, right = scene.lattice.frame(scene.size)
    top, left = top - _depth(scene, "top"), left - _depth(scene, "left")
    top, left = (x - NUMBERING * scene.is_numbered for x in (top, left))
    return top, left, bottom + _depth(scene, "bottom"), right + _depth(scene, "right")


def figure_of(scene: Scene) -> Figure:
    top, left, bottom, right = bounds_of(scene)
    height, width = bottom - top, right - left
    scale = max(min(1, SHEET_WIDTH / (width * SIDE)), 0.3)
    body = "".join(map(_as_svg, items_of(scene)))
    move = f"scale({scale:.3g}) translate({-left * SIDE:g} {-top * SIDE:g})"
    return Figure(width * SIDE * scale, height * SIDE * scale, f'<g transform="{move}">{body}</g>')


def items_of(scene: Scene) -> list[Item]:
    """From the bottom up."""
    under, among, over = (list(_ornaments(scene, layer)) for layer in range(3))
    return [
        *(item for item in under if not isinstance(item, Text)),
        *_ground(scene),
        *_highlights(scene),
        _blobs(scene),
        *among,
        *_strokes(scene),
        *over,
        *(item for item in under if isinstance(item, Text)),
        *_symbols(scene),
        *_notes(scene),
        *_numbering(scene),
    ]


def _as_svg(item: Item) -> str:
    match item:
        case Lines(segments, colour, width, cap, dashes, opacity):
            steps = "".join(f"M{_xy(one)}L{_xy(other)}" for one, other in segments)
            style = f'stroke="{hex_of(colour)}" stroke-width="{width * SIDE:.2g}"'
            style += f' stroke-linecap="{cap}"' + f' stroke-dasharray="{dashes}"' * bool(dashes)
            style += f' stroke-opacity="{opacity:g}"' * (opacity < 1)
            return steps and f'<path d="{steps}" {style}/>'
        case Disc((row, column), radius, fill, rim):
            place = f'cx="{column * SIDE:g}" cy="{row * SIDE:g}" r="{radius * SIDE:.3g}"'
            stroke = f' stroke="{hex_of(rim)}" stroke-width="1.5"' if rim else ""
            return f'<circle {place} fill="{hex_of(fill)}"{stroke}/>'
        case Polygon(corners, fill, rim):
            points, stroke = " ".join(map(_xy, corners)), f' stroke="{hex_of(rim)}"' if rim else ""
            return f'<polygon points="{points}" fill="{hex_of(fill)}"{stroke}/>'
    assert isinstance(item, Text)
    (row, column), size = item.centre, min(item.size, 1.15 / max(len(item.words), 1)) * SIDE
    return item.words and label(
        column * SIDE, row * SIDE + 0.35 * size, size, item.words, item.colour
    )


def _xy(point: Point) -> str:
    return f"{point[1] * SIDE:.5g} {point[0] * SIDE:.5g}"


def _depth(scene: Scene, side: str) -> float:
    if side not in scene.margins:
        axis, is_far = side in ("left", "right"), side in ("bottom", "right")
        line = scene.size[axis] if is_far else -1
        outside = (x for x in scene.ornaments if x.parts[0][0][axis] == line)
        depths = (1 + abs(drawn.nudge[axis]) for drawn in outside)
        return max(depths, default=0.4 * bool(scene.asks_for & {"a corner", "an edge"}))
    longest = max(len(scene.tokens.get(at, ".").split()) for at in places_beside(side, scene.size))
    return 1 + STACKED * (longest - 1)


def _ground(scene: Scene) -> Iterator[Item]:
    outside = [at for side in scene.margins for at in places_beside(side, scene.size)]
    if any(map(scene.fill, outside)):  # margins of black cells are black throughout
        outside += [(-1, -1)] * ({"top", "left"} <= set(scene.margins))
        yield from (_cell(scene, place, DARK) for place in outside)
    yield from (_cell(scene, cell, fill) for cell in scene.cells if (fill := scene.fill(cell)))
    sides = sorted({side for cell in scene.cells for side in scene.lattice.sides(cell)})
    if "an edge" in scene.asks_for and "a corner" not in scene.asks_for:
        corners = sorted({corner for side in sides for corner in side})
        yield Lines(_placed(scene, zip(corners, corners)), INK, 0.13)
        yield _borders(scene, scene.frame, INK)
        return
    yield Lines(_placed(scene, sides), RULING, 0.03, "square")
    if scene.is_ruled_in_fives:
        fifths = [x for x in sides if any(a == b and a % 5 == 4.5 for a, b in zip(*x))]
        yield Lines(_placed(scene, fifths), INK, 0.06, "square")
    yield _borders(scene, outline(scene.lattice, frozenset(scene.cells)), INK)


def _highlights(scene: Scene) -> Iterator[Item]:
    """They lie under all signs. A step's reasons are outlined, and what it decides is tinted."""
    for places, colour in [*((x, REASON) for x in scene.reasons), (scene.fresh, FRESH)]:
        cells = frozenset(at for at in places if type(at[0]) is not tuple and not is_corner(at))
        if colour == FRESH:
            yield from (_cell(scene, at, FRESH) for at in sorted(cells) if not scene.fill(at))
        yield Lines(list(_inset(scene, cells)), colour, 0.07)
        others = (at if type(at[0]) is tuple else (at, at) for at in places if at not in cells)
        yield Lines(_placed(scene, sorted(others)), colour, 0.34, opacity=0.6)


def _numbering(scene: Scene) -> Iterator[Item]:
    top, left = (x + NUMBERING / 2 for x in bounds_of(scene)[:2])
    for row in range(scene.size[0] * scene.is_numbered):
        yield Text((scene.lattice.position((row, 0))[0], left), str(row + 1), 0.32, FAINT)
    for column in range(scene.size[1] * (scene.is_numbered and scene.lattice == SQUARE)):
        yield Text((top, column), str(column + 1), 0.32, FAINT)


def _blobs(scene: Scene) -> Lines:
    """Such cells flow into those beside them, as the parts of a ship do."""
    cells = {at for at, found in scene.found.items() if found[0].look == "blob"}
    steps = [
        (a, b) for a in sorted(cells) for b in (a, *scene.lattice.beside(a)) if a <= b in cells
    ]
    return Lines(_placed(scene, steps), SHADE if scene.is_black else WASH, 0.72)


def _cell(scene: Scene, cell: Cell, fill: Colour) -> Polygon:
    return Polygon(list(map(scene.lattice.position, scene.lattice.corners(cell))), fill, RULING)


def _ornaments(scene: Scene, layer: int) -> Iterator[Item]:
    """Where a path jumps, a line through the cells between would bind them too."""
    lattice = scene.lattice
    for drawn in (x for x in sorted(scene.ornaments, key=Drawn.height) if x.layer == layer):
        steps = [step for part in drawn.parts for step in pairwise(part)] * drawn.is_path
        jumps = _placed(scene, [(a, b) for a, b in steps if b not in lattice.around(a)])
        yield Lines(jumps, RULING, 0.05, "butt", "3 3")
        for ornament in (x for x in drawn.ornaments if x.item == "cage"):
            sides = [side for part in drawn.parts for side in _inset(scene, frozenset(part))]
            yield Lines(sides, ornament.colour, 0.03, "butt", "3 2")
        for item in drawn.items(lattice.position):
            if isinstance(item, Lines) and jumps:
                parts = [part for x in item.segments for part in (zip(x, x) if x in jumps else [x])]
                item = item._replace(segments=parts)
            yield item
        for part in drawn.parts if drawn.ornaments[0].is_fill else ():  # two may touch
            yield Lines(list(_inset(scene, frozenset(part))) * (len(part) > 1), RULING, 0.03)


def _strokes(scene: Scene) -> Iterator[Item]:
    yield _borders(scene, scene.borders, INK)
    yield _borders(scene, scene.cuts - scene.borders, scene.pen)
    cages = [side for cage in scene.cages for side in _inset(scene, cage)]
    yield Lines(cages, INK, 0.03, "butt", "3 2")
    placed = zip(_placed(scene, scene.lines), scene.lines.values())
    lines = [copy for line, number in placed for copy in _parallels(line, number)]
    yield Lines(lines, scene.pen, 0.11 if max(scene.lines.values(), default=1) == 1 else 0.06)


def _placed(scene: Scene, lines: Iterable[Link]) -> list[Link]:
    return [(scene.lattice.position(one), scene.lattice.position(other)) for one, other in lines]


def _borders(scene: Scene, pairs: Iterable[Link], ink: Colour) -> Lines:
    neighbours = sorted(pair for pair in pairs if pair[1] in scene.lattice.beside(pair[0]))
    sides = _placed(scene, (scene.lattice.side_between(*pair) for pair in neighbours))
    return Lines(sides, ink, 0.08, "square" if scene.lattice == SQUARE else "round")


def _inset(scene: Scene, cage: frozenset[Cell]) -> Iterator[Link]:
    """Each side moved inwards, so that it still meets the next."""
    lattice, meeting = scene.lattice, defaultdict[Point, list[tuple[Cell, Point]]](list)
    sides = []
    for pair in sorted(outline(lattice, cage)):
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


def _symbols(scene: Scene) -> Iterator[Item]:
    ends = {end for line in scene.lines for end in line}
    for place in sorted({*scene.clues, *scene.found}):
        fill = scene.fill(place) or WHITE
        clues, found = scene.clues.get(place, ()), scene.found.get(place, ())
        ink = (RULING if found else WHITE) if fill == DARK else INK
        at = scene.lattice.position(place)
        for symbol in clues:
            yield from _shape(scene, at, symbol, ink, fill, False)
        is_given = len(found) == 1 and found[0].text == scene.tokens.get(place)
        for symbol in () if is_given else found:
            yield from _shape(scene, at, symbol, scene.pen, fill, True)
        is_on_disc = any(look == "disc" for look, _ in clues)
        given = "".join(text for look, text in clues if look in ("text", "circle"))
        texts = [text for look, text in found if look == "text"]
        numbers = ("/" if "".join(texts).isdecimal() else "").join(texts)
        is_ringed = is_on_disc or any(look == "circle" for look, _ in clues)
        if given and place in ends and not is_ringed:
            yield Disc(at, 0.3, fill)
        if is_corner(place) or in_box(place, scene.size):
            ink = (
                scene.pen
                if sorted(numbers) != sorted(given) and numbers
                else WHITE
                if is_on_disc
                else ink
            )
            size = 0.46 if is_ringed and given[1:] else 0.58
            size *= 0.68 if is_ringed and is_corner(place) else 1
            yield Text(at, numbers or given, size, ink)
        else:
            yield from _stack(place, given.split(), scene, ink)


def _stack(place: Cell, words: list[str], scene: Scene, ink: Colour) -> Iterator[Item]:
    down, across = ((at >= side) - (at < 0) for at, side in zip(place, scene.size))
    for index, word in enumerate(words[:: down + across]):
        at = place[0] + down * index * STACKED, place[1] + across * index * STACKED
        if scene.has_colours and (paint := PAINTS.get(word[-1])):
            half = STACKED / 2 - 0.02
            yield Polygon([(at[0] + a * half, at[1] + b * half) for a, b in _SQUARE], paint, RULING)
            yield Text(at, word[:-1], 0.42, WHITE if sum(paint) < 420 else INK)
            continue
        yield Text(at, word, 0.5 if len(word) == 1 or down else 0.42, ink)


def _shape(
    scene: Scene, place: Point, symbol: Symbol, ink: Colour, fill: Colour, is_found: bool
) -> Iterator[Item]:
    (row, column), (look, text) = place, symbol
    if look in ("before", "after"):
        shift = 0.22 if look == "before" else -0.22
        yield Lines([((row - 0.5, column - 0.5), (row + 0.5, column + 0.5))], ink, 0.03, "butt")
        yield Text((row + shift, column - shift), text, 0.32, ink)
    elif look == "corner":
        start, end = (row - 0.33, column - 0.45), (row - 0.33, column - 0.42 + 0.17 * len(text))
        yield Lines([(start, end)], fill, 0.26, "butt")  # it covers a cage's outline
        yield Text(between(start, end), text, 0.27, ink)
    elif look in ("circle", "disc", "line"):
        radius = 0.3 if is_found else 0.38 if look == "circle" else 0.36
        radius *= 1 if not is_corner(place) else 0.55 if is_found else 0.72
        yield Disc(place, radius, WHITE if look == "circle" else ink, ink)
    elif look in ("list", "compass"):
        words = text.split("/")
        yield Lines(_cross(place, 0.5) * (look == "compass"), RULING, 0.03)
        size = {1: 0.58, 2: 0.44}.get(len(words), 0.35)
        for word, (down, across) in zip(words, _PLACES_IN_A_LIST[min(len(words), 4) - 1]):
            yield Text(
                (row + down, column + across), word * (look == "list" or word != "?"), size, ink
            )
    elif look in "│─":
        down, across = (0.5, 0) if look == "│" else (0, 0.5)
        yield Lines(
            [((row - down, column - across), (row + down, column + across))], ink, 0.14, "butt"
        )
    elif look == "tree":
        bark, leaf, rim = (INK, RULING, INK) if scene.is_black else (BARK, LEAF, None)
        yield Lines([(place, (row + 0.36, column))], bark, 0.12, "butt")
        yield Disc((row - 0.1, column), 0.27, leaf, rim)
    elif look in _POLYGONS:
        corners = [(row + down, column + across) for down, across in _POLYGONS[look]]
        yield Polygon(corners, WHITE, ink) if look in "△□" else Polygon(corners, ink)
    elif look not in ("text", ".", "blank", "blob", "colour", OWN, *FILLS_OF_LOOKS):
        yield Text(place, look, 0.8, ink if look in "+−←↑→↓↖↗↘↙" else INK)  # noqa: RUF001


def _notes(scene: Scene) -> Iterator[Item]:
    """What is marked or pencilled in."""
    for at in _middles(scene, scene.marked):
        yield from (Disc(at, 0.27, ALERT), Lines(_cross(at, 0.12), PAPER, 0.07))
    arms = [
        arm for at in _middles(scene, scene.cleared | scene.crossed) for arm in _cross(at, 0.07)
    ]
    yield Lines(arms, scene.pen, 0.04)
    for place, words in scene.chances.items():
        (row, column), below = _middles(scene, [place])[0], 0.3 * (place in scene.clues)
        size = 0.22 if scene.lattice.name == "square" else 0.13  # other cells have shorter sides
        for line, word in enumerate(words):
            yield Text((row + below + 0.25 * line, column), word, size, INK)
    numbered = {at for at, own in scene.clues.items() if any(x.look == "corner" for x in own)}
    numbered |= {x.parts[0][0] for x in scene.ornaments if x.value and x.parts[0][1:]}
    for place, words in scene.pencilled.items():
        (row, column), across = _middles(scene, [place])[0], math.isqrt(len(words) - 1) + 1
        step, aside = 0.8 / max(across, 3), 0.32 * (words[0] in "?x" and place in scene.tokens)
        if place in numbered:  # clear of the small number in its corner
            row, step = row + 0.12, 0.78 * step
        for index, word in enumerate(words):
            down, right = (
                index // across - (len(words) - 1) // across / 2 - aside / step,
                index % across - (across - 1) / 2 + aside / step,
            )
            yield Text(
                (row + down * step, column + right * step), word, step / len(word) ** 0.5, scene.pen
            )


def _middles(scene: Scene, places: Iterable[Any]) -> list[Point]:
    lines = _placed(scene, (at if type(at[0]) is tuple else (at, at) for at in places))
    return sorted(between(*line) for line in lines)


def _cross(centre: Point, arm: float) -> list[Link]:
    row, column = centre
    return [((row - arm, column - x), (row + arm, column + x)) for x in (arm, -arm)]
