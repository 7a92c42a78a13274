"""DIMACS as solvers and model counters write it: clauses, XOR lines, and comments that count."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.files import lines_of
from satpuzzle.words import counted, quoted

_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})")
_LITERALS = re.compile(r"(?:[-+]?[0-9]{1,18}(?:\s+|$))*+")
_SHOW = re.compile(r"c\s++(?:p\s++show|ind)\s++(?=[-+0-9])")
_WEIGHTED = re.compile(r"c\s+(t\s+(p?wmc|wpmc)|p\s+weight)\b")
_MULTIPLIER = re.compile(r"c\s+must\s+multiply\s+by\s+")
_POWER_OF_TWO = re.compile(r"(?:2\*\*([0-9]{1,9})|([0-9]{1,4000})(?:/1)?)(?:\s++0)?")
_OTHER_DIRECTIVE = re.compile(
    r"(?:c\s++p\s++(?!cnf|optshow)\w++|cr\b|c\s++(?:w|weights?)(?=\s++[-0-9]))[-0-9.\s]*+"
)

Clause = tuple[int, ...]


class Clauses(NamedTuple):
    variables: int
    clauses: list[Clause]
    shown: list[int]
    """The variables that make up a solution."""
    parities: list[Clause]
    """In each, an odd number of the literals hold."""
    doublings: int
    """How many of the last variables stand for a preprocessor's multiplier."""
    warnings: list[str]


def looks_like(text: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*+p[ \t]++cnf\s", text))


def parse(text: str) -> Clauses:
    limits.enforce_on_words(text, "c", "its clauses have")
    comments: list[tuple[int, str]] = []
    lines = _body(text, comments)
    top, first = next(lines, (None, ""))
    if not (header := _HEADER.fullmatch(first)):
        raise PuzzleError("expected 'p cnf VARIABLES CLAUSES'", row=top)
    variables, promised = map(int, header.groups())
    limits.VARIABLES.enforce(variables, "it declares")
    limits.CLAUSES.enforce(promised, "it declares")
    clauses, parities = _clauses(lines, variables)
    if promised not in (len(clauses) + len(parities), len(clauses)):  # writers differ over XORs
        found = len(clauses) + len(parities)
        cause = f"this line declares {counted(promised, 'clause')}, and there are {found}"
        raise PuzzleError(cause, row=top)
    warnings: list[str] = []
    shown, doublings = _shown(comments, variables, warnings), _doublings(comments)
    limits.VARIABLES.enforce(variables + doublings, "with its multiplier it has")
    if doublings:
        shown += range(variables + 1, variables + doublings + 1)
        added = counted(doublings, "free variable")
        warnings.append(f"the multiplier 2^{doublings} is counted, as {added} after {variables}")
    return Clauses(variables + doublings, clauses, shown, parities, doublings, warnings)


def _body(text: str, comments: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines that are no comments. SATLIB's files end with a line "%" and a line "0"."""
    has_ended = False
    for row, line in enumerate(lines_of(text.lower())):
        line = line.partition("//")[0].strip()
        if line.startswith("c"):
            comments.append((row, line))
        elif has_ended and line not in ("", "0"):
            raise PuzzleError("the formula goes on after the '%' that ends it", row=row)
        elif line == "%":
            has_ended = True
        elif line and not has_ended:
            yield row, line


def _clauses(lines: Iterator[tuple[int, str]], variables: int) -> tuple[list[Clause], list[Clause]]:
    clauses: list[Clause] = []
    parities: list[Clause] = []
    clause: list[int] = []
    row, finished = 0, clauses
    for row, line in lines:
        if line[0] == "x" and not clause:
            line, finished = line[1:].lstrip(), parities
        for literal in _literals(line, variables, row):
            if literal:
                clause.append(literal)
            else:
                finished.append(tuple(clause))
                clause.clear()
                finished = clauses
    if clause or finished is parities:
        raise PuzzleError("the last clause does not end with 0", row=row)
    return clauses, parities


def _shown(comments: list[tuple[int, str]], variables: int, warnings: list[str]) -> list[int]:
    if any(re.fullmatch(r"c\s+t\s+mc", line) for _, line in comments):
        if any(_SHOW.match(line) or _WEIGHTED.match(line) for _, line in comments):
            warnings.append("'c t mc' asks for a plain count, so no projection or weight is used")
        comments = []
    shown: set[int] | None = None
    for row, line in comments:
        if _WEIGHTED.match(line):
            raise PuzzleError("weighted counting is not supported", row=row)
        if keyword := _SHOW.match(line):
            shown = set() if shown is None else shown
            shown.update(map(abs, _literals(line[keyword.end() :], variables, row)))
        elif _OTHER_DIRECTIVE.fullmatch(line):
            cause = f"{quoted(line)} may weight or project another counter's count, and is not read"
            refuse_doubt(f"{cause}; remove it, or add the line 'c t mc' for a plain count", row=row)
    return list(range(1, variables + 1)) if shown is None else sorted(shown - {0})


def _doublings(comments: list[tuple[int, str]]) -> int:
    """Arjun removes free variables, and says by how much that has lowered the count."""
    found = [(row, line[m.end() :]) for row, line in comments if (m := _MULTIPLIER.match(line))]
    if not found:
        return 0
    row, written = found[-1]
    if len(found) > 1:
        raise PuzzleError("this is a second MUST MULTIPLY line; keep one", row=row)
    power = _POWER_OF_TWO.fullmatch(written)
    if power and power[1]:
        return int(power[1])
    if power and int(power[2]).bit_count() == 1:
        return int(power[2]).bit_length() - 1
    cause = f"the count must be multiplied by {quoted(written)}, which is not a power of two"
    raise PuzzleError(f"{cause}; remove this line, and multiply the count yourself", row=row)


def _literals(line: str, variables: int, row: int) -> list[int]:
    if not _LITERALS.fullmatch(line):
        stranger = next(word for word in line.split() if not _LITERALS.fullmatch(word))
        raise PuzzleError(f"{quoted(stranger)} is not a literal", row=row)
    literals = list(map(int, line.split()))
    if (largest := max(map(abs, literals), default=0)) > variables:
        raise PuzzleError(f"variable {largest} is past the {variables} that are declared", row=row)
    return literals
