"""A puzzle's rules as sentences with their constraints: what `explain` needs beyond plain sums."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from satpuzzle.families.picture import Picture
from satpuzzle.model import Constraint, Cuts, Encoding, Label

Decided = Mapping[Any, int]
"""1 or 0 for some choices."""


class Statement(NamedTuple):
    """One rule at one place."""

    sentence: str
    """In quotation marks."""
    constraints: list[Constraint]
    cuts: list[Cuts]
    """For the part of it that is added lazily."""


class Rulebook(ABC):
    """The first variables stand for `choices`, and the rest up to `size` are helpers."""

    choices: Sequence[Any]
    size: int
    statements: Sequence[Statement]
    definitions = Statement("", [], [])
    """What holds whatever the rules say, such as that a cell has just one number."""

    glance = 0
    """The most links in a trial that a solver sees at once, as a pattern."""
    lookahead = 3
    """The most in one that needs no notes."""
    tells_crossing_out = True
    """Whether a step names the rules that ruled choices out, or those are plain to see."""

    def is_pencil_mark(self, choice: Any) -> bool:
        """Whether ruling it out is too small a step to be told."""
        return True

    def true_in(self, answer: Set[Any]) -> Set[Any]:
        """The choices that hold in a solution, with any that it only implies."""
        return answer

    def is_given(self, statement: Statement) -> bool:
        """Whether it only repeats what the board shows."""
        return False

    def place(self, choice: Any) -> str:
        """Where the definitions ask for one value."""
        return "a cell"

    def plain(self, choice: Any) -> Hashable:
        """For JSON."""
        return tuple(choice)

    @abstractmethod
    def words(self, decided: Decided) -> str:
        """Such as "r1c1 is 5"."""

    @abstractmethod
    def picture(self, decided: Decided, fresh: Collection[Any] = ()) -> Picture:
        """The board so far, with the fresh choices marked."""


class ModelRulebook(Rulebook):
    """For a plain model, in which the constraints with one label are a statement."""

    tells_crossing_out = False

    def __init__(self, encoding: Encoding[Any]) -> None:
        self.choices, self.size = encoding.meanings, len(encoding.meanings)
        by_label: dict[Label, list[Constraint]] = {}
        for constraint in encoding.constraints:
            by_label.setdefault(constraint.label, []).append(constraint)
        self.statements = [Statement(f'"{self.sentence(x[0])}"', x, []) for x in by_label.values()]

    @abstractmethod
    def sentence(self, constraint: Constraint) -> str: ...
