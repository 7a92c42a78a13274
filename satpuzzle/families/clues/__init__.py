"""Clue boards: Minesweeper, Mosaic and Tentaizu."""

from functools import partial

from satpuzzle.families.clues import backtrack, draw, encode, link, obstacles, rules, system
from satpuzzle.families.clues.puzzle import NOUNS, Clues
from satpuzzle.families.contract import Family, Wording
from satpuzzle.families.goal import Goal
from satpuzzle.families.pencil import Pencil
from satpuzzle.geometry.cells import in_short
from satpuzzle.geometry.symmetry import BoardMotion, board_symmetries
from satpuzzle.groups import TURNED_OR_MIRRORED, Equivalence


def _wording(board: Clues) -> Wording:
    return Wording(
        in_short, lambda label: f"the {label.clue} at {in_short(label.place)}", NOUNS[board.rule]
    )


def _without_total(board: Clues) -> Clues | None:
    rule = "mosaic" if board.rule == "mosaic" else "minesweeper"  # Tentaizu has a total of its own
    if board.total is None:
        return None
    return Clues(board.text, None, rule, board.neighbours, lattice=board.lattice, first=board.first)


def _symmetries(board: Clues, equivalence: Equivalence = TURNED_OR_MIRRORED) -> list[BoardMotion]:
    marks = {cell: mark for cell, mark in board.drawing.marks() if mark != " "}
    return board_symmetries(marks, lattice=board.geometry, equivalence=equivalence)


FAMILY = Family(
    puzzle=Clues,
    solution=draw.ClueSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.CluePosition,
    encode=encode.encode,
    label=encode.label,
    obstacle=obstacles.obstacle,
    goal=lambda puzzle, maximise: Goal(puzzle, bool(maximise), ("object", "objects")),
    exports={"equations": system.lines, "url": link.lines},
    pencil=Pencil,
    wording=_wording,
    encode_with=encode.encode_with,
    without_total=_without_total,
    obstacle_first=False,
    read_answer=draw.read_answer,
    read_intended=partial(draw.read_answer, may_have_more_clues=True),
    symmetries=_symmetries,
    symmetries_among=_symmetries,
)
