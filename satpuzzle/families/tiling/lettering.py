"""Letters and colours for placements: never the same letter on two that touch."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, count
from string import ascii_letters

from satpuzzle.families.picture import FILLS, Mark
from satpuzzle.families.tiling.pieces import Piece, Placement
from satpuzzle.geometry.cells import Cell, beside

LETTERS = ascii_letters.swapcase()


def lettered(placements: Collection[Placement], stock: Mapping[str, Piece]) -> dict[Cell, Mark]:
    """A piece used once keeps its own letter. The others take the remaining letters in turn."""
    uses = Counter(stock[placement.piece].letter for placement in placements)
    own = {letter for letter, used in uses.items() if letter and used == 1}
    spare = [letter for letter in LETTERS if letter not in own]
    marks: dict[Cell, Mark] = {}
    for turn, (name, cells) in enumerate(sorted(placements, key=lambda placed: placed.cells)):
        near = {marks[other] for cell in cells for other in beside(cell) if other in marks}
        letter = stock[name].letter
        if letter not in own:
            near_letters = {mark.letter for mark in near}
            letter = next(x for x in _letters_from(turn, spare) if x not in near_letters)
        near_fills = {mark.fill for mark in near}
        fills = FILLS[turn % len(FILLS) :] + FILLS
        fill = next((fill for fill in fills if fill not in near_fills), fills[0])
        marks |= dict.fromkeys(cells, Mark(letter, letter, fill))
    return marks


def _letters_from(turn: int, letters: list[str]) -> Iterator[str]:
    beyond_ascii = filter(str.isalpha, map(chr, count(0xC0)))  # for a piece with 52 neighbours
    return chain(letters[turn % max(len(letters), 1) :], letters, beyond_ascii)
