"""The rule checker for clue boards."""

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.geometry.cells import Cell, in_prose
from satpuzzle.words import counted


def broken_rule(puzzle: Clues, objects: frozenset[Cell]) -> str | None:
    if misplaced := objects.difference(puzzle.unknown, puzzle.known):
        return f"no object may lie at {in_prose(min(misplaced))}"
    for cell in puzzle.known:
        if cell not in objects:
            return f"the known object at {in_prose(cell)} is missing"
    for cell, clue in puzzle.clues.items():
        seen = len(objects.intersection(puzzle.counted[cell]))
        if seen != clue:
            return f"the clue {clue} at {in_prose(cell)} sees {counted(seen, 'object')}"
    if puzzle.total not in (None, len(objects)):
        return f"the board holds {counted(len(objects), 'object')}, not {puzzle.total}"
    return None
