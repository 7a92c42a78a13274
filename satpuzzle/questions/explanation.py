"""An explanation: its steps, and what they come to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import Picture
from satpuzzle.questions.results import Result


class Step(NamedTuple):
    technique: str
    values: Mapping[Any, int]
    """What the step decides: 1 or 0 for each cell, or each variable of a system."""
    clues: list[Any]
    """The clues that it rests on, by cell or by line. The total is not among them."""
    uses_total: bool
    sentence: str
    workings: list[str]
    twins: list[list[Any]]
    """Cells that are assumed to agree."""
    position: ClueBoard | None = None
    """In a game: the board before this step."""

    @property
    def cells(self) -> list[Any]:
        return list(self.values)

    @property
    def text(self) -> str:
        return "\n".join([self.sentence, *self.workings])

    def to_json(self) -> dict[str, Any]:
        cells = {"cells": self.cells, "values": list(self.values.values())}
        rests_on = {"clues": self.clues, "total": self.uses_total}
        twins = {"twins": self.twins} if self.twins else {}
        return {"technique": self.technique, **cells, **rests_on, **twins, "text": self.text}


class Clash(NamedTuple):
    """Clues and flags that cannot all hold, although they can without any one of them."""

    clues: list[Any]
    flags: list[Any]
    uses_total: bool

    def to_json(self) -> dict[str, Any]:
        return {"clues": self.clues, "flags": self.flags, "total": self.uses_total}


@dataclass(frozen=True, kw_only=True, repr=False)
class ExplainResult(Result):
    """The status is "solved", "open" (a guess is needed), "none" or "unknown"."""

    rows: list[str] | None = None
    values: Mapping[str, int] | None = None
    """For a system, in place of `rows`: the variables that are forced."""
    steps: tuple[Step, ...] = ()
    grade: str | None = None
    techniques: Mapping[str, int] | None = None
    """How many steps there are of each kind."""
    clue_density: float | None = None
    object_density: float | None = None
    undecided: list[Any] | None = None
    clash: Clash | None = None
    is_hint: bool = field(default=False, repr=False)

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        if self.rows and isinstance(self.puzzle, ClueBoard):
            return [(caption, replace(self.puzzle, board=self.rows).picture())]
        return super().panels(caption)
