"""What the questions about a batch of puzzles share: the time for checks that nobody asked for."""

UNASKED_SECONDS = 0.08
SHARE = 0.7  # of an answer's time, which it earns for checks
MANY = 20  # puzzles, from which the time to encode each one would be felt


class Batch:
    """Checks may take most of the time that the answers took, and one puzzle's allowance more.

    A check that runs out of time tells nothing, and the next puzzle is probably as hard. So each
    such check halves the share, until one finishes again.
    """

    def __init__(self) -> None:
        self.puzzles = 1
        self._credit, self._share = UNASKED_SECONDS, SHARE

    def allowance(self, answering: float) -> float:
        """Seconds for the check of an answer that took so long; none if it would not be enough."""
        self._credit += self._share * answering
        is_enough = self._credit >= min(4 * answering, UNASKED_SECONDS)
        return min(self._credit, UNASKED_SECONDS) if is_enough else 0

    def charge(self, seconds: float, has_finished: bool = True) -> None:
        self._credit -= seconds
        self._share = SHARE if has_finished else max(self._share / 2, SHARE / 8)
