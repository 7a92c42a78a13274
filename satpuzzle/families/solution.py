"""What the solutions of every family have in common."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from satpuzzle.families.base import Puzzle
from satpuzzle.families.picture import Frame, Picture
from satpuzzle.geometry.cells import Cell

P = TypeVar("P", bound=Puzzle)
Choice = TypeVar("Choice", bound=Hashable)


@dataclass(frozen=True)
class Solution(ABC, Generic[P, Choice]):
    """A set of choices: the squares that hold a piece, the placements, the cells with an object."""

    puzzle: P
    choices: Set[Choice]

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """As plain text."""

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    def json_chunks(self) -> Iterator[str]:
        """`to_json` as text, in pieces where it is too long to hold."""
        yield json.dumps(self.to_json())

    def frames(self) -> Iterator[Frame]:
        """If it is a plan: the start, and each move."""
        return iter(())

    def by_direction(self) -> "Solution[P, Choice]":
        """The same, with any pieces coloured by how they lie."""
        return self

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        first = list(islice(self.lines(), 13))
        return f"<{type(self).__name__} {'/'.join(first[:12])}{'/...' * (len(first) > 12)}>"

    def _repr_html_(self) -> str:
        return self.puzzle.noted(self.picture()).svg()


class BoardSolution(Solution[P, Choice]):
    """One whose picture says it all."""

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
        return self.picture().text().split("\n")

    def lines(self) -> Iterator[str]:
        return iter(self.rows)

    def differences(self, other: Solution[P, Choice]) -> set[Cell]:
        return {cell for choice in self.choices ^ other.choices for cell in self.cells_of(choice)}

    def to_json(self) -> dict[str, Any]:
        picture = self.picture()
        layers = picture.layers()
        return {"layers": layers} if len(picture.size) == 3 else {"rows": layers[0]}


AnySolution = Solution[Any, Any]
