"""Results in words."""

from satpuzzle.cli.terminal import compared, drawn, printable
from satpuzzle.families.solution import AnySolution
from satpuzzle.questions.export import ExportResult
from satpuzzle.questions.results import CountResult, Result, SolveResult, UniqueResult
from satpuzzle.words import counted, digits

_HEADLINES = {
    "solved": "solved",
    "unique": "exactly one solution",
    "multiple": "more than one solution",
    "none": "no solution",
    "valid": "the answer is right",
    "invalid": "the answer is wrong",
    "stopped": "stopped",
    "unknown": "undecided",
}


def in_words(result: Result) -> str:
    """A headline, and the boards below it."""
    reason = f": {result.reason}" if result.reason else ""
    verdict = _verdict(result) + (" up to symmetry" if result.up_to_symmetry else "")
    headline = printable(f"{result.puzzle.name}: {verdict}{reason}{_provenance(result)}")
    return "\n".join([headline, *_boards(result)])


def table_heading(width: int) -> str:
    return f"{'puzzle':{width}}  {'solutions':>20}  {'engine':9}  {'checked by':10}  seconds"


def table_row(result: Result, width: int) -> str:
    known = isinstance(result, CountResult) and result.count is not None
    number = result.to_json()["count"] if known else f"at least {digits(result.at_least or 0)}"
    engines = f"{result.engine:9}  {result.checked_by or '-':10}"
    return (
        f"{printable(result.puzzle.name):{width}}  {number:>20}  {engines}  {result.seconds:7.2f}"
    )


def _verdict(result: Result) -> str:
    if isinstance(result, CountResult) and result.count is not None:
        return _solutions(result.count)
    if isinstance(result, ExportResult) and result.variables is not None:
        models = "one model a solution" if result.keeps_count else "count over the show line only"
        sizes = f"{counted(result.variables, 'variable')}, {counted(result.clauses or 0, 'clause')}"
        return f"{sizes}, {models}"
    known = "" if result.at_least is None else f", at least {_solutions(result.at_least)}"
    return _HEADLINES[result.status] + known


def _solutions(number: int) -> str:
    return f"{digits(number)} solution{'' if number == 1 else 's'}"


def _provenance(result: Result) -> str:
    if result.engine is None:
        return ""
    check = f", checked by {result.checked_by}" if result.checked_by else ""
    return f" ({result.engine}{check}, {result.seconds:.2f} s)"


def _boards(result: Result) -> list[str]:
    if isinstance(result, SolveResult) and result.solution:
        return [drawn(result.solution.picture())]
    if isinstance(result, UniqueResult) and len(result.solutions) == 2:
        return [_two_solutions(*result.solutions)]
    return (
        [drawn(s.picture()) for s in result.solutions] if isinstance(result, UniqueResult) else []
    )


def _two_solutions(one: AnySolution, other: AnySolution) -> str:
    where = one.picture().highlighting(one.differences(other))
    return compared({"one:": one.picture(), "another:": other.picture(), "they differ:": where})
