"""The `sat` engine: a CDCL solver, and a blocking clause for each solution that it finds."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from satpuzzle.cnf.cardinality import Style
from satpuzzle.cnf.compile import compile_model, estimate_clauses, require_within_limit
from satpuzzle.cnf.solvers import INTERRUPTIBLE, NATIVE_CARDINALITY, Solver
from satpuzzle.engines.plan import Attempts, Plan
from satpuzzle.groups import image
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import PATIENCE, Watch

if TYPE_CHECKING:
    from satpuzzle.cnf.outside import OutsideSolver
    from satpuzzle.engines.crew import CubeCounter, Hand

FIRST_EFFORT = 200_000  # propagations before the first pause: about a tenth of a second
PAIRWISE_CLAUSES = 2_000_000
FEW = 400  # solutions, which SAT lists in less time than another engine takes to start
LARGE_CNF = 1000
CUBES_A_JOB = 128


class Setup(NamedTuple):
    solver: str
    style: Style
    isolated: bool
    by_cubes: bool
    blocks_orbits: bool
    command: tuple[str, ...] = ()

    def new_solver(self, watch: Watch) -> "Solver | OutsideSolver":
        if not self.command:
            return Solver(self.solver, watch)
        from satpuzzle.cnf.outside import OutsideSolver

        return OutsideSolver(self.command, watch)


def set_up(model: Model, plan: Plan, watch: Watch, by_cubes: bool = False) -> Setup:
    """The plan's solver and encoding, and for those it leaves open, what suits the model.

    MiniCard takes constraints as they are, and is the quickest to a solution. To exhaust an exact
    cover, CaDiCaL on pairwise clauses is several times faster, and repays its worker processes.
    """
    if plan.command:
        require_within_limit(model, Style(plan.encoding))
        return Setup("", Style(plan.encoding), False, False, plan.up_to_symmetry, plan.command)
    pairwise = Style(pairwise_up_to=model.size)
    solver = plan.solver or ("minicard" if plan.encoding in (None, "native") else "glucose4")
    if not plan.solver and not plan.encoding and _is_large_cnf(model):
        solver = "cadical195"
    if by_cubes and not plan.solver and plan.encoding != "native" and model.is_like_exact_cover:
        solver = "cadical153" if estimate_clauses(model, pairwise) <= PAIRWISE_CLAUSES else solver
    style = Style(plan.encoding or ("native" if solver in NATIVE_CARDINALITY else None))
    isolated = solver not in INTERRUPTIBLE
    if style.encoding != "native":
        if not plan.encoding and estimate_clauses(model, pairwise) <= PAIRWISE_CLAUSES:
            style = pairwise
        require_within_limit(model, style)
    elif any(constraint.weights for constraint in model.constraints):
        require_within_limit(model, style)
    watch.explain(f"sat: {solver}, with {style.encoding or 'mixed'} cardinality constraints")
    return Setup(solver, style, isolated, by_cubes, plan.up_to_symmetry and not by_cubes)


def _is_large_cnf(model: Model) -> bool:
    """With nothing but clauses, MiniCard is only an old MiniSat."""
    are_clauses = (
        c.low == 1 and c.high == len(c.literals) and not c.weights for c in model.constraints
    )
    return len(model.constraints) > LARGE_CNF and all(are_clauses)


def attempts(model: Model, plan: Plan, watch: Watch) -> Attempts:
    setup = set_up(model, plan, watch)
    if setup.isolated:
        from satpuzzle.worker import Worker

        with Worker(Enumerator, model, setup) as worker:
            yield from worker.stream(watch, "attempts")
    else:
        yield from Enumerator(model, setup, watch).attempts()


def count_if_few(model: Model, plan: Plan, watch: Watch) -> int | None:
    """The count, if plain enumeration gives it before its first pause."""
    watch.found = 0
    if plan.solver not in (None, *INTERRUPTIBLE):  # it would never pause
        return None
    if model.size - model.bulk > FEW.bit_length():  # so many are free that there are none or many
        return None
    with closing(attempts(model, plan, watch)) as run:
        for found in run:
            if found is None or watch.found == FEW:
                return None
            watch.found += 1
    return watch.found


def count(model: Model, plan: Plan, watch: Watch) -> int:
    """One solver works in this process, if it can be interrupted; the others have their own."""
    from satpuzzle.engines.crew import count_cubes
    from satpuzzle.engines.cubes import split

    setup = set_up(model, plan, watch, by_cubes=True)
    hands = [hand_in_a_worker(model, setup)] * plan.jobs
    if not setup.isolated:
        hands[0] = lambda crew_watch: nullcontext(Enumerator(model, setup, crew_watch).count)
    # In order, neighbouring cubes share most of their literals, and so the learnt clauses.
    return count_cubes(sorted(split(model, CUBES_A_JOB * plan.jobs, watch)), hands, watch)


def hand_in_a_worker(model: Model, setup: Setup) -> "Hand":
    from satpuzzle.worker import Worker

    @contextmanager
    def hand(crew_watch: Watch) -> Iterator["CubeCounter"]:
        with Worker(Enumerator, model, setup) as worker:
            list(worker.stream(crew_watch, "ready"))  # no cube waits for a process to start
            yield partial(worker.stream, crew_watch, "count")

    return hand


def _first_effort(model: Model) -> int:
    """A propagation costs more in long constraints, and a large model needs some to get going."""
    mean_length = model.bulk // max(len(model.constraints), 1)
    return FIRST_EFFORT * 20 // max(mean_length, 20) + 4 * model.size


class Enumerator:
    def __init__(self, model: Model, setup: Setup, watch: Watch | None = None) -> None:
        watch = watch or Watch()
        self._model = model
        self._solver = setup.new_solver(watch)
        self._solver.load(compile_model(model, setup.style, watch))
        if setup.by_cubes and model.is_like_exact_cover:
            self._solver.prefer_true(model.size)
        self._loose = frozenset(model.loose_variables())
        self._group = model.symmetries if setup.blocks_orbits else ()
        self._pauses = not setup.isolated
        self._effort = _first_effort(model)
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
        found, reported = 0, monotonic()
        while not self._exhausted and self._solver.solve(literals):
            self._take_solution()
            found += 1
            if monotonic() > reported + PATIENCE:
                yield found
                found, reported = 0, monotonic()
        yield found

    def ready(self) -> tuple[()]:
        return ()

    def _take_solution(self) -> Assignment:
        """Block it, or its whole orbit, for which the least member then stands."""
        true = self._solver.true_variables(self._model.size)
        if helpers := self._model.helpers:
            true = tuple(variable for variable in true if variable not in helpers)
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
