"""Clues that a setter lists by the names of their cells, as in `cage: r1c1-r1c2=9 r2c1-r3c1=4`."""

import math
import re
from collections.abc import Container, Sequence
from itertools import pairwise, product
from typing import Any

from satpuzzle.board.board import Board, Group
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.geometry.cells import Cell, in_box, in_short, patch
from satpuzzle.language.clue_kinds import MOST_PENCILLED, ClueKind
from satpuzzle.language.notation import SCATTERED
from satpuzzle.words import indefinite, quoted

NONE = "none"
"""In place of a list of clues, or of a grid of regions."""

_CELL_NAME = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})")
EXAMPLES = {
    "paths": "r1c1-r1c2-r2c2",
    "groups": "r1c1-r1c2-r2c1",
    "pairs": "r1c1-r1c2",
    "cells": "r2c3",
    "diagonals": "r0c1-r1c2",
    "matches": "r1c1-r1c2=r2c3-r2c4",
    "spots": "r1c1 for a centre, r1c1-r1c2 for a side, or r1c1-r2c2 for a corner",
}


def parts_of(kind: ClueKind, place: Any) -> list[Group]:
    """The cells of one clue. Only a match has two parts."""
    return list(place) if kind.type == "matches" else [(place,) if kind.type == "cells" else place]


def place_of(kind: ClueKind, parts: Sequence[Sequence[Cell]]) -> Any:
    if kind.type == "matches":
        return tuple(map(tuple, parts))
    if kind.type == "cells":
        return parts[0][0]
    if kind.type == "spots" and parts[0]:  # from its cells, or from the point between them
        ends = [sorted({math.floor(min(x)), math.ceil(max(x))}) for x in zip(*parts[0])]
        return tuple(product(*ends))
    return tuple(sorted(parts[0]) if kind.type in ("groups", "pairs") else parts[0])


def named(kind: ClueKind, place: Any) -> str:
    place = place[::3] if kind.type == "spots" and len(place) == 4 else place
    return "=".join("-".join(map(in_short, part)) for part in parts_of(kind, place))


def written(kind: ClueKind, board: Board) -> str:
    return " ".join(
        named(kind, place) + f"={kind.written(value)}" * kind.shows(value)
        for place, value in board.clues[kind.name].items()
    )


def with_cells_joined(value: object) -> object:
    """In TOML, each clue may be a list of the names of its cells."""
    if not isinstance(value, list):
        return value
    return ["-".join(map(str, x)) if isinstance(x, list) else x for x in value]


def read(text: str, kind: ClueKind, board: Board, may_scatter: bool) -> dict[Any, Any]:
    clues: dict[Any, Any] = {}
    for word in _words(text):
        place, value = _clue(word, kind, board)
        if cause := problem_at(kind, board, place, value):
            raise PuzzleError(cause)
        if not may_scatter and (cause := _gap_in(kind, board, place)):
            refuse_doubt(f"{cause}, or add '{SCATTERED}: true' if that is meant")
        add(clues, kind, place, value)
    return clues


def add(clues: dict[Any, Any], kind: ClueKind, place: Any, value: Any) -> None:
    if clues.setdefault(place, value) != value:
        raise PuzzleError(f"the {kind.noun} at {named(kind, place)} is given two values")


def paths_over(text: str, places: Container[Cell]) -> list[Group]:
    """For the lines that a board shows of its answer."""
    paths = []
    for word in _words(text):
        if not (cells := _cells(word)) or not all(cell in places for cell in cells):
            raise PuzzleError(f"expected cells of the board, as in r1c1-r1c2, not {quoted(word)}")
        if cause := _problem_of_walk(cells, quoted(word)):
            raise PuzzleError(cause)
        paths.append(cells)
    return paths


def is_scattered(kind: ClueKind, board: Board) -> bool:
    return any(_gap_in(kind, board, place) for place in board.clues[kind.name])


