"""What the questions return."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import NamedClue
from satpuzzle.families.picture import Frame, Picture
from satpuzzle.families.solution import AnySolution, BoardSolution, Solution
from satpuzzle.geometry.cells import Cell, in_or_beside
from satpuzzle.questions.estimate import Estimate
from satpuzzle.words import digits, listed, printable, shortened

if TYPE_CHECKING:
    from satpuzzle.reasoning.clash import Clash

Status = Literal[
    "solved",
    "counted",
    "stopped",
    "unique",
    "optimal",
    "traced",
    "estimated",
    "sampled",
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
NOT_FEWEST = "None of these can be left out, but time ran out in the search for fewer:"
_VERDICTS = {
    "unique": "exactly one solution",
    "multiple": "more than one solution",
    "none": "no solution",
    "valid": "the answer is right",
    "invalid": "the answer is wrong",
    "open": "a guess is needed",
    "unknown": "undecided",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """True only if the question was answered and the answer is not "no"."""

    puzzle: Puzzle
    status: Status
    engine: str | None = None
    solver: str | None = None
    encoding: str | None = None
    """With the `sat` engine: PySAT's name, "mixed" for several, or "native" for no clauses."""
    checked_by: str | None = None
    seconds: float | None = None
    reason: str | None = None
    clash: "Clash | None" = None
    """With no solution: a few clues that cannot all hold."""
    up_to_symmetry: bool | None = None
    up_to: list[str] | None = None
    """Unless it is up to all rotations and reflections alone: such as ["rotation", "shift"]."""
    proof: dict[str, str] | None = None
    """The paths of the "cnf" and the "drat", where a proof was asked for and applies."""
    at_least: int | None = None
    """How many solutions were found before the work was cut short."""

    def __bool__(self) -> bool:
        return self.status not in (*NO, "unknown")

    @property
    def warnings(self) -> list[str]:
        return self.puzzle.warnings

    @property
    def verdict(self) -> str:
        """The answer in a few words."""
        known = f", at least {solutions_text(self.at_least)}" if self.at_least else ""
        return _VERDICTS.get(self.status, self.status) + known

    @property
    def headline(self) -> str:
        """The puzzle, the verdict with its reason, and how it was reached."""
        name = shortened(self.puzzle.name) or self.puzzle.summary
        name += (
            f" ({self.puzzle.summary})"
            if self.puzzle.remarks.is_guessed and self.puzzle.name
            else ""
        )
        up_to = " and ".join(self.up_to or ["symmetry"])
        verdict = self.verdict + (f" up to {up_to}" if self.up_to_symmetry else "")
        check = f", checked by {self.checked_by}" if self.checked_by else ""
        check += ", resumed" if getattr(self, "resumed", None) else ""
        how = f" ({self.engine}{check}, {self.seconds or 0:.2f} s)" if self.engine else ""
        return printable(f"{name}: {verdict}{f': {self.reason}' if self.reason else ''}{how}")

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        """Captioned pictures of the solution; or of the puzzle, if there is none."""
        return [(caption, (getattr(self, "solution", None) or self.puzzle).picture())]

    def noted_panels(self, caption: str) -> list[tuple[str, Picture]]:
        """The first of them says what else is needed to solve the puzzle."""
        panels = self.panels(caption)
        return [(name, self.puzzle.noted(x)) for name, x in panels[:1]] + panels[1:]

    def frames(self) -> Iterator[Frame]:
        """Its steps, if it has any."""
        solution: AnySolution | None = getattr(self, "solution", None)
        return solution.frames() if solution else iter(())

    def prose(self) -> Iterator[str]:
        """What is said below the headline and the solutions."""
        return iter(())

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

        from satpuzzle.pictures.svg import sheet

        words = "\n".join(self.prose())
        below = f'<pre style="white-space: pre-wrap">{escape(words)}</pre>' * bool(words)
        return f"<p>{escape(self.headline[:200])}</p>{sheet(self.noted_panels(''))}{below}"

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        """IPython's plain text, which it also uses for the results in a list."""
        solutions = getattr(self, "solutions", None) or [getattr(self, "solution", None)]
        shown = solutions if isinstance(solutions, list | tuple) else ()
        boards = ("\n".join(islice(x.lines(), 200)) for x in shown if x)
        printer.text("\n".join(filter(None, [self.headline, "\n\n".join(boards), *self.prose()])))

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
    estimate: Estimate | None = None
    resumed: bool | None = None
    """True if some of the work came from a checkpoint, so that `seconds` is not all of it."""

    @property
    def verdict(self) -> str:
        if self.count is not None:
            return solutions_text(self.count)
        if self.status == "stopped":
            return f"at least {solutions_text(self.at_least or 0)}"
        return self.estimate.in_words() if self.estimate else super().verdict


@dataclass(frozen=True, kw_only=True, repr=False)
class UniqueResult(Result):
    """The status is "unique", "multiple" (with two solutions), "none" or "unknown"."""

    solutions: tuple[AnySolution, ...] = ()
    repair: "Repair | None" = None
    """If asked for, and there is one."""
    redundant: list[Cell | NamedClue] | None = None
    """If asked for, on a unique board: the clues that could each go."""
    untried: list[str] | None = None
    """With that: the kinds of clue on the board that its genre never leaves out."""
    fewest: bool | None = None
    """Of a repair: whether no smaller one exists. If not, time ran out before that was known."""
    text: str | None = None
    """The repaired puzzle as a file."""

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        if len(self.solutions) < 2:
            return [(caption, one.picture()) for one in self.solutions] or super().panels(caption)
        one, other = self.solutions
        panels = [(f"{caption} one".strip(), one.picture()), ("another", other.picture())]
        if isinstance(one, BoardSolution):
            panels.append(("they differ", one.picture().highlighting(one.differences(other))))
        return panels

    def prose(self) -> Iterator[str]:
        size = getattr(self.puzzle, "size", ())
        if self.repair and self.repair.are_moves:
            moves = [
                f"{in_or_beside(cell, size)} into {x}" for cell, x in self.repair.clues.items()
            ]
            yield f"To leave only the intended answer, move {listed(moves)}:"
            yield from map(printable, (self.text or "").splitlines())
        elif self.repair:
            added = [f"{x} at {in_or_beside(cell, size)}" for cell, x in self.repair.clues.items()]
            yield printable(f"To leave only the intended answer, add {listed(added)}.")
            yield "No fewer clues would do:" if self.fewest else NOT_FEWEST
            yield from map(printable, (self.text or "").splitlines())
        if self.redundant:
            places = [
                str(x) if isinstance(x, NamedClue) else in_or_beside(x, size)
                for x in self.redundant
            ]
            yield f"Any one of these clues could go: {listed(places)}."
        elif self.redundant is not None:
            yield f"Every clue {'that was tried ' * bool(self.untried)}is needed."
        if self.untried:
            yield f"These are always shown, and were not tried: {listed(self.untried)}."


class Repair(NamedTuple):
    """Clues that make the intended answer the only one, of which none can be left out."""

    clues: dict[Cell, int | str]
    board: Puzzle
    are_moves: bool = False
    """If so, each cell joins another region, and they may not all be needed."""

    def to_json(self) -> dict[str, Any]:
        added = [{"cell": cell, "clue": clue} for cell, clue in self.clues.items()]
        return {"clues": added, "rows": str(self.board).split("\n")}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what was known by then."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def solutions_text(number: int) -> str:
    return f"{digits(number)} solution{'' if number == 1 else 's'}"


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
    is_nested = isinstance(value, tuple) or (key == "redundant" and isinstance(value, list))
    return [_plain(key, item) for item in value] if is_nested else value
