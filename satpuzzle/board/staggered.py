"""Grids of hexagons or triangles as text. A clue of several characters widens every place alike."""

import re
from collections.abc import Collection, Mapping
from itertools import pairwise

from satpuzzle.board.rows import NO_CELL, Row
from satpuzzle.errors import PuzzleError
from satpuzzle.files import lines_of
from satpuzzle.geometry.cells import Cell, patch
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.staggering import fitted, layout_error, pitch

Matches = list[tuple[int, list[re.Match[str]]]]
"""Those of each line that has any, with its number."""


def rows_in(text: str, lattice: Lattice, first: str | None) -> list[Row]:
    """Of equal length, with NO_CELL between and round the cells."""
    found = _words(text, r"\S+")
    is_spaced = any(len(words) > 1 for _, words in found)
    is_run_together = is_spaced and lattice.stride == 1 and _are_runs_of_cells(found)
    if not is_spaced or is_run_together or re.search(r"\S\.|\.\S", text):
        found = _words(text, r"\S")
    if not found:
        raise PuzzleError("the drawing is empty")
    if lattice.pointers and not first:
        raise PuzzleError(f"say which way the first {lattice.name} points, with first: up or down")
    columns = _columns(found, lattice)
    outline = ["".join("#" if c in row else " " for c in range(row[-1] + 1)) for row in columns]
    try:
        indent = len(fitted(outline, lattice, " ", first)[0]) - len(outline[0])
    except PuzzleError as error:
        raise layout_error(
            lattice, "this row does not fit the others", found[error.row or 0][0]
        ) from None
    cells = {(r, c + indent) for r, row in enumerate(columns) for c in row}
    if is_run_together and patch(min(cells), cells, lattice.beside) != cells:
        raise layout_error(
            lattice, "some cells have spaces between them and some have none", found[0][0]
        )
    places = range(-indent, max(map(len, outline)))
    tokens = [{c: word[0] for c, word in zip(row, x)} for row, (_, x) in zip(columns, found)]
    return [
        Row(number, [row.get(column, NO_CELL) for column in places])
        for (number, _), row in zip(found, tokens)
    ]


def _words(text: str, pattern: str) -> Matches:
    found = enumerate(list(re.finditer(pattern, line)) for line in lines_of(text))
    return [(number, words) for number, words in found if words]


def _are_runs_of_cells(found: Matches) -> bool:
    """A clue is narrower than the step from one to the next, and has at most one letter."""
    words = [word[0] for _, row in found for word in row]
    pairs = [pair for _, row in found for pair in pairwise(row)]
    step = max(min(side(b) - side(a) for a, b in pairs) for side in (re.Match.end, re.Match.start))
    return any(len(word) >= step or sum(map(str.isalpha, word)) > 1 for word in words)


def _columns(found: Matches, lattice: Lattice) -> list[list[int]]:
    """The words line up by their ends or by their starts, and the nearest two are neighbours."""
    for side in re.Match.end, re.Match.start:
        rows = [list(map(side, words)) for _, words in found]
        nearest = min((b - a for row in rows for a, b in pairwise(row)), default=lattice.stride)
        unit, left = nearest // lattice.stride, min(row[0] for row in rows)
        step = unit * lattice.stride
        odd = [
            number
            for (number, _), row in zip(found, rows)
            if not unit or (row[0] - left) % unit or any((x - row[0]) % step for x in row)
        ]
        if not odd:
            return [[(x - left) // unit for x in row] for row in rows]
    raise layout_error(lattice, "the cells of this row do not line up with the others", odd[0])


def drawn(tokens: Mapping[Cell, str], cells: Collection[Cell], lattice: Lattice) -> str:
    wide = max(map(len, tokens.values()), default=1)
    lines: dict[int, str] = {}
    for row, column in sorted(cells):
        line, end = lines.get(row, ""), column * pitch(wide, lattice) + wide
        lines[row] = line + tokens.get((row, column), ".").rjust(end - len(line))
    return "".join(f"{line}\n" for line in lines.values())
