"""Which clues a board lacks, and which it could do without."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from satpuzzle.errors import LimitError, PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import Clueing, Clues, NamedClue
from satpuzzle.geometry.cells import Cell
from satpuzzle.model import Constraint, Statement
from satpuzzle.reasoning.oracle import Cores, Oracle
from satpuzzle.reasoning.probe import Answer, Prober
from satpuzzle.watch import Watch

FEWEST_SECONDS = 10  # to look for fewer clues, once none of a set can be left out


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
