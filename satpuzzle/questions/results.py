"""What the questions return."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any, Literal, NamedTuple

from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.solution import AnySolution, Solution
from satpuzzle.geometry.cells import Cell
from satpuzzle.words import digits

Status = Literal[
    "solved",
    "counted",
    "stopped",
    "unique",
    "optimal",
    "traced",
    "estimated",
    "open",
    "generated",
    "exported",
    "valid",
    "none",
    "multiple",
    "invalid",
    "unknown",
]
NO: tuple[Status, ...] = ("none", "multiple", "invalid")


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """True only if the question was answered and the answer is not "no"."""

    puzzle: Puzzle
    status: Status
    engine: str | None = None
    checked_by: str | None = None
    seconds: float | None = None
    reason: str | None = None
    up_to_symmetry: bool | None = None
    proof: dict[str, str] | None = None
    """The paths of the "cnf" and the "drat", where a proof was asked for and applies."""
    at_least: int | None = None
    """How many solutions were found before the work was cut short."""

    def __bool__(self) -> bool:
        return self.status not in (*NO, "unknown")

    @property
    def warnings(self) -> list[str]:
        return self.puzzle.warnings

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        head = {"puzzle": self.puzzle.name, "status": self.status}
        details = self._details() | self._reading()
        return head | {key: _plain(key, value) for key, value in details.items()}

    def json_chunks(self) -> Iterator[str]:
        """`to_json` as text, in pieces, so that a long plan is never held whole."""
        yield json.dumps({"puzzle": self.puzzle.name, "status": self.status})[:-1]
        for key, value in (self._details() | self._reading()).items():
            yield f', "{key}": '
            yield from _chunks(key, value)
        yield "}"

    def _repr_html_(self) -> str:
        from html import escape

        from satpuzzle.questions.pictures import draw

        return f"<p>{escape(repr(self)[:200])}</p>{draw(self)}"

    def __repr__(self) -> str:
        details = (
            f"{k}={digits(v) if type(v) is int else repr(v)}" for k, v in self._details().items()
        )
        return f"{type(self).__name__}({', '.join([repr(self.status), *details])})"

    def _reading(self) -> dict[str, Any]:
        """What the input was read as."""
        puzzle = self.puzzle
        rule = {"rule": puzzle.rule} if hasattr(puzzle, "rule") else {}
        guess = {"read_as": puzzle.summary} if puzzle.remarks.is_guessed else {}
        return {"kind": puzzle.kind, **rule, **guess, "warnings": self.warnings}

    def _details(self) -> dict[str, Any]:
        """What is known, the answer itself first."""
        shared = len(fields(Result))
        keys = [key for key in (*fields(self)[shared:], *fields(Result)[2:]) if key.repr]
        values = {key.name: getattr(self, key.name) for key in keys}
        return {key: value for key, value in values.items() if value is not None}


@dataclass(frozen=True, kw_only=True, repr=False)
class SolveResult(Result):
    """The status is "solved", "none" or "unknown"."""

    solution: AnySolution | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class CountResult(Result):
    """The status is "counted", or else "stopped" or "unknown", where `count` is None.

    It is None too for "estimated".
    """

    count: int | None = None
    estimate: "Estimate | None" = None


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


@dataclass(frozen=True, kw_only=True, repr=False)
class UniqueResult(Result):
    """The status is "unique", "multiple" (with two solutions), "none" or "unknown"."""

    solutions: tuple[AnySolution, ...] = ()
    repair: "Repair | None" = None
    """If asked for, and there is one."""
    redundant: list[Cell] | None = None
    """If asked for, on a unique board: the clues that could each go."""


class Repair(NamedTuple):
    """Clues that make the intended answer the only one, of which none can be left out."""

    clues: dict[Cell, int]
    board: Clues

    def to_json(self) -> dict[str, Any]:
        added = [{"cell": cell, "clue": clue} for cell, clue in self.clues.items()]
        return {"clues": added, "rows": self.board.rows}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what was known by then."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def _chunks(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, Solution):
        yield from value.json_chunks()
    elif isinstance(value, tuple) and len(value) == 1 and isinstance(value[0], Solution):
        yield from chain("[", value[0].json_chunks(), "]")
    else:
        yield json.dumps(_plain(key, value))


def _plain(key: str, value: Any) -> Any:
    if key in ("count", "at_least", "optimum", "lower_bound", "upper_bound"):
        return digits(value)  # JSON readers round large numbers
    if key == "seconds":
        return round(value, 4)
    if hasattr(value, "to_json"):
        return value.to_json()
    return [_plain(key, item) for item in value] if isinstance(value, tuple) else value
