"""Which clues a board lacks, and which it could do without."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any

from satpuzzle.engines.sat import NATIVE
from satpuzzle.engines.session import Session
from satpuzzle.errors import LimitError, OutOfTime, PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import Clueing, Clues, NamedClue
from satpuzzle.geometry.cells import Cell
from satpuzzle.model import Constraint, Model
from satpuzzle.reasoning.oracle import Cores, Oracle
from satpuzzle.setting.probes import Answer, second_solution
from satpuzzle.watch import Watch

FEWEST_SECONDS = 10  # to look for fewer clues, once none of a set can be left out


class Rivals(Cores):
    """Other solutions than the answer, while some of the clues at `places` are shown.

    Where the family can, one solver switches those clues on and off. Or else each board is built.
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
        self.last: Answer = frozenset()
        """The solution that the last question found."""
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
            self._oracle = Oracle(len(self._cells), list(groups.values()), always, watch)

    def core(self, active: Iterable[int], literals: Iterable[int] = ()) -> list[int] | None:
        if self._oracle:
            if (core := self._oracle.core(active)) is None:
                self.last = {self._cells[unknown - 1] for unknown in self._oracle.true_unknowns()}
            return core
        active = sorted(active)
        hidden = set(self._places).difference(self._places[x] for x in active)
        board = self._clueing.with_clues(
            {x: self._clues[x] for x in self._clues if x not in hidden}
        )
        if (other := second_solution(board, self._answer, self._watch)) is None:
            return active
        self.last = other
        return None


def clues_to_add(clueing: Clueing[Any], answer: Answer, watch: Watch) -> tuple[Clues, bool] | None:
    """A minimal set that leaves only this answer, and whether no smaller one does.

    None if even every possible clue would leave another.
    """
    clues = {**clueing.implied(answer), **clueing.shown}
    places = [place for place in clues if place not in clueing.shown]
    rivals = Rivals(clueing, answer, clues, places, watch)
    if (core := rivals.core(range(len(places)))) is None:
        return None
    best, is_fewest = rivals.minimal(core), False
    # Each other solution needs one of the clues that it contradicts. That is a covering problem.
    limited = watch.within(min(FEWEST_SECONDS, watch.deadline.seconds_left / 2))
    with suppress(OutOfTime), Session(NATIVE, Model(len(places), []), limited, 0.25) as session:
        while not is_fewest:
            session.pending.append(Constraint(tuple(session.model.variables), 0, len(best) - 1))
            while (chosen := session.finish(())) is not None:
                if (core := rivals.core([variable - 1 for variable in chosen])) is not None:
                    best = rivals.minimal(core)
                    break
                session.pending.append(
                    _against(clueing.implied(rivals.last), clues, places, chosen)
                )
            is_fewest = chosen is None
    return {places[index]: clues[places[index]] for index in best}, is_fewest


def _against(theirs: Clues, ours: Clues, places: list[Cell], tried: Collection[int]) -> Constraint:
    others = [(v, place) for v, place in enumerate(places, 1) if v not in tried]
    return Constraint.clause(tuple([v for v, place in others if theirs.get(place) != ours[place]]))


def redundant_clues(clueing: Clueing[Any], answer: Answer, watch: Watch) -> list[Cell | NamedClue]:
    """Those that could each go, one at a time, from a board whose only solution this is."""
    if not family_of(clueing.puzzle).encode_with:
        return [clue for clue, make in clueing.without_each() if _has_only(make, answer, watch)]
    places = list(clueing.shown)
    rivals = Rivals(clueing, answer, clueing.shown, places, watch)
    everything = set(range(len(places)))
    doubtful = set(rivals.core(everything) or ())
    needed: set[int] = set()
    while doubtful:
        index = doubtful.pop()
        core = rivals.core(everything - {index})
        if core is None:
            needed.add(index)
        else:
            doubtful.intersection_update(core)  # a needed clue is in every core
    return [cell for index, cell in enumerate(places) if index not in needed]


def _has_only(make: Callable[[], Puzzle], answer: Answer, watch: Watch) -> bool:
    """Where a rule asks that all clues be given, the answer itself may go with a clue."""
    try:
        board = make()
        is_kept = not family_of(board).broken_rule(board, frozenset(answer))
        return is_kept and second_solution(board, answer, watch) is None
    except LimitError:
        raise
    except PuzzleError:  # a rule reads that clue
        return False
