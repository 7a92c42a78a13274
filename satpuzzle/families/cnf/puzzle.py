"""A formula in DIMACS."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import TextPuzzle
from satpuzzle.families.cnf.syntax import Clauses, parse
from satpuzzle.families.picture import Picture, checklist
from satpuzzle.words import counted


@dataclass(frozen=True)
class Cnf(TextPuzzle):
    """Satisfy the clauses. With `c p show`, solutions differ only if those variables do.

    `formula` is DIMACS text, or clauses such as [[1, -2], [2]]. With clauses, `variables` is the
    highest variable (by default, that is used), and `show` lists those to project on.
    """

    kind = "cnf"

    formula: str | Iterable[Any]
    variables: int | None = None
    show: Iterable[int] | None = None

    def _checked(self) -> dict[str, Any]:
        return {"formula": self.text, "variables": None, "show": None}

    @cached_property
    def text(self) -> str:
        """As DIMACS."""
        clauses = settings.members(self.formula)
        if clauses is not None and not (clauses and all(isinstance(c, str) for c in clauses)):
            return self._written(clauses)
        if self.variables is not None or self.show is not None:
            raise PuzzleError("'variables' and 'show' go with a list of clauses, not with text")
        return settings.picture("formula", self.formula if clauses is None else clauses)

    @cached_property
    def parsed(self) -> Clauses:
        text = self.text
        with under_key("formula"):
            return parse(text)

    @property
    def bulk(self) -> int:
        parsed = self.parsed
        in_parities = 16 * sum(map(len, parsed.parities))
        return parsed.variables + sum(map(len, parsed.clauses)) + in_parities

    @property
    def summary(self) -> str:
        clauses = counted(len(self.parsed.clauses) + len(self.parsed.parities), "clause")
        return f"DIMACS, {counted(self.parsed.variables, 'variable')} in {clauses}"

    @property
    def warnings(self) -> list[str]:
        return super().warnings + self.parsed.warnings

    @property
    def was_misread(self) -> bool:
        return self.parsed.doublings > 0

    def picture(self) -> Picture:
        return checklist(dict.fromkeys(map(str, self.parsed.shown)))

    def __str__(self) -> str:
        return self.text

    def _written(self, clauses: list[Any]) -> str:
        rows = [_literals("formula", clause) for clause in clauses]
        shown = None if self.show is None else _literals("show", self.show)
        used = max((abs(literal) for row in [*rows, shown or []] for literal in row), default=0)
        declared = getattr(self.formula, "nv", used) if self.variables is None else self.variables
        lines = [f"p cnf {settings.whole('variables', declared)} {len(rows)}"]
        lines += [] if shown is None else [" ".join(map(str, ["c p show", *shown, 0]))]
        return "\n".join([*lines, *(" ".join(map(str, [*row, 0])) for row in rows)])


def _literals(key: str, value: object) -> list[int]:
    literals = settings.members(value)
    if literals is None or not all(type(x) is int and 0 < abs(x) < 10**18 for x in literals):
        raise settings.wrong(key, value, "a list of whole numbers other than 0, such as [1, -2]")
    return literals
