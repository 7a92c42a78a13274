"""A formula in DIMACS."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import TextPuzzle
from satpuzzle.families.picture import Picture, checklist
from satpuzzle.words import counted, quoted

_LITERALS = re.compile(r"(?:[-+]?[0-9]{1,18}(?:\s+|$))*+")


class Clauses(NamedTuple):
    variables: int
    clauses: list[tuple[int, ...]]
    shown: list[int]
    """The variables that make up a solution."""


@dataclass(frozen=True)
class Cnf(TextPuzzle):
    """Satisfy the clauses. With `c p show`, solutions differ only if those variables do."""

    kind = "cnf"

    formula: str

    def _checked(self) -> dict[str, Any]:
        return {"formula": settings.picture("formula", self.formula)}

    @cached_property
    def parsed(self) -> Clauses:
        text = settings.picture("formula", self.formula)
        with under_key("formula"):
            return _parse(text)

    @property
    def bulk(self) -> int:
        return self.parsed.variables + sum(map(len, self.parsed.clauses))

    def picture(self) -> Picture:
        return checklist(dict.fromkeys(map(str, self.parsed.shown)))

    def __str__(self) -> str:
        return self.formula


def _parse(text: str) -> Clauses:
    lines = [(row, line.strip()) for row, line in enumerate(text.lower().splitlines())]
    end = next((row for row, line in lines if line == "%"), len(lines))
    body = [(row, line) for row, line in lines[:end] if line and line[0] != "c"]
    header = re.fullmatch(r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})", body[0][1]) if body else None
    if header is None:
        raise PuzzleError("expected 'p cnf VARIABLES CLAUSES'", row=body[0][0] if body else None)
    variables, promised = map(int, header.groups())
    limits.VARIABLES.enforce(variables, "it declares")
    limits.CLAUSES.enforce(promised, "it declares")
    clauses: list[tuple[int, ...]] = []
    clause: list[int] = []
    for row, line in body[1:]:
        for literal in _literals(line, variables, row):
            if literal:
                clause.append(literal)
            else:
                clauses.append(tuple(clause))
                clause.clear()
    if clause:
        raise PuzzleError("the last clause does not end with 0", row=body[-1][0])
    if len(clauses) != promised:
        cause = f"this line declares {counted(promised, 'clause')}, and there are {len(clauses)}"
        raise PuzzleError(cause, row=body[0][0])
    return Clauses(variables, clauses, _shown([x for x in lines if x[1][:1] == "c"], variables))


def _shown(comments: list[tuple[int, str]], variables: int) -> list[int]:
    shown: set[int] | None = None
    for row, line in comments:
        if re.match(r"c\s+(t\s+(p?wmc|wpmc)|p\s+weight)\b", line):
            raise PuzzleError("weighted counting is not supported", row=row)
        if re.fullmatch(r"c\s+t\s+mc", line):
            return list(range(1, variables + 1))
        if names := re.match(r"c\s+(?:p\s+show|ind)\s+(?=[-+0-9])", line):
            shown = (shown or set()) | set(map(abs, _literals(line[names.end() :], variables, row)))
    return list(range(1, variables + 1)) if shown is None else sorted(shown - {0})


def _literals(line: str, variables: int, row: int) -> list[int]:
    if not _LITERALS.fullmatch(line):
        stranger = next(word for word in line.split() if not _LITERALS.fullmatch(word))
        raise PuzzleError(f"{quoted(stranger)} is not a literal", row=row)
    literals = list(map(int, line.split()))
    if (largest := max(map(abs, literals))) > variables:
        raise PuzzleError(f"variable {largest} is past the {variables} that are declared", row=row)
    return literals
