"""The reference backtracker for exact covers: finish the first open item."""

from collections.abc import Iterator

from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.families.picture import Picture
from satpuzzle.watch import Watch

Move = tuple[str, int]
"""An item, and its next option; or 0 if it takes no more."""


class CoverPosition:
    def __init__(self, puzzle: ExactCover, _watch: Watch) -> None:
        self.puzzle, self.matrix = puzzle, puzzle.parsed
        self.uses = {number: self.matrix.uses(number) for number in self.matrix.options}
        self.options_with: dict[str, list[int]] = {item: [] for item in self.matrix.primary}
        for number, items in self.matrix.options.items():
            for item in filter(self.options_with.__contains__, items):
                self.options_with[item].append(number)
        self.colours: dict[str, list[str]] = {
            x: [] for x in self.matrix.primary + self.matrix.secondary
        }
        self.closed: set[str] = set()
        self.played: list[Move] = []

    def moves(self) -> Iterator[Move]:
        """An item takes its options in ascending order."""
        if (item := next(self._open_items(), None)) is None:
            return
        last = self.played[-1][1] if self.played and self.played[-1][0] == item else 0
        for number in self.options_with[item]:
            if number > last and all(self._has_room(*use) for use in self.uses[number]):
                yield item, number
        if len(self.colours[item]) >= self.matrix.times[item][0]:
            yield item, 0

    def play(self, move: Move) -> None:
        self.played.append(move)
        if not move[1]:
            self.closed.add(move[0])
        for item, colour in self.uses.get(move[1], ()):
            self.colours[item].append(colour)

    def take_back(self, move: Move) -> None:
        self.played.pop()
        self.closed.discard(move[0])
        for item, _ in self.uses.get(move[1], ()):
            self.colours[item].pop()

    def solution(self) -> frozenset[int] | None:
        return None if any(self._open_items()) else frozenset(self._chosen)

    def outlook(self) -> tuple[int, int]:
        room = sum(self.matrix.times[x][1] - len(self.colours[x]) for x in self._open_items())
        return len(self._chosen), len(self._chosen) + room

    def say(self, move: Move) -> str:
        item, number = move
        if not number:
            return f"no more options for {item}"
        return f"option {number}: {' '.join(self.matrix.options[number])}"

    def why_stuck(self) -> str:
        return f"no option that is left covers {next(self._open_items())}"

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self._chosen)

    @property
    def _chosen(self) -> list[int]:
        return [number for _, number in self.played if number]

    def _has_room(self, item: str, colour: str) -> bool:
        given = self.colours[item]
        if item in self.matrix.times:
            return item not in self.closed and len(given) < self.matrix.times[item][1]
        return not given or given[0] == colour != ""

    def _open_items(self) -> Iterator[str]:
        return (item for item in self.options_with if self._has_room(item, ""))
