"""A solved chess board, drawn and read back."""

from collections.abc import Mapping
from typing import Any

from satpuzzle.families.answers import drawn_text, other_size
from satpuzzle.families.chess.puzzle import KEY, LEGEND, Chess
from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import BoardSolution
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.drawing import read_rectangle


class ChessSolution(BoardSolution[Chess, Cell]):
    @property
    def squares(self) -> list[Cell]:
        """Where the pieces stand."""
        return sorted(self.choices)

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self.choices)

    @staticmethod
    def cells_of(choice: Cell) -> list[Cell]:
        return [choice]


def read_answer(puzzle: Chess, answer: str | Mapping[str, Any]) -> frozenset[Cell] | str:
    drawing = read_rectangle(
        drawn_text(answer, puzzle.size), LEGEND | dict.fromkeys("-_", "."), KEY
    )
    if drawing.size != puzzle.size:
        return other_size(drawing.size, puzzle.size)
    return frozenset(drawing.cells("Q"))
