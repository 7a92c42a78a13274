"""One of the puzzles that a source holds."""

from collections.abc import Callable
from typing import NamedTuple

from satpuzzle.families.base import Puzzle


class Entry(NamedTuple):
    """`load` raises PuzzleError for a bad puzzle, which leaves the source's others unharmed."""

    name: str
    load: Callable[[], Puzzle]
    term: int | None = None  # its number in a range of sizes


def numbered(name: str, puzzles: int) -> list[str]:
    """The names of a file's puzzles."""
    return [f"{name} #{n}" for n in range(1, puzzles + 1)] if puzzles > 1 else [name]
