"""Shapes, and the ways to turn and mirror them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from satpuzzle.geometry.cells import Cell, Size, beside

Shape = tuple[Cell, ...]
"""Cells in ascending order, pushed against the axes."""


class Motion(NamedTuple):
    """A rotation or reflection: the new axis i is the old `axes[i]`, reversed if `signs[i]` < 0."""

    axes: tuple[int, ...]
    signs: tuple[int, ...]

    @property
    def mirrors(self) -> bool:
        swaps = sum(a > b for a, b in combinations(self.axes, 2))
        return (swaps + self.signs.count(-1)) % 2 == 1

    def after(self, first: "Motion") -> "Motion":
        signs = [sign * first.signs[axis] for axis, sign in zip(*self)]
        return Motion(tuple([first.axes[axis] for axis in self.axes]), tuple(signs))

    def of_shape(self, shape: Iterable[Cell]) -> Shape:
        along = list(zip(*shape))
        return _pushed([[at * sign for at in along[a]] for a, sign in zip(self.axes, self.signs)])


@cache
def motions(dimensions: int) -> tuple[Motion, ...]:
    """The 8 motions of a square or the 48 of a cube, the identity first."""
    signs = list(product((1, -1), repeat=dimensions))
    return tuple(Motion(axes, s) for axes in permutations(range(dimensions)) for s in signs)


def shape_of(cells: Iterable[Cell]) -> Shape:
    return _pushed(list(zip(*cells)))


def _pushed(axes: Sequence[Sequence[int]]) -> Shape:
    lows = map(min, axes)
    return tuple(sorted(zip(*([at - low for at in along] for along, low in zip(axes, lows)))))


def extent(shape: Shape) -> Size:
    return tuple(max(along) + 1 for along in zip(*shape))


@lru_cache(maxsize=1024)
def orientations(shape: Shape, dimensions: int, rotate: bool, flip: bool) -> tuple[Shape, ...]:
    """The distinct ways `shape` can lie on a board. Without `rotate`, a flip is left to right."""
    if len(shape[0]) > dimensions:
        lying = [s for s in orientations(shape, 3, rotate, flip) if extent(s)[2] == 1]
        return tuple(tuple(cell[:2] for cell in solid) for solid in lying)
    if len(shape[0]) < dimensions:
        shape = tuple((*cell, 0) for cell in shape)
    return tuple(dict.fromkeys(m.of_shape(shape) for m in _allowed(dimensions, rotate, flip)))


def _allowed(dimensions: int, rotate: bool, flip: bool) -> Iterator[Motion]:
    identity = motions(dimensions)[0]
    if rotate:
        yield from (motion for motion in motions(dimensions) if flip or not motion.mirrors)
    else:
        yield identity
        if flip:
            yield Motion(identity.axes, (1, -1, 1)[:dimensions])


def polyforms(cells: int, dimensions: int, flip: bool) -> list[Shape]:
    """One of each connected shape of so many cells."""
    shapes: set[Shape] = {((0,) * dimensions,)}
    for _ in range(cells - 1):
        grown = {
            shape_of([*s, new]) for s in shapes for c in s for new in beside(c) if new not in s
        }
        shapes = {min(orientations(shape, dimensions, True, flip)) for shape in grown}
    return sorted(shapes)
