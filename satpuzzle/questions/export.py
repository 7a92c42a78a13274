"""The formula, for other solvers and counters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from satpuzzle.cnf.cardinality import Style
from satpuzzle.cnf.compile import compile_model, require_within_limit
from satpuzzle.cnf.dimacs import dimacs_lines
from satpuzzle.errors import OutOfTime, PuzzleError, from_source
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.files import Location, write_whole
from satpuzzle.formats.sources import Source, load
from satpuzzle.questions.options import check_timeout, encoding_named
from satpuzzle.questions.results import Result
from satpuzzle.watch import Progress, Watch
from satpuzzle.words import unknown

FORMATS = ("dimacs",)


@dataclass(frozen=True, kw_only=True, repr=False)
class ExportResult(Result):
    """The status is "exported", or "unknown" if time ran out, and then no file was written."""

    variables: int | None = None
    clauses: int | None = None
    keeps_count: bool | None = None
    """Whether there is exactly one model for each solution."""
    lines: Callable[[], Iterator[str]] = field(default=lambda: iter(()), repr=False, compare=False)

    @property
    def text(self) -> str:
        return "".join(self.lines())


def export(
    puzzle: Source,
    output: Location | None = None,
    *,
    format: str = "dimacs",
    encoding: str | None = None,
    timeout: float | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> ExportResult:
    """The formula, which is also written to `output` if that is given.

    With no `encoding` it has exactly one model for each solution.
    """
    check_timeout(timeout)
    style = _style(format, encoding)
    puzzle, watch = load(puzzle), Watch(timeout, progress)
    try:
        with from_source(puzzle.name):
            result = _compiled(puzzle, style, watch)
        if output is not None:
            write_whole(output, map(str.encode, watch.through(result.lines(), 4096)))
    except OutOfTime:
        return ExportResult(puzzle=puzzle, status="unknown")
    return result


def _style(format: str, encoding: str | None) -> Style:
    if format.lower() not in FORMATS:
        raise PuzzleError(unknown("format", format, FORMATS))
    encoding = encoding_named(encoding)
    if encoding == "native":
        raise PuzzleError("DIMACS has only clauses, so it cannot hold the native encoding")
    return Style(encoding, keep_count=encoding is None)


def _compiled(puzzle: Puzzle, style: Style, watch: Watch) -> ExportResult:
    family = family_of(puzzle)
    encoding = family.encode(puzzle, watch)
    require_within_limit(encoding.model, style)
    formula = compile_model(encoding.model, style, watch)
    labels = list(map(family.label, watch.through(encoding.meanings)))
    return ExportResult(
        puzzle=puzzle,
        status="exported",
        variables=formula.size,
        clauses=len(formula.clauses),
        keeps_count=formula.keeps_count,
        lines=partial(dimacs_lines, formula, puzzle.settings(), labels),
    )
