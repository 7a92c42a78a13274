"""A genre's answers must be such that a picture can show them, and be read back."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from satpuzzle.board.board import Board
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.lattice import Point
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.language.genre import Genre
from satpuzzle.language.places import Places
from satpuzzle.language.values import Answer, in_words, kind_of


def require_own_marks(genre: Genre, answers: Mapping[str, Answer]) -> None:
    """Or else a drawing would not say which of two answers a cell holds."""
    marked = [genre.answers[x.name] for x in answers.values() if x.is_truth and x.kind == "a cell"]
    for one, other in combinations(marked, 2):
        if one.marks[0] == other.marks[0]:
            with other.on.origin.blamed("answer", other.name):
                raise PuzzleError(f"{one.name} looks the same; give each its own `marks`")


def require_on_board(places: list[Any], board: Board, words: Places) -> None:
    if board.lattice != SQUARE:
        _require_on_lattice(places, board, words)
        return
    height, width = board.size
    for place in places:
        ends = place if type(place[0]) is tuple else [place]
        if not all(-0.5 <= row < height and -0.5 <= column < width for row, column in ends):
            raise PuzzleError(f"{in_words(place, board)} is off the board")
        if len(ends) == 2 and (ends[0] == ends[1] or not _is_straight(*ends)):
            raise PuzzleError("a link runs between two points of a row, a column or a diagonal")


def _require_on_lattice(places: list[Any], board: Board, words: Places) -> None:
    kind = next(map(kind_of, places), "a cell")
    allowed = words.cells if kind == "a cell" else words.links if kind == "a link" else words.edges
    if not allowed.members.issuperset(places):
        on = f"on {board.lattice.name}s"
        raise PuzzleError(f"{on}, an answer lies on the board's own cells, links or edges")


def _is_straight(one: Point, other: Point) -> bool:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return 0 in (down, across) or down == across
