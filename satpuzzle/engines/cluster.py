"""Dask workers: for any task, and as a pool for cubes.

The scheduler unpickles each task, and may not have satpuzzle. So a task names only the standard
library, and our own objects travel as bytes.
"""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from importlib.metadata import version
from operator import methodcaller
from typing import Any

from satpuzzle.engines.contract import Engine, Lost
from satpuzzle.engines.cubes import Cube
from satpuzzle.engines.pool import Counted, Pool, Slot
from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.watch import Watch

CONNECT_SECONDS = 5
RECOUNT_SLOTS_AFTER = 2
FETCH_SECONDS = 10
_OURS = "satpuzzle"  # marks an error that carries one of ours


@contextmanager
def dask_cluster(cluster: Any, watch: Watch) -> Iterator["DaskCluster"]:
    """`cluster` is a scheduler's address, or a client, which is left open."""
    with _connected(cluster, watch) if isinstance(cluster, str) else nullcontext(cluster) as client:
        for worker, theirs in client.run(version, "satpuzzle", on_error="return").items():
            theirs = theirs if isinstance(theirs, str) else "none"
            _require_version(version("satpuzzle"), theirs, worker)
        yield DaskCluster(client, watch)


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


class DaskCluster:
    def __init__(self, client: Any, watch: Watch) -> None:
        self._client, self._watch = client, watch
        self._slots, self._asked = 0, -float("inf")

    def pool(self, engine: Engine, _: Watch) -> AbstractContextManager[Pool]:
        return closing(Workers(self, engine))

    def slots(self) -> int:
        if time.monotonic() > self._asked + RECOUNT_SLOTS_AFTER:
            with self._reporting_a_lost_scheduler():
                self._slots, self._asked = sum(self._client.nthreads().values()), time.monotonic()
            if not self._slots:
                self._watch.log("the cluster has no workers; waiting for some")
        return self._slots

    def put(self, data: bytes) -> Any:
        with self._reporting_a_lost_scheduler():
            return self._client.scatter(data, hash=False)

    def shipped(self, work: object) -> Any:
        """It is a task's result, so each worker gets it once, and it can be made again."""
        return self.submit(pickle.loads, pickle.dumps(Remote(work, version("satpuzzle"))))

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with self._reporting_a_lost_scheduler():
            return self._client.submit(function, *arguments, pure=False)

    def result(self, future: Any) -> Any:
        """Dask runs a lost worker's tasks again, unless they have seen several die."""
        from distributed import KilledWorker

        with self._reporting_a_lost_scheduler():
            try:
                return future.result(timeout=FETCH_SECONDS)
            except (KilledWorker, TimeoutError, CancelledError):
                if self._client.status != "running":
                    raise
                raise Lost from None
            except ImportError:
                raise PuzzleError(
                    "a worker that joined does not have this version of satpuzzle"
                ) from None
            except RuntimeError as error:
                if error.args[:1] != (_OURS,):
                    raise
                raise pickle.loads(error.args[1]) from None

    @contextmanager
    def _reporting_a_lost_scheduler(self) -> Iterator[None]:
        """Older releases of Dask raise a bare Exception once the client has closed."""
        try:
            yield
        except Exception as error:
            is_lost = (
                isinstance(error, OSError | CancelledError) or self._client.status != "running"
            )
            if not is_lost or isinstance(error, OutOfTime | Lost):
                raise
            cause = f"the connection to the scheduler was lost ({type(error).__name__})"
            raise PuzzleError(cause) from None


class Workers:
    def __init__(self, cluster: DaskCluster, engine: Engine) -> None:
        self._cluster, self.slots = cluster, cluster.slots
        self._counter = cluster.shipped(_CubeCounter(engine))
        self._submitted: set[Any] = set()

    def submit(self, cubes: Sequence[Cube], heavy: float) -> Any:
        task = methodcaller("__call__", "count", list(map(tuple, cubes)), heavy)
        future = self._cluster.submit(task, self._counter)
        self._submitted.add(future)
        return future

    def outcome(self, future: Any) -> list[Counted]:
        self._submitted.discard(future)
        try:
            return list(map(Counted._make, self._cluster.result(future)))
        except Lost:
            return []

    def found_in_flight(self) -> int:
        return 0

    def paused(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None:
        for future in [*self._submitted, self._counter]:
            future.release()


@dataclass(frozen=True)
class _CubeCounter:
    engine: Engine

    def count(self, cubes: Sequence[tuple[Any, ...]], heavy: float) -> list[tuple[Any, ...]]:
        with Slot(self.engine, Watch()) as slot:
            return list(map(tuple, slot.count(list(map(Cube._make, cubes)), heavy)))


@dataclass(frozen=True)
class Remote:
    """Our work on a worker, which may have joined since the versions were compared."""

    work: object
    version: str

    def __call__(self, method: str, *arguments: Any) -> Any:
        try:
            _require_version(self.version, version("satpuzzle"), "that joined")
            return getattr(self.work, method)(*arguments)
        except PuzzleError as error:
            raise RuntimeError(_OURS, pickle.dumps(error)) from None


def _require_version(ours: str, theirs: str, worker: str) -> None:
    if theirs != ours:
        raise PuzzleError(f"the worker {worker} has satpuzzle version {theirs}, and this is {ours}")
