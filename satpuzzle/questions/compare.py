"""How do the encodings and solvers compare on this puzzle?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import cast

from satpuzzle.cnf.cardinality import ENCODINGS, Style
from satpuzzle.cnf.compile import require_within_limit
from satpuzzle.cnf.solvers import NATIVE_CARDINALITY, solver_named
from satpuzzle.errors import InternalFault, LimitError, OutOfTime, PuzzleError, from_source
from satpuzzle.formats.sources import Source
from satpuzzle.questions.options import (
    COMPARE_TIMEOUT,
    COMPARED_SOLVERS,
    Options,
    check_timeout,
    encoding_named,
)
from satpuzzle.questions.planning import routes_for
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Result
from satpuzzle.questions.routes import ByModel
from satpuzzle.watch import Watch

WORKER_START = 0.25  # seconds that a row gets on top, to start its process


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Result):
    """One solver's "solved", "none" or "unknown" with one encoding; `seconds` is for solving."""

    variables: int | None = None
    clauses: int | None = None


def compare(
    puzzle: Source,
    *,
    solvers: Sequence[str] = COMPARED_SOLVERS,
    encodings: Sequence[str] = ENCODINGS,
    timeout: float | None = COMPARE_TIMEOUT,
) -> Iterator[Comparison]:
    """A row for each encoding and each solver that takes it. `timeout` is for each row."""
    check_timeout(timeout)
    question = Question(puzzle, Options(engine="sat", timeout=timeout))
    pairs = list(product(filter(None, map(encoding_named, encodings)), map(solver_named, solvers)))
    if not (pairs := [(e, s) for e, s in pairs if e != "native" or s in NATIVE_CARDINALITY]):
        raise PuzzleError(f"--encoding native needs one of {', '.join(NATIVE_CARDINALITY)}")
    return _rows(question, pairs, timeout)


def _rows(
    question: Question, pairs: list[tuple[str, str]], timeout: float | None
) -> Iterator[Comparison]:
    route = cast(ByModel, routes_for(question.puzzle, question.options, Watch())[0])
    route.is_in_full = True
    verdicts = set()
    for encoding, solver in pairs:
        with from_source(question.puzzle.name):
            row = _row(question, route, encoding, solver, timeout)
        verdicts.add(row.status)
        if {"solved", "none"} <= verdicts:
            raise InternalFault(f"{solver} with {encoding} disagrees with an earlier row")
        yield row


def _row(
    question: Question, route: ByModel, encoding: str, solver: str, timeout: float | None
) -> Comparison:
    from satpuzzle.cnf.experiments import Stopwatch
    from satpuzzle.worker import Worker

    row = Comparison(
        puzzle=question.puzzle, status="unknown", engine="sat", encoding=encoding, solver=solver
    )
    try:
        watch = Watch(None if timeout is None else timeout + WORKER_START)
        model = watch.enforce(lambda: route.encoding.model)
        require_within_limit(model, Style(encoding))
        with Worker(Stopwatch, model, solver, encoding) as worker:
            ((variables, clauses),) = worker.stream(watch, "sizes")
            row = replace(row, variables=variables, clauses=clauses)
            ((seconds, found),) = worker.stream(watch, "solving")
    except (LimitError, OutOfTime) as error:
        return replace(row, reason=str(error))
    if found is not None:
        question.checked(route.decoded(model.answer_in(found)))
    return replace(row, status="none" if found is None else "solved", seconds=seconds)
