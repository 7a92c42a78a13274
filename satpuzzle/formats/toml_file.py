"""Puzzle files in TOML."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import puzzle_from
from satpuzzle.families.base import Puzzle

_KEY_LINE = r"""^[ \t]*(\[+[ \t]*)?([\w."'-]+\.)?["']?{key}["']?[ \t]*[=\].]"""


def looks_like(text: str) -> bool:
    return bool(re.search(_KEY_LINE.format(key="(kind|board)"), text, re.MULTILINE | re.IGNORECASE))


def read(text: str, name: str, overrides: Mapping[str, Any]) -> Puzzle:
    keys = _parse(text)
    kept = {key: value for key, value in keys.items() if key.lower() not in overrides}
    try:
        return puzzle_from(kept | dict(overrides), name)
    except PuzzleError as error:
        _locate(error, text)
        raise


def toml_lines(puzzle: Puzzle) -> Iterator[str]:
    import tomli_w

    keys = {key: value for key, value in puzzle.settings().items() if value != []}
    yield tomli_w.dumps(keys, multiline_strings=True)


def _parse(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text + "\n")
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match("line ([0-9]+)", place)
        number = int(line[1]) if line else text.count("\n") + 1 if place else None
        raise PuzzleError(f"not valid TOML: {cause[:120]}", line=number) from None


def _locate(error: PuzzleError, text: str) -> None:
    """tomllib keeps no positions, so look for the error's keys in turn."""
    found = None
    for key in error.key:
        pattern = re.compile(_KEY_LINE.format(key=re.escape(key)), re.MULTILINE | re.IGNORECASE)
        here = pattern.search(text, found.start() if found else 0)
        if not here:
            break
        found = here
    if found:
        error.line = text.count("\n", 0, found.start()) + 1
        rest_of_line = text[found.end() :].partition("\n")[0]
        opening = re.search(r"""("{3}|'{3}|\[)(.*)""", rest_of_line)
        if error.row is not None and opening and not re.search(r"""["']""", opening[2]):
            error.line += error.row + (not opening[2])
