"""The `sat` engine: a CDCL solver, and a blocking clause for each solution that it finds."""

from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from satpuzzle.cnf.cardinality import SMALL_FORMULA, Style
from satpuzzle.cnf.compile import estimate_clauses
from satpuzzle.cnf.solvers import INTERRUPTIBLE, NATIVE_CARDINALITY
from satpuzzle.engines.contract import Attempts, CubeCounter, Engine, Task
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.session import ALONE, Incremental, Session, Setup
from satpuzzle.groups import image
from satpuzzle.model import Assignment, Constraint, Model
from satpuzzle.watch import PATIENCE, Watch

PAIRWISE_CLAUSES = 2_000_000
LARGE_CNF = 1000
SECONDS_A_CLAUSE = 1.5e-6
WORKER_SECONDS = 0.3

ENCODED = Setup("minisat22", Style())
NATIVE = Setup("minicard", Style("native"))
MODERN = Setup("cadical195", Style())


def setups(model: Model, options: EngineOptions) -> list[Setup]:
    """The solver and encoding that the options name; or else several, the likeliest first.

    A small model is encoded, which is safest: clauses that count let a solver learn about sums.
    A larger one is often solved natively in less time than encoding it would take.
    """
    if options.command:
        return [Setup(Path(options.command[0]).name, Style(options.encoding), options.command)]
    if options.encoding:
        usual = [NATIVE.solver] if options.encoding == "native" else [ENCODED.solver, MODERN.solver]
        solvers = [options.solver] if options.solver else usual
        return [Setup(solver, Style(options.encoding)) for solver in solvers]
    if options.solver in NATIVE_CARDINALITY:
        return [Setup(options.solver, NATIVE.style)]
    if options.solver:
        return [Setup(options.solver, _pairwise(model, PAIRWISE_CLAUSES) or Style())]
    is_formula = not model.is_lazy and (model.is_projected or not model.helpers)
    if (
        is_formula
        and len(model.constraints) > LARGE_CNF
        and all(map(_is_clause, model.constraints))
    ):
        return [MODERN, ENCODED]
    if options.prefers_native or not _is_within(SMALL_FORMULA, model, ENCODED.style):
        return [NATIVE, ENCODED, MODERN]
    return [ENCODED._replace(style=_pairwise(model, SMALL_FORMULA) or Style()), NATIVE, MODERN]


def setup_for_cubes(model: Model, options: EngineOptions) -> Setup:
    """To exhaust an exact cover, CaDiCaL on pairwise clauses is several times the fastest."""
    is_open = not (options.solver or options.command) and options.encoding != "native"
    if is_open and model.is_like_exact_cover and (style := _pairwise(model, PAIRWISE_CLAUSES)):
        return Setup("cadical153", Style(options.encoding) if options.encoding else style)
    return setups(model, options)[0]


def _pairwise(model: Model, most_clauses: int) -> Style | None:
    style = Style(pairwise_up_to=max(model.size, Style.pairwise_up_to))
    return style if _is_within(most_clauses, model, style) else None


def _is_within(most_clauses: int, model: Model, style: Style) -> bool:
    return model.bulk <= most_clauses and estimate_clauses(model, style) <= most_clauses


def _is_clause(constraint: Constraint) -> bool:
    return constraint[1:3] == (1, len(constraint.literals)) and not constraint.weights


class Sat(Engine):
    takes_cubes = learns = True
    batch_seconds = 3.0

    def __init__(self, model: Model, options: EngineOptions, setup: Setup) -> None:
        super().__init__(model, options)
        self.setup, self.method = setup, setup.method

    def why_unfit(self, task: Task) -> str | None:
        if task == "count" and (self.setup.command or not self.model.is_plain):
            return "this formula or solver takes no cubes"
        return None

    def start_seconds(self, task: Task) -> float:
        seconds = SECONDS_A_CLAUSE * estimate_clauses(self.model, self.setup.style)
        return seconds + (0 if self.setup.solver in INTERRUPTIBLE else WORKER_SECONDS)

    def solutions(self, watch: Watch) -> Attempts:
        """Up to symmetry a whole orbit is blocked at once, and its least member stands for it."""
        model = self.model
        group = model.symmetries if self.options.up_to_symmetry else ()
        loose = frozenset(model.loose_variables())
        with Session(self.setup, model, watch, ALONE if self.options.solver else 1) as session:
            while True:
                true = yield from session.solve()
                self.method = session.method
                if true is None:
                    return
                answer = model.answer_in(true)
                orbit = sorted({image(symmetry, answer) for symmetry in group}) or [answer]
                yield orbit[0]
                session.pending += [Constraint.clause(_blocking(x, loose)) for x in orbit]

    @contextmanager
    def cube_counter(self, watch: Watch) -> Iterator[CubeCounter]:
        """In a worker, since a solver holds the GIL or cannot be stopped."""
        from satpuzzle.worker import Worker

        self.setup.require_room_for(self.model)
        with Worker(CubeSolver, self.model, self.setup) as worker:
            for encoding in worker.stream(watch, "encodings"):
                self.method = self.method._replace(encoding=encoding)
            yield lambda cube: (n or 0 for n in worker.poll(watch, PATIENCE, "count", cube))


def _blocking(answer: Assignment, loose: Set[int]) -> tuple[int, ...]:
    """Any other solution lacks one of these variables, or adds a loose one."""
    return (*[-variable for variable in answer], *sorted(loose - set(answer)))


class CubeSolver(Incremental):
    def __init__(self, model: Model, setup: Setup) -> None:
        super().__init__(setup)
        self.load(model.size, model.constraints)
        if model.is_like_exact_cover:
            self.solver.prefer_true(model.size)
        self._model, self._loose = model, frozenset(model.loose_variables())

    def encodings(self) -> Iterator[str]:
        return filter(None, [self.encoding])

    def count(self, literals: Sequence[int]) -> Iterator[int]:
        found, reported = 0, monotonic()
        while self.solver.solve(literals):
            found += 1
            answer = self._model.answer_in(self.solver.true_variables(self._model.size))
            if not (clause := _blocking(answer, self._loose)):
                break  # there is no other answer
            self.solver.add(clause)
            if monotonic() > reported + PATIENCE:
                yield found
                found, reported = 0, monotonic()
        yield found
