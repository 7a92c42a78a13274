"""A genre's board while its tools change it, and its picture however unfinished it is."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from satpuzzle.board import listed
from satpuzzle.board.board import Board, as_values, is_line
from satpuzzle.errors import LimitError, OutOfTime, PuzzleError
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell, Size, in_box, patch
from satpuzzle.geometry.lattice import Link, Point
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.genre import Genre
from satpuzzle.studio.places import Json, drawn, places_of
from satpuzzle.watch import Watch

DRAWING_SECONDS = 1

_slow: set[Hashable] = set()
"""The genre and the size for which the rules were last too slow to draw by."""


class Sketch:
    def __init__(self, genre: Genre, board: Board, loose: Mapping[str, Iterable[Link]]) -> None:
        self.genre, self.ground = genre, board
        self.clues = {name: dict(values) for name, values in board.clues.items()}
        self.known = dict(board.known)
        self.loose = {name: set(loose.get(name, ())) for name in self.clues}
        """By the kind of region: borders that lie within one, as they do not close another yet."""
        self.painted: set[Cell] = set()
        """The answer from which the clues were worked out, until one of those is changed."""

    def board(self) -> Board:
        return self.ground.changed(self.genre, self.clues).knowing(self.known)

    def count(self) -> int:
        """Of the clues, apart from regions and from marks that another clue implies."""
        kinds = [kind for kind in self.genre.clues.values() if kind.type != "regions"]
        implied = {(kind.also, at) for kind in kinds for at in self.clues[kind.name]}
        every = {(kind.name, at) for kind in kinds for at in self.clues[kind.name]}
        return len(every - implied) + len(self.known)

    def resized(self, size: Size) -> Board:
        """Rows and columns come and go at the bottom and the right, whose margins move along."""
        blank = replace(Board.empty(self.genre, size), settings=self.ground.settings)
        places = places_of(size, blank.cells, blank.lattice)
        kept, sides = places.within(tuple(places.sets)), list(zip(self.ground.size, size))

        def moved(point: Point) -> Point | None:
            if any(new <= at < old for at, (old, new) in zip(point, sides)):
                return None
            point = tuple(new if at == old else at for at, (old, new) in zip(point, sides))
            return point if point in kept else None

        clues: dict[str, dict[Any, Any]] = {name: {} for name in self.clues}
        for name, kind in self.genre.clues.items():
            for place, value in self.clues[name].items():
                parts = listed.parts_of(kind, place) if kind.is_listed else [(place,)]
                new: Any = [list(map(moved, part)) for part in parts]
                if all(map(all, new)):
                    clues[name][listed.place_of(kind, new) if kind.is_listed else new[0][0]] = value
            if kind.type == "regions":
                cut = [label for at, label in self.clues[name].items() if at not in clues[name]]
                self.split(clues[name], cut)
            self.loose[name] &= kept
        corners = size[0] + 1, size[1] + 1  # along which a known line may run
        known = {
            at: values
            for at, values in self.known.items()
            if (all(in_box(end, corners) for end in at) if is_line(at) else in_box(at, size))
        }
        return blank.changed(self.genre, clues).knowing(known)

    def highest_answer(self) -> int | None:
        """If the solver finds numbers in the cells."""
        if not self.genre.finds_numbers:
            return None
        try:
            answer = next(iter(Grounding(self.genre, self.board()).answers.values()))
        except PuzzleError:
            return None
        return max((unknown.high for unknown in answer.values()), default=None)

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
    """Without the help of the rules, if those fail or would hold up the edit."""
    try:
        if (genre, board.size) not in _slow:
            return Watch(DRAWING_SECONDS).enforce(Grid.of(genre, board).picture)
    except (OutOfTime, LimitError):
        _slow.clear()
        _slow.add((genre, board.size))
    except PuzzleError:
        pass  # the verdict says what is wrong
    return Grid.of(genre.without_rules, board.knowing({})).picture()


def icon_of(genre: Genre, size: Size, clues: Mapping[str, Mapping[Any, Any]]) -> Json:
    """A scrap of board with a clue on it."""
    board = Board.empty(genre, size).changed(genre, clues)
    picture = drawn(Grid.of(genre.without_rules, board).picture())
    return picture | {"box": [-0.5, -0.5, size[1] - 0.5, size[0] - 0.5]}
