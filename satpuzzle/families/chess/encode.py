"""A chess puzzle as a model. There is a variable for each open square: a piece stands here."""

from satpuzzle.families.chess.cliques import leaping_cliques, partitions
from satpuzzle.families.chess.puzzle import PIECES, Chess
from satpuzzle.families.contract import Strip
from satpuzzle.geometry.cells import Cell, lengthwise
from satpuzzle.model import Constraint, Encoding, Label
from satpuzzle.watch import Watch


def encode(puzzle: Chess, watch: Watch) -> Encoding[Cell]:
    encoding = Encoding(lengthwise(puzzle.squares, puzzle.size), watch)
    for square in puzzle.given:
        encoding.exactly(1, [square], Label("given", square))
    count_is_implied = puzzle.independent and _keep_apart(puzzle, encoding, watch)
    if puzzle.dominating:
        _reach_every_square(puzzle, encoding)
    if puzzle.wanted is not None and not count_is_implied:
        encoding.exactly(puzzle.wanted, encoding.meanings, "count")
    return encoding


def strip(puzzle: Chess, axis: int, watch: Watch) -> Strip | None:
    """Not for sliding pieces, whose sweep is wide in both directions."""
    if puzzle.dominating or puzzle.torus or PIECES[puzzle.piece].slides:
        return None
    encoding = encode(puzzle, watch)
    slices: list[list[Constraint]] = [[] for _ in range(puzzle.size[axis])]
    for square, variable in encoding.variable_of.items():
        slices[square[axis]].append(Constraint((variable,), 0, 1))
    return Strip(encoding.model, slices)


def label(square: Cell) -> str:
    return f"piece {list(square)}"


def _keep_apart(puzzle: Chess, encoding: Encoding[Cell], watch: Watch) -> bool:
    """At most one piece a clique. True if some partition has exactly one part for each piece."""
    some_filled = False
    for parts in partitions(puzzle, watch).values():
        filled = len(parts) == puzzle.wanted
        some_filled |= filled
        for name, squares in parts.items():
            encoding.between(int(filled), 1, squares, name)
    for name, squares in leaping_cliques(puzzle, watch):
        encoding.between(0, 1, squares, name)
    return some_filled


def _reach_every_square(puzzle: Chess, encoding: Encoding[Cell]) -> None:
    for square in encoding.meanings:
        near = puzzle.attacks(square) | ({square} if puzzle.guards_its_square else set())
        guards = sorted(s for s in near if s in encoding.variable_of)
        encoding.between(1, None, guards, Label("reach", square))
