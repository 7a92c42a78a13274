"""Runs an engine on one part of a count, and records what it finds.

An engine that takes cubes gets them in batches, from a bounded queue, on a pool.
"""

import math
from collections import deque
from collections.abc import Generator
from contextlib import closing
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING, Any

from satpuzzle.engines.contract import Engine, Tally
from satpuzzle.engines.cubes import Cube, CubeStore, split, split_further
from satpuzzle.model import Model
from satpuzzle.watch import PATIENCE, Watch

if TYPE_CHECKING:
    from satpuzzle.engines.cluster import DaskCluster
    from satpuzzle.engines.pool import Counted, Pool
    from satpuzzle.engines.sweep.forks import Fork

CUBES_A_JOB = 128
LONG_CUBES = 2048  # for a long count, whatever the number of jobs
HEAVY = 30.0  # seconds, after which a long count gives a cube up and splits it
SPLIT_INTO = 64
SECONDS_A_SLOT = 0.02
BATCHES_A_SLOT = 2
SAVE_EVERY = 0.25


class Scheduler:
    """A long count is one that may be resumed or may lose workers, so its cubes are kept small."""

    def __init__(
        self,
        store: CubeStore | None = None,
        cluster: "DaskCluster | None" = None,
        is_long: bool = False,
        fork: "Fork | None" = None,
    ) -> None:
        self.store, self.is_long, self.cluster = store or CubeStore(), is_long, cluster
        self.fork, self._saved = fork, monotonic()

    def split(self, part: int, model: Model, jobs: int, watch: Watch) -> None:
        if not self.store.parts[part]:
            wanted = min(LONG_CUBES, 16 * model.size) if self.is_long else CUBES_A_JOB * jobs
            self.store.replace(part, [], split(model, wanted, watch))

    def count(self, part: int, engine: Engine, watch: Watch) -> Generator[Tally, None, None]:
        with closing(self._count(part, engine, watch)) as tallies:
            for tally in tallies:
                if monotonic() > self._saved + SAVE_EVERY:
                    self.store.save()
                    self._saved = monotonic()
                yield tally
        self.store.drop_snapshots(part)

    def _count(self, part: int, engine: Engine, watch: Watch) -> Generator[Tally, None, None]:
        if not engine.takes_cubes:
            with closing(engine.count(watch)) as tallies:
                for tally in tallies:
                    yield tally
            self.store.replace(part, list(self.store.parts[part]), [Cube(solutions=tally.found)])
            return
        from satpuzzle.engines.pool import threads

        self.split(part, engine.model, engine.options.jobs, watch)
        with (self.cluster.pool if self.cluster else threads)(engine, watch) as pool:
            heavy = HEAVY if self.is_long else math.inf
            yield from Batches(self.store, part, engine, pool, heavy, watch).run()


def batch_seconds(engine: Engine, slots: int) -> float:
    """Long enough that one process can hand out everyone's batches."""
    return max(engine.batch_seconds, min(slots * SECONDS_A_SLOT, HEAVY / 2))


class Batches:
    def __init__(
        self, store: CubeStore, part: int, engine: Engine, pool: "Pool", heavy: float, watch: Watch
    ) -> None:
        self._store, self._part, self._cubes = store, part, store.parts[part]
        self._engine, self._pool, self._heavy, self._watch = engine, pool, heavy, watch
        waiting = [number for number, cube in self._cubes.items() if cube.solutions is None]
        if engine.learns:  # in order, neighbouring cubes share most of their literals
            waiting.sort(key=lambda number: self._cubes[number].literals)
        self._waiting = deque(waiting)
        self._running: dict[Any, list[int]] = {}
        self._arrived: SimpleQueue[Any] = SimpleQueue()
        self._found, self._finished, self._seconds = store.found(part), 0, 0.0

    def run(self) -> Generator[Tally, None, None]:
        spent = waited = 0.0  # in all, and since a batch last came in
        while self._waiting or self._running:
            self._watch.tick()
            start = monotonic()
            self._hand_out()
            waited = 0 if self._take_in() else waited + PATIENCE
            spent += monotonic() - start
            left = len(self._waiting) + sum(map(len, self._running.values()))
            forecast = max(spent * left / max(self._finished, 1), waited) if spent > PATIENCE else 0
            done = 1 - left / (len(self._cubes) or 1)
            with self._pool.paused():
                yield Tally(self._found + self._pool.found_in_flight(), done, forecast)
        yield Tally(self._found, 1, 0)

    def _hand_out(self) -> None:
        slots = self._pool.slots()
        while self._waiting and len(self._running) < BATCHES_A_SLOT * slots:
            quick = batch_seconds(self._engine, slots) * self._finished / (self._seconds + 1e-9)
            size = min(quick, 2 * self._finished, len(self._waiting) / (2 * BATCHES_A_SLOT * slots))
            batch = [self._waiting.popleft() for _ in range(max(math.ceil(size), 1))]
            future = self._pool.submit([self._cubes[number] for number in batch], self._heavy)
            self._running[future] = batch
            future.add_done_callback(self._arrived.put)

    def _take_in(self) -> bool:
        try:
            future = self._arrived.get(timeout=PATIENCE)
        except Empty:
            return False
        batch, outcomes = self._running.pop(future), self._pool.outcome(future)
        self._waiting.extendleft(batch[len(outcomes) :])
        for number, outcome in zip(batch, outcomes):
            self._record(number, outcome)
        return True

    def _record(self, number: int, outcome: "Counted") -> None:
        """A cube and its replacement reach the store together, or not at all."""
        cube = self._cubes[number]
        if outcome.solutions is None:
            pieces = split_further(self._engine.model, cube, SPLIT_INTO, self._watch)
            self._waiting.extendleft(self._store.replace(self._part, [number], pieces))
        else:
            self._store.replace(self._part, [number], [cube._replace(solutions=outcome.solutions)])
            self._found += cube.weight * outcome.solutions
            self._finished += 1
            self._seconds += outcome.seconds
