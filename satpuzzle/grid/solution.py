"""A grid puzzle's solution, as a picture and for programs."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast

from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import BoardSolution
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.grid.draw import picture_of
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.terms import Choice, Term


class GridSolution(BoardSolution[Grid, Choice]):
    @staticmethod
    def cells_of(choice: Choice) -> Iterable[Cell]:
        return [choice.place]

    @cached_property
    def known(self) -> dict[Term, int]:
        evaluator = self.puzzle.grounding.evaluators.get(frozenset(self.choices))
        if evaluator is not None:
            return cast(dict[Term, int], evaluator.known)
        answers = self.puzzle.grounding.answers
        known = {unknown: 0 for answer in answers.values() for unknown in answer.values()}
        return known | {answers[name][place]: value for name, place, value in self.choices}

    @property
    def cells(self) -> list[list[int]] | None:
        """The rows of the first answer on cells, with 1 for yes; or of a partition's numbers."""
        return self._for_programs().get("cells")

    @property
    def segments(self) -> list[list[list[int]]] | None:
        """The `lines` of the JSON: the pairs of cells, or of corners, that a line joins."""
        return self._for_programs().get("lines")

    def picture(self) -> Picture:
        return picture_of(self.puzzle.grounding, self.known)

    def to_json(self) -> dict[str, Any]:
        return {"rows": self.rows, **self._for_programs()}

    def _for_programs(self) -> dict[str, Any]:
        grounding, keys = self.puzzle.grounding, dict[str, Any]()
        for name, key in json_keys(grounding).items():
            values = {at: self.known[unknown] for at, unknown in grounding.answers[name].items()}
            if key == "lines":
                keys[key] = sorted(whole_place(place) for place, value in values.items() if value)
            elif key == "answers":
                keys.setdefault(key, {})[name] = [
                    [whole_place(place), value]
                    for place, value in sorted(values.items())
                    if value or not grounding.answers[name].is_truth
                ]
            elif not grounding.genre.answers[name].is_partition:
                keys[key] = self._rows_of(values)
            else:
                evaluator = Evaluator(self.known)
                parts = self._rows_of(evaluator.numbered(grounding.graph_of(name)))
                shown = {cell: evaluator[number][0] for cell, number in grounding.shown.items()}
                keys |= {key: self._rows_of(shown), "parts": parts} if shown else {key: parts}
        return keys

    def _rows_of(self, values: dict[Any, int]) -> list[list[int]]:
        rows, columns = self.puzzle.size
        return [[values.get((r, c), 0) for c in range(columns)] for r in range(rows)]


def json_keys(grounding: Grounding) -> dict[str, str]:
    """For each answer, the key of a solution that holds it: "cells", "lines" or "answers"."""
    keys: dict[str, str] = {}
    for name, answer in grounding.answers.items():
        is_on_cells = answer.kind in ("a cell", None) or grounding.genre.answers[name].is_partition
        is_line = answer.kind in ("a link", "an edge") and answer.is_truth
        key = "cells" if is_on_cells else "lines" if is_line else "answers"
        keys[name] = "answers" if key in keys.values() else key
    return keys
