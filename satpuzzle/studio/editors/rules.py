"""A board's rules as the text that a setter edits, and back."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

import tomli_w

from satpuzzle import catalogue
from satpuzzle.board.board import Board
from satpuzzle.errors import PuzzleError
from satpuzzle.files import pasted_text
from satpuzzle.formats import genre_file
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.language.constraints import together
from satpuzzle.language.genre import LISTING_KEYS, Genre, genre_for, genre_in
from satpuzzle.limits import PUZZLE_FILE

SOURCE = "the rules"
"""What an error calls the text."""
ADDING_TO = """\
kind = "genre"
version = 1
rule = "{name}"

# Add rules of your own, as in:
#
# [[rules]]
# for = "c in cells if row(c) == 1"
# say = "the top row has no 1 beside a 2"
# holds = "all(digit[c] + digit[d] != 3 for d in beside(c) if row(d) == 1)"
"""

_ONLY_BUILT_IN = re.compile(rf"(?ms)^\[link\].*|^(?:{'|'.join(LISTING_KEYS)}) = (?:\[.*?\]|.*?)\n")
"""A link would name the built-in genre, whatever had become of its rules."""


def stored_genre(reference: Any) -> Genre:
    """The same object each time, as a kept solver serves one genre."""
    return _stored(json.dumps(reference))


@lru_cache(maxsize=8)
def _stored(reference: str) -> Genre:
    return genre_for(json.loads(reference))


@lru_cache(maxsize=8)
def typed_genre(text: str) -> Genre:
    return genre_in(pasted_text(text, PUZZLE_FILE), SOURCE, genre_file.opened)


def base_of(genre: Genre) -> Genre:
    return genre.unconstrained if genre.constraints else genre


def constrained(base: Genre, names: Iterable[str]) -> Genre:
    if (constraints := list(map(genre_for, names))) and not base.takes_constraints:
        raise PuzzleError("the board has constraints of Sudoku, and these rules include no Sudoku")
    return together([base, *constraints]) if constraints else base


def text_of(base: Genre) -> str:
    """Constraints include the built-in Sudoku, so a copy of that could not be changed."""
    if not isinstance(name := base.reference, str):
        return tomli_w.dumps({"kind": "genre", **name}, multiline_strings=True)
    if base.takes_constraints:
        return ADDING_TO.format(name=name)
    return _ONLY_BUILT_IN.sub("", catalogue.text_of(name)).rstrip() + "\n"


def under(genre: Genre, old: Genre, board: Board) -> Board:
    """The board under other rules. It is refused if a clue would be lost or change its meaning."""
    clues = {name: values for name, values in board.clues.items() if values}
    for name in clues:
        if name not in genre.clues or not _can_hold(genre.clues[name], old.clues[name]):
            cause = f"the board has clues of the kind {name!r}, which these rules lack or change"
            raise PuzzleError(f"{cause}; rub those out first")
    if genre.lattice not in (old.lattice, board.lattice.name):
        cause = f"this board lies on {board.lattice.name}s"
        raise PuzzleError(f"{cause}; paste the rules under New, to start one on {genre.lattice}s")
    given = {name: x for name, x in board.settings.items() if x != old.settings[name]}
    for name, value in given.items():
        if name not in genre.settings or isinstance(genre.settings[name], tuple) != isinstance(
            value, tuple
        ):
            raise PuzzleError(f"the board sets {name!r}, which these rules lack; clear it first")
    blank = Board(board.size, board.cells, board.lattice, genre.settings, known=board.known)
    if board.known and not genre.known_keys:
        raise PuzzleError("the board shows part of its answer, which these rules cannot take")
    return blank.changed(genre, clues, given)


def _can_hold(new: ClueKind, old: ClueKind) -> bool:
    form = attrgetter("type", "also", "is_hole", "has_value", "has_list", "has_colours")
    return form(new) == form(old) and set(new.on) >= set(old.on)
