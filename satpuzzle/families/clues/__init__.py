"""Clue boards: Minesweeper, Mosaic and Tentaizu."""

from satpuzzle.families.clues import backtrack, draw, encode, obstacles, rules
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.contract import Family

FAMILY = Family(
    puzzle=Clues,
    solution=draw.ClueSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.CluePosition,
    encode=encode.encode,
    label=encode.label,
    obstacle=obstacles.obstacle,
    read_answer=draw.read_answer,
)
