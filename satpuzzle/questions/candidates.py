"""What is still possible at each place?"""

from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Unpack

from satpuzzle.errors import InternalFault, PuzzleError, from_source
from satpuzzle.families.pencil import Pencil
from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Result, Status
from satpuzzle.questions.routes import ByModel, Route
from satpuzzle.questions.timing import timed
from satpuzzle.reasoning.oracle import TooHard
from satpuzzle.reasoning.probe import Probe, Prober

EFFORT = 2_000_000  # propagations, after which the sweep is asked if it can take the model

Ends = tuple[Set[Any], Set[Any]]
"""The meanings that some solution has, and those that every one has."""


@dataclass(frozen=True, kw_only=True, repr=False)
class CandidatesResult(Result):
    """The status is "unique", "multiple", "none" or "unknown"."""

    pencil: Pencil[Any] | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.pencil is not None

    @property
    def candidates(self) -> Any:
        """Rows with a sorted list for each cell; for a system, such a list by name."""
        return self._places.get("candidates")

    @property
    def lines(self) -> dict[str, list[Any]] | None:
        """The segments that every solution has as "on", and those that none has as "off"."""
        return self._places.get("lines")

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        return [(caption, self.pencil.picture())] if self.pencil else super().panels(caption)

    def prose(self) -> Iterator[str]:
        if self.pencil and self.status == "multiple":
            yield self.pencil.legend

    @cached_property
    def _places(self) -> dict[str, Any]:
        return self.pencil.to_json() if self.pencil else {}

    def _details(self) -> dict[str, Any]:
        return self._places | super()._details()


@timed(CandidatesResult)
def candidates(puzzle: Source, **options: Unpack[Options]) -> CandidatesResult:
    """Exactly the values that some solution has at each place. It is true if there is any."""
    question = Question(puzzle, options)
    with from_source(question.puzzle.name):
        if (make := question.family.pencil) is None:
            raise PuzzleError(f"a {question.puzzle.kind} puzzle has no places to pencil in")
        if question.options.up_to_symmetry:
            raise PuzzleError("candidates are over all solutions, not up to symmetry")
    found: list[AnySolution] = []

    def decide() -> CandidatesResult:
        question.first_solutions(2, found)
        if not found:
            return question.result(CandidatesResult, "none")
        status: Status = "multiple" if found[1:] else "unique"
        ends: Ends = found[0].choices, found[0].choices
        if status == "multiple":
            ends, question.checked_by = _ends(question, found), None
            question.confirm(lambda other: _compare(question, ends, other))
        while further := (pencil := make(question.puzzle, *ends, found)).further():
            if (choices := Prober().probe(further, question.watch).solve((), (), None)) is None:
                break
            found.append(question.checked(choices))
        return question.result(CandidatesResult, status, pencil=pencil)

    def undecided() -> CandidatesResult:
        return question.result(CandidatesResult, "unknown", at_least=min(len(found), 2))

    return question.answer(decide, undecided)


def _ends(question: Question, found: list[AnySolution]) -> Ends:
    route = question.route
    prober = question.batch.prober if question.options.engine == "auto" else Prober()
    probe = prober.probe(question.puzzle, question.watch)
    if probe.is_plain and isinstance(route, ByModel):
        with suppress(TooHard):
            return _by_solver(question, probe, found, EFFORT)
        if swept := route.swept_shares():
            return _ends_of(*swept)
    return _by_solver(question, probe, found, None)


def _by_solver(
    question: Question, probe: Probe, found: list[AnySolution], effort: int | None
) -> Ends:
    """Each further solution has something that none before it had, or lacks what they all had."""
    possible, forced = set[Any](), None
    for meanings in probe.varied(effort):
        found.append(question.checked(question.family.choices(meanings)))
        possible |= meanings
        forced = meanings if forced is None else forced & meanings
    if forced is None:
        raise InternalFault("two solvers disagree on whether there is a solution")
    return possible, forced


def _ends_of(count: int, shares: Any) -> Ends:
    return {x for x in shares if shares[x]}, {x for x in shares if shares[x] == count}


def _compare(question: Question, ends: Ends, other: Route) -> None:
    if list(map(question.family.choices, ends)) != list(_ends_of(*other.shares())):
        raise InternalFault(f"the check failed: {other.method.engine} has other candidates")
