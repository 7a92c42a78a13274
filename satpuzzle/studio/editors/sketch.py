"""A genre's board while its tools change it, and its picture however unfinished it is."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from satpuzzle.board.board import Board, as_values
from satpuzzle.errors import PuzzleError
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell, Size, patch
from satpuzzle.geometry.lattice import Link
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.genre import Genre
from satpuzzle.studio.places import Json, drawn


class Sketch:
    def __init__(self, genre: Genre, board: Board, loose: Mapping[str, Iterable[Link]]) -> None:
        self.genre, self.ground = genre, board
        self.clues = {name: dict(values) for name, values in board.clues.items()}
        self.known = dict(board.known)
        self.loose = {name: set(loose.get(name, ())) for name in self.clues}
        """By the kind of region: borders that lie within one, as they do not close another yet."""

    def board(self) -> Board:
        return self.ground.changed(self.genre, self.clues).knowing(self.known)

    def usual_regions(self, name: str) -> dict[Cell, int]:
        """Those of a board that draws none, if they fit it."""
        if name not in self.genre.defaults:
            return {}
        try:
            grounding = Grounding(self.genre, self.board().changed(self.genre, {name: {}}))
        except PuzzleError:
            return {}
        return as_values(grounding.regions(name))

    def open_cells(self) -> set[Cell]:
        holes = self.clues[self.genre.hole.name] if self.genre.hole else ()
        return set(self.ground.cells).difference(holes)

    def split(self, labels: dict[Cell, int], touched: Iterable[int]) -> None:
        """Each of these regions becomes as many as it has pieces."""
        for label in set(touched):
            cells = {cell for cell in labels if labels[cell] == label}
            while cells:
                piece = patch(min(cells), cells, self.ground.lattice.beside)
                labels |= dict.fromkeys(piece, max(labels.values()) + 1)
                cells -= piece


def picture_of(genre: Genre, board: Board) -> Picture:
    try:
        return Grid.of(genre, board).picture()
    except PuzzleError:  # the verdict says what is wrong
        return Grid.of(_without_rules(genre), board.knowing({})).picture()


def icon_of(genre: Genre, size: Size, clues: Mapping[str, Mapping[Any, Any]]) -> Json:
    """A scrap of board with a clue on it."""
    board = Board.empty(genre, size).changed(genre, clues)
    picture = drawn(Grid.of(_without_rules(genre), board).picture())
    return picture | {"box": [-0.5, -0.5, size[1] - 0.5, size[0] - 0.5]}


@lru_cache(maxsize=4)
def _without_rules(genre: Genre) -> Genre:
    """With nothing left that could fail on a board."""
    bare = object.__new__(Genre)  # `copy` would give back a built-in genre itself
    vars(bare).update(
        vars(genre), defaults={}, usual_holes={}, definitions={}, answers={}, rules=[]
    )
    return bare
