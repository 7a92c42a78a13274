"""What is still possible at each place of a puzzle, as a solver would pencil it in."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import Any, Generic

from satpuzzle.families.picture import SHADE, Mark, Picture
from satpuzzle.families.solution import P, Solution
from satpuzzle.geometry.cells import Cell, Size, box

OPEN = Mark("?", "?", SHADE)


@dataclass
class Pencil(Generic[P]):
    """As it stands, it is for a board whose choices are its cells."""

    puzzle: P
    possible: Set[Any]
    """The meanings that some solution has."""
    forced: Set[Any]
    """Those that every solution has."""
    solutions: Sequence[Solution[P, Any]]
    """Some of them, at least one."""

    legend = "A ? can go either way."

    def further(self) -> P | None:
        """If the meanings do not say all: a puzzle whose solutions show more than those so far."""
        return None

    def values_at(self, place: Any) -> list[Any]:
        return [0] * (place not in self.forced) + [1] * (place in self.possible)

    def open_cells(self) -> Set[Cell]:
        return self.possible - self.forced

    def to_json(self) -> dict[str, Any]:
        size: Size = self.solutions[0].picture().size
        layers = [
            [[self.values_at((r, c, *layer)) for c in range(size[1])] for r in range(size[0])]
            for layer in box(size[2:])
        ]
        return {"candidates": layers if size[2:] else layers[0]}

    def picture(self) -> Picture:
        picture = self.solutions[0].picture()
        marks = {**picture.marks, **dict.fromkeys(self.open_cells(), OPEN)}
        return replace(picture, marks=marks, parts=(), tray=())
