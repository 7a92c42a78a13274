"""One solver that is given more constraints between questions, in this process or a worker."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal

from satpuzzle.cnf.cardinality import Formula
from satpuzzle.cnf.compile import add_constraint, require_within_limit
from satpuzzle.engines.sat import Setup
from satpuzzle.model import Assignment, Constraint, Model
from satpuzzle.watch import PATIENCE, Watch

Verdict = Assignment | Literal[False]

Decide = Callable[[int, Sequence[Constraint], Sequence[int]], Iterator[Verdict | None]]
"""From the number of variables, new constraints and assumptions: pauses, then the verdict."""

FIRST_EFFORT = 30_000


@contextmanager
def incremental(setup: Setup, watch: Watch) -> Iterator[Decide]:
    if setup.isolated:
        from satpuzzle.worker import Worker

        with Worker(Growing, setup) as worker:
            yield partial(worker.poll, watch, PATIENCE, "decide")
    else:
        yield Growing(setup, watch).decide


class Growing:
    """The model's variables and the encodings' arrive in turns, so the model's are renumbered."""

    def __init__(self, setup: Setup, watch: Watch | None = None) -> None:
        self._setup = setup
        self._watch = watch or Watch()
        self._solver = setup.new_solver(self._watch)
        self._formula = Formula(0)
        self._numbers = [0]

    def decide(
        self, size: int, constraints: Sequence[Constraint], assumptions: Sequence[int]
    ) -> Iterator[Verdict | None]:
        self._numbers += self._formula.fresh(size + 1 - len(self._numbers))
        if self._setup.style.encoding != "native" or any(c.weights for c in constraints):
            require_within_limit(Model(size, constraints), self._setup.style)
        for constraint in self._watch.through(constraints):
            renumbered = constraint._replace(literals=self._renumbered(constraint.literals))
            add_constraint(self._formula, renumbered, self._setup.style, self._watch)
        self._solver.load(self._formula)
        assumed, effort = self._renumbered(assumptions), FIRST_EFFORT
        while (verdict := self._solver.solve(assumed, effort)) is None:
            yield None
            effort += effort // 2
        true = set(self._solver.true_variables(self._formula.size)) if verdict else set()
        yield verdict and tuple(v for v, number in enumerate(self._numbers) if number in true)

    def _renumbered(self, literals: Sequence[int]) -> tuple[int, ...]:
        numbers = self._numbers
        return tuple([numbers[x] if x > 0 else -numbers[-x] for x in literals])
