"""The motions that take a tiling puzzle to itself: its board, its pieces and its givens."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from satpuzzle.families.tiling.pieces import Cover, Gap, Placement
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.shapes import Motion, Shape
from satpuzzle.geometry.symmetry import BoardMotion, board_symmetries


def symmetries(puzzle: Tiling) -> list[Callable[[Cover], Cover]]:
    def keeps_pieces(move: BoardMotion) -> bool:
        mover = _mover(puzzle, move)
        return mover is not None and set(map(mover, puzzle.placed)) == set(puzzle.placed)

    marks = {cell: cell in puzzle.optional for cell in puzzle.cells}
    movers = (_mover(puzzle, move) for move in board_symmetries(marks, keeps_pieces))
    return [mover for mover in movers if mover]


def _mover(puzzle: Tiling, move: BoardMotion) -> Callable[[Cover], Cover] | None:
    partners = _partners(puzzle, move.motion)
    if partners is None:
        return None
    moved = cache(move)

    def mover(cover: Cover) -> Cover:
        cells = tuple(sorted(map(moved, cover.cells)))
        return Gap(cells) if isinstance(cover, Gap) else Placement(partners[cover.piece], cells)

    return mover


def _partners(puzzle: Tiling, motion: Motion) -> dict[str, str] | None:
    """What each piece becomes: itself, or its mirror image if that has the same copies.

    Among pieces that are alike but for their names, the k-th becomes the k-th.
    """
    alike: dict[tuple[frozenset[Shape], int, int | None], list[str]] = defaultdict(list)
    for name, piece in puzzle.stock.items():
        alike[frozenset(puzzle.orientations[name]), piece.low, piece.high].append(name)
    partners: dict[str, str] = {}
    for (shapes, low, high), names in alike.items():
        images = alike.get((frozenset(map(motion.of_shape, shapes)), low, high), [])
        if len(images) != len(names):
            return None
        partners.update(zip(names, images))
    return partners
