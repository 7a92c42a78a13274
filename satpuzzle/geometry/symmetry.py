"""The rotations and reflections that take a marked board to itself."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.shapes import Motion, motions
from satpuzzle.groups import orbit


@dataclass(frozen=True)
class BoardMotion:
    """A motion about the centre of the box from `lows` to `highs`."""

    motion: Motion
    lows: Cell
    highs: Cell

    def __call__(self, cell: Cell) -> Cell:
        lows, highs = self.lows, self.highs
        return tuple(
            [
                low + (cell[axis] - lows[axis] if sign > 0 else highs[axis] - cell[axis])
                for low, axis, sign in zip(lows, *self.motion)
            ]
        )


def board_symmetries(
    marks: Mapping[Cell, Hashable], allowed: Callable[[BoardMotion], bool] = lambda _: True
) -> list[BoardMotion]:
    """Generators of the group that keeps every mark and is `allowed`, which must be a group too."""
    lows, highs = tuple(map(min, zip(*marks))), tuple(map(max, zip(*marks)))
    identity, *others = motions(len(lows))
    generators: list[BoardMotion] = []
    group = {identity}
    for motion in others:
        move = BoardMotion(motion, lows, highs)
        if motion not in group and _keeps(move, marks) and allowed(move):
            generators.append(move)
            group = orbit(identity, [generator.motion.after for generator in generators])
    return generators


def _keeps(move: BoardMotion, marks: Mapping[Cell, Hashable]) -> bool:
    return all(marks.get(move(cell)) == mark for cell, mark in marks.items())
