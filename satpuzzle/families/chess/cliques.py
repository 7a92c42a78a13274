"""Sets of squares that all attack each other. Together they hold every attack."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import starmap

from satpuzzle.families.chess.puzzle import PIECES, Chess
from satpuzzle.geometry.cells import KNIGHT_STEPS, Cell, box, in_box, moved
from satpuzzle.model import Label
from satpuzzle.watch import Watch

Cliques = dict[Label, list[Cell]]

LINES = {"row": (0, 1), "column": (1, 0), "diagonal": (1, 1), "antidiagonal": (1, -1)}


def partitions(puzzle: Chess, watch: Watch) -> dict[str, Cliques]:
    """Ways to cut the open squares into cliques, by the name of a part.

    Every sliding attack lies within one of the parts.
    """
    return {name: _cut(puzzle, name, number, watch) for name, number in _cutters(puzzle).items()}


def leaping_cliques(puzzle: Chess, watch: Watch) -> Iterator[tuple[Label, list[Cell]]]:
    """A king's attacks as blocks of 2x2, and a knight's as pairs."""
    leaps = PIECES[puzzle.piece].leaps
    if leaps == KNIGHT_STEPS:
        patterns = [[(0, 0), leap] for leap in leaps if leap > (0, 0)]
    else:
        patterns = [list(box((2, 2)))] if leaps else []
    for pattern in patterns:
        for corner in watch.through(box(puzzle.size)):
            squares = _open_among(puzzle, (moved(corner, step) for step in pattern))
            if len(squares) > 1:
                yield Label("neighbours", tuple(squares)), squares


def _cutters(puzzle: Chess) -> dict[str, Callable[[int, int], int]]:
    rows, columns = puzzle.size
    # On a torus the diagonals join up, into as many as the sides' greatest common divisor.
    diagonals = math.gcd(rows, columns) if puzzle.torus else rows + columns - 1
    cutters: dict[str, Callable[[int, int], int]] = {}
    if (0, 1) in PIECES[puzzle.piece].slides:
        cutters["row"] = lambda row, _: row
        cutters["column"] = lambda _, column: column
    if (1, 1) in PIECES[puzzle.piece].slides:
        cutters["diagonal"] = lambda row, column: (row - column) % diagonals
        cutters["antidiagonal"] = lambda row, column: (row + column) % diagonals
    if puzzle.piece == "king":
        cutters["2x2 block"] = lambda row, column: row // 2 * ((columns + 1) // 2) + column // 2
    return cutters


def _cut(puzzle: Chess, name: str, number: Callable[[int, int], int], watch: Watch) -> Cliques:
    parts = defaultdict(list)
    for index, square in zip(starmap(number, puzzle.squares), puzzle.squares):
        parts[index].append(square)
    watch.tick()
    if puzzle.walls and name in LINES:
        stretches = (x for index in sorted(parts) for x in _stretches(puzzle, parts[index], name))
        return {Label(name, index): squares for index, squares in enumerate(stretches)}
    return {Label(name, index): parts[index] for index in sorted(parts)}


def _stretches(puzzle: Chess, line: list[Cell], name: str) -> Iterator[list[Cell]]:
    """The parts into which walls cut a line."""
    left, (down, across) = set(line), LINES[name]
    for square in filter(left.__contains__, line):
        rays = (puzzle.ray(square, (way * down, way * across)) for way in (1, -1))
        stretch = left & {square}.union(*rays)
        left -= stretch
        yield sorted(stretch)


def _open_among(puzzle: Chess, cells: Iterable[Cell]) -> list[Cell]:
    rows, columns = puzzle.size
    if puzzle.torus:
        cells = {(row % rows, column % columns) for row, column in cells}
    return sorted(c for c in cells if in_box(c, puzzle.size) and puzzle.drawing[c] in ".Q")
