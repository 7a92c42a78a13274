"""The order for a new board."""

import math
from typing import NamedTuple

from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.clueing import Theme
from satpuzzle.families.settings import GRADES
from satpuzzle.geometry.cells import Cell

USUAL_DEPTH = 8  # of the trials in a genre's board, unless something else is asked for


class Recipe(NamedTuple):
    """What the setter asks for. With no `grade`, any will do."""

    blank: Puzzle
    objects: int = 0
    picture: frozenset[Cell] | None = None
    grade: str | None = None
    fewest_clues: int = 0
    trial_depth: float = math.inf
    symmetry: str = "none"
    wants_fewest: bool = False
    technique: str | None = None
    later: tuple[str, ...] = ()
    """The techniques that are learnt after that one."""
    theme: Theme | None = None

    @property
    def hardest(self) -> str:
        return self.grade or GRADES[-1]

    @property
    def is_graded(self) -> bool:
        return bool(self.grade) or self.trial_depth < math.inf

    @property
    def aim(self) -> tuple[str, float]:
        """The grade and the depth of trials that should be enough to solve a genre's board."""
        return self.grade or "hard", self.trial_depth if self.is_graded else USUAL_DEPTH

    @property
    def reasons_quickly(self) -> bool:
        """Whether the board can be played through for each clue that is taken away."""
        return isinstance(self.blank, ClueBoard)

    @property
    def is_unbounded(self) -> bool:
        """Whether no step is too hard for it."""
        return self.grade == GRADES[-1] and not self.later
