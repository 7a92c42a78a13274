"""The reference backtracker for exact covers: cover the first open item."""

from collections.abc import Iterator

from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.families.picture import Picture
from satpuzzle.watch import Watch


class CoverPosition:
    def __init__(self, puzzle: ExactCover, _watch: Watch) -> None:
        self.puzzle = puzzle
        self.options = puzzle.parsed.options
        self.options_with: dict[str, list[int]] = {item: [] for item in puzzle.parsed.primary}
        for number, items in self.options.items():
            for item in filter(self.options_with.__contains__, items):
                self.options_with[item].append(number)
        self.covered: set[str] = set()
        self.chosen: list[int] = []

    def moves(self) -> Iterator[int]:
        for number in self.options_with.get(next(self._open_items(), ""), []):
            if self.covered.isdisjoint(self.options[number]):
                yield number

    def play(self, move: int) -> None:
        self.chosen.append(move)
        self.covered.update(self.options[move])

    def take_back(self, move: int) -> None:
        self.covered.difference_update(self.options[self.chosen.pop()])

    def solution(self) -> frozenset[int] | None:
        return None if any(self._open_items()) else frozenset(self.chosen)

    def outlook(self) -> tuple[int, int]:
        return len(self.chosen), len(self.chosen) + len(list(self._open_items()))

    def say(self, move: int) -> str:
        return f"option {move}: {' '.join(self.options[move])}"

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self.chosen)

    def _open_items(self) -> Iterator[str]:
        return (item for item in self.options_with if item not in self.covered)
