"""Which clues a board lacks, and which it could do without."""

from collections.abc import Mapping, Set

from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.geometry.cells import Cell
from satpuzzle.model import Constraint
from satpuzzle.watch import Watch
from satpuzzle.workbench.oracle import Oracle


def clues_to_add(board: ClueBoard, objects: Set[Cell], watch: Watch) -> dict[Cell, int] | None:
    """A minimal set that leaves only this solution; None if even every possible clue would not."""
    clues = board.every_clue(objects)
    places = [cell for cell in clues if cell not in board.clues]
    oracle = _other_solutions(board, objects, clues, places, watch)
    core = oracle.core(range(len(places)))
    return None if core is None else {places[i]: clues[places[i]] for i in oracle.minimal(core)}


def redundant_clues(board: ClueBoard, objects: Set[Cell], watch: Watch) -> list[Cell]:
    """Those that could each go, one at a time, from a board whose only solution this is."""
    places = list(board.clues)
    oracle = _other_solutions(board, objects, board.clues, places, watch)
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
    board: ClueBoard,
    objects: Set[Cell],
    clues: Mapping[Cell, int],
    optional: list[Cell],
    watch: Watch,
) -> Oracle:
    """The clues at the optional cells can be switched on and off."""
    if (encode_with := family_of(board).encode_with) is None:
        raise PuzzleError(f"the clues of {board.kind} cannot be changed")
    encoding = encode_with(board, clues, watch)
    others = (cell for cell in encoding.meanings if cell not in objects)
    encoding.implies(objects, others, "another solution")
    always: list[Constraint] = []
    groups: dict[Cell, list[Constraint]] = {cell: [] for cell in optional}
    for rule in encoding.constraints:
        (groups.get(rule.label.place, always) if rule.label.rule == "clue" else always).append(rule)
    return Oracle(len(encoding.meanings), list(groups.values()), always, watch)
