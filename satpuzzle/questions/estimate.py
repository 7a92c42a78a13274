"""What a count is predicted to come to, and to cost."""

from decimal import Decimal
from typing import Any, NamedTuple

from satpuzzle.words import digits


class Estimate(NamedTuple):
    """The solutions and the seconds, each with an interval. `high` is None if it cannot tell."""

    solutions: int
    low: int
    high: int | None
    seconds: float
    seconds_low: float
    seconds_high: float
    samples: int
    is_timed: bool = True
    """False if the time is a guess, which the interval may well miss."""
    megabytes: int | None = None
    """About how much memory would let the sweep make the count sooner."""

    def to_json(self) -> dict[str, Any]:
        keys = self._asdict()
        return keys | {key: digits(keys[key]) for key in self._fields[:3] if keys[key] is not None}

    def in_words(self) -> str:
        if not self.samples and self.low == self.high:
            found = f"exactly {digits(self.solutions)} solution{'s' * (self.solutions != 1)}"
            return f"an estimate: {found}, which took only {_duration(self.seconds)} to count"
        low, high = _duration(self.seconds_low), _duration(self.seconds_high)
        time = f"about {_duration(self.seconds)} to count ({low} to {high})"
        if not self.is_timed:
            least = _duration(self.seconds)
            time = f"no telling how long it takes to count; probably more than {least}"
        if self.megabytes:
            time += (
                f"; the sweep would be quicker, with --memory {_round_up(self.megabytes)} or more"
            )
        if self.high is None:
            samples = f"{self.samples} samples" if self.samples else "it"
            return f"an estimate: {samples} cannot tell how many solutions, and {time}"
        interval = f"{_roughly(self.low)} to {_roughly(self.high)}"
        return f"an estimate: about {_roughly(self.solutions)} solutions ({interval}), and {time}"


def _round_up(number: int) -> int:
    unit: int = 10 ** (len(str(number)) - 1)
    return -(-number // unit) * unit


def _roughly(number: int) -> str:
    return str(number) if number < 10**6 else f"{Decimal(number):.2e}".replace("+", "")


def _duration(seconds: float) -> str:
    units = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60}
    unit, length = next((item for item in units.items() if seconds >= 2 * item[1]), ("s", 1))
    return f"{seconds / length:.3g} {unit}"
