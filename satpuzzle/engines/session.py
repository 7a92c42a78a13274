"""One incremental solver on one model, in this process or, if it cannot be stopped, in a worker."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Self, cast

from satpuzzle.cnf.cardinality import Formula, Style
from satpuzzle.cnf.compile import add_constraint, require_within_limit
from satpuzzle.cnf.solvers import INTERRUPTIBLE, Solver
from satpuzzle.engines.contract import Method
from satpuzzle.groups import renumbered
from satpuzzle.model import Assignment, Constraint, Model
from satpuzzle.watch import PATIENCE, Watch

if TYPE_CHECKING:
    from satpuzzle.cnf.outside import OutsideSolver

FIRST_EFFORT = 20_000  # propagations before the first pause
LONG_EFFORT = 500_000
ALONE = 100  # the growth where hardly anything waits for a pause
SECONDS_A_PROPAGATION = {True: 0.4e-6, False: 0.13e-6}  # by whether constraints are native


class Setup(NamedTuple):
    solver: str
    style: Style
    command: tuple[str, ...] = ()

    @property
    def method(self) -> Method:
        return Method("sat", self.solver, self.style.encoding)

    def require_room_for(self, model: Model) -> None:
        if self.style.encoding != "native" or any(c.weights for c in model.constraints):
            require_within_limit(model, self.style)


class Outcome(NamedTuple):
    verdict: bool | None
    true: Assignment
    effort: int
    """Propagations since the solver was made."""
    encoding: str | None


class Session(ExitStack):
    """Constraints are added between questions, and lazy ones whenever a candidate breaks them.

    A pause resets the solver's restarts and its store of learnt clauses, which can double the time
    of a long run. So the effort between two pauses becomes `growth` times all the effort so far.
    """

    def __init__(self, setup: Setup, model: Model, watch: Watch, growth: float) -> None:
        super().__init__()
        self.method, self.model = setup.method, model
        self.pending = list(model.constraints)
        self.phases: Sequence[int] = ()
        """Literals to try first."""
        self._setup, self._watch, self._growth = setup, watch, growth
        self._effort = self._paused_at = 0
        self._pause_at = FIRST_EFFORT + 4 * model.size  # a large model needs some to get going

    def __enter__(self) -> Self:
        setup, watch = self._setup, self._watch
        self._ask: Callable[..., Iterator[Outcome | None]]
        if setup.command or setup.solver in INTERRUPTIBLE:
            self._ask = Incremental(setup, watch).solve
        else:
            from satpuzzle.worker import Worker

            worker = self.enter_context(Worker(Incremental, setup))
            self._ask = partial(worker.poll, watch, PATIENCE, "solve")
        return self

    def solve(self, assumptions: Sequence[int] = ()) -> Generator[float, None, Assignment | None]:
        """Yields pauses, after ever more effort. Returns a solution with its helpers, if any."""
        while True:
            if self._effort >= self._pause_at:
                yield self._pause()
            news, self.pending = self.pending, []
            self._setup.require_room_for(Model(self.model.size, news))
            phases, self.phases, effort = self.phases, (), self._pause_at - self._effort
            for outcome in self._ask(self.model.size, news, assumptions, effort, phases):
                if outcome is None:  # the worker is still busy
                    yield 0.0
                else:
                    verdict, true, self._effort, encoding = outcome
            self.method = Method("sat", self._setup.solver, encoding)
            if verdict is None:
                self._pause_at = self._effort
            elif not verdict:
                return None
            elif broken := self.model.broken_by(true):
                self.pending += broken
            else:
                return true

    def finish(self, assumptions: Sequence[int]) -> Assignment | None:
        """As `solve`, where there is nothing to do in a pause."""
        steps = self.solve(assumptions)
        try:
            while True:
                next(steps)
        except StopIteration as ended:
            return cast(Assignment | None, ended.value)

    def _pause(self) -> float:
        """A propagation costs more among long constraints."""
        mean_length = self.model.bulk / max(len(self.model.constraints), 1)
        pace = SECONDS_A_PROPAGATION[self.method.encoding == "native"]
        pace *= math.sqrt(max(mean_length / 12, 1))
        spent, self._paused_at = self._effort - self._paused_at, self._effort
        growth = self._growth if self._effort > LONG_EFFORT else min(self._growth, 0.25)
        self._pause_at = self._effort + max(FIRST_EFFORT, int(self._effort * growth))
        return spent * pace


class Incremental:
    """A session's solver. Variables that come after an encoding's own have to be renumbered."""

    def __init__(self, setup: Setup, watch: Watch | None = None) -> None:
        self._style, self._watch = setup.style, watch or Watch()
        self._formula, self._numbers = Formula(0), [0]
        self.solver: Solver | OutsideSolver
        if setup.command:
            from satpuzzle.cnf import outside

            self.solver = outside.OutsideSolver(setup.command, self._watch)
        else:
            self.solver = Solver(setup.solver, self._watch)

    def load(self, size: int, constraints: Iterable[Constraint]) -> None:
        numbers = self._numbers
        numbers += self._formula.fresh(size + 1 - len(numbers))
        if numbers[-1] != size:
            constraints = (constraint.renumbered(numbers) for constraint in constraints)
        for constraint in self._watch.through(constraints, 16):
            add_constraint(self._formula, constraint, self._style, self._watch)
        self.solver.load(self._formula)

    def solve(
        self,
        size: int,
        constraints: Iterable[Constraint],
        assumptions: Iterable[int],
        effort: int,
        phases: Sequence[int] = (),
    ) -> Iterator[Outcome]:
        self.load(size, constraints)
        numbers = self._numbers
        if phases and isinstance(self.solver, Solver):
            self.solver.prefer(renumbered(phases, numbers))
        verdict = self.solver.solve(renumbered(assumptions, numbers), effort)
        true = self.solver.true_variables(numbers[-1]) if verdict else ()
        if numbers[-1] != size:
            own = set(true)
            true = tuple([variable for variable, number in enumerate(numbers) if number in own])
        yield Outcome(verdict, true, self.solver.effort_spent, self.encoding)

    @property
    def encoding(self) -> str | None:
        """What the constraints so far have needed, or else what was asked for."""
        used = self._formula.encodings
        return "mixed" if len(used) > 1 else next(iter(used), self._style.encoding)
