"""A solver in which groups of rules can be switched off, to find which of them matter."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence

from satpuzzle.cnf.cardinality import Style
from satpuzzle.cnf.compile import compile_model
from satpuzzle.cnf.solvers import Solver
from satpuzzle.model import Constraint, Cuts, Model, cut_off
from satpuzzle.watch import Watch

Rules = Iterable[Constraint]


class Cores(ABC):
    """Groups of rules, which are known by their indices."""

    @abstractmethod
    def core(self, active: Iterable[int], literals: Iterable[int] = ()) -> list[int] | None:
        """Active groups that are enough to leave no solution; None if there is one."""

    def minimal(self, core: Sequence[int], literals: Sequence[int] = ()) -> list[int]:
        """A part of the core from which no group can go. Later groups are the first to be tried."""
        needed: list[int] = []
        doubtful = list(core)
        while doubtful:
            index = doubtful.pop()
            smaller = self.core([*needed, *doubtful], literals)
            if smaller is None:
                needed.append(index)
            else:
                doubtful = sorted(set(doubtful).intersection(smaller))
        return sorted(needed)


class Oracle(Cores):
    """`always` holds throughout. A group holds when its index is among the active ones."""

    def __init__(
        self,
        size: int,
        groups: Sequence[Rules],
        always: Rules,
        watch: Watch,
        lazy: Mapping[int | None, Sequence[Cuts]] = {},
    ) -> None:
        """`lazy` has further rules, by group or with None for `always`."""
        self._size, self._lazy = size, lazy
        constraints = list(always)
        for switch, group in enumerate(watch.through(groups), size + 1):
            constraints += [half for rule in group for half in _switched(rule, switch)]
        self._solver = Solver("minicard", watch)
        self._solver.load(
            compile_model(Model(size + len(groups), constraints), Style("native"), watch)
        )

    def true_unknowns(self) -> set[int]:
        """In the solution that the last question found."""
        return set(self._solver.true_variables(self._size))

    def is_satisfiable(self, active: Iterable[int] = (), literals: Iterable[int] = ()) -> bool:
        active = dict.fromkeys(active)
        assumptions = [*literals, *(self._size + 1 + index for index in active)]
        lazy = {index: x for index, x in self._lazy.items() if index is None or index in active}
        while self._solver.solve(assumptions):
            candidate = self._solver.true_variables(self._size) if lazy else ()
            true, is_cut = set(candidate), False
            for index, cuts in lazy.items():
                unless = () if index is None else (-self._size - 1 - index,)
                for clause in (
                    x for x in cut_off(cuts, self._size, candidate) if not x.holds(true)
                ):
                    self._solver.add([*clause.literals, *unless])
                    is_cut = True
            if not is_cut:
                return True
        return False

    def add(self, literal: int) -> None:
        self._solver.add([literal])

    def core(self, active: Iterable[int], literals: Iterable[int] = ()) -> list[int] | None:
        if self.is_satisfiable(active, literals):
            return None
        return sorted(x - self._size - 1 for x in self._solver.core() if x > self._size)


def _switched(constraint: Constraint, switch: int) -> Iterator[Constraint]:
    """Each bound, with the switch weighing just enough to lift it."""
    terms, capacity = dict(constraint.terms), constraint.capacity
    if constraint.never_holds:
        yield Constraint((switch,), 0, 0)
        return
    if constraint.high < capacity:
        yield Constraint.over(terms | {switch: capacity - constraint.high}, 0, capacity)
    if constraint.low:
        yield Constraint.over(terms | {-switch: constraint.low}, constraint.low, 2 * capacity)
