"""How a board's clues follow from an answer: what generating and mending need of a family."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence, Set
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self

from satpuzzle.families.settings import GRADES
from satpuzzle.families.solution import P
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattices import SQUARE

SYMMETRIES = ("none", "rotate", "mirror")

Clues = Mapping[Cell, Any]
"""By place. A place is a cell, or lies just outside the board."""

Orbit = Callable[[Cell], Collection[Cell]]
"""From a place to those that a symmetric layout treats alike, itself among them."""


class NamedClue(NamedTuple):
    """One that a cell alone does not name: a path, a clue on a corner, or one of two in a cell."""

    kind: str
    where: str
    cells: Sequence[Cell]

    def __str__(self) -> str:
        return f"the {self.kind.replace('_', ' ')} at {self.where}"

    def to_json(self) -> dict[str, Any]:
        return {"clue": self.kind, "at": self.where, "cells": self.cells}


Landmark = tuple[str, Sequence[float], Hashable]
"""A kind of thing on a board, where it lies in the plane, and its sign."""


class Theme(Protocol):
    """A board with places where a clue must stand."""

    @property
    def board(self) -> Any: ...

    @property
    def places(self) -> Sequence[Cell]: ...

    def clues(self, board: Any) -> Clues:
        """Those that stand at its places."""

    def sketch(self, clues: Clues, marked: Sequence[Cell], chance: Random) -> Any:
        """A puzzle with these clues. If clues are marks, it has a random one at each `marked`."""

    def filled(self, sketch: Any, choices: Set[Any]) -> tuple[Any, Set[Any]]:
        """The board with the clues that a solution of the sketch gives, and its answer."""


class Clueing(ABC, Generic[P]):
    """For one board. Its clues here are those that could be left out."""

    symmetry: str | None = "none"
    """How its clues usually lie; None if they cannot be made to lie symmetrically."""

    grades: Sequence[str] = GRADES
    """Those that its new boards come in."""
    aim = "medium"
    """The grade that its sketches are for."""

    has_optional_clues = True
    """Whether some clues follow from an answer, and need not be shown."""
    has_removable_clues = True
    has_density = True
    """Whether its clues stand one to a cell, so that a share of the cells can be asked for."""
    has_borders = False
    """Whether its regions are all its clues, so that a repair moves cells between them."""
    needs_its_clues = False
    """Whether a rule may read a missing clue as one, so that an answer can go with a clue."""
    is_users_own = False
    """Whether a user's file says how clues follow from an answer, and so may be at fault."""

    def __init__(self, puzzle: P) -> None:
        self.puzzle = puzzle

    def require_derived(self) -> None:
        """Refuses a puzzle that does not say how its clues follow from an answer."""

    def require_placed(self) -> None:
        """Refuses a puzzle with a kind of clue that a new board would lack."""

    @property
    @abstractmethod
    def shown(self) -> Clues: ...

    @abstractmethod
    def implied(self, choices: Set[Any]) -> Clues:
        """Every clue that this answer gives."""

    @abstractmethod
    def with_clues(self, clues: Clues) -> P:
        """The board with these in place of those that it shows."""

    def blank(self) -> P:
        """With only its shape and its settings."""
        return self.with_clues({})

    def without_each(self) -> Iterator[tuple[Cell | NamedClue, Callable[[], P]]]:
        """Each clue that could be left out, with a way to make the board without it."""
        for place in self.shown:
            yield place, partial(self._without, place)

    def _without(self, place: Cell) -> P:
        return self.with_clues({at: clue for at, clue in self.shown.items() if at != place})

    @property
    def kept(self) -> list[str]:
        """The kinds of clue on this board that are never left out."""
        return []

    @property
    def places(self) -> tuple[Collection[Cell], Collection[Cell]]:
        """For a symmetric layout: the board's cells, and the places of its margins."""
        return (), ()

    def landmarks(self, choices: Set[Any]) -> Iterator[Landmark]:
        """Enough of the board and its answer to tell it from others."""
        size: Sequence[int] = getattr(self.puzzle, "size", ())
        position = getattr(self.puzzle, "geometry", SQUARE).position if len(size) == 2 else tuple
        yield "middle", position(tuple([(side - 1) / 2 for side in size])), None
        for kind, own in ("answer", choices), ("clue", self.shown.values()):
            for sign, thing in enumerate(x for x in own if hasattr(x, "cells")):
                yield from ((kind, position(cell), sign) for cell in thing.cells)
        yield from (("answer", position(x), None) for x in choices if not hasattr(x, "cells"))
        yield from (
            ("clue", position(at), x) for at, x in self.shown.items() if not hasattr(x, "cells")
        )

    def to_repair(self) -> "Clueing[P] | None":
        """With the clues that a repair may add."""
        return self

    def moved(self, cell: Cell, chance: Random) -> P | None:
        """If `has_borders`: with the cell in a region beside it, if its own stays whole."""
        return None

    def region_of(self, cell: Cell) -> Collection[Cell]:
        return ()

    def name(self, clue: Any) -> str | int:
        return clue if isinstance(clue, int) else str(clue)

    @property
    def has_layout(self) -> bool:
        """Whether a new board needs more than an answer and its clues, such as walls or regions."""
        return False

    @property
    def has_clues(self) -> bool:
        """Whether anything on a new board follows from its answer."""
        return True

    def sketch(self, chance: Random, orbit: Orbit) -> P:
        """A puzzle whose solutions are good answers for a new board."""
        return self.with_clues({})

    def resketched(self, sketch: P, cell: Cell, chance: Random, orbit: Orbit) -> P | None:
        """The sketch with a small change to its frame near the cell."""
        return None

    def finished(self, sketch: P, choices: Set[Any]) -> tuple[Self, Set[Any]]:
        """The board with every clue that a solution of the sketch gives, and its answer."""
        return type(self)(self.with_clues(self.implied(choices))), choices
