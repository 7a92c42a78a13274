"""What tables of tilings need: the groups of `count --by`, and strips."""

from collections.abc import Mapping
from typing import Any

from satpuzzle.families.contract import Grouping, Strip
from satpuzzle.families.tiling.encode import encode
from satpuzzle.families.tiling.pieces import lattice_of, read_pieces
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, box, in_box, in_short, moved, step_between
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

MOST_COVERS = 100_000  # of one slice, in the search for a transfer matrix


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


def transfer_states(puzzle: Tiling, axis: int, most: int) -> int | None:
    """A state is the cells that the pieces so far cover in the slices still to come."""
    if not puzzle.is_free_box or puzzle.optional:
        return None
    across = [side for other, side in enumerate(puzzle.size) if other != axis]
    shapes = {
        puzzle.geometry.shape_of((x[axis], *x[:axis], *x[axis + 1 :]) for x in shape)
        for shapes in puzzle.orientations.values()
        for shape in shapes
    }
    first_slice, states = [(0, *x) for x in box(tuple(across))], {frozenset[Cell]()}
    waiting = list(states)
    while waiting and len(states) <= most:
        covers = {waiting.pop()}
        for cell in first_slice:
            laid = (frozenset(moved(x, step_between(s[0], cell)) for x in s) for s in shapes)
            fitting = [x for x in laid if all(in_box(at[1:], tuple(across)) for at in x)]
            covers = {
                covered | piece
                for covered in covers
                for piece in ([covered] if cell in covered else filter(covered.isdisjoint, fitting))
            }
            if len(covers) > MOST_COVERS:
                return None
        fresh = {frozenset((x[0] - 1, *x[1:]) for x in own if x[0]) for own in covers} - states
        states |= fresh
        waiting += fresh
    return len(states) if len(states) <= most else None
