"""Which clues a board lacks, and which it could do without."""

import math
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from satpuzzle.errors import LimitError, PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import Clueing, Clues, NamedClue
from satpuzzle.geometry.cells import Cell
from satpuzzle.model import Constraint, Statement
from satpuzzle.reasoning.oracle import Cores, Oracle
from satpuzzle.reasoning.probe import Answer, Prober
from satpuzzle.setting.boards import cells_of, clueing_of
from satpuzzle.watch import Watch

FEWEST_SECONDS = 10  # to look for fewer clues, once none of a set can be left out
SEARCHES, MOVES_TRIED = 12, 400
WANDERING = 0.1  # how often a move that neither helps nor harms is kept


class SecondSolutions(Cores):
    """Other solutions than the answer, while some of the clues at `places` are shown.

    A clue board's clues are switched on and off. Any other board is changed, and keeps its solver.
    """

    def __init__(
        self,
        clueing: Clueing[Any],
        answer: Answer,
        clues: Clues,
        places: Sequence[Cell],
        watch: Watch,
    ) -> None:
        self._clueing, self._answer, self._watch = clueing, answer, watch
        self._clues, self._places = clues, places
        self._oracle: Oracle | None = None
        self._prober = Prober()
        self._last: Answer = frozenset()
        if encode_with := family_of(clueing.puzzle).encode_with:
            encoding = encode_with(clueing.puzzle, clues, watch)
            self._cells = encoding.meanings
            encoding.implies(
                answer, (x for x in self._cells if x not in answer), "another solution"
            )
            always: list[Constraint] = []
            groups: dict[Cell, list[Constraint]] = {cell: [] for cell in places}
            for rule in encoding.constraints:
                is_clue = rule.label.rule == "clue"
                (groups.get(rule.label.place, always) if is_clue else always).append(rule)
            statements = [Statement(group, []) for group in groups.values()]
            self._oracle = Oracle(len(self._cells), statements, Statement(always, []), watch)

    def core(self, active: Iterable[int], literals: Iterable[int] = ()) -> list[int] | None:
        if self._oracle:
            return self._oracle.core(active)
        active = sorted(active)
        hidden = set(self._places).difference(self._places[x] for x in active)
        board = self._clueing.with_clues(
            {x: self._clues[x] for x in self._clues if x not in hidden}
        )
        if (other := self._prober.probe(board, self._watch).other_than(self._answer)) is None:
            return active
        self._last = other
        return None

    def broken(self, groups: Iterable[int]) -> list[int]:
        if self._oracle:
            return self._oracle.broken(groups)
        theirs, places = self._clueing.implied(self._last), self._places
        return [x for x in groups if theirs.get(places[x]) != self._clues[places[x]]]


def clues_to_add(clueing: Clueing[Any], answer: Answer, watch: Watch) -> tuple[Clues, bool] | None:
    """A minimal set that leaves only this answer, and whether no smaller one does.

    None if even every possible clue would leave another.
    """
    clues = {**clueing.implied(answer), **clueing.shown}
    places = [place for place in clues if place not in clueing.shown]
    others = SecondSolutions(clueing, answer, clues, places, watch)
    if (core := others.core(range(len(places)))) is None:
        return None
    limited = watch.briefly(FEWEST_SECONDS)
    best, is_fewest = others.smallest(core, len(places), limited)
    return {places[index]: clues[places[index]] for index in best}, is_fewest


def redundant_clues(clueing: Clueing[Any], answer: Answer, watch: Watch) -> list[Cell | NamedClue]:
    """Those that could each go, one at a time, from a board whose only solution this is."""
    if not family_of(clueing.puzzle).encode_with:
        prober, boards = Prober(), clueing.without_each()
        return [clue for clue, make in boards if _has_only(make, answer, prober, watch)]
    places = list(clueing.shown)
    others = SecondSolutions(clueing, answer, clueing.shown, places, watch)
    everything = set(range(len(places)))
    doubtful = set(others.core(everything) or ())
    needed: set[int] = set()
    while doubtful:
        index = doubtful.pop()
        core = others.core(everything - {index})
        if core is None:
            needed.add(index)
        else:
            doubtful.intersection_update(core)  # a needed clue is in every core
    return [cell for index, cell in enumerate(places) if index not in needed]


def _has_only(make: Callable[[], Puzzle], answer: Answer, prober: Prober, watch: Watch) -> bool:
    """Where a rule asks that all clues be given, the answer itself may go with a clue."""
    try:
        probe = prober.probe(make(), watch)
        is_kept = not family_of(probe.puzzle).broken_rule(probe.puzzle, frozenset(answer))
        return is_kept and probe.other_than(answer) is None
    except LimitError:
        raise
    except PuzzleError:  # a rule reads that clue
        return False


def cells_to_move(
    clueing: Clueing[Any], answer: Answer, watch: Watch
) -> tuple[Puzzle, dict[Cell, Cell]] | None:
    """A board whose regions leave only this answer; and each moved cell, with one that it joins.

    A move is kept if it leaves no more in doubt. Of several such searches the shortest is taken.
    """
    prober, best = Prober(), None
    for seed in range(SEARCHES):
        chance, board, moves = Random(seed), clueing, dict[Cell, Cell]()
        doubts = prober.probe(board.puzzle, watch).doubts(answer, math.inf)
        for attempt in range(MOVES_TRIED):
            if not doubts or (best and len(moves) >= len(best[1])):
                break
            near = cells_of(board.puzzle, chance.choice(sorted(doubts)))
            cell = chance.choice(near if attempt % 3 else list(clueing.places[0]))
            moved = None if cell in moves or cell in moves.values() else board.moved(cell, chance)
            if moved and not family_of(moved).broken_rule(
                prober.grounded(moved), frozenset(answer)
            ):
                left = prober.probe(moved, watch).doubts(answer, len(doubts))
                if len(left) < len(doubts) + (chance.random() < WANDERING):
                    board, doubts = clueing_of(moved), left
                    moves[cell] = min(
                        set(board.region_of(cell)) - {cell}, key=lambda x: (math.dist(x, cell), x)
                    )
        if not doubts and (not best or len(moves) < len(best[1])):
            best = board.puzzle, moves
        if best and len(best[1]) == 1:
            break
    return best
