"""A clue board in a player's terms."""

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.statement import Clue, Linear, Statement
from satpuzzle.geometry.cells import in_short

NOUNS = {"minesweeper": "mine", "mosaic": "filled cell", "tentaizu": "star"}


def statement(puzzle: Clues) -> Statement:
    cells = sorted(puzzle.unknown + puzzle.known)
    number = {cell: unknown for unknown, cell in enumerate(cells, 1)}
    clues = [
        Clue(
            cell,
            f"the {clue} at {in_short(cell)}",
            Linear({number[c]: 1 for c in sorted(puzzle.counted[cell]) if c in number}, clue, clue),
        )
        for cell, clue in puzzle.clues.items()
    ]
    if (total := puzzle.total) is not None:
        clues.append(
            Clue("total", "the total", Linear(dict.fromkeys(number.values(), 1), total, total))
        )
    return Statement(
        unknowns=cells,
        clues=clues,
        total=None if total is None else len(clues) - 1,
        flags={number[cell]: 1 for cell in puzzle.known},
        name=lambda unknown: in_short(cells[unknown - 1]),
        noun=NOUNS[puzzle.rule],
    )
