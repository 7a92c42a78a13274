"""The processes that run the jobs. A crash or a job that will not stop costs only its process."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event, Lock
from typing import Any

from satpuzzle.errors import InternalFault, OutOfTime
from satpuzzle.studio.jobs import Job, Servant
from satpuzzle.studio.places import Json
from satpuzzle.watch import Deadline, Watch
from satpuzzle.worker import Worker

AT_ONCE = 16  # jobs; any more wait
POLL = 0.004  # seconds between looks at whether a job is still wanted
GRACE = 0.1  # seconds that a cancelled job has to stop, before its process is killed
OVERTIME = 3  # seconds past a job's time limit, before the same


class Workers:
    """Each lane keeps a worker, whose caches suit its jobs. One more is always ready."""

    def __init__(self, *lanes: str) -> None:
        self._threads, self._closing = ThreadPoolExecutor(AT_ONCE), Deadline()
        self._starters, self._lock = ThreadPoolExecutor(2), Lock()
        self._idle = {lane: self._starters.submit(self._started) for lane in lanes}
        self._spare = self._starters.submit(self._started)
        self._threads.submit(self._compile)
        self._stopping: dict[str, asyncio.Future[Json]] = {}

    async def run(
        self,
        lane: str,
        seconds: float,
        job: Job,
        *arguments: Any,
        told: Callable[[Json], None] = lambda _: None,
    ) -> Json:
        """Cancelling this cancels the job. Any failure comes back as an `error`."""
        if stopping := self._stopping.pop(lane, None):
            await asyncio.wait([stopping])  # its worker is about to be free
        loop, is_cancelled = asyncio.get_running_loop(), Event()

        def tell(news: Json) -> None:
            loop.call_soon_threadsafe(lambda: None if is_cancelled.is_set() else told(news))

        call = job, seconds, *arguments
        work = loop.run_in_executor(self._threads, self._run, lane, call, tell, is_cancelled)
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            is_cancelled.set()
            self._stopping[lane] = work
            raise

    def close(self) -> None:
        self._closing.cancel()
        self._threads.shutdown()
        self._starters.shutdown()
        for ready in (*self._idle.values(), self._spare):
            with suppress(OutOfTime, InternalFault):
                ready.result().__exit__()

    def _started(self) -> Worker:
        with ExitStack() as stack:
            worker = stack.enter_context(Worker(Servant))
            list(worker.stream(Watch(self._closing), "warm_up"))
            stack.pop_all()
        return worker

    def _compile(self) -> None:
        self._spare.result()  # so that the page's own work comes first
        with Worker(Servant) as worker:
            list(worker.stream(Watch(self._closing), "compile"))

    def _run(
        self, lane: str, call: tuple[Any, ...], tell: Callable[[Json], None], is_cancelled: Event
    ) -> Json:
        try:
            with ExitStack() as stack:
                worker = stack.push((ready := self._taken(lane)).result())
                result = {} if is_cancelled.is_set() else self._on(worker, call, tell, is_cancelled)
                with self._lock:
                    if self._idle.setdefault(lane, ready) is ready:
                        stack.pop_all()
            return result
        except OutOfTime:
            return {"error": "the time limit passed"}
        except MemoryError:
            return {"error": "the machine ran out of memory"}
        except InternalFault as fault:
            return {"error": f"a fault in satpuzzle itself: {fault}"}

    def _taken(self, lane: str) -> Future[Worker]:
        """One that has died while it was idle is passed over."""
        while True:
            self._closing.check(time.monotonic())
            with self._lock:
                if (ready := self._idle.pop(lane, None)) is None:
                    ready, self._spare = self._spare, self._starters.submit(self._started)
            if ready.result().is_alive:
                return ready
            ready.result().__exit__()

    def _on(
        self, worker: Worker, call: tuple[Any, ...], tell: Callable[[Json], None], unwanted: Event
    ) -> Json:
        watch, result = Watch(Deadline(call[1] + OVERTIME, self._closing)), {}
        last_wanted = time.monotonic()
        for news in worker.poll(watch, POLL, "run", *call):
            if isinstance(news, tuple):
                (result,) = news
            elif news:
                tell(news)
            if not unwanted.is_set():
                last_wanted = time.monotonic()
            elif time.monotonic() < last_wanted + GRACE:
                worker.nudge()  # again and again, as the job may not have begun
            else:
                raise OutOfTime
        return result
