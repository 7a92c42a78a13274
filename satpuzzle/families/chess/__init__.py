"""Chess pieces on a board: queens that leave each other in peace, and their relatives."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from satpuzzle.families.chess import backtrack, draw, encode, obstacles, rules
from satpuzzle.families.chess.puzzle import PIECES, Chess
from satpuzzle.families.contract import Family
from satpuzzle.families.goal import Goal
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.symmetry import board_symmetries

SHIFTED_UP_TO = 400  # squares, since the group is held whole


def _short_name(piece: str, size: str, keys: dict[str, str]) -> dict[str, Any]:
    return {"piece": piece, "board": size, **keys}


def _goal(puzzle: Chess, maximise: bool | None) -> Goal:
    maximise = not puzzle.dominating if maximise is None else maximise
    unit, limit = (
        (puzzle.piece, f"{puzzle.piece}s"),
        puzzle.drawing.count(".Q" if maximise else "Q"),
    )
    return Goal(replace(puzzle, count="any"), maximise, unit, limit=limit)


def _shifts(puzzle: Chess) -> list[Callable[[Cell], Cell]]:
    rows, columns = puzzle.size
    if not puzzle.torus or puzzle.drawing.count("#Q") or rows * columns > SHIFTED_UP_TO:
        return []
    return [lambda x: ((x[0] + 1) % rows, x[1]), lambda x: (x[0], (x[1] + 1) % columns)]


FAMILY = Family(
    puzzle=Chess,
    solution=draw.ChessSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.ChessPosition,
    encode=encode.encode,
    label=encode.label,
    obstacle=obstacles.obstacle,
    read_answer=draw.read_answer,
    goal=_goal,
    symmetries=lambda puzzle: board_symmetries(dict(puzzle.drawing.marks())),
    short_names=lambda: {f"{piece}s": partial(_short_name, piece) for piece in PIECES},
    shifts=_shifts,
    strip=encode.strip,
    allows_no_cells=lambda keys: str(keys.get("count", 0)).lstrip("0") in ("", "any"),
)
