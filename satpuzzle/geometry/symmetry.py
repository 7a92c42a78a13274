"""The rotations, reflections and shifts that take a marked board to itself."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from satpuzzle.geometry.cells import Cell, moved, step_between
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import Motion
from satpuzzle.geometry.wrapping import FLAT, Wrap
from satpuzzle.groups import TURNED_OR_MIRRORED, Equivalence, orbit

Marks = Mapping[Cell, Hashable]

_Trace = tuple[tuple[Cell, ...], Cell]
"""Where a motion takes the origin and its neighbours, and where one cell of the board ends up."""


@dataclass(frozen=True)
class BoardMotion:
    """A motion, and then a step."""

    motion: Motion
    step: Cell
    wrap: Wrap = FLAT

    def __call__(self, cell: Cell) -> Cell:
        return self.wrap(moved(self.motion.of_cell(cell), self.step))


def board_symmetries(
    marks: Marks,
    allowed: Callable[[BoardMotion], bool] = lambda _: True,
    *,
    lattice: Lattice = SQUARE,
    wrap: Wrap = FLAT,
    equivalence: Equivalence = TURNED_OR_MIRRORED,
) -> list[BoardMotion]:
    """Generators of the group that keeps every mark and is `allowed`, which must be a group too."""
    origin = (0,) * len(first := min(marks))
    identity: _Trace = (origin, *lattice.neighbours(origin)), first
    generators: list[BoardMotion] = []
    group = {identity}
    for move in _candidates(marks, lattice, wrap, equivalence):
        if _traced(move, identity) not in group and _keeps(move, marks) and allowed(move):
            generators.append(move)
            group = orbit(identity, [partial(_traced, generator) for generator in generators])
    return generators


def _candidates(
    marks: Marks, lattice: Lattice, wrap: Wrap, equivalence: Equivalence
) -> Iterator[BoardMotion]:
    """Without shifts, a motion has to take the board as it is drawn onto itself."""
    first, rim = min(marks), _row_ends(marks, lattice.period)
    for motion in lattice.motions(len(first))[: None if equivalence.turned else 1]:
        if (motion.mirrors and not equivalence.mirrored) or not _keeps_joints(motion, wrap, first):
            continue
        if equivalence.shifted and wrap:
            start, targets = motion.of_cell(first), (x for x in marks if marks[x] == marks[first])
            moves = [BoardMotion(motion, step_between(start, target), wrap) for target in targets]
        else:
            moves = [BoardMotion(motion, step_between(min(map(motion.of_cell, rim)), first))]
        yield from (move for move in moves if not lattice.lie(move.step))


def _row_ends(marks: Marks, period: int) -> list[Cell]:
    """No motion makes a cell the first, if that lies midway between two others."""
    return [
        cell
        for cell in marks
        if (cell[0], cell[1] - period, *cell[2:]) not in marks
        or (cell[0], cell[1] + period, *cell[2:]) not in marks
    ]


def _keeps_joints(motion: Motion, wrap: Wrap, cell: Cell) -> bool:
    """Whether a way round the board becomes one again."""
    ends = [cell, *(moved(cell, (*period, 0)) for period in wrap.periods)]
    return len({wrap(motion.of_cell(end)) for end in ends}) == 1


def _traced(move: BoardMotion, trace: _Trace) -> _Trace:
    return tuple(map(move.motion.of_cell, trace[0])), move(trace[1])


def _keeps(move: BoardMotion, marks: Marks) -> bool:
    return all(marks.get(move(cell)) == mark for cell, mark in marks.items())
