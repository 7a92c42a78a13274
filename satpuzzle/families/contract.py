"""What a family provides. Engines, commands and formats know a family through this alone."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, Generic

from satpuzzle.families import settings
from satpuzzle.families.reference import Position
from satpuzzle.families.solution import Choice, P, Solution
from satpuzzle.model import Encoding
from satpuzzle.watch import Watch

ShortName = Callable[[str, dict[str, str]], dict[str, Any]]
"""From a short name's SIZE and keys to the keys of a puzzle file."""


@dataclass(frozen=True)
class Family(Generic[P, Choice]):
    puzzle: type[P]
    solution: type[Solution[P, Choice]]

    broken_rule: Callable[[P, frozenset[Choice]], str | None]
    """The rule checker: which rule the choices break, and where."""

    start: Callable[[P], Position[Any]]
    """The reference backtracker's first position."""

    encode: Callable[[P, Watch], Encoding[Any]]

    label: Callable[[Any], str]
    """A variable's meaning as one line of ASCII. Exports store it, so it never changes."""

    obstacle: Callable[[P, Watch], str | None]
    """A cheap reason why there is no solution, if there is one."""

    read_answer: Callable[[P, str | Mapping[str, Any]], frozenset[Choice] | str]
    """The choices in a drawing or a JSON solution, or why it cannot be an answer to the puzzle."""

    obstacle_first: bool = True
    """False if a solver meets those reasons at once, so that they are needed only to explain."""

    symmetries: Callable[[P], Sequence[Callable[[Any], Any]]] | None = None
    """Maps of choices and meanings that generate the puzzle's group. None if there is no board."""

    choices: Callable[[Iterable[Hashable]], frozenset[Any]] = frozenset
    """The choices among the meanings of an assignment's true variables."""

    short_names: Callable[[], Mapping[str, ShortName]] = dict

    def read(self, keys: Mapping[str, Any], name: str) -> P:
        """The puzzle with these keys, `kind` aside."""
        known = [key for key in fields(self.puzzle) if key.name != "name"]
        required = [key.name for key in known if key.default is MISSING]
        optional = [key.name for key in known if key.default is not MISSING]
        return self.puzzle(**settings.table(keys, required, optional), name=name)
