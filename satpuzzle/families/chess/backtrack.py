"""The reference backtracker for chess puzzles: put each piece on a later square than the last."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from satpuzzle.families.chess.puzzle import PIECES, Chess
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell, in_prose
from satpuzzle.watch import Watch
from satpuzzle.words import counted


class ChessPosition:
    def __init__(self, puzzle: Chess, _watch: Watch) -> None:
        self.puzzle = puzzle
        self.given = set(puzzle.given)
        self.free = [square for square in puzzle.squares if square not in self.given]
        self.placed: list[int] = []  # indices into `free`
        self.attackers = dict.fromkeys(puzzle.squares, 0)
        self.attacks = lru_cache(maxsize=1024)(self._open_squares_attacked)
        for square in self.given:
            self._attack_from(square, 1)
        self.doomed = puzzle.independent and any(self.attackers[square] for square in self.given)
        sweeps_rows = (0, 1) in PIECES[puzzle.piece].slides and not puzzle.walls
        self.one_a_row = puzzle.independent and sweeps_rows
        self.free_rows = sorted(set(range(puzzle.size[0])) - {row for row, _ in self.given})

    @property
    def missing(self) -> int | None:
        wanted = self.puzzle.wanted
        return None if wanted is None else wanted - len(self.given) - len(self.placed)

    def moves(self) -> Iterator[int]:
        missing = self.missing
        if self.doomed or (missing is not None and missing <= 0):
            return
        independent = self.puzzle.independent
        for index in range(self.placed[-1] + 1 if self.placed else 0, self._too_late(missing or 1)):
            if not (independent and self.attackers[self.free[index]]):
                yield index

    def play(self, move: int) -> None:
        self.placed.append(move)
        self._attack_from(self.free[move], 1)

    def take_back(self, move: int) -> None:
        self.placed.pop()
        self._attack_from(self.free[move], -1)

    def solution(self) -> frozenset[Cell] | None:
        if self.doomed or self.missing:
            return None
        pieces = self._pieces()
        held = pieces if self.puzzle.guards_its_square else ()
        unreached = (s for s, number in self.attackers.items() if not number and s not in held)
        return None if self.puzzle.dominating and any(unreached) else pieces

    def outlook(self) -> tuple[int, int]:
        later = self.free[self.placed[-1] + 1 :] if self.placed else self.free
        if self.puzzle.independent:
            later = [square for square in later if not self.attackers[square]]
        room = len({row for row, _ in later}) if self.one_a_row else len(later)
        standing = len(self.given) + len(self.placed)
        return standing + (self.solution() is None), standing + room

    def say(self, move: int) -> str:
        return f"{self.puzzle.piece} at {in_prose(self.free[move])}"

    def why_stuck(self) -> str:
        piece, missing, pieces = self.puzzle.piece, self.missing, self._pieces()
        if self.doomed:
            return f"two given {piece}s attack each other"
        if missing is not None and missing < 0:
            return f"too many {piece}s are given"
        if not missing:
            held = pieces if self.puzzle.guards_its_square else ()
            square = next(x for x, number in self.attackers.items() if not number and x not in held)
            return f"no {piece} is left to attack {in_prose(square)}"
        if (row := self._row_due()) is not None:
            return f"no square of row {row + 1} is safe"
        return f"the later squares have no room for {counted(missing, f'more {piece}')}"

    def where_stuck(self) -> list[Cell]:
        """The next row, if it must have a piece; or else every later square."""
        later = self.free[self.placed[-1] + 1 if self.placed else 0 :] if self.missing else []
        row = self._row_due()
        return [square for square in later if row is None or square[0] == row]

    def _row_due(self) -> int | None:
        """The next row, if every row that is left must have a piece."""
        last = self.free[self.placed[-1]][0] if self.placed else -1
        rows = [row for row in self.free_rows if row > last]
        return rows[0] if rows and self.one_a_row and self.missing == len(rows) else None

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self._pieces())

    def _pieces(self) -> frozenset[Cell]:
        return frozenset(self.given).union(self.free[index] for index in self.placed)

    def _too_late(self, missing: int) -> int:
        """The first square from which there is no room left for the missing pieces."""
        if not self.one_a_row:
            return len(self.free) - missing + 1
        if missing > len(self.free_rows):
            return 0
        return bisect_left(self.free, (self.free_rows[-missing] + 1, 0))

    def _attack_from(self, square: Cell, change: int) -> None:
        attackers = self.attackers
        for victim in self.attacks(square):
            attackers[victim] += change

    def _open_squares_attacked(self, square: Cell) -> list[Cell]:
        return [victim for victim in self.puzzle.attacks(square) if victim in self.attackers]
