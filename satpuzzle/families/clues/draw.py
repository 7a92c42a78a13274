"""A solved clue board, drawn and read back."""

from collections.abc import Mapping
from functools import cache
from string import digits
from typing import Any

from satpuzzle.families.answers import drawn_text, listed_cells, other_size
from satpuzzle.families.clues.puzzle import OBJECT, Clues, clue_mark, read_cells
from satpuzzle.families.picture import PAPER, Mark, Picture
from satpuzzle.families.solution import BoardSolution
from satpuzzle.geometry.cells import Cell, in_prose


class ClueSolution(BoardSolution[Clues, Cell]):
    @property
    def objects(self) -> list[Cell]:
        """Where the objects lie, the known ones included."""
        return sorted(self.choices)

    @property
    def cells(self) -> list[list[int]]:
        """The rows, with 1 for an object."""
        rows, columns = map(range, self.puzzle.size)
        return [[int((r, c) in self.choices) for c in columns] for r in rows]

    def picture(self) -> Picture:
        marks = dict.fromkeys(self.puzzle.cells, Mark(".", " ", PAPER))
        marks |= dict.fromkeys(
            self.choices, OBJECT._replace(glyph=" ") if self.puzzle.rule == "mosaic" else OBJECT
        )
        for cell, clue in self.puzzle.clues.items():
            marks[cell] = _solved_clue(str(clue), self.puzzle.rule, cell in self.choices)
        return Picture(self.puzzle.size, marks, lattice=self.puzzle.geometry)

    def to_json(self) -> dict[str, Any]:
        """The picture's letters, without the cost of its colours."""
        empty = digits + "o" if self.puzzle.rule == "mosaic" else "o"
        blank = self.puzzle.text.translate(str.maketrans(dict.fromkeys(empty, ".")))
        rows = list(map(list, blank.split("\n")))
        for row, column in self.choices:
            rows[row][column] = "*"
        return {"rows": list(map("".join, rows))}

    @staticmethod
    def cells_of(choice: Cell) -> list[Cell]:
        return [choice]


@cache
def _solved_clue(digit: str, rule: str, filled: bool) -> Mark:
    """In plain text a Mosaic is its picture alone."""
    if filled:
        return Mark("*", digit, OBJECT.fill, OBJECT.ink)
    return Mark(".", digit, PAPER) if rule == "mosaic" else clue_mark(digit)


def read_answer(
    puzzle: Clues, answer: str | Mapping[str, Any], may_have_more_clues: bool = False
) -> frozenset[Cell] | str:
    if not isinstance(answer, str) and "cells" in answer:
        return frozenset(listed_cells(answer["cells"], puzzle.size))
    drawing = read_cells(drawn_text(answer, puzzle.size), puzzle.geometry, puzzle.first)
    if drawing.size != puzzle.size:
        return other_size(drawing.size, puzzle.size)
    if odd := set(drawing.cells(" ")).symmetric_difference(puzzle.drawing.cells(" ")):
        return f"only one of the answer and the board has a cell at {in_prose(min(odd))}"
    for cell in drawing.cells(digits):
        is_removed = may_have_more_clues and cell not in puzzle.clues
        if drawing[cell] != puzzle.drawing[cell] and not is_removed:
            return f"the puzzle has no clue {drawing[cell]} at {in_prose(cell)}"
    return frozenset(drawing.cells("*"))
