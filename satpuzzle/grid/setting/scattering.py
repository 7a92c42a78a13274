"""Listed clues at random places that suit an answer, such as a variant Sudoku's lines."""

from collections.abc import Iterator
from random import Random
from typing import Any

from satpuzzle.geometry.cells import SIDES, Cell
from satpuzzle.grid.grounding import Grounding
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.language.values import Seq

TRIES = 400  # for each clue that is wanted


def random_places(
    kind: ClueKind,
    lengths: range,
    wanted: int,
    taken: set[Cell],
    grounding: Grounding,
    chance: Random,
) -> Iterator[tuple[Any, tuple[Cell, ...]]]:
    """Each as a rule sees it, and with its cells, of which none is `taken` at the time."""
    board, cells = grounding.board, grounding.words.cells
    margins = [at for side in SIDES if side in kind.on for at in board.margin(side)]
    for attempt in range(TRIES * wanted):
        if not (free := [at for at in margins or cells if at not in taken]):
            return
        own = [chance.choice(free)]
        longest = lengths[-1] - len(lengths) * attempt // (TRIES * wanted)  # long ones are rare
        length = {"cells": 1, "pairs": 2}.get(kind.type) or chance.randint(lengths[0], longest)
        while len(own) < length:
            ends = own[-1:] if kind.type == "paths" else own
            near = (x for end in ends for x in board.lattice.beside(end) if x in cells.members)
            if not (ahead := [x for x in near if x not in taken and x not in own]):
                break
            own.append(chance.choice(ahead))
        if len(own) == length:
            place = tuple(own if kind.type == "paths" else sorted(own))
            yield {"cells": own[0], "pairs": place}.get(kind.type) or Seq(place), place
