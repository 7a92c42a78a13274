"""A puzzle's rules as sentences with their constraints: what `explain` needs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from satpuzzle.families.picture import Picture
from satpuzzle.model import Constraint, Encoding, Label, Statement

Decided = Mapping[Any, int]
"""1 or 0 for some choices."""


class Taught(NamedTuple):
    """A technique of a genre's own."""

    grade: str
    about: str
    """Why it works."""


class Mention(NamedTuple):
    """How a statement is named among others."""

    rule: Hashable
    """The same for all that differ only in their places."""
    words: str
    place: str
    """Enough to say "likewise at" with. It is empty if the words are as short, or have no place."""


class Lemma(NamedTuple):
    """One instance of a genre's own technique."""

    technique: str
    statement: Statement
    mention: Callable[[], Mention]
    places: Sequence[Any]


class Wording(NamedTuple):
    """How an explanation speaks of the model. The labels "total" and "given" word themselves."""

    unknown: Callable[[Any], str]
    """A meaning's name, such as "r4c2"."""
    clue: Callable[[Label], str]
    """A constraint's name, such as "the 2 at r4c2"."""
    noun: str | None = None
    """What a true variable stands for, such as "mine", if every clue is a plain count of them."""
    as_written: Callable[[Label], str] = lambda _: ""
    """A constraint in the user's own words, where the model may have put it otherwise."""


class Rulebook(ABC):
    """The first variables stand for `choices`, and the rest up to `size` are helpers."""

    choices: Sequence[Any]
    size: int
    statements: Sequence[Statement]
    definitions = Statement([], [])
    """What holds whatever the rules say, such as that a cell has just one number."""

    sums: Wording | None = None
    """If each statement is one constraint, so that statements can be added and subtracted."""
    total: int | None = None
    """The statement that counts all objects."""
    glance = 0
    """The most links in a trial that a solver sees at once, as a pattern."""
    lookahead = 3
    """The most in one that needs no notes."""
    longest_trial: float = math.inf
    """The most in one that is not yet for experts."""
    taught: Mapping[str, Taught] = {}
    lemmas: Callable[[str], tuple[int, Statement, list[Lemma]]]
    """For a grade that is `taught`: the number of its variables, their definitions, its lemmas."""
    is_one_loop = False
    """Whether that is all its answer."""
    has_mentions = False
    """Whether its statements can be named briefly, so that like steps can be told together."""
    has_all_different = is_all_different = False
    """Whether some rules, or all but those that give a value, say that numbers differ."""
    tells_crossing_out = True
    """Whether a step names the rules that ruled choices out, or those are plain to see."""

    def is_pencil_mark(self, choice: Any) -> bool:
        """Whether ruling it out is too small a step to be told."""
        return True

    def true_in(self, answer: Set[Any]) -> Set[Any]:
        """The choices that hold in a solution, with any that it only implies."""
        return answer

    def is_clue(self, index: int) -> bool:
        """Whether the statement is one of the board's clues, and no rule of every board."""
        return True

    def is_given(self, statement: Statement) -> bool:
        """Whether it only repeats what the board shows."""
        return False

    @abstractmethod
    def sentence(self, index: int) -> str:
        """A statement, in quotation marks or by its clue."""

    def mention(self, index: int) -> Mention:
        return Mention(index, self.sentence(index), "")

    def rule_of(self, index: int) -> Hashable:
        return index

    def shape(self, index: int) -> str:
        """It is "different", "sum" (of different numbers), "runs", "connected", "loop" or ""."""
        return ""

    def subject(self, index: int) -> str:
        """What a statement is about, such as "row 3"."""
        return self.sentence(index)

    def sign(self, choice: Any) -> str:
        """Its value, as a pencil mark."""
        return ""

    def source(self, index: int) -> Any:
        """For JSON."""
        return self.sentence(index)

    def located(self, index: int) -> Sequence[Any]:
        """Where a statement lies on the board, for a picture: cells, corners or lines."""
        return ()

    def places(self, choices: Sequence[Any]) -> str:
        return "a cell"

    def plain(self, choice: Any) -> Hashable:
        """For JSON."""
        return tuple(choice)

    @abstractmethod
    def words(self, decided: Decided) -> str:
        """Such as "r1c1 is 5"."""

    def picture(self, decided: Decided, fresh: Collection[Any] = ()) -> Picture | None:
        """The board so far, with the fresh choices marked."""
        return None

    def lesson(
        self,
        decided: Decided,
        fresh: Collection[Any],
        reasons: Sequence[Sequence[Any]],
        marks: Sequence[Any],
    ) -> Picture | None:
        """As `picture`, with the places of a step's reasons, and some choices as pencil marks."""
        return self.picture(decided, fresh)


def place_of(label: Label) -> list[Any]:
    """Its cell, if it has one."""
    is_cell = type(label.place) is tuple and list(map(type, label.place)) == [int, int]
    return [label.place] * is_cell


class ModelRulebook(Rulebook):
    """For a plain model, in which the constraints with one label are a statement."""

    tells_crossing_out = False

    def __init__(self, encoding: Encoding[Any]) -> None:
        self.choices, self.size = encoding.meanings, len(encoding.meanings)
        by_label: dict[Label, list[Constraint]] = {}
        for constraint in encoding.constraints:
            by_label.setdefault(constraint.label, []).append(constraint)
        self.statements = [Statement(constraints, []) for constraints in by_label.values()]

    def sentence(self, index: int) -> str:
        return f'"{self.rule(self.statements[index].constraints[0])}"'

    def located(self, index: int) -> Sequence[Any]:
        return place_of(self.statements[index].constraints[0].label)

    @abstractmethod
    def rule(self, constraint: Constraint) -> str: ...
