"""Cells of the answer as clues, to mend a board that always shows all its own."""

from collections.abc import Set

from satpuzzle.families.clueing import Clueing, Clues
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.terms import Choice
from satpuzzle.language.values import Answer


class KnownCells(Clueing[Grid]):
    """Its clues are the values of the first answer in cells."""

    def __init__(self, puzzle: Grid, answer: Answer) -> None:
        super().__init__(puzzle)
        self._answer = answer

    @property
    def shown(self) -> Clues:
        known = self.puzzle.board.known
        return {at: own[0] for at, own in known.items() if at in self._answer and not own[1:]}

    def implied(self, choices: Set[Choice]) -> Clues:
        values = {at: value for name, at, value in choices if name == self._answer.name}
        return dict.fromkeys(self._answer, 0) | values

    def with_clues(self, clues: Clues) -> Grid:
        puzzle, board = self.puzzle, self.puzzle.board
        known = {**board.known, **{at: (value,) for at, value in clues.items()}}
        return Grid.of(puzzle.genre, board.knowing(known), puzzle.name)

    def name(self, clue: int) -> str | int:
        kind = self.puzzle.genre.answers[self._answer.name]
        if not self._answer.is_truth:
            return clue if kind.sign(clue) == str(clue) else kind.sign(clue)
        return f"a known {kind.marks[0]}" if clue else "a known empty cell"
