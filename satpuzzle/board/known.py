"""What a board already shows of its answer: known cells, pencil marks and lines."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from satpuzzle.board.board import Board, Group, is_line
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import Cell, in_short
from satpuzzle.language.clue_kinds import BLANKS
from satpuzzle.language.notation import APART, JOINED, Notation
from satpuzzle.words import listed, quoted

CROSSES = ("x", "X", "\N{MULTIPLICATION SIGN}")

_NUMBERS = re.compile(r"[0-9]{1,9}(?:/[0-9]{1,9})*+")


def values_in(notation: Notation, mark: str) -> tuple[int, ...] | None:
    """Those that a cell of the grid `known` allows; None if it says nothing."""
    if mark in notation.found_marks:
        return (1,)
    if mark in CROSSES and notation.found_marks:
        return (0,)
    if _NUMBERS.fullmatch(mark):
        return tuple(sorted(set(map(int, mark.split("/")))))
    if mark in (*BLANKS, "?"):
        return None
    ways = [f"{x!r} or 1 for yes, 0 for no" for x in notation.found_marks[:1]]
    advice = listed([*(ways or ["a number, several as in '2/5'"]), "'.' if it is open"], "or")
    raise PuzzleError(f"{quoted(mark)} is no known cell; write {advice}")


def along(paths: Iterable[Group], key: str) -> dict[Any, tuple[int, ...]]:
    steps = (tuple(sorted(pair)) for path in paths for pair in pairwise(path))
    return dict.fromkeys(steps, (int(key == JOINED),))


def named(place: Any) -> str:
    return "-".join(map(in_short, place)) if is_line(place) else in_short(place)


def cell_marks(board: Board) -> dict[Cell, str]:
    return {at: "/".join(map(str, x)) for at, x in board.known.items() if not is_line(at)}


def line_keys(board: Board) -> dict[str, str]:
    lines = [(at, any(values)) for at, values in board.known.items() if is_line(at)]
    keys = {key: [named(at) for at, x in lines if x == (key == JOINED)] for key in (JOINED, APART)}
    return {key: " ".join(names) for key, names in keys.items() if names}
