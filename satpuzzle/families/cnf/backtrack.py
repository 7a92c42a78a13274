"""The reference backtracker for formulas: the shown variables in turn, then the hidden ones."""

from collections import defaultdict
from collections.abc import Iterator

from satpuzzle.families.cnf.puzzle import Cnf
from satpuzzle.families.picture import Picture, checklist
from satpuzzle.watch import Watch


class CnfPosition:
    def __init__(self, puzzle: Cnf, _watch: Watch) -> None:
        variables, clauses, self.shown, parities, *_ = puzzle.parsed
        self.order = self.shown + sorted(set(range(1, variables + 1)).difference(self.shown))
        self.clauses_with = defaultdict(list)
        for clause in clauses:
            for literal in clause:
                self.clauses_with[literal].append(clause)
        place = {variable: index for index, variable in enumerate(self.order)}
        self.parities_ending_at = defaultdict(list)
        for parity in filter(None, parities):
            self.parities_ending_at[max(map(abs, parity), key=place.__getitem__)].append(parity)
        self.doomed = () in clauses or () in parities
        self.false: set[int] = set()
        self.is_witnessed = False  # the shown values are known to be a solution

    def moves(self) -> Iterator[int]:
        if self.doomed or len(self.false) == len(self.order):
            return
        variable = self.order[len(self.false)]
        for literal in -variable, variable:
            clauses = self.clauses_with[-literal]
            falsifies = any(all(x == -literal or x in self.false for x in c) for c in clauses)
            parities = self.parities_ending_at[variable]
            are_odd = all(sum(x == literal or -x in self.false for x in p) % 2 for p in parities)
            if are_odd and not falsifies and not self.is_witnessed:
                yield literal

    def play(self, move: int) -> None:
        self.false.add(-move)

    def take_back(self, move: int) -> None:
        was_whole = len(self.false) == len(self.order)
        self.false.remove(-move)
        self.is_witnessed = (self.is_witnessed or was_whole) and len(self.false) >= len(self.shown)

    def solution(self) -> frozenset[int] | None:
        return None if self.doomed or len(self.false) < len(self.order) else frozenset(self._true())

    def outlook(self) -> tuple[int, int]:
        true = len(self._true())
        return true, true + max(len(self.shown) - len(self.false), 0)

    def say(self, move: int) -> str:
        return f"variable {abs(move)} {'true' if move > 0 else 'false'}"

    def why_stuck(self) -> str:
        if self.doomed or self.is_witnessed:
            return "a clause is empty" if self.doomed else "this solution has been counted"
        return f"either value of variable {self.order[len(self.false)]} makes a clause false"

    def picture(self) -> Picture:
        values = {abs(literal): int(literal < 0) for literal in self.false}
        return checklist({str(variable): values.get(variable) for variable in self.order})

    def _true(self) -> list[int]:
        return [variable for variable in self.shown if -variable in self.false]
