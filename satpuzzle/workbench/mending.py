"""Which clues a board lacks, and which it could do without."""

from collections.abc import Iterable, Set

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.statement import Linear
from satpuzzle.geometry.cells import Cell, box
from satpuzzle.watch import Watch
from satpuzzle.workbench.oracle import Oracle, differs_from, is_value


def clues_to_add(board: Clues, objects: Set[Cell], watch: Watch) -> dict[Cell, int] | None:
    """A minimal set that leaves only this solution; None if even every possible clue would not."""
    free = board.drawing.cells("." if board.rule == "mosaic" else ".o")
    places = [cell for cell in free if board.rule == "mosaic" or cell not in objects]
    oracle = _other_solutions(board, objects, board.clues, places, watch)
    core = oracle.core(range(len(places)))
    if core is None:
        return None
    chosen = (places[index] for index in oracle.minimal(core))
    return {cell: len(objects & set(board.seen_from(cell))) for cell in chosen}


def redundant_clues(board: Clues, objects: Set[Cell], watch: Watch) -> list[Cell]:
    """Those that could each go, one at a time, from a board whose only solution this is."""
    places = list(board.clues)
    oracle = _other_solutions(board, objects, (), places, watch)
    everything = set(range(len(places)))
    doubtful = set(oracle.core(everything) or ())
    needed: set[int] = set()
    while doubtful:
        index = doubtful.pop()
        core = oracle.core(everything - {index})
        if core is None:
            needed.add(index)
        else:
            doubtful.intersection_update(core)  # a needed clue is in every core
    return [cell for index, cell in enumerate(places) if index not in needed]


def _other_solutions(
    board: Clues, objects: Set[Cell], fixed: Iterable[Cell], optional: list[Cell], watch: Watch
) -> Oracle:
    """Clues stand at the fixed cells, and can be switched on at the optional ones."""
    number = {cell: unknown for unknown, cell in enumerate(box(board.size), 1)}

    def clue_at(cell: Cell) -> list[Linear]:
        seen = board.seen_from(cell)
        clue = len(objects & set(seen))
        is_empty = [] if board.rule == "mosaic" else [is_value(number[cell], 0)]
        return [Linear({number[c]: 1 for c in seen}, clue, clue), *is_empty]

    always = [rule for cell in fixed for rule in clue_at(cell)]
    always += [is_value(number[cell], int(cell in objects)) for cell in board.drawing.cells("*o")]
    always.append(differs_from({number[cell]: int(cell in objects) for cell in number}))
    if board.total is not None:
        always.append(Linear(dict.fromkeys(number.values(), 1), board.total, board.total))
    return Oracle(len(number), [clue_at(cell) for cell in optional], always, watch)
