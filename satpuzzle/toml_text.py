"""TOML as users write it: parsed within limits, and searched for the line of a mistake."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from satpuzzle.errors import LimitError, PuzzleError
from satpuzzle.limits import CELLS, Limit

_KEY_LINE = r"""^[ \t]*+(\[++[ \t]*+)?([\w."'-]{{1,200}}\.)?["']?{key}["']?[ \t]*+[=\].]"""
_STRING_OR_COMMENT = re.compile(
    r""""{3}(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|'{3}(?:[^']++|'(?!''))*+(?:'{3,5})?"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_EXCESSES = {
    "a key has more than 8 parts": r"[\w-][ \t]*+(?:\.[ \t]*+[\w-]++[ \t]*+){8}",
    "a number or a key has more than 200 characters": r"(?<!\w)\w{201}",
}
DEEPEST = 20
STRINGS = Limit(CELLS.most + 1000, "strings")  # a board may be a list of rows


class Origin(NamedTuple):
    """The file that some keys came from."""

    source: str | None = None
    text: str = ""

    @contextmanager
    def blamed(self, *key: str) -> Iterator[None]:
        """Give a PuzzleError that has no file yet this one, with the line of its key."""
        try:
            yield
        except PuzzleError as error:
            if error.source is None:
                error.key, error.source = (*key, *error.key), self.source
                _locate(error, self.text)
            raise


def has_key(text: str, pattern: str) -> bool:
    return bool(re.search(_KEY_LINE.format(key=pattern), text, re.MULTILINE | re.IGNORECASE))


def parsed(text: str) -> dict[str, Any]:
    import tomllib

    _refuse_excess(text)
    try:
        return tomllib.loads(text + "\n")
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match("line ([0-9]+)", place)
        number = int(line[1]) if line else text.count("\n") + 1 if place else None
        raise PuzzleError(f"not valid TOML: {cause[:120]}", line=number) from None


def _refuse_excess(text: str) -> None:
    """tomllib takes quadratic time and memory over a long key, and recurses into brackets."""
    bare, strings = _STRING_OR_COMMENT.subn(
        lambda match: "s" + "\n" * match[0].count("\n"), text, STRINGS.most + 1
    )
    STRINGS.enforce(strings, "it has at least")

    def refuse(excess: str, place: re.Match[str]) -> NoReturn:
        line = bare.count("\n", 0, place.start()) + 1
        raise LimitError(f"{excess}, which is the limit", line=line)

    for excess, pattern in _EXCESSES.items():
        if found := re.search(pattern, bare):
            refuse(excess, found)
    depth = 0
    for bracket in re.finditer(r"[][{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > DEEPEST:
            refuse(f"brackets are nested more than {DEEPEST} deep", bracket)


def _locate(error: PuzzleError, text: str) -> None:
    """tomllib keeps no positions, so look for the error's keys in turn."""
    found = pattern = None
    for key in error.key:
        start = found.start() if found else 0
        if key.isdecimal() and pattern and found and "[[" in found[0]:  # the nth table of a list
            alike = (x for x in pattern.finditer(text, start) if "[[" in x[0] and x[2] == found[2])
            here = next(islice(alike, int(key) - 1, None), None)
        else:
            pattern = re.compile(_KEY_LINE.format(key=re.escape(key)), re.MULTILINE | re.IGNORECASE)
            # At the top, [[rules]] is meant rather than [[generate.rules]].
            outermost = () if found else (x for x in pattern.finditer(text) if not x[2])
            here = next(iter(outermost), None) or pattern.search(text, start)
        if not here:
            break
        found = here
    if found:
        error.line = text.count("\n", 0, found.start()) + 1
        rest_of_line = text[found.end() :].partition("\n")[0]
        opening = re.search(r"""("{3}|'{3}|\[)(.*)""", rest_of_line)
        if error.row is not None and opening and not re.search(r"""["']""", opening[2]):
            error.line += error.row + (not opening[2])
