"""The ways in which pieces can lie on given cells, whatever the board asks there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from satpuzzle.families.tiling.pieces import Laid, laid
from satpuzzle.geometry.cells import Cell, moved, step_between
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.shapes import Form, Shape
from satpuzzle.geometry.wrapping import Wrap

Cells = tuple[Cell, ...]


class Ways:
    def __init__(self, forms: Mapping[str, Sequence[Form]], lattice: Lattice, wrap: Wrap) -> None:
        self._forms, self._lattice, self._wrap = forms, lattice, wrap
        self._over: dict[Cell, dict[Cells, list[Laid]]] = {}

    def on(self, cells: Cells) -> list[Laid]:
        """Those that cover exactly these cells, which are in ascending order."""
        if self._wrap:
            return self.over(cells[0]).get(cells, [])
        named = self._by_shape.get(self._lattice.shape_of(cells), ())
        return [laid(name, cells, colours) for name, colours in named]

    def over(self, cell: Cell) -> Mapping[Cells, list[Laid]]:
        """Those that cover the cell, by their cells."""
        if cell not in self._over:
            found = self._over[cell] = {}
            for way in dict.fromkeys(self.through(cell)):
                found.setdefault(way.cells, []).append(way)
        return self._over[cell]

    def through(self, cell: Cell, only_first: bool = False) -> Iterator[Laid]:
        """With each cell of each form on it, or only the first. No piece may lie on itself."""
        lie = self._lattice.lie
        for name, forms in self._forms.items():
            for shape, colours in forms:
                for own in shape[:1] if only_first else shape:
                    step = step_between(own, cell)
                    cells = [self._wrap(moved(x, step)) for x in shape]
                    if not lie(step) and len(set(cells)) == len(cells):
                        yield laid(name, cells, colours)

    @cached_property
    def _by_shape(self) -> Mapping[Shape, list[tuple[str, str]]]:
        named = defaultdict(list)
        for name, forms in self._forms.items():
            for shape, colours in forms:
                named[shape].append((name, colours))
        return named
