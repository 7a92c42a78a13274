"""Clues that are groups of cells: regions from a grid of letters, and paths from cells' names."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from satpuzzle.board.board import Board, Group, as_values
from satpuzzle.board.rows import NO_CELL, Row
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.geometry.cells import Cell, in_short, patch
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.language.clue_kinds import BLANKS, ClueKind
from satpuzzle.language.notation import KNOWN, SCATTERED, Notation
from satpuzzle.words import quoted

NONE = "none"
"""In place of a grid of regions."""
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

_CELL_NAME = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})")


def labels_in(
    rows: Sequence[Row], kind: ClueKind, lattice: Lattice, may_scatter: bool
) -> dict[Cell, int]:
    regions: dict[str, list[Cell]] = {}
    for number, row in enumerate(rows):
        for column, label in enumerate(row.cells):
            if label in BLANKS and not kind.is_partial:
                raise PuzzleError("every cell needs its region's letter", row=row.number)
            if label not in (*BLANKS, NO_CELL):
                regions.setdefault(label, []).append((number, column))
    is_worded = any(label.isalnum() for label in regions)
    for label, cells in regions.items():
        if is_worded and label[1:] and not re.fullmatch(r"#?\w++(?:[- ]\w++)*+", label):
            cause = f"{quoted(label)} may be a region, or one with a stray mark"
            refuse_doubt(f"{cause}; use only letters or numbers", row=rows[cells[0][0]].number)
        if not may_scatter and (apart := _apart(cells, lattice)):
            cause = f"the region {quoted(label)} is in pieces"
            advice = f"give each its own letter, or add '{SCATTERED}: true' if they are one region"
            refuse_doubt(f"{cause}; {advice}", row=rows[min(apart)[0]].number)
        capital = regions.get(label.upper(), []) if label.islower() else []
        if capital and len(regions) <= len(LETTERS) and not _apart(cells + capital, lattice):
            cause = f"{quoted(label)} lies beside its capital, and they may be one region or two"
            refuse_doubt(f"{cause}; use one letter, or two others", row=rows[cells[0][0]].number)
    return as_values(regions.values())


def refuse_found_marks(rows: Sequence[Row], notation: Notation) -> None:
    """Among the letters of regions, such a mark would be a region of its own."""
    marks = {mark for mark in notation.found_marks if not mark.isalnum()}
    for row in (row for row in rows if not marks.isdisjoint(row.cells)):
        if any(mark.isalnum() for other in rows for mark in other.cells):
            cause = f"{min(marks & set(row.cells))!r} may be a region or a known cell"
            advice = f"give each cell its region's letter, and known cells under '{KNOWN}:'"
            refuse_doubt(f"{cause}; {advice}", row=row.number)
        break


def paths_in(text: str, kind: ClueKind, board: Board, may_scatter: bool) -> list[Group]:
    cells, lattice = set(board.cells), board.lattice
    paths = paths_over(text, cells)
    for one, other in (pair for path in paths for pair in pairwise(path)):
        step = f"{in_short(one)}-{in_short(other)}"
        if kind.draw == "border" and other not in lattice.beside(one):
            refuse_doubt(f"{step} has no border, as its cells share no side")
        if not may_scatter and other not in lattice.around(one):
            advice = f"name every cell on the way, or add '{SCATTERED}: true' if it jumps"
            refuse_doubt(f"{step} skips some cells; {advice}")
    return paths


def paths_over(text: str, places: Container[Cell]) -> list[Group]:
    words = re.findall(r"[^\s,;]+", re.sub(r"\s*-\s*", "-", text.lower()))
    return [_path(word, places) for word in words if word != NONE]


def is_scattered(kind: ClueKind, board: Board) -> bool:
    """Whether a region is in pieces, or a path jumps."""
    if kind.type == "regions":
        return any(_apart(region, board.lattice) for region in board.regions(kind.name))
    steps = (pair for path in board.clues[kind.name] for pair in pairwise(path))
    return kind.type == "paths" and any(b not in board.lattice.around(a) for a, b in steps)


def _apart(cells: Sequence[Cell], lattice: Lattice) -> set[Cell]:
    """Those that are not joined to the first."""
    return set(cells) - patch(cells[0], set(cells), lattice.beside)


def _path(word: str, on_board: Container[Cell]) -> Group:
    found = [_CELL_NAME.fullmatch(part) for part in word.split("-")]
    cells = [(int(cell[1]) - 1, int(cell[2]) - 1) for cell in found if cell]
    if len(cells) < len(found) or not all(cell in on_board for cell in cells):
        raise PuzzleError(f"expected cells of the board, as in r1c1-r1c2, not {quoted(word)}")
    if len(cells) == 1:
        raise PuzzleError(f"{quoted(word)} is alone; join the cells of a path with '-'")
    if any(one == other for one, other in pairwise(cells)):
        raise PuzzleError(f"{quoted(word)} names a cell twice in a row")
    return tuple(cells)
