"""The clues of a chess puzzle are its given pieces."""

from collections.abc import Set
from dataclasses import replace

from satpuzzle.families.chess.puzzle import Chess
from satpuzzle.families.clueing import Clueing, Clues
from satpuzzle.geometry.cells import Cell


class GivenPieces(Clueing[Chess]):
    symmetry, has_density = None, False

    @property
    def shown(self) -> Clues:
        return self.implied(set(self.puzzle.given))

    def implied(self, choices: Set[Cell]) -> Clues:
        return dict.fromkeys(sorted(choices), self.puzzle.piece)

    def with_clues(self, clues: Clues) -> Chess:
        drawing, (rows, columns) = self.puzzle.drawing, self.puzzle.size
        board = [
            "".join(
                "Q" if (r, c) in clues else drawing[r, c].replace("Q", ".") for c in range(columns)
            )
            for r in range(rows)
        ]
        return replace(self.puzzle, board=board)
