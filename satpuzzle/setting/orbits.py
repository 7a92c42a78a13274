"""Which places a symmetric layout of clues treats alike."""

from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import Orbit
from satpuzzle.geometry.cells import Cell
from satpuzzle.setting.boards import clueing_of


def orbit_under(symmetry: str, blank: Puzzle) -> Orbit:
    """A half turn of the board, or its reflection from left to right."""
    if symmetry == "none":
        return lambda place: {place}
    clueing = clueing_of(blank)
    if clueing.symmetry is None:
        raise PuzzleError("this has no clues that --symmetry could lay out")
    cells, outside = map(set, clueing.places)
    height, width = (min(along) + max(along) for along in zip(*cells))

    def image(place: Cell) -> Cell:
        return height - place[0] if symmetry == "rotate" else place[0], width - place[1]

    if set(map(image, cells)) != cells:
        raise PuzzleError("the board itself lacks that symmetry; give --symmetry none")
    return lambda place: {place, image(place)} & (cells | outside if place in outside else cells)
