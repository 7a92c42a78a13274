"""Working through a ledger's cubes: a bounded queue of batches, with heavy cubes split."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any
from weakref import WeakSet

from satpuzzle.engines.auto import OPTIMISM
from satpuzzle.engines.cubes import split, split_further
from satpuzzle.engines.long.batches import Counted, Crew, PartCounter
from satpuzzle.engines.long.ledger import Job, Ledger
from satpuzzle.engines.long.sums import Sum
from satpuzzle.engines.plan import Plan
from satpuzzle.errors import LimitError, OutOfTime, PuzzleError
from satpuzzle.watch import PATIENCE, Watch

CUBES = 2048  # to begin with, whatever the number of jobs
HEAVY = 30.0  # seconds, after which a cube is given up and split
SPLIT_INTO = 64
BATCH_SECONDS = {"search": 0.3, "sat": 3.0}  # a solver takes a while to start
SECONDS_A_SLOT = 0.02
BATCHES_A_SLOT = 2
SAVE_EVERY = 0.25
SWEEP_AFTER, SWEEP_AT_MOST = 0.1, 120


def first_jobs(whole: Sum, watch: Watch) -> Iterable[Job]:
    for index, part in enumerate(whole.parts):
        yield from (Job(index, *cube) for cube in split(part, min(CUBES, 16 * part.size), watch))


def batch_seconds(engine: str, slots: int) -> float:
    """Long enough that one process can hand out everyone's batches."""
    return max(BATCH_SECONDS[engine], min(slots * SECONDS_A_SLOT, HEAVY / 2))


class Campaign:
    def __init__(self, whole: Sum, ledger: Ledger, plan: Plan, watch: Watch) -> None:
        self._whole, self._ledger, self._plan, self._watch = whole, ledger, plan, watch
        self._engine = "sat" if plan.engine == "sat" else "search"
        self._counter = cache(
            lambda part, engine: PartCounter(whole.parts[part], replace(plan, engine=engine))
        )
        self._waiting = deque(
            number for number, job in ledger.jobs.items() if job.solutions is None
        )
        self._running: dict[Any, list[int]] = {}
        self._by_sat: WeakSet[Any] = WeakSet()
        self._arrived: SimpleQueue[Any] = SimpleQueue()
        self._counts = [0] * len(whole.parts)
        for job in ledger.jobs.values():
            self._counts[job.part] += job.weight * (job.solutions or 0)
        self._finished, self._seconds = 0, 0.0

    @property
    def is_over(self) -> bool:
        return not self._waiting and not self._running

    @property
    def total(self) -> int:
        return self._whole.value(self._counts)

    def run(self, crew: Crew) -> None:
        started = saved = monotonic()
        may_sweep = self._plan.engine == "auto"
        self._watch.begin(self._engine)
        try:
            while not self.is_over:
                self._watch.tick()
                self._hand_out(crew)
                self._take_in(crew)
                if may_sweep and monotonic() > started + SWEEP_AFTER:
                    may_sweep = False
                    self._try_the_sweep(crew)
                if monotonic() > saved + SAVE_EVERY:
                    self._ledger.save()
                    saved = monotonic()
        except (OutOfTime, KeyboardInterrupt, PuzzleError):
            self._ledger.save()
            raise
        self._ledger.save()

    def _hand_out(self, crew: Crew) -> None:
        jobs, slots = self._ledger.jobs, crew.slots()
        while self._waiting and len(self._running) < BATCHES_A_SLOT * slots:
            quick = batch_seconds(self._engine, slots) * self._finished / (self._seconds + 1e-9)
            size = min(quick, 2 * self._finished, len(self._waiting) / (2 * BATCHES_A_SLOT * slots))
            batch = [self._waiting.popleft()]
            part = jobs[batch[0]].part
            while len(batch) < size and jobs[self._waiting[0]].part == part:
                batch.append(self._waiting.popleft())
            pending = crew.submit(
                self._counter(part, self._engine),
                [jobs[number].literals for number in batch],
                HEAVY,
            )
            self._running[pending] = batch
            if self._engine == "sat":
                self._by_sat.add(pending)
            pending.add_done_callback(self._arrived.put)

    def _take_in(self, crew: Crew) -> None:
        try:
            pending = self._arrived.get(timeout=PATIENCE)
        except Empty:
            return
        if (batch := self._running.pop(pending, None)) is None:
            return
        try:
            outcomes = crew.outcome(pending)
        except LimitError as error:
            if self._plan.engine != "auto" or pending in self._by_sat:
                raise
            outcomes = []
            self._give_way_to_sat(error)
        self._waiting.extendleft(batch[len(outcomes) :])
        for number, outcome in zip(batch, outcomes):
            self._record(number, outcome)
        left = len(self._waiting) + sum(map(len, self._running.values()))
        self._watch.found, self._watch.done = (
            self.total,
            self._finished / (self._finished + left or 1),
        )

    def _give_way_to_sat(self, error: LimitError) -> None:
        if self._engine != "sat":
            self._engine = self._watch.engine = "sat"
            self._watch.explain(f"auto: {error}")

    def _record(self, number: int, outcome: Counted) -> None:
        """A cube and its replacement reach the ledger together, or not at all."""
        job = self._ledger.jobs[number]
        if outcome.solutions is None:
            cubes = split_further(
                self._whole.parts[job.part], job.literals, SPLIT_INTO, self._watch
            )
            self._waiting.extendleft(
                self._ledger.replace([number], [job._replace(literals=c) for c in cubes])
            )
        else:
            self._ledger.replace([number], [job._replace(solutions=outcome.solutions)])
            self._counts[job.part] += job.weight * outcome.solutions
            self._finished += 1
            self._seconds += outcome.seconds

    def _try_the_sweep(self, crew: Crew) -> None:
        """On a narrow board it does at once what no number of cubes would."""
        from satpuzzle.engines.sweep.engine import Sweep

        jobs = self._ledger.jobs
        a_cube = (self._seconds / self._finished if self._finished > 8 else SWEEP_AFTER) / OPTIMISM
        for part, waiting in Counter(jobs[number].part for number in self._waiting).items():
            sweep = Sweep(self._whole.parts[part], self._plan, self._watch)
            try:
                count = sweep.run(min(a_cube * waiting / max(crew.slots(), 1), SWEEP_AT_MOST))
            except LimitError:
                continue
            if count is not None:
                self._watch.engine = "sweep"
                self._waiting = deque(
                    number for number in self._waiting if jobs[number].part != part
                )
                self._running = {p: b for p, b in self._running.items() if jobs[b[0]].part != part}
                self._ledger.replace(
                    [n for n, job in jobs.items() if job.part == part], [Job(part, (), 1, count)]
                )
                self._counts[part] = count
