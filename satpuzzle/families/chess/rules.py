"""The rule checker for chess puzzles."""

from satpuzzle.families.chess.puzzle import Chess
from satpuzzle.geometry.cells import Cell, in_box, in_prose
from satpuzzle.words import counted


def broken_rule(puzzle: Chess, pieces: frozenset[Cell]) -> str | None:
    piece = puzzle.piece
    for square in sorted(pieces):
        if not in_box(square, puzzle.size) or puzzle.drawing[square] in "#W":
            return f"no {piece} may stand at {in_prose(square)}"
    for square in puzzle.given:
        if square not in pieces:
            return f"the given {piece} at {in_prose(square)} is missing"
    if puzzle.independent and (quarrel := first_quarrel(puzzle, pieces)):
        return quarrel
    if puzzle.wanted not in (None, len(pieces)):
        return f"the board holds {counted(len(pieces), piece)}, not {puzzle.wanted}"
    if puzzle.dominating:
        reached = set(pieces if puzzle.guards_its_square else ()).union(
            *map(puzzle.attacks, pieces)
        )
        verb = "holds or attacks" if puzzle.guards_its_square else "attacks"
        for square in puzzle.squares:
            if square not in reached:
                return f"no {piece} {verb} {in_prose(square)}"
    return None


def first_quarrel(puzzle: Chess, pieces: frozenset[Cell]) -> str | None:
    for square in sorted(pieces):
        if victims := puzzle.attacks(square) & pieces:
            attacker, victim = in_prose(square), in_prose(min(victims))
            return f"the {puzzle.piece} at {attacker} attacks the one at {victim}"
    return None
