"""A solved clue board, drawn and read back."""

from collections.abc import Mapping
from string import digits
from typing import Any

from satpuzzle.families.answers import drawn_text, other_size
from satpuzzle.families.clues.puzzle import KEY, LEGEND, OBJECT, Clues, clue_mark
from satpuzzle.families.picture import PAPER, Mark, Picture
from satpuzzle.families.solution import Solution
from satpuzzle.geometry.cells import Cell, box, in_prose
from satpuzzle.geometry.drawing import read_rectangle


class ClueSolution(Solution[Clues, Cell]):
    @property
    def objects(self) -> list[Cell]:
        """Where the objects lie, the known ones included."""
        return sorted(self.choices)

    def picture(self) -> Picture:
        marks = dict.fromkeys(box(self.puzzle.size), Mark(".", " ", PAPER))
        marks |= dict.fromkeys(self.choices, OBJECT)
        looks = {digit: self._clue_looks(digit) for digit in digits}
        for cell in self.puzzle.clues:
            marks[cell] = looks[self.puzzle.drawing[cell]][cell in self.choices]
        return Picture(self.puzzle.size, marks)

    def _clue_looks(self, digit: str) -> tuple[Mark, Mark]:
        """A clue cell when empty and when filled. In plain text a Mosaic is its picture alone."""
        empty = Mark(".", digit, PAPER) if self.puzzle.rule == "mosaic" else clue_mark(digit)
        return empty, Mark("*", digit, OBJECT.fill, OBJECT.ink)

    @staticmethod
    def cells_of(choice: Cell) -> list[Cell]:
        return [choice]


def read_answer(puzzle: Clues, answer: str | Mapping[str, Any]) -> frozenset[Cell] | str:
    drawing = read_rectangle(drawn_text(answer, puzzle.size), LEGEND, KEY)
    if drawing.size != puzzle.size:
        return other_size(drawing.size, puzzle.size)
    for cell in drawing.cells(digits):
        if drawing[cell] != puzzle.drawing[cell]:
            return f"the puzzle has no clue {drawing[cell]} at {in_prose(cell)}"
    return frozenset(drawing.cells("*"))
