"""The reference backtracker for clue boards: decide one cell at a time, forced cells first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell, in_prose, in_short, lengthwise
from satpuzzle.watch import Watch

Move = tuple[Cell, bool]
"""A cell, and whether it holds an object."""


@dataclass(eq=False)
class Tally:
    """A clue or the total: how many objects and empty cells its undecided cells still owe."""

    place: Cell | None
    cells: list[Cell]
    objects: int
    empties: int

    @property
    def forces(self) -> bool:
        return (self.objects == 0) != (self.empties == 0)


class CluePosition:
    def __init__(self, puzzle: Clues, _watch: Watch) -> None:
        self.puzzle = puzzle
        self.known = frozenset(puzzle.known)
        self.tallies_at: dict[Cell, list[Tally]] = {cell: [] for cell in puzzle.unknown}
        clues = [self._tally(x, puzzle.counted[x], clue) for x, clue in puzzle.clues.items()]
        # Cells that no clue sees come last: they cannot undo a wrong guess.
        in_order = lengthwise(puzzle.unknown, puzzle.size)
        self.order = sorted(in_order, key=lambda cell: not self.tallies_at[cell])
        everywhere = [*self.order, *self.known]
        total = [] if puzzle.total is None else [self._tally(None, everywhere, puzzle.total)]
        self.doomed = next((x for x in clues + total if min(x.objects, x.empties) < 0), None)
        self.forcing = dict.fromkeys(tally for tally in clues if tally.forces)
        self.total = total[0] if total else None
        self.decided: dict[Cell, bool] = {}
        self.scanned = [0]  # for each depth, how much of `order` is known to be decided

    def moves(self) -> Iterator[Move]:
        if self.doomed or len(self.decided) == len(self.order):
            return
        cell = self._next_cell()
        if all(tally.empties for tally in self.tallies_at[cell]):
            yield cell, False
        if all(tally.objects for tally in self.tallies_at[cell]):
            yield cell, True

    def play(self, move: Move) -> None:
        self.decided[move[0]] = move[1]
        self.scanned.append(self.scanned[-1])
        self._settle(move, -1)

    def take_back(self, move: Move) -> None:
        del self.decided[move[0]]
        self.scanned.pop()
        self._settle(move, 1)

    def solution(self) -> frozenset[Cell] | None:
        if self.doomed or len(self.decided) < len(self.order):
            return None
        return self.known.union(cell for cell, filled in self.decided.items() if filled)

    def outlook(self) -> tuple[int, int]:
        objects = len(self.known) + sum(self.decided.values())
        return objects, objects + len(self.order) - len(self.decided)

    def say(self, move: Move) -> str:
        return f"{'an object' if move[1] else 'nothing'} at {in_prose(move[0])}"

    def why_stuck(self) -> str:
        if self.doomed:
            return f"{self._name(self.doomed)} cannot be met"
        tallies = self.tallies_at[cell := self._next_cell()]
        short, full = (
            next(x for x in tallies if not x.empties),
            next(x for x in tallies if not x.objects),
        )
        needs = f"{self._name(short)} needs an object at {in_short(cell)}"
        return f"{needs}, and {self._name(full)} allows no more"

    def where_stuck(self) -> list[Cell]:
        return [] if self.doomed else [self._next_cell()]

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self.decided)

    def _name(self, tally: Tally) -> str:
        place = tally.place
        return f"the {self.puzzle.clues[place]} at {in_short(place)}" if place else "the total"

    def _next_cell(self) -> Cell:
        for tally in reversed(self.forcing):
            return next(cell for cell in tally.cells if cell not in self.decided)
        while self.order[self.scanned[-1]] in self.decided:
            self.scanned[-1] += 1
        return self.order[self.scanned[-1]]

    def _settle(self, move: Move, change: int) -> None:
        cell, filled = move
        for tally in self.tallies_at[cell]:
            if filled:
                tally.objects += change
            else:
                tally.empties += change
            if tally.forces and tally is not self.total:
                self.forcing[tally] = None
            else:
                self.forcing.pop(tally, None)

    def _tally(self, place: Cell | None, cells: Sequence[Cell], number: int) -> Tally:
        unknown = [cell for cell in cells if cell in self.tallies_at]
        objects = number - len(self.known.intersection(cells))
        tally = Tally(place, unknown, objects, len(unknown) - objects)
        for cell in unknown:
            self.tallies_at[cell].append(tally)
        return tally
