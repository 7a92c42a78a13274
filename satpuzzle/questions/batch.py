"""What the questions about a batch of puzzles share: a solver, and the time for unasked checks."""

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from satpuzzle.engines.sweep.forks import Fork
    from satpuzzle.reasoning.probe import Prober

UNASKED_SECONDS = 0.08
SHARE = 0.7  # of an answer's time, which it earns for checks
SMALL_SHARE = 0.04
MANY = 20  # puzzles, from which the time to encode each one would be felt


class Batch:
    """Checks may take most of the time that the answers took, and one puzzle's allowance more.

    Where a check costs far more than its answer, most puzzles go without one anyway. Then a small
    share is enough to find a fault that they have in common.
    """

    def __init__(self, is_live: bool = False) -> None:
        self.puzzles, self.is_live = 1, is_live
        self.fork: Fork | None = None
        """Set while the lengths of a strip are counted."""
        self._credit, self._share = UNASKED_SECONDS, SHARE
        self._answering = self._cost = 0.0

    @cached_property
    def prober(self) -> "Prober":
        from satpuzzle.reasoning.probe import Prober

        return Prober(self.is_live)

    def allowance(self, answering: float) -> float:
        """Seconds for the check of an answer that took so long; none if it would not be enough."""
        self._credit += self._share * answering
        self._answering = answering
        is_enough = self._credit >= min(max(4 * answering, self._cost), UNASKED_SECONDS)
        return min(self._credit, UNASKED_SECONDS) if is_enough else 0

    def charge(self, seconds: float, has_finished: bool = True) -> None:
        self._credit -= seconds
        self._cost = 1.5 * seconds
        if has_finished:
            self._share = SHARE if seconds <= 3 * self._answering else SMALL_SHARE
        else:  # it has shown nothing, and the next is likely to go the same way
            self._share = min(self._share / 2, SMALL_SHARE)
