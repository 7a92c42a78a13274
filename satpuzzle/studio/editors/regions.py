"""Tools for regions: to paint their cells, and to draw their borders."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from satpuzzle.geometry.cells import Cell, patch
from satpuzzle.geometry.lattice import Link, link
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.studio.editors.base import Tool
from satpuzzle.studio.editors.sketch import Sketch, icon_of
from satpuzzle.studio.editors.tokens import ClueTool
from satpuzzle.studio.places import Json, Place

_SAMPLE = {(0, 0): 0, (0, 1): 0, (1, 0): 0}


class Regions(ClueTool):
    layer = 2
    hint = (
        "Drag over free cells to make one, or out of one to make it larger. "
        "A second click parts a cell from it."
    )

    def icon(self) -> Json:
        rest = {} if self.kind.is_partial else {(1, 1): 1}
        return icon_of(self.sketch.genre, (2, 2), {self.kind.name: _SAMPLE | rest})

    def labels(self) -> dict[Cell, int]:
        return dict(self.values or self.sketch.usual_regions(self.kind.name))

    def keep(self, labels: dict[Cell, int]) -> None:
        """The usual regions are left undrawn, so that they follow the size and the settings."""
        usual = self.sketch.usual_regions(self.kind.name)
        pairs = {(label, usual.get(cell)) for cell, label in labels.items()}
        is_usual = labels.keys() == usual.keys() and all(
            len(set(own.values())) == len(pairs) for own in (labels, usual)
        )
        self.values.clear()
        self.values |= {} if is_usual else labels
        loose = self.sketch.loose[self.kind.name]
        loose -= {(a, b) for a, b in loose if labels.get(a, -1) != labels.get(b, -2)}

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        open_cells, labels = self.sketch.open_cells(), self.labels()
        cells = [cell for cell in strokes[0] if cell in open_cells]
        label = new = max(labels.values(), default=0) + 1
        if cells and cells[0] in labels:
            if not (cells[1:] or is_again):
                return
            label = labels[cells[0]] if cells[1:] else new
            if label == new and Counter(labels.values())[labels[cells[0]]] == 1:
                del labels[cells.pop()]
        touched = [labels[cell] for cell in cells if cell in labels]
        labels |= dict.fromkeys(cells, label)
        self.sketch.split(labels, [*touched, label])
        self.keep(labels)

    def erase(self, place: Place) -> bool:
        """A whole region goes, but not one of the usual ones."""
        if (label := self.values.get(place)) is None:
            return False
        self.keep({cell: x for cell, x in self.values.items() if x != label})
        return True

    def contents(self) -> Iterator[tuple[Place, str]]:
        return ((cell, f"{self.kind.noun} {x + 1}") for cell, x in self.values.items())


class Borders(Tool):
    """Borders part `regions`. Any other border is one of the `paths`, or else is loose."""

    sets, layer = ("sides",), 1
    hint = "Click or drag along the lines between cells."

    def __init__(self, sketch: Sketch, regions: Regions | None, paths: ClueKind | None) -> None:
        self._sketch, self._regions, self._paths = sketch, regions, paths
        self.label = paths.noun.capitalize() if paths else "Border"

    def icon(self) -> Json:
        if self._paths:
            return icon_of(self._sketch.genre, (1, 2), {self._paths.name: {((0, 0), (0, 1)): True}})
        assert self._regions
        return icon_of(
            self._sketch.genre, (1, 2), {self._regions.kind.name: {(0, 0): 0, (0, 1): 1}}
        )

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        sides, borders = set(strokes[0]), self._borders()
        self._draw(borders - sides if strokes[0][0] in borders else borders | sides, sides)

    def erase(self, place: Place) -> bool:
        if is_there := place in (borders := self._borders()):
            self._draw(borders - {place}, {place})
        return is_there

    def contents(self) -> Iterator[tuple[Place, str]]:
        return ((side, "border") for side in self._borders())

    def _borders(self) -> set[Link]:
        sketch, borders = self._sketch, set[Link]()
        if self._paths:
            borders |= {link(*x) for path in sketch.clues[self._paths.name] for x in pairwise(path)}
        if self._regions:
            labels, cells = self._regions.labels(), sketch.open_cells()
            pairs = ((a, b) for a in labels for b in sketch.ground.lattice.beside(a) if b in cells)
            borders |= {link(a, b) for a, b in pairs if labels[a] != labels.get(b)}
            borders |= sketch.loose[self._regions.kind.name]
        return borders

    def _draw(self, borders: set[Link], changed: set[Link]) -> None:
        sketch, beside = self._sketch, self._sketch.ground.lattice.beside

        def reached(cell: Cell) -> list[Cell]:
            return [other for other in beside(cell) if link(cell, other) not in borders]

        if self._regions:
            labels, cells = self._regions.labels(), sketch.open_cells()
            for cell in cells.intersection(end for side in changed for end in side):
                new = max(labels.values(), default=0) + 1
                labels |= dict.fromkeys(patch(cell, cells, reached), new)
            borders = {(a, b) for a, b in borders if labels.get(a, -1) == labels.get(b, -2)}
            sketch.loose[self._regions.kind.name] = set() if self._paths else set(borders)
            self._regions.keep(labels)
        if self._paths:
            sketch.clues[self._paths.name].clear()
            sketch.clues[self._paths.name] |= dict.fromkeys(sorted(borders), True)
