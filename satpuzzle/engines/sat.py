"""The `sat` engine: a CDCL solver, and a blocking clause for each solution that it finds."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from satpuzzle.cnf.cardinality import Style
from satpuzzle.cnf.compile import compile_model, estimate_clauses, require_within_limit
from satpuzzle.cnf.solvers import INTERRUPTIBLE, NATIVE_CARDINALITY, Solver
from satpuzzle.engines.plan import Attempts, Plan
from satpuzzle.groups import image
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

FIRST_EFFORT = 200_000  # propagations before the first pause: about a tenth of a second
PAIRWISE_CLAUSES = 500_000
ENCODED_HERE = 300_000  # PySAT encodes a constraint in one call, which cannot be interrupted
FEW = 400  # solutions, which SAT lists in less time than another engine takes to start
CUBES_A_JOB = 32


class Setup(NamedTuple):
    solver: str
    style: Style
    isolated: bool
    blocks_orbits: bool = False


def set_up(model: Model, plan: Plan, watch: Watch) -> Setup:
    """The plan's solver and encoding, and for those it leaves open, what suits the model."""
    solver = plan.solver or ("minicard" if plan.encoding in (None, "native") else "glucose4")
    style = Style(plan.encoding or ("native" if solver in NATIVE_CARDINALITY else None))
    isolated = solver not in INTERRUPTIBLE
    if style.encoding != "native":
        generous = Style(pairwise_up_to=model.size)
        if not plan.encoding and estimate_clauses(model, generous) <= PAIRWISE_CLAUSES:
            style = generous
        require_within_limit(model, style)
        isolated |= estimate_clauses(model, style) > ENCODED_HERE
    watch.explain(f"sat: {solver}, with {style.encoding or 'mixed'} cardinality constraints")
    return Setup(solver, style, isolated)


def attempts(model: Model, plan: Plan, watch: Watch) -> Attempts:
    setup = set_up(model, plan, watch)._replace(blocks_orbits=plan.up_to_symmetry)
    if setup.isolated:
        from satpuzzle.worker import Worker

        with Worker(Enumerator, model, setup) as worker:
            yield from worker.stream(watch, "attempts")
    else:
        yield from Enumerator(model, setup, watch).attempts()


def count_if_few(model: Model, plan: Plan, watch: Watch) -> int | None:
    """The count, if plain enumeration gives it before its first pause."""
    watch.found = 0
    with closing(attempts(model, plan, watch)) as run:
        for found in run:
            if found is None or watch.found == FEW:
                return None
            watch.found += 1
    return watch.found


def count(model: Model, plan: Plan, watch: Watch) -> int:
    """One solver works in this process, if it can be interrupted; the others have their own."""
    from satpuzzle.engines.crew import CubeCounter, count_cubes
    from satpuzzle.engines.cubes import split
    from satpuzzle.worker import Worker

    setup = set_up(model, plan, watch)

    @contextmanager
    def here(crew_watch: Watch) -> Iterator[CubeCounter]:
        yield Enumerator(model, setup, crew_watch).count

    @contextmanager
    def elsewhere(crew_watch: Watch) -> Iterator[CubeCounter]:
        with Worker(Enumerator, model, setup) as worker:
            list(worker.stream(crew_watch, "ready"))  # no cube waits for a process to start
            yield partial(worker.stream, crew_watch, "count")

    hands = [elsewhere if setup.isolated else here, *[elsewhere] * (plan.jobs - 1)]
    return count_cubes(split(model, CUBES_A_JOB * plan.jobs, watch), hands, watch)


class Enumerator:
    def __init__(self, model: Model, setup: Setup, watch: Watch | None = None) -> None:
        watch = watch or Watch()
        formula = compile_model(model, setup.style, watch)
        self._solver = Solver(setup.solver, formula, model.size, watch)
        self._loose = frozenset(model.loose_variables())
        self._group = model.symmetries if setup.blocks_orbits else ()
        self._pauses = not setup.isolated
        self._effort = FIRST_EFFORT + 4 * model.size
        self._exhausted = False

    def attempts(self) -> Attempts:
        """Every solution, with pauses that come after ever more effort."""
        pause_at = self._effort
        while not self._exhausted:
            left = pause_at - self._solver.effort_spent if self._pauses else None
            verdict = self._solver.solve(effort=left) if left is None or left > 0 else None
            if verdict is None:
                yield None
                pause_at = self._solver.effort_spent + max(self._effort, pause_at // 4)
            elif verdict:
                yield self._take_solution()
            else:
                return

    def count(self, literals: Sequence[int]) -> Iterator[int]:
        while not self._exhausted and self._solver.solve(literals):
            self._take_solution()
            yield 1

    def ready(self) -> tuple[()]:
        return ()

    def _take_solution(self) -> Assignment:
        """Block it, or its whole orbit, for which the least member then stands."""
        true = self._solver.true_variables()
        alike = sorted({image(symmetry, true) for symmetry in self._group}) or [true]
        for solution in alike:
            self._block(solution)
        return alike[0]

    def _block(self, true: Assignment) -> None:
        """Any other solution lacks one of these variables, or adds a loose one."""
        clause = [-variable for variable in true] + sorted(self._loose.difference(true))
        if clause:
            self._solver.add(clause)
        else:
            self._exhausted = True
