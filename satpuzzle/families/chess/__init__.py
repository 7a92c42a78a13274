"""Chess pieces on a board: queens that leave each other in peace, and their relatives."""

from dataclasses import replace
from functools import partial
from typing import Any

from satpuzzle.families.chess import backtrack, draw, encode, obstacles, rules
from satpuzzle.families.chess.givens import GivenPieces
from satpuzzle.families.chess.puzzle import PIECES, Chess
from satpuzzle.families.chess.rulebook import ChessRulebook
from satpuzzle.families.contract import Family
from satpuzzle.families.goal import Goal
from satpuzzle.families.pencil import Pencil
from satpuzzle.geometry.symmetry import BoardMotion, board_symmetries
from satpuzzle.groups import TURNED_OR_MIRRORED, Equivalence


def _short_name(piece: str, size: str, keys: dict[str, str]) -> dict[str, Any]:
    return {"piece": piece, "board": size, **keys}


def _goal(puzzle: Chess, maximise: bool | None) -> Goal:
    maximise = not puzzle.dominating if maximise is None else maximise
    unit, limit = (
        (puzzle.piece, f"{puzzle.piece}s"),
        puzzle.drawing.count(".Q" if maximise else "Q"),
    )
    return Goal(replace(puzzle, count="any"), maximise, unit, limit=limit)


def _symmetries(puzzle: Chess, equivalence: Equivalence = TURNED_OR_MIRRORED) -> list[BoardMotion]:
    return board_symmetries(dict(puzzle.drawing.marks()), wrap=puzzle.wrap, equivalence=equivalence)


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
    symmetries=_symmetries,
    symmetries_among=_symmetries,
    short_names=lambda: {f"{piece}s": partial(_short_name, piece) for piece in PIECES},
    clueing=GivenPieces,
    pencil=Pencil,
    rulebook=ChessRulebook,
    strip=encode.strip,
    allows_no_cells=lambda keys: str(keys.get("count", 0)).lstrip("0") in ("", "any"),
)
