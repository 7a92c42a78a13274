"""PySAT's core-guided MaxSAT solver. It cannot be interrupted, so it runs in a worker process."""

import math
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from satpuzzle.cnf.cardinality import Style
from satpuzzle.cnf.compile import compile_model
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

Floor = tuple[float, Assignment | None]

SOLVER = "glucose3"


class CoreGuided:
    def __init__(self, model: Model, costs: Mapping[int, int]) -> None:
        from pysat.examples.rc2 import RC2, RC2Stratified
        from pysat.formula import WCNF

        formula = compile_model(model, Style(), Watch())
        problem = WCNF()
        problem.extend(map(list, formula.clauses))
        problem.nv = formula.size
        for literal, cost in costs.items():
            problem.append([-literal], weight=cost)
        solver = RC2Stratified if len(set(costs.values())) > 1 else RC2
        self._solver = solver(problem, solver=SOLVER, adapt=True, exhaust=True, minz=True)
        self._size = model.size

    def floors(self, patience: float) -> Iterator[Floor]:
        """Rising lower bounds on the cost. The last has a best solution, or is infinite."""
        with ThreadPoolExecutor(1) as pool:
            outcome = pool.submit(self._solver.compute, expect_interrupt=True)  # frees the GIL
            floor = 0
            while wait([outcome], patience).not_done:
                if self._solver.cost > floor:
                    floor = self._solver.cost
                    yield floor, None
        if (values := outcome.result()) is None:
            yield math.inf, None
        else:
            yield self._solver.cost, tuple(sorted(v for v in values if 0 < v <= self._size))
