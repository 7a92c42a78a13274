"""DIMACS with a header that identifies the puzzle and the meaning of each variable.

c satpuzzle format 1
c puzzle {"kind": "chess", ...}
c plain-count kept
c var 1 piece [0, 0]
c t pmc
p cnf 16 84
c p show 1 2 ... 16 0
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from satpuzzle.cnf.cardinality import Formula
from satpuzzle.errors import PuzzleError

FORMAT_VERSION = 1
SHOWN_A_LINE = 5000  # drat-trim refuses a comment of more than 65,536 characters


class Header(NamedTuple):
    puzzle: Mapping[str, Any]
    labels: Mapping[int, str]
    variables: int


class Described(NamedTuple):
    """A formula, with what its header says of it."""

    formula: Formula
    puzzle: Mapping[str, Any]
    labels: Sequence[str]
    answers: Sequence[int]
    claim: str = ""
    """For a proof: why the formula should have no model."""


def dimacs_lines(described: Described) -> Iterator[str]:
    formula = described.formula
    yield from _header(described)
    yield "c t pmc\n"
    yield f"p cnf {formula.size} {len(formula.clauses)}\n"
    for start in range(0, len(described.answers) or 1, SHOWN_A_LINE):
        yield "c p show " + _ended(described.answers[start : start + SHOWN_A_LINE])
    yield from map(_ended, formula.clauses)


def plain_lines(formula: Formula) -> Iterator[str]:
    yield f"p cnf {formula.size} {len(formula.clauses)}\n"
    yield from map(_ended, formula.clauses)


def wcnf_lines(described: Described, costs: Mapping[int, int], optimum: str) -> Iterator[str]:
    """In the form that the MaxSAT Evaluations have used since 2022."""
    yield from _header(described)
    yield f"c optimum = {optimum}\n"
    for clause in described.formula.clauses:
        yield "h " + _ended(clause)
    for literal, cost in costs.items():
        yield f"{cost} {-literal} 0\n"


def _header(described: Described) -> Iterator[str]:
    """JSON escapes every line break in the user's text, so none can end its comment."""
    yield f"c satpuzzle format {FORMAT_VERSION}\n"
    yield f"c puzzle {as_comment(json.dumps(described.puzzle))}\n"
    if described.claim:
        yield f"c unsatisfiable: {described.claim}\n"
    elif described.formula.keeps_count:
        yield "c plain-count kept: there is exactly one model for each solution\n"
    else:
        yield "c plain-count not kept: count over the variables of the show line\n"
    for variable, label in enumerate(described.labels, 1):
        yield f"c var {variable} {as_comment(label)}\n"


def as_comment(text: str) -> str:
    """drat-trim takes the first "cnf N" in a file for its header, so a JSON escape hides those."""
    return re.sub(r"cnf(?= *+[-+]?[0-9])", r"\\u0063nf", text) if "cnf" in text else text


def read_header(text: str) -> Header:
    version = re.search(r"^c satpuzzle format ([0-9]{1,9})[ \t]*+$", text, re.MULTILINE)
    puzzle = re.search(r"^c puzzle (.*)$", text, re.MULTILINE)
    sizes = re.search(r"^p cnf +([0-9]{1,18}) ", text, re.MULTILINE)
    if not (version and puzzle and sizes):
        raise PuzzleError("this is not a formula from `satpuzzle export`: its header is missing")
    if int(version[1]) > FORMAT_VERSION:
        raise PuzzleError(f"this formula has format {version[1]}; it needs a newer satpuzzle")
    try:
        keys = dict(json.loads(puzzle[1]))
    except (ValueError, TypeError, RecursionError):
        line = text.count("\n", 0, puzzle.start()) + 1
        raise PuzzleError("the puzzle in the header is damaged", line=line) from None
    labels = re.findall(r"^c var ([0-9]{1,18}) (.*)$", text, re.MULTILINE)
    return Header(keys, {int(number): label.strip() for number, label in labels}, int(sizes[1]))


def _ended(literals: Sequence[int]) -> str:
    return " ".join(map(str, [*literals, "0\n"]))
