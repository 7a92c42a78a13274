"""Cheap reasons why a chess puzzle has no solution. Most are pigeonholes, which CDCL is bad at."""

from satpuzzle.families.chess.cliques import LINES, partitions
from satpuzzle.families.chess.puzzle import PIECES, Chess
from satpuzzle.families.chess.rules import first_quarrel
from satpuzzle.graphs import largest_matching
from satpuzzle.watch import Watch
from satpuzzle.words import counted


def obstacle(puzzle: Chess, watch: Watch) -> str | None:
    if puzzle.independent and (quarrel := first_quarrel(puzzle, frozenset(puzzle.given))):
        return f"among the given pieces, {quarrel}"
    if puzzle.wanted is None:
        return None
    pieces = counted(puzzle.wanted, puzzle.piece)
    if len(puzzle.given) > puzzle.wanted:
        return f"the board is to hold {pieces}, and {len(puzzle.given)} are given"
    if len(puzzle.squares) < puzzle.wanted:
        return f"{pieces} cannot stand on {counted(len(puzzle.squares), 'open square')}"
    if puzzle.independent and (shortage := _shortage(puzzle, puzzle.wanted, watch)):
        return f"there is no room for {pieces}: {shortage}"
    return None


def _shortage(puzzle: Chess, wanted: int, watch: Watch) -> str | None:
    is_plain = PIECES[puzzle.piece].slides and not (puzzle.torus or puzzle.drawing.count("#W"))
    if is_plain and wanted <= min(puzzle.size):
        return None  # it has that many lines in every direction
    cuts = partitions(puzzle, watch)
    for name, parts in cuts.items():
        if len(parts) < wanted:
            part = f"{name} between walls" if puzzle.walls and name in LINES else name
            return f"a {part} holds only one, and the open squares lie in {len(parts)} of them"
    if "row" in cuts and puzzle.drawing.count("#W"):
        row, column = (
            {square: label.place for label, part in cuts[name].items() for square in part}
            for name in ("row", "column")
        )
        matching = largest_matching(((row[x], column[x]) for x in puzzle.squares), watch)
        if matching is not None and len(matching) < wanted:
            lines = "stretches of " * bool(puzzle.walls) + "rows and columns"
            return f"at most {len(matching)} open squares lie in different {lines}"
    return None
