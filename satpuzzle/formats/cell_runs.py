"""A board's cells in reading order, with letters for runs of blank ones, as links have them."""

import math
import re

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import Size


def size_of(width: str, height: str) -> Size:
    size = int(height), int(width)
    if 0 in size:
        raise PuzzleError("the board has a side of 0")
    limits.CELLS.enforce(math.prod(size), "it has")
    return size


def expanded(body: str, first: str, size: Size) -> str:
    """The letters from `first` to z stand for runs of unknown cells."""
    if stranger := re.search(f"[^0-9{first}-z{'!' * (first == 'g')}]", body):
        raise PuzzleError(
            f"{stranger[0]!r}, at place {stranger.start() + 1} of the cells, is not one"
        )
    limits.CELLS.enforce(len(body), "it describes at least")
    cells = re.sub("[a-z]", lambda letter: "." * (ord(letter[0]) - ord(first) + 1), body)
    if len(cells) > math.prod(size):
        raise PuzzleError(f"this describes {len(cells)} cells, and the board has {math.prod(size)}")
    return cells


def rows_of(cells: str, size: Size) -> str:
    return "\n".join(cells[start : start + size[1]] for start in range(0, len(cells), size[1]))
