"""How a tiling looks: its board, its tray of pieces, and letters and fills for placements."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from string import ascii_letters

from satpuzzle.families.picture import FILLS, NOTHING, PAPER, SHADE, Mark, Picture
from satpuzzle.families.tiling.board import LETTERS as OWNED
from satpuzzle.families.tiling.colours import palette
from satpuzzle.families.tiling.pieces import Laid, Piece
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.drawing import Drawing
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import extent
from satpuzzle.geometry.wrapping import Wrap
from satpuzzle.pictures.marks import Colour

LETTERS = ascii_letters.swapcase()
GAP = Mark("+", " ", PAPER)
TRAY_CELL = 22
WOOD: Colour = (240, 220, 180)  # for the tray, as a piece gets its colour only where it is laid


@dataclass(frozen=True)
class Tabletop:
    drawing: Drawing
    lattice: Lattice
    wrap: Wrap
    stock: Mapping[str, Piece]
    optional: Collection[Cell]
    colour_at: Mapping[Cell, str]

    def unsolved(self, given: Collection[Laid]) -> Picture:
        bare = [Mark(mark, " ", SHADE) for mark in self.lattice.pointers or "#"]
        marks = {cell: bare[self.lattice.lie(cell)] for cell in self.drawing.cells("#")}
        marks |= dict.fromkeys(self.optional, GAP)
        marks |= {
            x: Mark(self.drawing[x], self.drawing[x], SHADE) for x in self.drawing.cells(OWNED)
        }
        marks |= {
            x: marks[x]._replace(spot=self._looks[name]) for x, name in self.colour_at.items()
        }
        picture = self._picture(marks | self.lettered(given), [list(marks)])
        return replace(picture, tray=list(self._tray(Counter(x.piece for x in given))))

    def solved(self, placements: Collection[Laid]) -> Picture:
        marks = dict.fromkeys(self.optional, GAP) | self.lettered(placements)
        return replace(self._picture(marks, sorted(x.cells for x in placements)), lines="pieces")

    def lettered(self, placements: Collection[Laid], is_growing: bool = False) -> dict[Cell, Mark]:
        """A piece used once keeps its letter. The others get one that no neighbour has.

        If the tiling `is_growing`, a later placement never changes how an earlier one looks.
        """
        stock, neighbours, wrap = self.stock, self.lattice.neighbours, self.wrap
        uses = Counter(stock[placement.piece].letter for placement in placements)
        if is_growing:
            uses = Counter(x.letter for x in stock.values() for _ in range(min(x.high or 2, 2)))
        else:
            placements = sorted(placements, key=lambda placed: placed.cells)
        own = {letter for letter, used in uses.items() if letter and used == 1}
        spare = [letter for letter in LETTERS if letter not in own]
        marks: dict[Cell, Mark] = {}
        for turn, placement in enumerate(placements):
            beside = (other for cell in placement.cells for other in neighbours(cell))
            near = {marks[x] for x in (map(wrap, beside) if wrap else beside) if x in marks}
            letter = stock[placement.piece].letter
            if letter not in own:
                near_letters = {mark.letter for mark in near}
                letter = next(x for x in _letters_from(turn, spare) if x not in near_letters)
            near_fills = {mark.fill for mark in near}
            first = list(stock).index(placement.piece) if is_growing and letter in own else turn
            fills = FILLS[first % len(FILLS) :] + FILLS
            fill = next((fill for fill in fills if fill not in near_fills), fills[0])
            marks |= self._spotted(placement.cells, placement.colours, Mark(letter, letter, fill))
        return marks

    def _spotted(self, cells: Collection[Cell], colours: str, mark: Mark) -> dict[Cell, Mark]:
        spots = {x: mark._replace(spot=self._looks.get(name)) for x, name in zip(cells, colours)}
        return spots or dict.fromkeys(cells, mark)

    def _picture(self, marks: dict[Cell, Mark], parts: Sequence[Collection[Cell]]) -> Picture:
        """Other lattices print only the board's own dots, so an answer lines up with the board."""
        holes = {} if self.lattice == SQUARE else dict.fromkeys(self.drawing.cells("."), NOTHING)
        size = self.drawing.size
        solid = parts if len(size) == 3 else []
        return Picture(size, holes | marks, lattice=self.lattice, wrap=self.wrap, parts=solid)

    def _tray(self, used: Counter[str]) -> Iterator[tuple[str, Picture]]:
        for piece in (x for x in self.stock.values() if x.high != used[x.name]):
            marks = self._spotted(piece.shape, piece.colours, Mark("#", piece.letter, WOOD))
            size, times = extent(piece.shape), f" \N{MULTIPLICATION SIGN} {piece.copies}"
            picture = Picture(size, marks, cell_size=TRAY_CELL, lattice=self.lattice)
            name = (
                piece.letter
                if piece.name.lower().startswith(f"{piece.letter.lower()}-")
                else piece.name
            )
            caption = (
                name
                + times * (piece.copies != 1)
                + " in all" * bool(used[piece.name] and piece.high)
            )
            yield caption, replace(picture, parts=[piece.shape] * (len(size) == 3))

    @cached_property
    def _looks(self) -> Mapping[str, Colour]:
        of_pieces = "".join(piece.colours for piece in self.stock.values())
        return palette([*of_pieces, *self.colour_at.values()])


def _letters_from(turn: int, letters: list[str]) -> Iterator[str]:
    beyond_ascii = filter(str.isalpha, map(chr, count(0xC0)))  # for a piece with 52 neighbours
    return chain(letters[turn % max(len(letters), 1) :], letters, beyond_ascii)
