"""PySAT's solvers behind one interface, which keeps clear of their traps.

- Kissat aborts on a clause added after solving and ignores assumptions, so it starts afresh.
- Ctrl-C inside a plain `solve` jumps out of C++ and leaves the solver and the signal mask broken.
  The interruptible solvers are called in a way that leaves signals alone. The others are only
  ever run in a worker process, which is killed instead.
- Glucose notices an interrupt only when it restarts, which can be many seconds later. So it does
  not count as interruptible.
- A solver and its wrapper both free the C++ object, so Ctrl-C between the two frees it twice.
  The wrapper is dropped at once.
- A model ends at the highest variable that the solver has seen.
"""

from collections import deque
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, cast

from pysat.solvers import Solver as PySatSolver
from pysat.solvers import SolverNames

from satpuzzle.cnf.cardinality import Formula
from satpuzzle.errors import InternalFault, PuzzleError
from satpuzzle.watch import PATIENCE, Watch
from satpuzzle.words import unknown

_ALIASES: dict[str, tuple[str, ...]] = {
    name: aliases for name, aliases in vars(SolverNames).items() if not name.startswith("_")
}
SOLVERS = tuple(_ALIASES)
NATIVE_CARDINALITY = ("minicard", "gluecard3", "gluecard4")
INTERRUPTIBLE = ("minicard", "minisat22", "minisatgh")
PAUSING = (*INTERRUPTIBLE, "gluecard3", "gluecard4", "glucose3", "glucose4", "cadical195")
"""The solvers that can stop after some effort, and go on later."""

_TAKE_PHASES = ("cadical153", "cadical195", "glucose", "gluecard", "minisat22")
_EFFORT_A_CONFLICT = 200  # propagations, about
_GLANCE = 200_000  # propagations that are sure to be over before anyone has to wait


def solver_named(word: str) -> str:
    """The full name of the solver, from any name that PySAT has for it."""
    for name, aliases in _ALIASES.items():
        if word.lower() in (name, *aliases):
            if name == "cryptosat" and not find_spec("pycryptosat"):
                raise PuzzleError(
                    "this solver needs the package pycryptosat: the extra 'cryptosat'"
                )
            return name
    raise PuzzleError(unknown("solver", word, SOLVERS))


class Solver:
    """An incremental solver."""

    def __init__(self, name: str, watch: Watch) -> None:
        self._name, self.watch = name, watch
        self._solver = _unwrapped(name)
        self._clauses: list[Sequence[int]] = []

    def load(self, formula: Formula) -> None:
        """Move the formula's clauses and bounds into the solver."""
        if formula.size:
            self.add([formula.size, -formula.size])  # or it may not know of every variable
        add = self._clauses.append if self._name == "kissat404" else self._solver.add_clause
        for start in range(0, len(formula.clauses), 4096):
            self.watch.tick()
            deque(map(add, formula.clauses[start : start + 4096]), maxlen=0)
        for literals, bound in self.watch.through(formula.bounds):
            self._solver.add_atmost(literals, bound)
        formula.clauses.clear()
        formula.bounds.clear()

    def add(self, clause: Sequence[int]) -> None:
        if self._name == "kissat404":
            self._clauses.append(clause)
        else:
            self._solver.add_clause(clause)

    def solve(self, assumptions: Sequence[int] = (), effort: int | None = None) -> bool | None:
        """None if about `effort` propagations did not decide it. Only `PAUSING` solvers stop."""
        self.watch.tick()
        if self._name == "kissat404":
            clauses = [*self._clauses, *([literal] for literal in assumptions)]
            self._solver = _unwrapped(self._name, clauses)
            assumptions = ()
        verdict: bool | None
        if self._name in INTERRUPTIBLE:
            glance = min(max(effort or _GLANCE, _GLANCE // 10), _GLANCE)
            verdict = self._solve_within(glance, assumptions)
            if verdict is None and (effort is None or effort > glance):
                verdict = self._solve_aside(effort and effort - glance, assumptions)
        elif self._name in PAUSING and effort is not None:
            self._solver.conf_budget(min(1 + effort // _EFFORT_A_CONFLICT, 2**31 - 1))
            verdict = self._solver.solve_limited(assumptions)
        elif (verdict := self._solver.solve(assumptions)) is None:
            raise InternalFault("the solver gave up, although it had no limit")
        return verdict

    def prefer_true(self, up_to: int) -> None:
        """In an exact cover, a true decision settles much and a false one next to nothing."""
        if self._name.startswith(_TAKE_PHASES):
            self._solver.set_phases(list(range(1, up_to + 1)))

    def prefer(self, literals: Sequence[int]) -> None:
        """The values to try first, from now on. It is for the `INTERRUPTIBLE` solvers."""
        self._solver.set_phases(literals)

    def true_variables(self, up_to: int) -> tuple[int, ...]:
        return tuple([literal for literal in self._solver.get_model()[:up_to] if literal > 0])

    def model(self) -> list[int]:
        """The true literals."""
        return cast(list[int], self._solver.get_model())

    def core(self) -> list[int]:
        """Assumptions that the last refutation used. PySAT gives None where it used none."""
        return list(self._solver.get_core() or ())

    @property
    def effort_spent(self) -> int:
        return int(self._solver.accum_stats()["propagations"]) if self._name in PAUSING else 0

    def _solve_within(self, effort: int | None, assumptions: Sequence[int]) -> bool | None:
        self._solver.prop_budget(-1 if effort is None else effort)
        verdict: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        return verdict

    def _solve_aside(self, effort: int | None, assumptions: Sequence[int]) -> bool | None:
        """In another thread, so that this one can keep the time and hear Ctrl-C."""
        from concurrent.futures import ThreadPoolExecutor, wait

        with ThreadPoolExecutor(1) as pool:
            try:
                verdict = pool.submit(self._solve_within, effort, assumptions)
                while wait([verdict], PATIENCE).not_done:
                    self.watch.tick()
            except BaseException:
                self._solver.interrupt()
                raise
        return verdict.result()


def _unwrapped(name: str, clauses: Sequence[Sequence[int]] = ()) -> Any:
    wrapper = PySatSolver(name=_ALIASES[name][0], bootstrap_with=clauses)
    solver, wrapper.solver = wrapper.solver, None
    return solver
