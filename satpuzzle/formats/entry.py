"""One of the puzzles that a source holds."""

from collections.abc import Callable
from typing import NamedTuple

from satpuzzle.families.base import Puzzle


class Entry(NamedTuple):
    """`load` raises PuzzleError for a bad puzzle, which leaves the source's others unharmed."""

    name: str
    load: Callable[[], Puzzle]
    terms: tuple["Term", ...] = ()
    """Its place in each of a short name's ranges."""
    count_if_empty: Callable[[], int] | None = None
    """For a term with a side of 0, which cannot be loaded."""

    @property
    def term(self) -> int | None:
        return self.terms[-1].value if self.terms else None


class Term(NamedTuple):
    value: int
    values: range


def numbered(name: str, puzzles: int) -> list[str]:
    """The names of a file's puzzles."""
    return [f"{name} #{n}" for n in range(1, puzzles + 1)] if puzzles > 1 else [name]
