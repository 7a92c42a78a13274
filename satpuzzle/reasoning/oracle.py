"""A solver in which statements can be switched off, to find which of them matter."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import neg

from satpuzzle.cnf.cardinality import Formula, Style, add_between, clauses_for
from satpuzzle.cnf.compile import add_constraint
from satpuzzle.cnf.solvers import Solver
from satpuzzle.connectivity import TRUE, cuts_against
from satpuzzle.errors import OutOfTime
from satpuzzle.model import Assignment, Constraint, Statement
from satpuzzle.watch import Watch

NATIVE, ENCODED = Style("native"), Style(pairwise_up_to=12)
FEW_CLAUSES = 150  # for one constraint; past that, its switch is weighed into a native one
EFFORT_A_LOAD = 100  # times the formula's literals, after which what was learnt is a burden
BRIEF_SWITCHES = 64


class TooHard(Exception):
    """A question took more effort than it was given."""


class Cores(ABC):
    """Groups of rules, which are known by their indices."""

    @abstractmethod
    def core(self, active: Iterable[int], literals: Iterable[int] = ()) -> list[int] | None:
        """Active groups that are enough to leave no solution; None if there is one."""

    @abstractmethod
    def broken(self, groups: Iterable[int]) -> list[int]:
        """Of these, at least all that the solution which `core` has just found does not keep."""

    def smallest(self, core: Sequence[int], groups: int, watch: Watch) -> tuple[list[int], bool]:
        """A minimal core, and whether none is smaller. That is looked for until the time is up.

        Every core has one of the groups that a solution breaks, which is a covering problem.
        """
        best, everything = self.minimal(core), tuple(range(1, groups + 1))
        covers = Oracle(groups, (), (always := Statement([], [])), watch)
        with suppress(OutOfTime):
            while len(best) > 1:
                always.constraints.append(Constraint(everything, 0, len(best) - 1))
                while covers.is_satisfiable():
                    chosen = [variable - 1 for variable in covers.true_variables(groups)]
                    if (smaller := self.core(chosen)) is not None:
                        best = self.minimal(smaller)
                        break
                    broken = self.broken(sorted({*range(groups)}.difference(chosen)))
                    always.constraints.append(Constraint.clause(tuple([x + 1 for x in broken])))
                else:
                    break
            return best, True
        return best, False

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
    """`always` holds throughout, and a statement while its index is among the active ones.

    The caller's variables run up to `size`. It may raise that for statements that it adds.
    """

    def __init__(
        self, size: int, statements: Iterable[Statement], always: Statement, watch: Watch
    ) -> None:
        self.watch, self._always, self._taken = watch, always, 0
        self.lazy: Callable[[Assignment], Iterable[Constraint]] | None = None
        """The constraints of a family's own that a candidate breaks."""
        self._statements: list[Statement] = []
        self._switches: list[tuple[int, ...]] = []
        self._off: set[int] = set()
        self._whole, self._news = Formula(size), Formula(size)
        self._solver = Solver("minicard", watch)
        self._brief: list[int] = []  # switches for clauses that are needed for a short while
        self._free: list[int] = []
        self._in_use = 0
        self._literals, self._model = 0, list[int]()
        for statement in watch.through(statements):
            self.add(statement)

    @property
    def size(self) -> int:
        return self._news.size

    @size.setter
    def size(self, size: int) -> None:
        self._news.size = size

    @property
    def effort_spent(self) -> int:
        return self._solver.effort_spent

    def add(self, statement: Statement) -> int:
        """Its index. A statement that only fixes some literals is its own switch."""
        constraints, graphs = statement.constraints, statement.graph_constraints
        if not graphs and all(len(x.literals) == x.low == x.high == 1 for x in constraints):
            self._switches.append(tuple([x.literals[0] for x in constraints]))
        else:
            (switch,) = self._news.fresh(1)
            self._switches.append((switch,))
            self._off.add(-switch)
            for constraint in constraints:
                self._add_switched(constraint, switch)
        self._statements.append(statement)
        return len(self._statements) - 1

    def _add_switched(self, constraint: Constraint, switch: int) -> None:
        literals, low, high, _, weights = constraint
        if low > high or (low == 1 and high == len(literals) and not weights):
            self._news.clauses.append((*literals, -switch) if low <= high else (-switch,))
        elif weights or clauses_for(len(literals), low, high, ENCODED) > FEW_CLAUSES:
            for half in _weighed(constraint, switch):
                add_constraint(self._news, half, NATIVE, self.watch)
        else:
            add_between(own := Formula(self.size), literals, low, high, ENCODED, self.watch)
            self._news.clauses += [(*clause, -switch) for clause in own.clauses]
            self.size = own.size

    def is_satisfiable(
        self, active: Iterable[int] = (), literals: Iterable[int] = (), effort: int | None = None
    ) -> bool:
        """Raises `TooHard` after about `effort` propagations."""
        self.load()
        active, solver = list(active), self._solver
        assumptions = [*literals, *[x for index in active for x in self._switches[index]]]
        assumptions += self._off.difference(map(neg, assumptions)) if self._off else ()
        lazy = [index for index in active if self._statements[index].graph_constraints]
        end = effort and solver.effort_spent + effort
        while verdict := solver.solve(assumptions, end and max(end - solver.effort_spent, 1)):
            self._model = solver.model()
            if not self._is_cut(lazy):
                return True
            if end and solver.effort_spent > end:
                raise TooHard
        if verdict is None:
            raise TooHard
        return False

    def _is_cut(self, lazy: list[int]) -> bool:
        cuts: list[Sequence[int]] = []
        if lazy or self._always.graph_constraints:
            true = {TRUE, *self._model}
            cuts += cuts_against(self._always.graph_constraints, true)
            for index in lazy:
                own = cuts_against(self._statements[index].graph_constraints, true)
                cuts += [(*cut, -self._switches[index][0]) for cut in own]
        for cut in cuts:
            self._solver.add(cut)
        if broken := list(self.lazy(self.true_variables(self.size)) if self.lazy else ()):
            self._always.constraints.extend(broken)
            self.load()
        return bool(cuts or broken)

    def load(self) -> None:
        """Give the solver what is new."""
        news, whole, constraints = self._news, self._whole, self._always.constraints
        self._solver.watch = self.watch
        for constraint in self.watch.through(constraints[self._taken :]):
            add_constraint(news, constraint, NATIVE, self.watch)
        self._taken = len(constraints)
        if news.clauses or news.bounds or news.size > whole.size or not self._literals:
            whole.size = news.size
            whole.clauses += news.clauses
            whole.bounds += news.bounds
            self._literals += 3 * len(news.clauses) + sum(len(x) for x, _ in news.bounds) + 1
            self._solver.load(news)

    def forget(self) -> None:
        """Start a new solver, if this one has learnt much or has used up its brief switches."""
        is_worn = self._solver.effort_spent > EFFORT_A_LOAD * self._literals
        is_used_up = not self._free and len(self._brief) > max(BRIEF_SWITCHES, self.size // 8)
        if (is_worn or is_used_up) and not self._in_use:
            whole, self._solver = self._whole, Solver("minicard", self.watch)
            self._solver.load(Formula(whole.size, list(whole.clauses), list(whole.bounds)))
            self._free = list(self._brief)

    def brief_switch(self) -> int:
        """For `add_while`. It serves until it is retired."""
        self._in_use += 1
        if not self._free:
            self._brief += self._news.fresh(1)
            return self._brief[-1]
        return self._free.pop()

    def add_while(self, switch: int, clause: Iterable[int]) -> None:
        self.load()
        self._solver.add([-switch, *clause])

    def retire(self, switch: int) -> None:
        self._in_use -= 1
        self._solver.add([-switch])

    def fix(self, literal: int) -> None:
        self._news.clauses.append([literal])

    def prefer(self, literals: Sequence[int]) -> None:
        self.load()
        self._solver.prefer(literals)

    def true_variables(self, up_to: int) -> Assignment:
        """In the solution that the last question found."""
        return tuple([literal for literal in self._model[:up_to] if literal > 0])

    def broken(self, groups: Iterable[int]) -> list[int]:
        true, statements = set(self.true_variables(self.size)), self._statements
        return [
            x
            for x in groups
            if statements[x].graph_constraints
            or not all(c.holds(true) for c in statements[x].constraints)
        ]

    def core(self, active: Iterable[int], literals: Iterable[int] = ()) -> list[int] | None:
        if self.is_satisfiable(active := list(active), literals):
            return None
        blamed = set(self._solver.core())
        return sorted(index for index in active if not blamed.isdisjoint(self._switches[index]))


def _weighed(constraint: Constraint, switch: int) -> Iterator[Constraint]:
    """Each bound, with the switch weighing just enough to lift it."""
    terms, capacity = dict(constraint.terms), constraint.capacity
    if constraint.high < capacity:
        yield Constraint.over(terms | {switch: capacity - constraint.high}, 0, capacity)
    if constraint.low:
        yield Constraint.over(terms | {-switch: constraint.low}, constraint.low, 2 * capacity)
