"""What tables of tilings need: the groups of `count --by`, and strips."""

from collections.abc import Mapping
from typing import Any

from satpuzzle.families.contract import Grouping, Strip
from satpuzzle.families.tiling.encode import encode
from satpuzzle.families.tiling.pieces import lattice_of, read_pieces
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import in_short
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


def by_pieces(puzzle: Tiling) -> Grouping:
    """The sum has a digit for each piece, in a base that its copies cannot reach."""
    units, bases, unit = {}, {}, 1
    for name, piece in sorted(puzzle.stock.items()):
        most = len(puzzle.cells) if piece.high is None else piece.high
        units[name], bases[name] = unit, most + 1
        unit *= most + 1
    return Grouping(
        lambda placement: units[placement.piece],
        lambda total: [name for name in units for _ in range(total // units[name] % bases[name])],
        _pieces_in_words,
    )


def _pieces_in_words(names: list[str]) -> str:
    copies = ((name, names.count(name)) for name in dict.fromkeys(names))
    return ", ".join(name if n == 1 else f"{n} x {name}" for name, n in copies) or "no pieces"


def by_gaps(puzzle: Tiling) -> Grouping:
    """The sum has a bit for each optional cell that is covered."""
    bits = {cell: 1 << index for index, cell in enumerate(sorted(puzzle.optional))}
    return Grouping(
        lambda placement: sum(bits.get(cell, 0) for cell in placement.cells),
        lambda total: [list(cell) for cell, bit in bits.items() if not total & bit],
        lambda cells: " ".join(in_short(tuple(cell)) for cell in cells) or "no gaps",
    )


def strip(puzzle: Tiling, axis: int, watch: Watch) -> Strip | None:
    """Only with any number of each piece, since the encoding leaves out what the area implies."""
    if not puzzle.is_free_box or puzzle.optional:
        return None
    model = encode(puzzle, watch).model
    slices: list[list[Constraint]] = [[] for _ in range(puzzle.size[axis])]
    for constraint in model.constraints:
        slices[constraint.label.place[axis]].append(constraint)
    return Strip(Model(model.size, []), slices)


def allows_no_cells(keys: Mapping[str, Any]) -> bool:
    return not any(piece.low for piece in read_pieces(keys["pieces"], lattice_of(keys["pieces"])))
