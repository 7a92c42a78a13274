"""The rule checker for tilings."""

from collections import Counter

from satpuzzle.families.tiling.pieces import Laid
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, in_prose
from satpuzzle.words import counted, quoted


def broken_rule(puzzle: Tiling, placements: frozenset[Laid]) -> str | None:
    board = set(puzzle.cells)
    covered: set[Cell] = set()
    for placement in sorted(placements):
        name, cells = placement[:2]
        if name not in puzzle.stock:
            return f"the puzzle has no piece {quoted(name)}"
        for cell in cells:
            if cell not in board:
                return f"{name} covers {in_prose(cell)}, which is not on the board"
            if cell in covered:
                return f"{in_prose(cell)} is covered twice"
            covered.add(cell)
        if placement not in puzzle.ways.on(cells):
            return f"{name} cannot lie as it does at {in_prose(cells[0])}"
        if objection := puzzle.objection(placement):
            return objection
    if bare := board - covered - puzzle.optional:
        return f"{in_prose(min(bare))} is not covered"
    if puzzle.max_gaps is not None and len(board - covered) > puzzle.max_gaps:
        return f"it has {counted(len(board - covered), 'gap')}, and may have {puzzle.max_gaps}"
    for given in puzzle.placed:
        if given not in placements:
            return f"the given {given.piece} at {in_prose(given.cells[0])} is missing"
    return _wrong_copies(puzzle, Counter(placement.piece for placement in placements))


def _wrong_copies(puzzle: Tiling, used: Counter[str]) -> str | None:
    for name, piece in puzzle.stock.items():
        if used[name] < piece.low or (piece.high is not None and used[name] > piece.high):
            return f"{name} is used {counted(used[name], 'time')}, not {piece.copies}"
    return None
