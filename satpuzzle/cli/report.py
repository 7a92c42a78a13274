"""Results on the screen."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from satpuzzle.cli.terminal import compared, drawn
from satpuzzle.families.solution import AnySolution, BoardSolution
from satpuzzle.questions.results import Result, UniqueResult
from satpuzzle.words import printable


def in_words(result: Result) -> Iterator[str]:
    """A headline, and the solutions below it."""
    yield result.headline
    if result.proof:
        yield printable(f"proof: {result.proof['drat']} refutes {result.proof['cnf']}")
    if solution := getattr(result, "solution", None):
        yield from shown(solution)
    elif pencil := getattr(result, "pencil", None):
        yield from drawn(pencil.picture()).split("\n")
    elif isinstance(result, UniqueResult) and result.solutions:
        first, *second = result.solutions
        yield from _two_solutions(first, *second) if second else shown(first)
    yield from result.prose()


def shown(solution: AnySolution) -> Iterable[str]:
    if isinstance(solution, BoardSolution):
        return drawn(solution.picture()).split("\n")
    return map(printable, solution.lines())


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
