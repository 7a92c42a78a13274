"""The clues of a tiling are its given pieces. Each has its first cell as its place."""

from collections.abc import Set
from dataclasses import replace

from satpuzzle.families.clueing import Clueing, Clues
from satpuzzle.families.tiling.pieces import Laid
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import in_short


class GivenPlacements(Clueing[Tiling]):
    symmetry, has_density = None, False

    @property
    def shown(self) -> Clues:
        return self.implied(set(self.puzzle.placed))

    def implied(self, choices: Set[Laid]) -> Clues:
        return dict(sorted((placement.cells[0], placement) for placement in choices))

    def with_clues(self, clues: Clues) -> Tiling:
        return replace(self.puzzle, given=[clues[place] for place in sorted(clues)])

    def name(self, clue: Laid) -> str:
        return f"{clue.piece} ({' '.join(map(in_short, clue.cells))})"
