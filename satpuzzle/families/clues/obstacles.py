"""Cheap reasons why a clue board has no solution."""

from satpuzzle.families.clues.puzzle import NEIGHBOURS, Clues
from satpuzzle.geometry.cells import in_prose, in_short
from satpuzzle.watch import Watch
from satpuzzle.words import counted


def obstacle(puzzle: Clues, watch: Watch) -> str | None:
    known = set(puzzle.known)
    possible = known.union(puzzle.unknown)
    for cell, clue in watch.through(puzzle.clues.items()):
        seen = possible.intersection(puzzle.counted[cell])
        if not len(seen & known) <= clue <= len(seen):
            excess = _excess(clue, len(seen & known), len(seen))
            return f"the clue {clue} at {in_prose(cell)} sees {excess}"
    if puzzle.total is not None and (excess := _excess(puzzle.total, len(known), len(possible))):
        return f"the total is {puzzle.total}, and the board has {excess}"
    return None


def _excess(number: int, known: int, possible: int) -> str | None:
    if number > possible:
        cells = f"only {counted(possible, 'cell')}" if possible else "no cell"
        return f"{cells} that can hold an object"
    return counted(known, "known object") if number < known else None


def excess_in(board: Clues) -> str | None:
    """Clues above the number of cells that they count. Just one at the edge may be a slip."""
    most = len(NEIGHBOURS[board.neighbours]) + board.hides_a_picture
    excessive = [at for at, clue in board.clues.items() if clue > len(board.counted[at])]
    for cell in excessive:
        if len(excessive) > 1 or board.clues[cell] > most:
            cells = counted(len(board.counted[cell]), "cell")
            return f"the {board.clues[cell]} at {in_short(cell)} counts only {cells}"
    return None
