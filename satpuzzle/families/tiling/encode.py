"""A tiling as an exact cover. A variable is a placement, or says that an optional cell is a gap.

With the gaps no solution contains another, so blocking clauses stay short.
"""

import json
from collections.abc import Hashable, Iterable, Iterator

from satpuzzle.families.tiling.pieces import Cover, Gap, Laid
from satpuzzle.families.tiling.placements import free_cells
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell
from satpuzzle.model import Encoding, Label
from satpuzzle.watch import Watch


def encode(puzzle: Tiling, watch: Watch) -> Encoding[Cover]:
    encoding = Encoding(_covers(puzzle, watch), watch)
    _cover_each_cell_once(puzzle, encoding, watch)
    _count_copies(puzzle, encoding)
    _bound_gaps(puzzle, encoding)
    return encoding


def label(cover: Cover) -> str:
    if isinstance(cover, Gap):
        return f"gap {list(cover.cells[0])}"
    return f"place {json.dumps(cover.piece)} {json.dumps(cover.cells)} {cover.colours}".rstrip()


def placements_among(covers: Iterable[Hashable]) -> frozenset[Laid]:
    return frozenset(cover for cover in covers if isinstance(cover, Laid))


def _covers(puzzle: Tiling, watch: Watch) -> Iterator[Cover]:
    yield from puzzle.placed
    free = free_cells(puzzle, watch)
    for cell in watch.through(free.cells, 16):
        yield from free.placements_from(cell)
        if cell in puzzle.optional:
            yield Gap((cell,))


def _cover_each_cell_once(puzzle: Tiling, encoding: Encoding[Cover], watch: Watch) -> None:
    """A given piece is the only cover of its cells, so this also puts it in place."""
    covers: dict[Cell, list[Cover]] = {cell: [] for cell in puzzle.cells}
    for cover in watch.through(encoding.meanings):
        for cell in cover.cells:
            covers[cell].append(cover)
    for cell, rivals in covers.items():
        encoding.exactly(1, rivals, Label("cell", cell))


def _count_copies(puzzle: Tiling, encoding: Encoding[Cover]) -> None:
    """Bounds that the board's area already sets are left out."""
    copies: dict[str, list[Cover]] = {name: [] for name in puzzle.stock}
    for cover in encoding.meanings:
        if not isinstance(cover, Gap):
            copies[cover.piece].append(cover)
    for name, piece in puzzle.stock.items():
        room = len(puzzle.cells) // len(piece.shape)
        fills_alone = len(puzzle.stock) == 1 and not puzzle.optional
        high = None if piece.high is None or piece.high > room else piece.high
        if not (fills_alone and piece.low <= room and high in (None, room)):
            encoding.between(piece.low, high, copies[name], Label("copies of", name))


def _bound_gaps(puzzle: Tiling, encoding: Encoding[Cover]) -> None:
    """The areas imply a bound too, which a solver would have to find out by counting."""
    gaps = [cover for cover in encoding.meanings if isinstance(cover, Gap)]
    most = len(puzzle.cells) - sum(piece.low * len(piece.shape) for piece in puzzle.stock.values())
    if puzzle.max_gaps is not None and puzzle.max_gaps < most:
        encoding.between(0, puzzle.max_gaps, gaps, "gaps")
    elif gaps and 2 * most <= len(gaps):
        encoding.between(0, most, gaps, "gaps")
