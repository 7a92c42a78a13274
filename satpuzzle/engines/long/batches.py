"""A batch of cubes, counted in one thread: here, or on a cluster's worker."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from satpuzzle.engines import sat
from satpuzzle.engines.crew import Hand
from satpuzzle.engines.plan import Plan
from satpuzzle.errors import OutOfTime, Unavailable
from satpuzzle.model import Model
from satpuzzle.watch import Watch

Cubes = Sequence[tuple[int, ...]]


class Counted(NamedTuple):
    solutions: int | None
    """None if the cube proved too heavy."""
    seconds: float


class Pending(Protocol):
    """What a future of the standard library and one of Dask share."""

    def add_done_callback(self, fn: Callable[[Any], object], /) -> None: ...

    def result(self) -> list[Counted]: ...


class Crew(Protocol):
    def slots(self) -> int: ...

    def submit(self, counter: "PartCounter", cubes: Cubes, heavy: float) -> Pending: ...

    def outcome(self, pending: Any) -> list[Counted]:
        """Nothing, if the batch was lost."""


class PartCounter:
    """It travels without its tables, and builds them once where it arrives."""

    def __init__(self, model: Model, plan: Plan) -> None:
        self.model, self.plan = model, plan

    def __reduce__(self) -> tuple[Any, ...]:
        return PartCounter, (self.model, self.plan)

    def count(self, cubes: Cubes, heavy: float, outer: Watch | None = None) -> list[Counted]:
        """The first of the cubes: up to one that takes `heavy` seconds, or about as long in all."""
        watch = Watch(report=(lambda _: outer.tick()) if outer else None)
        counted: list[Counted] = []
        with self.hand(watch) as count:
            for literals in cubes:
                start = time.perf_counter()
                watch.allow(heavy)
                try:
                    counted.append(Counted(sum(count(literals)), time.perf_counter() - start))
                except OutOfTime:
                    return [*counted, Counted(None, heavy)]
                if watch.seconds > heavy:
                    break
        return counted

    @cached_property
    def hand(self) -> Hand:
        if self.plan.engine == "sat":
            return sat.hand_in_a_worker(
                self.model, sat.set_up(self.model, self.plan, Watch(), by_cubes=True)
            )
        from satpuzzle.engines.search import engine

        return engine.hand(self.model, Watch())


class Threads:
    def __init__(self, pool: Any, jobs: int, watch: Watch) -> None:
        self._pool, self._jobs, self._watch = pool, jobs, watch

    def slots(self) -> int:
        return self._jobs

    def submit(self, counter: PartCounter, cubes: Cubes, heavy: float) -> Pending:
        pending: Pending = self._pool.submit(counter.count, cubes, heavy, self._watch)
        return pending

    def outcome(self, pending: Pending) -> list[Counted]:
        return pending.result()


@contextmanager
def local_crew(plan: Plan, watch: Watch) -> Iterator[Crew]:
    from concurrent.futures import ThreadPoolExecutor

    if plan.engine != "sat":
        from satpuzzle.engines.search import native

        with suppress(Unavailable):  # the first batch then reports it
            native.kernel(watch)  # here, where compiling it can be interrupted
    pool, crew_watch = ThreadPoolExecutor(plan.jobs), Watch()
    try:
        yield Threads(pool, plan.jobs, crew_watch)
    finally:
        crew_watch.stop()
        pool.shutdown(cancel_futures=True)
