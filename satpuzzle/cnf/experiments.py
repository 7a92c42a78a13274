"""One solver on one formula, from start to end. These run in a worker process."""

import time
from collections.abc import Iterator
from itertools import islice

from pysat.solvers import Solver as PySatSolver

from satpuzzle.cnf.cardinality import Formula, Style
from satpuzzle.cnf.compile import compile_model
from satpuzzle.cnf.solvers import Solver
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch


class Prover:
    """Glucose writes its proofs as text; PySAT's decoding of CaDiCaL's can drop a byte."""

    def __init__(self, formula: Formula) -> None:
        self._solver = PySatSolver(name="glucose4", with_proof=True, bootstrap_with=formula.clauses)

    def refutation(self) -> Iterator[str]:
        """A DRAT proof in pieces; nothing if the formula has a model."""
        if self._solver.solve() is False:
            lemmas = iter(self._solver.get_proof())
            while batch := list(islice(lemmas, 10_000)):
                yield "".join(f"{line.strip()}\n" for line in batch if line.strip() != "0")
            yield "0\n"  # which Glucose leaves out when loading the clauses refutes them


class Stopwatch:
    def __init__(self, model: Model, solver: str, encoding: str) -> None:
        self._model, self._name = model, solver
        self._formula = compile_model(model, Style(encoding), Watch())

    def sizes(self) -> Iterator[tuple[int, int]]:
        """Variables and clauses, where a native constraint counts as a clause."""
        yield self._formula.size, len(self._formula.clauses) + len(self._formula.bounds)

    def solving(self) -> Iterator[tuple[float, Assignment | None]]:
        """The seconds to load and solve, and a solution if there is one."""
        start, solver = time.perf_counter(), Solver(self._name, Watch())
        solver.load(self._formula)
        found = solver.true_variables(self._model.size) if solver.solve() else None
        yield time.perf_counter() - start, found
