"""A tool that paints the answer, for a genre whose clues all follow from that: a Nonogram."""

from collections.abc import Iterator

from satpuzzle.errors import PuzzleError
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.setting.derivation import Derivation
from satpuzzle.grid.setting.plan import plan_of
from satpuzzle.language.genre import Genre
from satpuzzle.language.terms import Choice
from satpuzzle.pictures.items import WHITE
from satpuzzle.pictures.marks import Mark
from satpuzzle.pictures.scene import DARK
from satpuzzle.questions.solve import solve
from satpuzzle.studio.editors.base import Tool
from satpuzzle.studio.editors.sketch import Sketch
from satpuzzle.studio.places import Json, Place, drawn

SOLVING_SECONDS = 3


class Painting(Tool):
    label, hint = "Picture", "Click or drag to shade cells. The clues follow from what you shade."

    def __init__(self, sketch: Sketch) -> None:
        self._sketch, (self._answer,) = sketch, sketch.genre.answers

    @staticmethod
    def suits(genre: Genre) -> bool:
        """Its answer is shaded cells, and its clues stand in the margins and are always shown."""
        if [kind.draw for kind in genre.answers.values()] != ["shade"] or not genre.generate:
            return False
        try:
            plan = plan_of(genre)
        except PuzzleError:
            return False
        derived = [x.kind for x in plan.derived if x.is_kept and "cells" not in x.kind.on]
        return derived == list(genre.clues.values()) and plan.answers == genre.answers

    def icon(self) -> Json:
        fills = {(0, 0): DARK, (0, 1): WHITE, (1, 0): DARK, (1, 1): DARK}
        return drawn(Picture((2, 2), {at: Mark("#", " ", fill) for at, fill in fills.items()}))

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        cells, shaded = strokes[0], self._shaded()
        self._paint(shaded.difference(cells) if cells[0] in shaded else shaded.union(cells))

    def erase(self, place: Place) -> bool:
        if is_there := place in self._sketch.painted:
            self._paint(self._sketch.painted - {place})
        return is_there

    def contents(self) -> Iterator[tuple[Place, str]]:
        return ((cell, "shaded") for cell in self._sketch.painted)

    def _shaded(self) -> set[Cell]:
        """Clues that were typed or opened give their own picture to go on from."""
        sketch = self._sketch
        if sketch.painted or not (board := sketch.board()).has_clues:
            return sketch.painted
        found = solve(Grid.of(sketch.genre, board), timeout=SOLVING_SECONDS, why=False).solution
        if found is None:
            raise PuzzleError("no picture was found for these clues; mend them, or clear the board")
        return {choice.place for choice in found.choices}

    def _paint(self, cells: set[Cell]) -> None:
        sketch, plan = self._sketch, plan_of(self._sketch.genre)
        grounding = Grounding(plan, sketch.board())
        cells = cells.intersection(grounding.answers[self._answer])
        choices = {Choice(self._answer, cell, 1) for cell in cells}
        for name, values in (
            Derivation(grounding, plan.derived, plan.answers).values(choices).items()
        ):
            sketch.clues[name].clear()
            sketch.clues[name] |= values
        sketch.painted = cells