def problem_at(kind: ClueKind, board: Board, place: Any, value: Any) -> str | None:
    parts, name = parts_of(kind, place), f"the {kind.noun} at {named(kind, place)}"
    if not all(parts):
        return f"{indefinite(kind.noun)} has no cells"
    if kind.has_value and value is None:
        return f"{name} lacks its number"
    if kind.has_value and not kind.allows(value):
        return f"{name} cannot have the value {quoted(value)}; it must be {kind.range}"
    if kind.type == "diagonals":
        return None if _is_diagonal(place, board) else f"{name} is not written as {_form(kind)}"
    if kind.on != ("cells",):
        is_beside = board.side_of(place) in kind.on
        return None if is_beside else f"{name} is not in the margin; write it as {_form(kind)}"
    if stray := [cell for part in parts for cell in part if cell not in board.cell_set]:
        return f"{name} leaves the board: there is no cell {in_short(stray[0])}"
    if kind.type == "spots" and not all(x in board.lattice.around(place[0]) for x in place[1:]):
        return f"the cells of {name} do not touch; write {_form(kind)}"
    if kind.type == "pairs" or kind.draw == "border":
        steps = list(pairwise(place))
        if any(other not in board.lattice.beside(one) for one, other in steps):
            return f"{name} has no border, as its cells share no side"
        if kind.type == "pairs" and len(steps) != 1:
            return f"{name} must lie between two cells, as in {_form(kind)}"
    if kind.type == "paths" and (cause := _problem_of_walk(place, name)):
        return cause
    if kind.type == "groups" and len(place) == 1 and not kind.shows(value):
        return f"{name} is alone; join its cells with '-', as in {_form(kind)}"
    has_repeats = any(len(set(part)) < len(part) for part in parts)
    return f"{name} has a cell twice" if has_repeats and not kind.may_return else None


def _problem_of_walk(cells: Group, name: str) -> str | None:
    if len(cells) == 1:
        return f"{name} is alone; join the cells of a path with '-'"
    return (
        f"{name} names a cell twice in a row" if any(a == b for a, b in pairwise(cells)) else None
    )


def _is_diagonal(place: Group, board: Board) -> bool:
    if len(place) != 2 or in_box(place[0], board.size) or place[1] not in board.cell_set:
        return False
    return all(abs(a - b) == 1 for a, b in zip(*place))


def _gap_in(kind: ClueKind, board: Board, place: Any) -> str | None:
    """As in r1c1-r1c4, where the cells between may be meant too."""
    lattice = board.lattice
    for one, other in pairwise(place) if kind.type == "paths" else ():
        if other not in lattice.around(one):
            return f"{in_short(one)}-{in_short(other)} skips some cells; name every cell on the way"
    near = lattice.beside if kind.type == "groups" else lattice.around
    for part in parts_of(kind, place) if kind.type in ("groups", "matches") else ():
        if set(part) - patch(part[0], set(part), near):
            return f"{'-'.join(map(in_short, part))} is in pieces; name every one of its cells"
    return None


def _words(text: str) -> list[str]:
    joined = re.sub(r"\s*+([-=/])\s*+", r"\1", " ".join(text.lower().split()))
    joined = re.sub(r"(?<=[0-9]), ?(?=[0-9])", "/", joined)  # within a list of values
    return [word for word in re.findall(r"[^\s,;]+", joined) if word != NONE]


def _clue(word: str, kind: ClueKind, board: Board) -> tuple[Any, Any]:
    pieces = word.split("=")
    wanted = 1 + (kind.type == "matches")
    parts, rest = list(map(_cells, pieces[:wanted])), pieces[wanted:]
    is_single = len(parts[0]) in {"cells": [1], "spots": [1, 2]}.get(kind.type, [len(parts[0])])
    is_whole = len(rest) == kind.has_value or (kind.is_optional and not rest)
    numbers = all(re.fullmatch(r"[0-9]{1,18}(/[0-9]{1,18})*+", x) for x in rest)
    if not (len(parts) == wanted and all(parts) and is_single and is_whole and numbers):
        raise PuzzleError(
            f"expected {indefinite(kind.noun)} such as {_form(kind)}, not {quoted(word)}"
        )
    return place_of(kind, parts), value_in(rest[0], kind, board) if rest else kind.usual_value


def value_in(text: str, kind: ClueKind, board: Board) -> Any:
    if not kind.has_list:
        if "/" in text or int(text) < kind.low:
            raise PuzzleError(
                f"the value of {indefinite(kind.noun)} must be {kind.range}, not {text}"
            )
        return int(text)
    are_digits = "/" not in text and max(board.size) <= MOST_PENCILLED
    return tuple(sorted(map(int, text if are_digits else text.split("/"))))


def _cells(word: str) -> Group:
    """Empty unless each part is the name of one."""
    found = [_CELL_NAME.fullmatch(part) for part in word.split("-")]
    cells = tuple((int(cell[1]) - 1, int(cell[2]) - 1) for cell in found if cell)
    return cells if len(cells) == len(found) else ()


def _form(kind: ClueKind) -> str:
    is_outside = kind.type == "cells" and kind.on != ("cells",)
    is_valued = kind.has_value and not (kind.is_optional and kind.type != "groups")
    value = "=1/2" if kind.has_list else f"={min(max(kind.low, 4), kind.high)}" * is_valued
    notes = {"diagonals": " (a place in the margin, and the first cell)"}
    note = " (above column 3)" if is_outside else notes.get(kind.type, "")
    return ("r0c3" if is_outside else EXAMPLES[kind.type]) + value + note
