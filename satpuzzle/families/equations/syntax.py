"""The text of a system: one relation a line, an optional objective, and `#` comments."""

import re
import unicodedata
from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.words import quoted

MOST_DIGITS = 40

# Each relation as bounds on its left side less its right.
RELATIONS = {"=": (0, 0), "<=": (None, 0), ">=": (0, None), "<": (None, -1), ">": (1, None)}
SPELLINGS = {
    "==": "=",
    "≤": "<=",
    "≥": ">=",
    "\N{MINUS SIGN}": "-",
    "\N{MULTIPLICATION SIGN}": "*",
    "·": "*",
}
_SIGNS = re.escape("".join(spelling for spelling in SPELLINGS if len(spelling) == 1))
_TOKEN = re.compile(rf"[0-9]+(?:[.,_eE][0-9]+)?|[<>=!]=|[^\s!-/:-@\[-^`{{-~{_SIGNS}]+|\S")
_OBJECTIVE = re.compile(r"\s*(max|min)(imi[sz]e)?\s*:", re.IGNORECASE)
_RELATION = re.compile("[=<>≤≥]")
_TITLE = re.compile(rf"(?!\s*(max|min)imi[sz]e\b)[^-+*=<>{_SIGNS}]*", re.IGNORECASE)


class Sum(NamedTuple):
    """A variable that cancels keeps its place, with a coefficient of 0."""

    coefficients: dict[str, int]
    constant: int = 0

    def value(self, ones: Set[str]) -> int:
        return self.constant + sum(c for name, c in self.coefficients.items() if name in ones)


class Relation(NamedTuple):
    """`low <= sum of the variables with their coefficients <= high`; None is no bound."""

    coefficients: dict[str, int]
    low: int | None
    high: int | None
    line: int
    text: str


class System(NamedTuple):
    names: list[str]
    relations: list[Relation]
    objective: Sum | None
    maximise: bool


class Token(NamedTuple):
    text: str
    row: int
    column: int

    def error(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, row=self.row, column=self.column)


def looks_like(text: str) -> bool:
    """Some line has a relation, and none could be a row of a grid."""
    if not _RELATION.search(text) and not re.search("(?i)max|min", text):
        return False
    lines = [line.partition("#")[0].strip() for line in text.splitlines()]
    has_row = any(re.fullmatch(r"[-._?*0-9oOfF,;\s\"]+", line) for line in lines)
    return not has_row and any(_RELATION.search(x) or _OBJECTIVE.match(x) for x in lines)


def parse(text: str) -> System:
    names: dict[str, int] = {}
    relations: list[Relation] = []
    objective, maximise = None, False
    for row, line in enumerate(unicodedata.normalize("NFC", text).splitlines()):
        line = line.partition("#")[0].rstrip(" \t;,")
        if keyword := _OBJECTIVE.match(line):
            if objective is not None:
                raise PuzzleError("a system has one objective", row=row)
            objective = _sum(_tokens(line, row, keyword.end()))
            maximise = keyword[1].lower() == "max"
            names |= objective.coefficients
        elif line.strip() and (relations or objective or not _TITLE.fullmatch(line)):
            for relation in _relations(_tokens(line, row), line):
                relations.append(relation)
                names |= relation.coefficients
    if not relations and objective is None:
        raise PuzzleError("there is no relation here, such as 'a + b = 1'")
    return System(list(names), relations, objective, maximise)


def _tokens(line: str, row: int, start: int = 0) -> list[Token]:
    """The last is empty, and stands for the end of the line."""
    found = _TOKEN.finditer(line, start)
    tokens = [Token(SPELLINGS.get(m[0], m[0]), row, m.start() + 1) for m in found]
    return [*tokens, Token("", row, len(line) + 1)]


def _relations(tokens: list[Token], line: str) -> Iterator[Relation]:
    """One for each sign, so `1 <= a + b <= 2` is two."""
    signs = [index for index, token in enumerate(tokens) if token.text in RELATIONS]
    ends = [-1, *signs, len(tokens) - 1]
    sides = [_sum(tokens[start + 1 : end + 1]) for start, end in pairwise(ends)]
    if not signs:
        raise tokens[-1].error("expected one of =, <=, >=, < and >")
    for index, (left, right) in zip(signs, pairwise(sides)):
        coefficients = dict(left.coefficients)
        for name, coefficient in right.coefficients.items():
            coefficients[name] = coefficients.get(name, 0) - coefficient
        shift = right.constant - left.constant
        low, high = (None if end is None else end + shift for end in RELATIONS[tokens[index].text])
        yield Relation(coefficients, low, high, tokens[0].row + 1, " ".join(line.split()))


def _sum(tokens: list[Token]) -> Sum:
    """The last token only marks the end."""
    coefficients: dict[str, int] = {}
    at = constant = 0
    while at == 0 or at < len(tokens) - 1:
        if at and tokens[at].text not in ("+", "-"):
            raise tokens[at].error(f"expected +, - or a relation, not {quoted(tokens[at].text)}")
        at, coefficient, name = _term(tokens, at)
        if name is None:
            constant += coefficient
        else:
            coefficients[name] = coefficients.get(name, 0) + coefficient
    return Sum(coefficients, constant)


def _term(tokens: list[Token], at: int) -> tuple[int, int, str | None]:
    """Where the term ends, its coefficient, and its variable if it has one."""
    coefficient, name = 1, None
    while tokens[at].text in ("+", "-"):
        coefficient *= -1 if tokens[at].text == "-" else 1
        at += 1
    while True:
        token = tokens[at]
        if not token.text.isidentifier():
            coefficient *= _number(token)
        elif name is None:
            name = token.text
        else:
            raise token.error(f"a product of {quoted(name)} and {quoted(token.text)} is not linear")
        if abs(coefficient) >= 10**MOST_DIGITS:
            raise token.error(f"a coefficient is past the limit of {MOST_DIGITS} digits")
        at += 1
        if tokens[at].text == "*":
            at += 1
        elif not tokens[at].text.isidentifier():
            return at, coefficient, name


def _number(token: Token) -> int:
    if re.fullmatch("[0-9]+", token.text):
        return int(token.text.lstrip("0")[: MOST_DIGITS + 1] or 0)
    if token.text[:1].isdigit():
        raise token.error(f"{quoted(token.text)} is not a whole number in plain digits")
    found = quoted(token.text) if token.text else "the end of the line"
    raise token.error(f"expected a number or a variable, not {found}")
