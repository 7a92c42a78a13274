"""The text of a system: a title, one relation a line, an optional objective, and comments."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.families import titles
from satpuzzle.families.equations.sums import SPELLINGS, TOKEN, Sum, Tokens
from satpuzzle.words import quoted

# Each relation as bounds on its left side less its right. "!=" asks for a sum outside them.
RELATIONS = {
    "=": (0, 0),
    "!=": (0, 0),
    "<=": (None, 0),
    ">=": (0, None),
    "<": (None, -1),
    ">": (1, None),
}
_SIGNS = "".join(spelling for spelling, sign in SPELLINGS.items() if sign in RELATIONS)
_RELATION = re.compile(f"[{_SIGNS}]")
_OBJECTIVE = re.compile(r"\s*+(max|min)(imi[sz]e)?\s*+:", re.IGNORECASE)
_DECLARATION = re.compile(r"(?i)\s*+variables\s*+:\s*+([^\W\d]++)([0-9]{1,9})\.\.\1([0-9]{1,9})")
_GRID_ROW = re.compile(r'[-._?*0-9oOfF,;|\s"]+')
# In prose, these are no operators: "one-sided", "Knights & knaves", "0/1" and "Solved!".
_PUNCTUATION = re.compile(r"(?<=\w\w)(-|\s[-&\N{EN DASH}]\s)(?=\w\w)|(?<=\w)/(?=\w)|!$")
_AS_A_TITLE = "if this line is a title, start it with '#'"


class Relation(NamedTuple):
    """`low <= sum of the variables with their coefficients <= high`; None is no bound."""

    coefficients: dict[str, int]
    low: int | None
    high: int | None
    line: int
    text: str
    is_unequal: bool = False
    """The sum is anything but `low`, which equals `high`."""

    def allows(self, total: int) -> bool:
        is_inside = (self.low is None or self.low <= total) and (
            self.high is None or total <= self.high
        )
        return is_inside != self.is_unequal


class System(NamedTuple):
    names: list[str]
    relations: list[Relation]
    objective: Sum | None
    maximise: bool


def looks_like(text: str) -> bool:
    """Some line has a relation, and none could be a row of a grid."""
    if not _RELATION.search(text) and not re.search("(?i)max|min|variables", text):
        return False
    lines = [line for _, line in statements(text)]
    return not any(map(_GRID_ROW.fullmatch, lines)) and any(map(is_stated, lines))


def parse(text: str) -> System:
    names: dict[str, int] = {}
    relations: list[Relation] = []
    objective, maximise = None, False
    title: dict[int, str] = {}
    declared_before = 0
    for row, line in statements(text):
        if keyword := _OBJECTIVE.match(line):
            if objective is not None:
                raise PuzzleError("a system has one objective", row=row)
            tokens = Tokens(line, row, keyword.end())
            objective, maximise = tokens.sum(), keyword[1].lower() == "max"
            if tokens.next:
                raise tokens.expected("+ or -")
            names |= objective.coefficients
        elif declared := _DECLARATION.fullmatch(line):
            new = _declared(declared, declared_before, row)
            names |= dict.fromkeys(new, 0)
            declared_before += len(new)
        elif relations or objective or is_stated(line):
            for relation in _relations(line, row):
                relations.append(relation)
                names |= relation.coefficients
        else:
            title[row + 1] = line.strip()
    if not (relations or names) and objective is None:
        raise PuzzleError("there is no relation here, such as 'a + b = 1'")
    _refuse_doubtful(title, names)
    return System(list(names), relations, objective, maximise)


def _refuse_doubtful(title: Mapping[int, str], names: Collection[str]) -> None:
    """A variable in another letter case counts too, but for the article that starts a title."""
    lowered = {name.lower() for name in names} if title else set()
    for number, line in title.items():
        if sign := _sign_of_a_rule(line, names):
            cause = f"this line has {sign}, and no relation such as = or <="
            raise PuzzleError(f"{cause}; {_AS_A_TITLE}", row=number - 1)
        words = TOKEN.findall(line.removeprefix("A ").lower())
        if titles.sounds_like_a_rule(line) or not lowered.isdisjoint(words):
            cause = "this line sounds like a rule, and has no relation such as = or <="
            refuse_doubt(f"{cause}; {_AS_A_TITLE}", row=number - 1)


def statements(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are more than a comment, with their rows."""
    for row, line in enumerate(unicodedata.normalize("NFC", text).splitlines()):
        line = line.partition("#")[0].partition("//")[0].rstrip(" \t;,")
        if line.strip():
            yield row, line


def comments(text: str) -> dict[int, str]:
    """By line number, without the marks at their ends."""
    found = (re.search("(?:#|//)(.*)", line) for line in text.splitlines())
    return {number: x[1].strip(" \t#/.,;:") for number, x in enumerate(found, 1) if x}


def is_stated(line: str) -> bool:
    return bool(_RELATION.search(line) or _OBJECTIVE.match(line) or _DECLARATION.fullmatch(line))


def _declared(declaration: re.Match[str], before: int, row: int) -> list[str]:
    """From a line such as "variables: x1..x9"."""
    stem, first, last = declaration[1], int(declaration[2]), int(declaration[3])
    if last < first or not stem.isidentifier() or declaration[2] != str(first):
        raise PuzzleError("expected a range of names such as x1..x9", row=row)
    limits.VARIABLES.enforce(before + last - first + 1, "it declares")
    return [f"{stem}{number}" for number in range(first, last + 1)]


def _sign_of_a_rule(line: str, names: Collection[str]) -> str | None:
    """What shows that the line may be more than a title."""
    for token in TOKEN.findall(_PUNCTUATION.sub(" ", line)):
        if token in names:
            return f"the variable {quoted(token)}"
        if re.fullmatch("(max|min)imi[sz]e", token, re.IGNORECASE):
            return f"the word {quoted(token)} with no colon"
        for mark in token:
            if mark in "-*/&!^" or mark in SPELLINGS or unicodedata.category(mark) == "Sm":
                return f"the symbol {mark!r}"
    return None


def _relations(line: str, row: int) -> Iterator[Relation]:
    """One for each sign, so `1 <= a + b <= 2` is two."""
    tokens = Tokens(line, row)
    sides, signs = [tokens.sum()], list[str]()
    while tokens.next in RELATIONS:
        if signs and "!=" in (signs[0], tokens.next):
            raise tokens.error("a chain with != could be read in two ways; give each pair a line")
        signs.append(tokens.take())
        sides.append(tokens.sum())
    if tokens.next:
        raise tokens.expected("+, - or a relation")
    if not signs:
        raise tokens.error("expected one of =, !=, <=, >=, < and >")
    text = " ".join(line.split())
    for sign, (left, right) in zip(signs, pairwise(sides)):
        coefficients = dict(left.coefficients)
        for name, coefficient in right.coefficients.items():
            coefficients[name] = coefficients.get(name, 0) - coefficient
        shift = right.constant - left.constant
        low, high = (None if end is None else end + shift for end in RELATIONS[sign])
        yield Relation(coefficients, low, high, row + 1, text, sign == "!=")
