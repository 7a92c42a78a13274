"""The motions that take a tiling puzzle to itself: its board, its pieces and its givens."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from satpuzzle.families.tiling.pieces import Cover, Gap, Placement, laid
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.shapes import Form, Motion
from satpuzzle.geometry.symmetry import BoardMotion, board_symmetries
from satpuzzle.groups import TURNED_OR_MIRRORED, Equivalence


def symmetries(
    puzzle: Tiling, equivalence: Equivalence = TURNED_OR_MIRRORED
) -> list[Callable[[Cover], Cover]]:
    asked: set[Cover] = {*puzzle.placed}
    lettered: set[Cover] = {Placement(name, (cell,)) for cell, name in puzzle.owners.items()}

    def keeps_pieces(move: BoardMotion) -> bool:
        mover = _mover(puzzle, move)
        return mover is not None and all(set(map(mover, x)) == x for x in (asked, lettered))

    marks = {cell: (cell in puzzle.optional, puzzle.colour_at.get(cell)) for cell in puzzle.cells}
    moves = board_symmetries(
        marks, keeps_pieces, lattice=puzzle.geometry, wrap=puzzle.wrap, equivalence=equivalence
    )
    return [mover for move in moves if (mover := _mover(puzzle, move))]


def _mover(puzzle: Tiling, move: BoardMotion) -> Callable[[Cover], Cover] | None:
    partners = _partners(puzzle, move.motion)
    if partners is None:
        return None
    moved = cache(move)

    def mover(cover: Cover) -> Cover:
        cells = map(moved, cover.cells)
        if isinstance(cover, Gap):
            return Gap(tuple(cells))
        return laid(partners[cover.piece], cells, cover.colours)

    return mover


def _partners(puzzle: Tiling, motion: Motion) -> dict[str, str] | None:
    """What each piece becomes: itself, or its mirror image if that has the same copies.

    Among pieces that are alike but for their names, the k-th becomes the k-th.
    """
    alike: dict[tuple[frozenset[Form], int, int | None], list[str]] = defaultdict(list)
    for name, piece in puzzle.stock.items():
        alike[frozenset(puzzle.forms[name]), piece.low, piece.high].append(name)
    partners: dict[str, str] = {}
    for (forms, low, high), names in alike.items():
        turned = frozenset(puzzle.geometry.after(motion, form) for form in forms)
        images = alike.get((turned, low, high), [])
        if len(images) != len(names):
            return None
        partners.update(zip(names, images))
    return partners
