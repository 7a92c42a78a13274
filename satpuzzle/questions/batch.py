"""What the questions about a batch of puzzles share: the time for checks that nobody asked for."""

UNASKED_SECONDS = 0.08
MANY = 20  # puzzles, from which the time to encode each one would be felt


class Batch:
    """Checks may take most of the time that the answers took, and one puzzle's allowance more."""

    def __init__(self) -> None:
        self.puzzles = 1
        self._credit = UNASKED_SECONDS

    def allowance(self, answering: float) -> float:
        """Seconds for the check of an answer that took so long; none if it would not be enough."""
        self._credit += 0.7 * answering
        is_enough = self._credit >= min(4 * answering, UNASKED_SECONDS)
        return min(self._credit, UNASKED_SECONDS) if is_enough else 0

    def charge(self, seconds: float) -> None:
        self._credit -= seconds
