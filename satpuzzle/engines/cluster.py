"""A pool of Dask workers.

The scheduler unpickles each task, and may not have satpuzzle. So a task names only the standard
library, and our own objects travel as bytes.
"""

import pickle
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from importlib.metadata import version
from operator import methodcaller
from typing import Any

from satpuzzle.engines.contract import Engine
from satpuzzle.engines.cubes import Cube
from satpuzzle.engines.pool import Counted, PoolMaker, Slot
from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.watch import Watch

CONNECT_SECONDS = 5
RECOUNT_SLOTS_AFTER = 2


@contextmanager
def dask_pools(cluster: Any, watch: Watch) -> Iterator[PoolMaker]:
    """`cluster` is a scheduler's address, or a client, which is left open."""
    with _connected(cluster, watch) if isinstance(cluster, str) else nullcontext(cluster) as client:
        for worker, theirs in client.run(version, "satpuzzle", on_error="return").items():
            theirs = theirs if isinstance(theirs, str) else "none"
            _require_version(version("satpuzzle"), theirs, worker)
        yield lambda engine, watch: closing(Workers(client, engine, watch))


def _connected(address: str, watch: Watch) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise PuzzleError(
            "a cluster needs Dask: install satpuzzle with its extra 'cluster'"
        ) from None
    try:
        return Client(
            address,
            timeout=max(min(CONNECT_SECONDS, watch.deadline.seconds_left), 1),
            set_as_default=False,
        )
    except (OSError, ValueError):
        raise PuzzleError(f"no Dask scheduler answers at {address}") from None


class Workers:
    def __init__(self, client: Any, engine: Engine, watch: Watch) -> None:
        """The engine is a task's result, so each worker gets it once, and it can be made again."""
        self._client, self._watch = client, watch
        self._submitted: set[Any] = set()
        self._slots, self._asked = 0, -float("inf")
        with self._reporting_a_lost_scheduler():
            packed = pickle.dumps(Remote(engine, version("satpuzzle")))
            self._remote = client.submit(pickle.loads, packed, pure=False)

    def slots(self) -> int:
        if time.monotonic() > self._asked + RECOUNT_SLOTS_AFTER:
            with self._reporting_a_lost_scheduler():
                self._slots, self._asked = sum(self._client.nthreads().values()), time.monotonic()
            if not self._slots:
                self._watch.log("the cluster has no workers; waiting for some")
        return self._slots

    def submit(self, cubes: Sequence[Cube], heavy: float) -> Any:
        task = methodcaller("count", list(map(tuple, cubes)), heavy)
        with self._reporting_a_lost_scheduler():
            future = self._client.submit(task, self._remote, pure=False)
        self._submitted.add(future)
        return future

    def outcome(self, future: Any) -> list[Counted]:
        """Dask runs a lost worker's tasks again, unless they have seen several die."""
        from distributed import KilledWorker

        self._submitted.discard(future)
        with self._reporting_a_lost_scheduler():
            try:
                outcome = pickle.loads(future.result(timeout=1))
            except (KilledWorker, TimeoutError):  # the result went down with its worker
                return []
            except ImportError:
                outcome = PuzzleError(
                    "a worker that joined does not have this version of satpuzzle"
                )
        if isinstance(outcome, PuzzleError):
            raise outcome
        return list(outcome)

    def found_in_flight(self) -> int:
        return 0

    def paused(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None:
        for future in [*self._submitted, self._remote]:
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
    """An engine on a worker, which may have joined since the versions were compared."""

    engine: Engine
    version: str

    def count(self, cubes: Sequence[tuple[Any, ...]], heavy: float) -> bytes:
        try:
            _require_version(self.version, version("satpuzzle"), "that joined")
            with Slot(self.engine, Watch()) as slot:
                return pickle.dumps(slot.count(list(map(Cube._make, cubes)), heavy))
        except PuzzleError as error:
            return pickle.dumps(error)


def _require_version(ours: str, theirs: str, worker: str) -> None:
    if theirs != ours:
        raise PuzzleError(f"the worker {worker} has satpuzzle version {theirs}, and this is {ours}")
