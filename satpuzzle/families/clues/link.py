"""A clue board as a link: puzz.link for Minesweeper, and Simon Tatham's collection for a Mosaic."""

import re
from collections.abc import Iterator

from satpuzzle.errors import PuzzleError
from satpuzzle.families.clues.puzzle import Clues

MOSAIC_PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mosaic.html"


def lines(puzzle: Clues) -> Iterator[str]:
    (rows, columns), cells = puzzle.size, "".join(puzzle.rows)
    is_mosaic = puzzle.rule == "mosaic"
    lost = {
        "a total": puzzle.total is not None,
        f"{puzzle.neighbours} neighbours": puzzle.neighbours != "king",
        f"{puzzle.lattice}s": puzzle.lattice != "square",
        "known objects": "*" in cells,
        "cells known to be empty": is_mosaic and "o" in cells,
    }
    for what in filter(lost.__getitem__, lost):
        raise PuzzleError(f"a link cannot hold {what}")
    if is_mosaic:
        return iter([f"{MOSAIC_PAGE}#{columns}x{rows}:{_with_runs(cells, 'a')}\n"])
    body = _with_runs(cells.replace("o", "!"), "g").replace("!", ".")
    return iter([f"https://puzz.link/p?mines/{columns}/{rows}/{body}\n"])


def _with_runs(cells: str, first: str) -> str:
    """The letters from `first` to z stand for runs of unknown cells."""
    longest = ord("z") - ord(first) + 1
    return re.sub(rf"\.{{1,{longest}}}", lambda run: chr(ord(first) + len(run[0]) - 1), cells)
