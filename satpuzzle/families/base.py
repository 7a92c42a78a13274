"""What the puzzles of every family have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from satpuzzle import limits
from satpuzzle.families.picture import Picture

SMALL_BULK = 20_000


@dataclass(frozen=True)
class Puzzle(ABC):
    """A family's fields are the keys of its puzzle files. They are checked once, here."""

    kind: ClassVar[str]
    name: str = field(default="", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        for key, value in self._checked().items():
            object.__setattr__(self, key, value)
        limits.LITERALS.enforce(self.bulk, "its model would have about")

    @abstractmethod
    def _checked(self) -> dict[str, Any]:
        """Each field's value in its one spelling, or a PuzzleError."""

    @property
    @abstractmethod
    def bulk(self) -> int:
        """About how many literals the model has, found without building it."""

    @property
    def total_over(self) -> tuple[int, int]:
        """If it fixes a sum over all its cells: how many there are, and the sum."""
        return 0, 0

    @property
    def is_small(self) -> bool:
        """Whether some thousands of the reference's steps take too little time to be felt."""
        return self.bulk <= SMALL_BULK

    @abstractmethod
    def picture(self) -> Picture:
        """The puzzle before it is solved."""

    @property
    def warnings(self) -> list[str]:
        """What was odd about the input, although it could be read."""
        return []

    def settings(self) -> dict[str, Any]:
        """The keys of a puzzle file that states this puzzle."""
        values = {key.name: getattr(self, key.name) for key in fields(self) if key.name != "name"}
        return {"kind": self.kind} | {key: v for key, v in values.items() if v is not None}

    def __str__(self) -> str:
        return self.picture().text()

    def _repr_html_(self) -> str:
        return self.picture().svg()


class TextPuzzle(Puzzle):
    """One that is best shown as the text that states it."""

    def _repr_html_(self) -> str:
        from html import escape

        return f"<pre>{escape(str(self))}</pre>"
