"""What a family provides so that one solver can serve many boards."""

from typing import Any, NamedTuple, Protocol

from satpuzzle.families.solution import P
from satpuzzle.model import Encoding, Statement
from satpuzzle.watch import Watch


class Stated(NamedTuple):
    """One board. While `encoding` is the same object, `always` only grows."""

    encoding: Encoding[Any]
    always: Statement
    """What holds for every board that has this encoding."""
    own: list[Statement]
    """The rest. One that an earlier board had is the same object."""


class LiveEncoder(Protocol[P]):
    def grounded(self, puzzle: P) -> P:
        """An equal puzzle, which has taken over what it can from the last one."""

    def shared(self, puzzle: P, watch: Watch) -> float:
        """The share of such a puzzle's rules that a kept solver can reuse."""

    def stated(self, puzzle: P, watch: Watch) -> Stated: ...
