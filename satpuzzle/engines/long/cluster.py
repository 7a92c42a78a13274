"""A crew of Dask workers.

The scheduler unpickles each task, and may not have satpuzzle. So a task names only the standard
library, and our own objects travel as bytes.
"""

import pickle
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from operator import methodcaller
from typing import Any

from satpuzzle.engines.long.batches import Counted, Crew, Cubes, PartCounter, Pending
from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.watch import Watch

CONNECT_SECONDS = 5
RECOUNT_SLOTS_AFTER = 2


@contextmanager
def dask_crew(cluster: Any, watch: Watch) -> Iterator[Crew]:
    """`cluster` is a scheduler's address, or a client, which is left open."""
    with ExitStack() as stack:
        client = (
            stack.enter_context(_connected(cluster, watch)) if isinstance(cluster, str) else cluster
        )
        crew = Workers(client, watch)
        stack.callback(crew.release)
        yield crew


def _connected(address: str, watch: Watch) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise PuzzleError(
            "a cluster needs Dask: install satpuzzle with its extra 'cluster'"
        ) from None
    try:
        return Client(
            address, timeout=max(min(CONNECT_SECONDS, watch.seconds_left), 1), set_as_default=False
        )
    except (OSError, ValueError):
        raise PuzzleError(f"no Dask scheduler answers at {address}") from None


class Workers:
    def __init__(self, client: Any, watch: Watch) -> None:
        self._client, self._watch = client, watch
        self._version = version("satpuzzle")
        self._counters: dict[PartCounter, Any] = {}
        self._submitted: set[Any] = set()
        self._slots, self._asked = 0, -float("inf")
        for worker, theirs in client.run(version, "satpuzzle", on_error="return").items():
            _require_version(self._version, theirs if isinstance(theirs, str) else "none", worker)

    def slots(self) -> int:
        if time.monotonic() > self._asked + RECOUNT_SLOTS_AFTER:
            with self._reporting_a_lost_scheduler():
                self._slots, self._asked = sum(self._client.nthreads().values()), time.monotonic()
            if not self._slots:
                self._watch.explain("the cluster has no workers; waiting for some")
        return self._slots

    def submit(self, counter: PartCounter, cubes: Cubes, heavy: float) -> Pending:
        """The model is a task's result, so each worker gets it once, and it can be made again."""
        with self._reporting_a_lost_scheduler():
            if counter not in self._counters:
                packed = pickle.dumps(Remote(counter, self._version))
                self._counters[counter] = self._client.submit(pickle.loads, packed, pure=False)
            task = methodcaller("count", cubes, heavy)
            pending: Pending = self._client.submit(task, self._counters[counter], pure=False)
        self._submitted.add(pending)
        return pending

    def outcome(self, pending: Any) -> list[Counted]:
        """Dask runs a lost worker's tasks again, unless they have seen several die."""
        from distributed import KilledWorker

        self._submitted.discard(pending)
        with self._reporting_a_lost_scheduler():
            try:
                outcome = pickle.loads(pending.result(timeout=1))
            except (KilledWorker, TimeoutError):  # the result went down with its worker
                return []
            except ImportError:
                outcome = PuzzleError(
                    "a worker that joined does not have this version of satpuzzle"
                )
        if isinstance(outcome, PuzzleError):
            raise outcome
        return list(outcome)

    def release(self) -> None:
        for future in [*self._submitted, *self._counters.values()]:
            future.release()

    @contextmanager
    def _reporting_a_lost_scheduler(self) -> Iterator[None]:
        """Older releases of Dask raise a bare Exception once the client has closed."""
        try:
            yield
        except Exception as error:
            is_lost = (
                isinstance(error, OSError | CancelledError) or self._client.status != "running"
            )
            if not is_lost or isinstance(error, OutOfTime):
                raise
            cause = f"the connection to the scheduler was lost ({type(error).__name__})"
            raise PuzzleError(cause) from None


@dataclass(frozen=True)
class Remote:
    """A counter on a worker, which may have joined since the versions were compared."""

    counter: PartCounter
    version: str

    def count(self, cubes: Cubes, heavy: float) -> bytes:
        try:
            _require_version(self.version, version("satpuzzle"), "that joined")
            return pickle.dumps(self.counter.count(cubes, heavy))
        except PuzzleError as error:
            return pickle.dumps(error)


def _require_version(ours: str, theirs: str, worker: str) -> None:
    if theirs != ours:
        raise PuzzleError(f"the worker {worker} has satpuzzle version {theirs}, and this is {ours}")
