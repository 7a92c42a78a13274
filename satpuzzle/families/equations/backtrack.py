"""The reference backtracker for equations: set the variables in turn, while all can still hold."""

from collections.abc import Iterator
from dataclasses import dataclass

from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.families.equations.sums import Sum
from satpuzzle.families.picture import Picture
from satpuzzle.watch import Watch

Move = tuple[str, int]


@dataclass
class Span:
    """The least and the most that a sum can still come to, and what it must."""

    least: int
    most: int
    low: int | None
    high: int | None
    is_unequal: bool
    line: int = 0

    @property
    def can_hold(self) -> bool:
        if self.is_unequal:
            return not self.least == self.most == self.low
        too_low = self.low is not None and self.most < self.low
        return not too_low and (self.high is None or self.least <= self.high)


class EquationPosition:
    def __init__(self, puzzle: Equations, _watch: Watch) -> None:
        self.puzzle = puzzle
        self.values: dict[str, int] = {}
        self.terms: dict[str, list[tuple[Span, int]]] = {name: [] for name in puzzle.names}
        self.objective = self._span(puzzle.parsed.objective or Sum({}), None, None, False)
        spans = [
            self._span(Sum(r.coefficients), r.low, r.high, r.is_unequal)
            for r in puzzle.parsed.relations
        ]
        for span, relation in zip(spans, puzzle.parsed.relations):
            span.line = relation.line
        self.doomed = next((span for span in spans if not span.can_hold), None)

    def moves(self) -> Iterator[Move]:
        if self.doomed or len(self.values) == len(self.terms):
            return
        name = self.puzzle.names[len(self.values)]
        yield from (move for move in [(name, 0), (name, 1)] if not self._line_broken_by(move))

    def play(self, move: Move) -> None:
        self.values[move[0]] = move[1]
        self._narrow(move, 1)

    def take_back(self, move: Move) -> None:
        del self.values[move[0]]
        self._narrow(move, -1)

    def solution(self) -> frozenset[str] | None:
        if self.doomed or len(self.values) < len(self.terms):
            return None
        return frozenset(name for name, value in self.values.items() if value)

    def outlook(self) -> tuple[int, int]:
        return self.objective.least, self.objective.most

    def say(self, move: Move) -> str:
        return f"{move[0]} = {move[1]}"

    def why_stuck(self) -> str:
        if self.doomed:
            return f"line {self.doomed.line} cannot hold"
        name = self.puzzle.names[len(self.values)]
        lines = (f"{name} = {x} breaks line {self._line_broken_by((name, x))}" for x in (0, 1))
        return ", and ".join(lines)

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self.values)

    def _line_broken_by(self, move: Move) -> int | None:
        self.play(move)
        line = next((span.line for span, _ in self.terms[move[0]] if not span.can_hold), None)
        self.take_back(move)
        return line

    def _narrow(self, move: Move, direction: int) -> None:
        name, value = move
        for span, coefficient in self.terms[name]:
            span.least += direction * (coefficient * value - min(coefficient, 0))
            span.most += direction * (coefficient * value - max(coefficient, 0))

    def _span(self, total: Sum, low: int | None, high: int | None, is_unequal: bool) -> Span:
        span = Span(total.constant, total.constant, low, high, is_unequal)
        for name, coefficient in total.coefficients.items():
            span.least += min(coefficient, 0)
            span.most += max(coefficient, 0)
            self.terms[name].append((span, coefficient))
        return span
