"""A game of Mines: a clue board whose hidden layout is known, so that cells can be opened."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.geometry.cells import Cell


@dataclass(frozen=True)
class Game(Clues):
    mines: frozenset[Cell] = field(default=frozenset(), repr=False)

    def opened(self, cells: Iterable[Cell], flags: Iterable[Cell] = ()) -> Self:
        """With the cells' numbers shown, where a 0 opens its neighbours too."""
        shown = dict.fromkeys(flags, "*")
        waiting = list(cells)
        while waiting:
            cell = waiting.pop()
            if cell not in shown and cell not in self.clues:
                neighbours = self.seen_from(cell)
                shown[cell] = str(len(self.mines.intersection(neighbours)))
                waiting += neighbours if shown[cell] == "0" else []
        return replace(self, board="\n".join(self.rows_with(shown)))

    def settings(self) -> dict[str, Any]:
        """The position alone: the layout is the answer."""
        return {key: value for key, value in super().settings().items() if key != "mines"}
