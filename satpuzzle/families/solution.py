"""What the solutions of every family have in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from satpuzzle.families.base import Puzzle
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell

P = TypeVar("P", bound=Puzzle)
Choice = TypeVar("Choice", bound=Hashable)


@dataclass(frozen=True)
class Solution(ABC, Generic[P, Choice]):
    """A set of choices: the squares that hold a piece, the placements, the cells with an object."""

    puzzle: P
    choices: frozenset[Choice]

    @abstractmethod
    def picture(self) -> Picture: ...

    @staticmethod
    @abstractmethod
    def cells_of(choice: Choice) -> Iterable[Cell]: ...

    @property
    def layers(self) -> list[list[str]]:
        """Each layer's rows. A flat board has one layer."""
        return self.picture().layers()

    @property
    def rows(self) -> list[str]:
        """The rows of a flat board. In space: those of each layer, with "" between layers."""
        return str(self).split("\n")

    def differences(self, other: "Solution[P, Choice]") -> set[Cell]:
        return {cell for choice in self.choices ^ other.choices for cell in self.cells_of(choice)}

    def to_json(self) -> dict[str, Any]:
        picture = self.picture()
        layers = picture.layers()
        return {"layers": layers} if len(picture.size) == 3 else {"rows": layers[0]}

    def __str__(self) -> str:
        return self.picture().text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'/'.join(self.rows)}>"

    def _repr_html_(self) -> str:
        return self.picture().html()


AnySolution = Solution[Any, Any]
