"""What a count is predicted to come to, and to cost."""

from typing import Any, NamedTuple

from satpuzzle.words import digits


class Estimate(NamedTuple):
    """The solutions and the seconds, each with an interval. `high` is None if none was sampled."""

    solutions: int
    low: int
    high: int | None
    seconds: float
    seconds_low: float
    seconds_high: float
    samples: int

    def to_json(self) -> dict[str, Any]:
        keys = self._asdict()
        return keys | {key: digits(keys[key]) for key in self._fields[:3] if keys[key] is not None}

    def in_words(self) -> str:
        low, high = _duration(self.seconds_low), _duration(self.seconds_high)
        time = f"about {_duration(self.seconds)} to count ({low} to {high})"
        if self.high is None:
            return f"an estimate: no solution in {self.samples} samples, and {time}"
        interval = f"{_roughly(self.low)} to {_roughly(self.high)}"
        return f"an estimate: about {_roughly(self.solutions)} solutions ({interval}), and {time}"


def _roughly(number: int) -> str:
    text = digits(number)
    return text if len(text) <= 6 else f"{text[0]}.{text[1:3]}e{len(text) - 1}"


def _duration(seconds: float) -> str:
    units = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60}
    unit, length = next((item for item in units.items() if seconds >= 2 * item[1]), ("s", 1))
    return f"{seconds / length:.3g} {unit}"
