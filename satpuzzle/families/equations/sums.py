"""One line of a system, read as linear sums with signs between them."""

import re
from collections.abc import Set
from itertools import islice
from typing import NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.words import quoted

MOST_DIGITS = 40
DEEPEST_BRACKET = 50

_WRITTEN_AS = {
    "=": ["==", "\N{FULLWIDTH EQUALS SIGN}"],
    "!=": ["≠", "<>"],
    "<=": ["≤", "⩽", "≦"],
    ">=": ["≥", "⩾", "≧"],
    "-": ["\N{MINUS SIGN}", "\N{EN DASH}"],
    "*": ["\N{MULTIPLICATION SIGN}", "·", "⋅"],
}
SPELLINGS = {spelling: sign for sign, spellings in _WRITTEN_AS.items() for spelling in spellings}
BRACKETS = {"(": ")", "[": "]"}

_SIGNS = "".join(spelling for spelling in SPELLINGS if len(spelling) == 1)
TOKEN = re.compile(rf"[0-9]+(?:[.,_eE][0-9]+)?|[<>=!]=|<>|[^\s!-/:-@\[-^`{{-~{_SIGNS}]+|\S")
_TOO_LARGE = 10**MOST_DIGITS


class Sum(NamedTuple):
    """A variable that cancels keeps its place, with a coefficient of 0."""

    coefficients: dict[str, int]
    constant: int = 0

    def value(self, ones: Set[str]) -> int:
        return self.constant + sum(c for name, c in self.coefficients.items() if name in ones)


class Tokens:
    """A line from column `start` on. The last token is empty, and stands for the line's end."""

    def __init__(self, line: str, row: int, start: int = 0) -> None:
        self._line, self._row, self._start = line, row, start
        found = TOKEN.findall(line, start)
        self._tokens = [*[SPELLINGS.get(token, token) for token in found], ""]
        self._at = 0

    @property
    def next(self) -> str:
        return self._tokens[self._at]

    def take(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1]

    def error(self, cause: str) -> PuzzleError:
        """At the next token."""
        token = next(islice(TOKEN.finditer(self._line, self._start), self._at, None), None)
        column = token.start() if token else len(self._line)
        return PuzzleError(cause, row=self._row, column=column + 1)

    def expected(self, wanted: str) -> PuzzleError:
        found = quoted(self.next) if self.next else "the end of the line"
        return self.error(f"expected {wanted}, not {found}")

    def sum(self, depth: int = 0) -> Sum:
        coefficients: dict[str, int] = {}
        constant = 0
        while True:
            factor, unknown = self._term(depth)
            if isinstance(unknown, str):
                coefficients[unknown] = coefficients.get(unknown, 0) + factor
            elif unknown is None:
                constant += factor
            else:
                constant += self._within_limit(factor * unknown.constant)
                for name, coefficient in unknown.coefficients.items():
                    product = self._within_limit(factor * coefficient)
                    coefficients[name] = coefficients.get(name, 0) + product
            if self._tokens[self._at] not in ("+", "-"):
                return Sum(coefficients, constant)

    def _term(self, depth: int) -> tuple[int, str | Sum | None]:
        """A number, times at most one variable or bracket with variables."""
        tokens, factor = self._tokens, 1
        unknown: str | Sum | None = None
        while (token := tokens[self._at]) in ("+", "-"):
            factor = -factor if token == "-" else factor
            self._at += 1
        while True:
            part = token if token.isidentifier() else self._number_or_bracket(depth)
            if isinstance(part, int):
                factor = self._within_limit(factor * part)
            elif unknown is None:
                unknown = part
            else:
                raise self.error(f"a product of {_named(unknown)} and {_named(part)} is not linear")
            self._at += 1
            if (token := tokens[self._at]) == "*":
                self._at += 1
                token = tokens[self._at]
            elif token not in BRACKETS and not token.isidentifier():
                return factor, unknown
            elif token in BRACKETS and isinstance(part, str):
                raise self.error(f"a bracket cannot follow {quoted(part)}; write x_1, or a*(...)")

    def _number_or_bracket(self, depth: int) -> int | Sum:
        """Stops on its last token."""
        token = self._tokens[self._at]
        if token.isdigit() and token.isascii():
            return int(token.lstrip("0")[: MOST_DIGITS + 1] or 0)
        if token[:1].isdigit():
            raise self.error(f"{quoted(token)} is not a whole number in plain digits")
        if token not in BRACKETS:
            raise self.expected("a number or a variable")
        if depth == DEEPEST_BRACKET:
            raise self.error(f"brackets are nested past the limit of {DEEPEST_BRACKET}")
        opening = self._at
        self._at += 1
        inside = self.sum(depth + 1)
        if self.next != BRACKETS[token]:
            raise self.expected(f"+, - or {BRACKETS[token]!r}")
        if self._could_be_label(opening):
            self._at = opening
            raise self.error(
                "this could be a label or a factor; put a label after '#', or write the '*'"
            )
        return inside if inside.coefficients else inside.constant

    def _could_be_label(self, opening: int) -> bool:
        """Whether the bracket that ends here is like those in "(1) a = b" and "a = 1 (first)"."""
        if not {"+", "-"}.isdisjoint(self._tokens[opening : self._at]):
            return False
        before, after = self._tokens[opening - 1], self._tokens[self._at + 1]
        is_line_number = not before and self._tokens[opening + 1].isdigit() and after in ("+", "-")
        is_factor = after.isidentifier() or after in BRACKETS
        return is_line_number or is_factor or before.isalnum() or before in BRACKETS.values()

    def _within_limit(self, coefficient: int) -> int:
        if abs(coefficient) >= _TOO_LARGE:
            raise self.error(f"a coefficient is past the limit of {MOST_DIGITS} digits")
        return coefficient


def _named(unknown: str | Sum) -> str:
    return quoted(unknown if isinstance(unknown, str) else next(iter(unknown.coefficients)))
