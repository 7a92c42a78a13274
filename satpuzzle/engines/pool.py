"""Where batches of cubes are counted: what any pool provides, and the one made of threads."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from queue import SimpleQueue
from threading import Event
from typing import Any, NamedTuple, Protocol

from satpuzzle.engines.contract import CubeCounter, Engine
from satpuzzle.engines.cubes import Cube
from satpuzzle.watch import Deadline, Watch


class Counted(NamedTuple):
    solutions: int | None
    """None if the cube proved too heavy."""
    seconds: float


class Pool(Protocol):
    """Counts the cubes of one engine. Its futures are the standard library's, or Dask's."""

    def slots(self) -> int: ...

    def submit(self, cubes: Sequence[Cube], heavy: float) -> Any:
        """A future, for `outcome`."""

    def outcome(self, future: Any) -> list[Counted]:
        """For the first of the batch's cubes; for none, if the batch was lost."""

    def found_in_flight(self) -> int:
        """Weighted solutions that are known, in batches whose outcome has not been taken."""

    def paused(self) -> AbstractContextManager[None]:
        """Leave this machine's cores to a contender."""


class Slot(ExitStack):
    """One core's counter, which is kept from batch to batch."""

    def __init__(self, engine: Engine, watch: Watch) -> None:
        super().__init__()
        self._engine, self._watch = engine, watch
        self._counter: CubeCounter | None = None

    def count(
        self, cubes: Sequence[Cube], heavy: float, note: Callable[[int], None] = lambda _: None
    ) -> list[Counted]:
        """Count cubes in order, until one or all together have taken `heavy` seconds.

        `note` is told of solutions as they come. The time that it waits does not count.
        """
        self._counter = self._counter or self.enter_context(self._engine.cube_counter(self._watch))
        counted: list[Counted] = []
        spent = 0.0
        for cube in cubes:
            solutions, seconds, start = 0, 0.0, time.monotonic()
            for more in self._counter(cube.literals):
                solutions, seconds = solutions + more, seconds + time.monotonic() - start
                if seconds > heavy:
                    self._counter = None
                    self.close()
                    return [*counted, Counted(None, heavy)]
                note(cube.weight * more)
                start = time.monotonic()
            counted.append(Counted(solutions, seconds))
            if (spent := spent + seconds) > heavy:
                break
        return counted


class Threads:
    def __init__(self, executor: ThreadPoolExecutor, slots: Sequence[Slot], gate: Event) -> None:
        self._executor, self._jobs, self._gate = executor, len(slots), gate
        self._free: SimpleQueue[Slot] = SimpleQueue()
        for slot in slots:
            self._free.put(slot)
        self._found: dict[Future[list[Counted]], list[int]] = {}

    def slots(self) -> int:
        return self._jobs

    def submit(self, cubes: Sequence[Cube], heavy: float) -> Future[list[Counted]]:
        found = [0]

        def note(more: int) -> None:
            found[0] += more
            self._gate.wait()

        def count() -> list[Counted]:
            slot = self._free.get()
            try:
                return slot.count(cubes, heavy, note)
            finally:
                self._free.put(slot)

        future = self._executor.submit(count)
        self._found[future] = found
        return future

    def outcome(self, future: Future[list[Counted]]) -> list[Counted]:
        del self._found[future]
        return future.result()

    def found_in_flight(self) -> int:
        return sum(found for (found,) in self._found.values())

    @contextmanager
    def paused(self) -> Iterator[None]:
        try:
            self._gate.clear()
            yield
        finally:
            self._gate.set()


@contextmanager
def threads(engine: Engine, watch: Watch) -> Iterator[Pool]:
    engine.prepare(watch)
    own, gate = Watch(Deadline(), log=watch.log), Event()
    gate.set()
    with ExitStack() as stack:
        slots = [stack.enter_context(Slot(engine, own)) for _ in range(engine.options.jobs)]
        executor = ThreadPoolExecutor(len(slots))
        stack.callback(executor.shutdown, cancel_futures=True)
        stack.callback(gate.set)
        stack.callback(own.deadline.cancel)
        yield Threads(executor, slots, gate)
