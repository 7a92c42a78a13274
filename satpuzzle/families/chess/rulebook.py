"""The rules of a chess puzzle, in sentences."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from satpuzzle.families.chess.encode import encode
from satpuzzle.families.chess.puzzle import PIECES, Chess
from satpuzzle.families.picture import Picture
from satpuzzle.families.rulebook import Decided, ModelRulebook
from satpuzzle.geometry.cells import Cell, in_short
from satpuzzle.model import Constraint, Statement
from satpuzzle.pictures.marks import FRESH
from satpuzzle.watch import Watch
from satpuzzle.words import counted, first_of, listed


class ChessRulebook(ModelRulebook):
    def __init__(self, puzzle: Chess, watch: Watch) -> None:
        self._puzzle = puzzle
        super().__init__(encode(puzzle, watch))

    def rule(self, constraint: Constraint) -> str:
        piece, (rule, place, _) = self._puzzle.piece, constraint.label
        if rule == "given":
            return f"the given {piece} at {in_short(place)} stays"
        if rule == "count":
            return f"the board holds {counted(constraint.low, piece)}"
        if rule == "reach":
            return f"{in_short(place)} is {'held or ' * self._puzzle.guards_its_square}attacked"
        squares = sorted(self.choices[variable - 1] for variable in constraint.literals)
        return (
            f"{self._line(squares)} holds {'exactly' if constraint.low else 'at most'} one {piece}"
        )

    def located(self, index: int) -> Sequence[Cell]:
        rule = self.statements[index].constraints[0]
        if rule.label.rule in ("given", "count", "reach"):
            return super().located(index)
        return [self.choices[variable - 1] for variable in rule.literals]

    def is_given(self, statement: Statement) -> bool:
        return statement.constraints[0].label.rule == "given"

    def words(self, decided: Decided) -> str:
        parts = []
        for value, state in (1, "a"), (0, "no"):
            if squares := [in_short(x) for x, is_so in sorted(decided.items()) if is_so == value]:
                has = "has" if len(squares) == 1 else "have"
                parts.append(f"{listed(first_of(squares, 9))} {has} {state} {self._puzzle.piece}")
        return ", and ".join(parts)

    def picture(self, decided: Decided, fresh: Collection[Cell] = ()) -> Picture:
        puzzle, pieces = self._puzzle, {square for square, is_so in decided.items() if is_so}
        picture, crossed = puzzle.picture_with(pieces), decided.keys() - pieces
        crossed.update(*map(puzzle.attacks, pieces if puzzle.independent else ()))
        marks = dict(picture.marks)
        if len(pieces) != puzzle.wanted:
            marks |= {
                x: marks[x]._replace(letter="x", glyph="x") for x in crossed & {*self.choices}
            }
        return replace(picture, marks=marks | {x: marks[x]._replace(fill=FRESH) for x in fresh})

    def _line(self, squares: list[Cell]) -> str:
        for axis, name in enumerate(["row", "column"]):
            is_straight = all(square[axis] == squares[0][axis] for square in squares)
            if is_straight and len(squares) == self._puzzle.size[1 - axis]:
                return f"{name} {squares[0][axis] + 1}"
        if not squares:
            return "a line with no open square"
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(squares)}
        if len(steps) == 1 and steps <= set(PIECES[self._puzzle.piece].slides):
            return f"the line from {in_short(squares[0])} to {in_short(squares[-1])}"
        return f"the group of {listed(first_of(list(map(in_short, squares)), 4))}"
