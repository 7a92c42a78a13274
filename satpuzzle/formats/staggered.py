"""Plain text clue boards of hexagons or triangles, where each cell's place in its line counts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.families.clues.puzzle import LEGEND, Clues
from satpuzzle.formats.entry import Entry, numbered
from satpuzzle.formats.headings import FILLER, Heading, key_and_value

KEYS = "lattice", "first"
MARKS = {*LEGEND, *"^v "}

_LATTICE = re.compile(r"""(?mi)^[ \t"]*+lattice[ \t]*+[:=][ \t"]*+(?!square\b)""")
_COMMENT = re.compile(r"(?:^|\s)(?:#\s|#$|//).*")


@dataclass
class _Board:
    heading: Heading = field(default_factory=Heading)
    rows: dict[int, str] = field(default_factory=dict)
    """By their lines."""


def is_named(text: str, overrides: Mapping[str, Any]) -> bool:
    if "lattice" in overrides:
        return str(overrides["lattice"]).strip().lower() != "square"
    return bool(_LATTICE.search(text))


def read(text: str, name: str, overrides: Mapping[str, Any]) -> list[Entry]:
    *boards, footer = _boards(text)
    if not boards:
        raise PuzzleError("there is no board here")
    boards[-1].heading.add_footer(footer.heading)
    return [
        Entry(title, partial(_load, board, boards[0], overrides, title, name))
        for title, board in zip(numbered(name, len(boards)), boards)
    ]


def _boards(text: str) -> Iterator[_Board]:
    """A blank line or a setting ends a board. The last has no rows."""
    board = _Board()
    for number, whole in enumerate([*text.split("\n"), ""], 1):
        line = _COMMENT.sub("", whole).rstrip()
        key, value = key_and_value(line.strip(FILLER))
        if board.rows and (key or not whole.strip()):
            yield board
            board = _Board()
        if key in KEYS:
            if key in board.heading.settings:
                raise PuzzleError(f"{key} is set twice", line=number)
            board.heading.settings[key] = value, number
        elif line and not key and (board.rows or _is_row(line)):
            board.rows[number] = line
        elif line and not board.heading.set(line.strip(FILLER), number):
            board.heading.skip(line.strip(), number)
    yield board


def _is_row(line: str) -> bool:
    """Even a mistyped one, as long as it has no word."""
    return set(line) <= MARKS or not re.search(r"[^\W\d_oOfFv]{2}|[A-Z][a-z]", line)


def _load(
    board: _Board, first: _Board, overrides: Mapping[str, Any], title: str, source: str
) -> Clues:
    lines = list(board.rows)

    def make(**keys: Any) -> Clues:
        try:
            return Clues("\n".join(board.rows.values()), name=title, **keys)
        except PuzzleError as error:
            if error.key == ("board",):
                error.key, error.line = (), lines[error.row or 0]
            raise

    with from_source(source):
        return board.heading.board(make, first.heading, overrides, lines[0])
