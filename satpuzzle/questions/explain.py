"""Why is each cell what it is?"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.solution import AnySolution
from satpuzzle.families.statement import Statement
from satpuzzle.formats.sources import Source
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.options import Options
from satpuzzle.questions.results import Result, Status
from satpuzzle.questions.timing import timed
from satpuzzle.watch import Progress, Watch
from satpuzzle.words import counted, listed

NOT_UNIQUE = "there is more than one solution, so nothing was deduced from uniqueness"


class Step(NamedTuple):
    technique: str
    values: Mapping[Any, int]
    """What the step decides: 1 or 0 for each cell, or each variable of a system."""
    clues: list[Any]
    """The clues that it rests on, by cell or by line. The total is not among them."""
    uses_total: bool
    sentence: str
    workings: list[str]
    twins: list[list[Any]]
    """Cells that are assumed to agree."""
    position: Clues | None = None
    """In a game: the board before this step."""

    @property
    def cells(self) -> list[Any]:
        return list(self.values)

    @property
    def text(self) -> str:
        return "\n".join([self.sentence, *self.workings])

    def to_json(self) -> dict[str, Any]:
        cells = {"cells": self.cells, "values": list(self.values.values())}
        rests_on = {"clues": self.clues, "total": self.uses_total}
        twins = {"twins": self.twins} if self.twins else {}
        return {"technique": self.technique, **cells, **rests_on, **twins, "text": self.text}


class Clash(NamedTuple):
    """Clues and flags that cannot all hold, although they can without any one of them."""

    clues: list[Any]
    flags: list[Any]
    uses_total: bool

    def to_json(self) -> dict[str, Any]:
        return {"clues": self.clues, "flags": self.flags, "total": self.uses_total}


@dataclass(frozen=True, kw_only=True, repr=False)
class ExplainResult(Result):
    """The status is "solved", "open" (a guess is needed), "none" or "unknown"."""

    rows: list[str] | None = None
    values: Mapping[str, int] | None = None
    """For a system, in place of `rows`: the variables that are forced."""
    steps: tuple[Step, ...] = ()
    grade: str | None = None
    techniques: Mapping[str, int] | None = None
    """How many steps there are of each kind."""
    clue_density: float | None = None
    object_density: float | None = None
    undecided: list[Any] | None = None
    clash: Clash | None = None
    is_hint: bool = field(default=False, repr=False)


@timed(ExplainResult)
def explain(
    puzzle: Source,
    *,
    hint: bool = False,
    assume_unique: bool = False,
    play: bool = False,
    timeout: float | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> ExplainResult:
    """Every forced cell with its reason, easiest first; with `hint`, only the next step.

    With `play`, the puzzle is a Mines game ID, and each safe cell is opened as it is deduced.
    """
    from satpuzzle.workbench.deducer import deductions

    inquiry = Inquiry(
        puzzle, Options(engine="sat", check=False, timeout=timeout, progress=progress)
    )
    if play:
        from satpuzzle.questions.play import played

        return played(inquiry, hint, assume_unique)
    statement = statement_of(inquiry.puzzle)
    for rule in statement.unstated:
        raise PuzzleError(f"explain cannot reason with {rule}; unique and odds can")
    found: list[AnySolution] = []
    steps: list[Step] = []

    def decide() -> ExplainResult:
        inquiry.first_solutions(2, found)
        if not found:
            clash, cause = _clash(statement, inquiry.watch)
            inquiry.say_why_none(cause)
            return inquiry.result(ExplainResult, "none", clash=clash, **_state(inquiry.puzzle, {}))
        is_unique = len(found) == 1
        solution = {u: int(key in found[0].choices) for u, key in enumerate(statement.unknowns, 1)}
        reasoning = deductions(
            statement, solution, inquiry.watch, assume_unique=assume_unique and is_unique
        )
        steps.extend(islice(narrated(statement, reasoning), 1 if hint else None))
        inquiry.reason = NOT_UNIQUE if assume_unique and not is_unique else None
        return summary("solved" if is_unique else "open")

    def summary(status: Status) -> ExplainResult:
        objects = len(found[0].choices) if status == "solved" else None
        details = summarised(
            inquiry.puzzle, steps, objects, is_whole=not hint and status != "unknown"
        )
        return inquiry.result(ExplainResult, status, is_hint=hint, **details)

    return inquiry.answer(decide, lambda: summary("unknown"))


def statement_of(puzzle: Puzzle) -> Statement:
    state = family_of(puzzle).statement
    if state is None:
        raise PuzzleError(f"this is for clue boards and equations, not for {puzzle.kind}")
    return state(puzzle)


def narrated(statement: Statement, reasoning: Iterator[Any]) -> Iterator[Step]:
    from satpuzzle.workbench.narration import narrator_of

    narrator = narrator_of(statement)
    for step in reasoning:
        yield Step(
            step.technique,
            {statement.unknowns[unknown - 1]: value for unknown, value in step.values.items()},
            [statement.clues[index].key for index in step.clues if index != statement.total],
            statement.total in step.clues,
            *narrator.tell(step),
            twins=[[statement.unknowns[u - 1] for u in group] for group in step.twins],
        )


def summarised(
    puzzle: Puzzle, steps: list[Step], objects: int | None, is_whole: bool
) -> dict[str, Any]:
    """A grade is given only for a whole explanation."""
    from satpuzzle.workbench.deducer import grade_of
    from satpuzzle.workbench.knowledge import GRADE_OF

    decided = {cell: value for step in steps for cell, value in step.values.items()}
    details: dict[str, Any] = _state(puzzle, decided) | {"steps": tuple(steps)}
    if is_whole:
        used = Counter(step.technique for step in steps)
        statement = statement_of(puzzle)
        unknowns = (key for u, key in enumerate(statement.unknowns, 1) if u not in statement.flags)
        details["techniques"] = {
            technique: used[technique] for technique in GRADE_OF if used[technique]
        }
        details["grade"] = grade_of(details["techniques"])
        details["undecided"] = [key for key in unknowns if key not in decided] or None
    if isinstance(puzzle, Clues):
        cells = puzzle.size[0] * puzzle.size[1]
        objects = puzzle.total if objects is None else objects
        details["clue_density"] = round(len(puzzle.clues) / cells, 4)
        details["object_density"] = None if objects is None else round(objects / cells, 4)
    return details


def _state(puzzle: Puzzle, decided: Mapping[Any, int]) -> dict[str, Any]:
    if not isinstance(puzzle, Clues):
        return {"values": dict(decided)}
    return {"rows": puzzle.rows_with({cell: "o*"[value] for cell, value in decided.items()})}


def _clash(statement: Statement, watch: Watch) -> tuple[Clash, str]:
    from satpuzzle.workbench.oracle import Oracle, is_value

    flags = list(statement.flags)
    groups = [[is_value(unknown, value)] for unknown, value in statement.flags.items()]
    groups += [[clue.rule] for clue in statement.clues]
    oracle = Oracle(len(statement.unknowns), groups, (), watch)
    core = oracle.minimal(oracle.core(range(len(groups))) or [])
    wrong = [flags[index] for index in core if index < len(flags)]
    indices = [index - len(flags) for index in core if index >= len(flags)]
    names = [statement.clues[index].name for index in indices]
    names += [f"the flag at {statement.name(unknown)}" for unknown in wrong]
    clash = Clash(
        [statement.clues[index].key for index in indices if index != statement.total],
        [statement.unknowns[unknown - 1] for unknown in wrong],
        statement.total in indices,
    )
    shown = names if len(names) <= 12 else [*names[-8:], counted(len(names) - 8, "more clue")]
    return clash, f"{listed(shown)} cannot {('', 'both ', 'all ')[min(len(names), 3) - 1]}hold"
