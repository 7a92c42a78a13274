"""What `best` looks for."""

from collections.abc import Callable, Hashable, Set
from typing import Any, NamedTuple

from satpuzzle.families.base import Puzzle


class Goal(NamedTuple):
    puzzle: Puzzle
    """The puzzle with whatever fixes the value set free."""
    maximise: bool
    unit: tuple[str, str]
    """What the value counts, in the singular and the plural."""
    value: Callable[[Set[Any]], int] = len
    """Of a solution's choices, from the rules."""
    worth: Callable[[Hashable], int] = lambda _: 1
    """In the model, the value is `offset` plus the worth of each meaning that holds."""
    offset: int = 0
    step: int = 1
    """Any two values differ by a multiple of this."""
    limit: int | None = None
    """A value that nothing can beat, known without any work."""
