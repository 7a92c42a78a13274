"""Results in words."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from satpuzzle.cli.terminal import compared, drawn
from satpuzzle.families.base import Puzzle
from satpuzzle.families.solution import AnySolution, BoardSolution
from satpuzzle.geometry.cells import in_short
from satpuzzle.questions.best import BestResult
from satpuzzle.questions.explain import ExplainResult
from satpuzzle.questions.export import ExportResult
from satpuzzle.questions.odds import OddsResult
from satpuzzle.questions.results import CountResult, Estimate, Result, SolveResult, UniqueResult
from satpuzzle.questions.trace import TraceResult
from satpuzzle.words import counted, digits, listed, printable

_HEADLINES = {
    "solved": "solved",
    "unique": "exactly one solution",
    "multiple": "more than one solution",
    "none": "no solution",
    "valid": "the answer is right",
    "invalid": "the answer is wrong",
    "open": "a guess is needed",
    "exported": "exported",
    "stopped": "stopped",
    "unknown": "undecided",
}


def in_words(result: Result) -> Iterator[str]:
    """A headline, and the solutions below it."""
    reason = f": {result.reason}" if result.reason else ""
    verdict = _verdict(result) + (" up to symmetry" if result.up_to_symmetry else "")
    yield printable(f"{_named(result.puzzle)}: {verdict}{reason}{_provenance(result)}")
    if result.proof:
        yield printable(f"proof: {result.proof['drat']} refutes {result.proof['cnf']}")
    if isinstance(result, SolveResult | BestResult) and result.solution:
        yield from shown(result.solution)
    elif isinstance(result, UniqueResult) and result.solutions:
        first, *second = result.solutions
        yield from _two_solutions(first, *second) if second else shown(first)
        yield from _mending(result)
    elif isinstance(result, ExplainResult):
        from satpuzzle.cli.explaining import explanation

        yield from explanation(result)
    elif isinstance(result, OddsResult) and result.count:
        from satpuzzle.cli.heat_map import heat_map

        yield from heat_map(result)


def shown(solution: AnySolution) -> Iterable[str]:
    if isinstance(solution, BoardSolution):
        return drawn(solution.picture()).split("\n")
    return map(printable, solution.lines())


def table_heading(width: int) -> str:
    return f"{'puzzle':{width}}  {'solutions':>20}  {'engine':9}  {'checked by':10}  seconds"


def table_row(result: Result, width: int) -> str:
    known = isinstance(result, CountResult) and result.count is not None
    number = result.to_json()["count"] if known else f"at least {digits(result.at_least or 0)}"
    name, seconds = printable(result.puzzle.name), result.seconds or 0
    engines = f"{result.engine or '-':9}  {result.checked_by or '-':10}"
    return f"{name:{width}}  {number:>20}  {engines}  {seconds:7.2f}"


def _named(puzzle: Puzzle) -> str:
    return f"{puzzle.name} ({puzzle.summary})" if puzzle.remarks.is_guessed else puzzle.name


def _verdict(result: Result) -> str:
    if isinstance(result, CountResult) and result.count is not None:
        return _solutions(result.count)
    if isinstance(result, CountResult) and result.estimate:
        return _estimate(result.estimate)
    if isinstance(result, ExportResult) and result.variables is not None:
        models = "one model a solution" if result.keeps_count else "count over the show line only"
        sizes = f"{counted(result.variables, 'variable')}, {counted(result.clauses or 0, 'clause')}"
        return f"{sizes}, {models}"
    if isinstance(result, BestResult) and result.status != "none":
        return _optimum(result)
    if isinstance(result, OddsResult) and result.count:
        return _solutions(result.count)
    if isinstance(result, TraceResult):
        return _totals(result)
    known = f", at least {_solutions(result.at_least)}" if result.at_least else ""
    return _HEADLINES[result.status] + known


def _solutions(number: int) -> str:
    return f"{digits(number)} solution{'' if number == 1 else 's'}"


def _provenance(result: Result) -> str:
    if result.engine is None:
        return ""
    check = f", checked by {result.checked_by}" if result.checked_by else ""
    return f" ({result.engine}{check}, {result.seconds:.2f} s)"


def _two_solutions(one: AnySolution, other: AnySolution) -> Iterable[str]:
    if isinstance(one, BoardSolution):
        where = one.picture().highlighting(one.differences(other))
        pictures = {"one:": one.picture(), "another:": other.picture(), "they differ:": where}
        return compared(pictures).split("\n")
    pairs = [("one:", "another:"), *zip_longest(one.lines(), other.lines(), fillvalue="")]
    width = max(len(line) for pair in pairs for line in pair) + 4
    marks = ["they differ:", *("" if a == b else "x" for a, b in pairs[1:])]
    return (
        printable(f"{a:{width}}{b:{width}}{mark}".rstrip()) for (a, b), mark in zip(pairs, marks)
    )


def _mending(result: UniqueResult) -> Iterator[str]:
    if result.repair:
        added = [f"{clue} at {in_short(cell)}" for cell, clue in result.repair.clues.items()]
        yield f"To leave only the intended answer, add {listed(added)}:"
        yield from drawn(result.repair.board.picture()).split("\n")
    if result.redundant:
        yield f"Any one of these clues could go: {listed(list(map(in_short, result.redundant)))}."
    elif result.redundant is not None:
        yield "Every clue is needed."


def _estimate(estimate: Estimate) -> str:
    low, high = _duration(estimate.seconds_low), _duration(estimate.seconds_high)
    time = f"about {_duration(estimate.seconds)} to count ({low} to {high})"
    if estimate.high is None:
        return f"an estimate: no solution in {estimate.samples} samples, and {time}"
    interval = f"{_roughly(estimate.low)} to {_roughly(estimate.high)}"
    return f"an estimate: about {_roughly(estimate.solutions)} solutions ({interval}), and {time}"


def _roughly(number: int) -> str:
    text = digits(number)
    return text if len(text) <= 6 else f"{text[0]}.{text[1:3]}e{len(text) - 1}"


def _duration(seconds: float) -> str:
    units = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60}
    unit, length = next((item for item in units.items() if seconds >= 2 * item[1]), ("s", 1))
    return f"{seconds / length:.3g} {unit}"


def _optimum(result: BestResult) -> str:
    extreme = "maximum" if result.sense == "max" else "minimum"
    if result.optimum is not None:
        return f"the {extreme} is {result.optimum} {result.unit[result.optimum != 1]}".rstrip()
    bounds = {"at least": result.lower_bound, "at most": result.upper_bound}
    known = " and ".join(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)
    return (
        f"undecided, the {extreme} is {known} {result.unit[1]}".rstrip() if known else "undecided"
    )


def _totals(result: TraceResult) -> str:
    totals = [
        counted(result.tries, "try", "tries"),
        counted(result.retreats, "retreat"),
        counted(result.solutions, "solution"),
    ]
    return ("" if result.status == "traced" else "stopped after ") + ", ".join(totals)
