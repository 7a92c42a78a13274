"""A scene of hexagons or triangles as lines of text, and such text read back.

If it has lines or borders, the cells' coordinates are doubled, and a stroke stands midway between
the two cells that it joins or parts.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast

from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Link, Point, is_corner
from satpuzzle.geometry.staggering import pitch
from satpuzzle.pictures.grid_text import GLYPHS, Spot, pencil_text
from satpuzzle.pictures.marks import ALERT, INK, PAPER, Colour, Mark
from satpuzzle.pictures.scene import DARK, PEN, Scene, outline

SINGLE, DOUBLE, GIVEN = "-|/\\", "=", ":"
SPACE = Mark(" ", " ")
WIDEST = 20  # characters, of a cell in an answer that is read


class Honeycomb:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._lattice = scene, scene.lattice
        self._is_answer_ruled = bool(scene.asks_for - {"a cell"})
        self.is_ruled = self._is_answer_ruled or bool(scene.borders or scene.cages)

    def spot_of(self, place: Point | Link) -> Spot:
        if type(place[0]) is not tuple:
            row, column = cast(Cell, place)
            return (2 * row, 2 * column) if self.is_ruled else (row, column)
        one, other = self._parted[place] if is_corner(place[0]) else place
        return one[0] + other[0], one[1] + other[1]

    def marks(self) -> list[list[Mark]]:
        """A mark for each character."""
        spots = {**self._strokes(), **{self.spot_of(x): self._cell(x) for x in self._scene.cells}}
        spots |= {self.spot_of(place): Mark("x", "x", PAPER, PEN) for place in self._scene.crossed}
        spots |= {self.spot_of(place): Mark("x", "x", ALERT) for place in self._scene.marked}
        wide = max(len(mark.letter) for mark in spots.values())
        scale = wide if self.is_ruled else pitch(wide, self._lattice)
        signs = {
            (row, column * scale - back): mark._replace(letter=letter, glyph=glyph)
            for (row, column), mark in spots.items()
            for back, (letter, glyph) in enumerate(zip(mark.letter[::-1], mark.glyph[::-1]))
        }
        rows, columns = (range(min(along), max(along) + 1) for along in zip(*signs))
        return [[signs.get((row, column), SPACE) for column in columns] for row in rows]

    @cached_property
    def _parted(self) -> dict[Link, Link]:
        """The two cells at each edge, of which one may be off the board."""
        beside, side_between = self._lattice.beside, self._lattice.side_between
        return {side_between(a, b): (a, b) for a in self._scene.cells for b in beside(a)}

    def _cell(self, cell: Cell) -> Mark:
        scene = self._scene
        found, fill = scene.found.get(cell, ()), scene.fill(cell) or PAPER
        text = "/".join(symbol.text for symbol in found) or scene.tokens.get(cell, ".")
        text = pencil_text(scene, cell) if cell in scene.pencilled else text
        return Mark(text, text, fill, PAPER if fill == DARK else PEN if found else INK)

    def _strokes(self) -> dict[Spot, Mark]:
        scene, side_between = self._scene, self._lattice.side_between
        strokes: dict[Spot, Mark] = {}
        for pair in scene.borders | outline(self._lattice, *scene.cages):
            if pair[1] in self._lattice.beside(pair[0]):
                along = GIVEN if self._is_answer_ruled else self._along(side_between(*pair))
                strokes[self.spot_of(pair)] = _stroke(along, INK)
        for pair in scene.cuts:
            strokes[self.spot_of(pair)] = _stroke(self._along(side_between(*pair)), PEN)
        for line, number in scene.lines.items():
            letter = self._along(line) if number == 1 else DOUBLE if number == 2 else "?"
            strokes[self.spot_of(line)] = _stroke(letter, PEN)
        return strokes

    def _along(self, line: Link) -> str:
        (top, left), (bottom, right) = map(self._lattice.position, line)
        if top == bottom or left == right:
            return "-" if top == bottom else "|"
        return "\\" if (bottom > top) == (right > left) else "/"


class Drawing:
    """An answer, as `ruled.Drawing` reads one on squares."""

    def __init__(self, text: str, scene: Scene) -> None:
        self._layout, self._cells = Honeycomb(scene), scene.cells
        self._lines = text.splitlines()
        strokes = re.escape(SINGLE + DOUBLE + GIVEN)
        self._layout.is_ruled &= bool(
            scene.asks_for - {"a cell"} or re.search(f"[{strokes}]", text)
        )
        word = re.compile(rf"[^\s{strokes}]+" if self._layout.is_ruled else r"\S+")
        self._words = {
            (row, x.end() - 1): x[0]
            for row, line in enumerate(self._lines)
            for x in word.finditer(line)
        }
        self._first = min(self._words, default=(0, 0))
        for self._scale in range(1, WIDEST + 1):
            if self._words.keys() == set(map(self._place_of, self._cells)):
                return
        cause = "the answer needs a mark on each cell, with '.' for an empty one"
        raise PuzzleError(f"{cause}, laid out as `solve` prints it", row=self._first[0])

    def _place_of(self, place: Point | Link) -> Spot:
        (row, column), (top, left) = map(self._layout.spot_of, (place, self._cells[0]))
        return self._first[0] + row - top, self._first[1] + (column - left) * self._scale

    def tokens(self) -> Iterator[tuple[Cell, tuple[str, int]]]:
        places = zip(self._cells, map(self._place_of, self._cells))
        return ((cell, (self._words[place], place[0])) for cell, place in places)

    def lines_along(self, line: Link) -> int:
        return self._drawn.get(self._place_of(line), 0)

    def has_border(self, pair: Link) -> bool:
        return self.lines_along(pair) > 0

    def stray_line(self, allowed: Sequence[Link | Point]) -> Cell | None:
        """A cell near a stroke that is on none of the lines that an answer can have."""
        for row, column in sorted(self._drawn.keys() - set(map(self._place_of, allowed))):
            places = zip(map(self._place_of, self._cells), self._cells)
            return min((abs(r - row) + abs(c - column), cell) for (r, c), cell in places)[1]
        return None

    @cached_property
    def _drawn(self) -> dict[Spot, int]:
        return {
            (row, column): 1 + (letter == DOUBLE)
            for row, line in enumerate(self._lines)
            for column, letter in enumerate(line)
            if letter in SINGLE + DOUBLE
        }


def _stroke(letter: str, ink: Colour) -> Mark:
    return Mark(letter, GLYPHS.get(letter, letter), PAPER, ink)
