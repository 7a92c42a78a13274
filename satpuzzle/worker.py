"""An object in a child process, for work that cannot be interrupted or that holds the GIL.

`multiprocessing` would fork a process with threads, or run the user's script again to spawn one.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any, Self, cast

from satpuzzle.errors import InternalFault, PuzzleError
from satpuzzle.watch import PATIENCE, Watch

_BOOT = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from satpuzzle.worker import serve; serve()"
)
_PR_SET_PDEATHSIG = 1
NUDGE: int | None = getattr(signal, "SIGURG", None)
"""A signal that a process ignores, unless it has asked for it."""


class Worker:
    """Holds `make(*arguments)` in a child process, whose generator methods `stream` calls."""

    is_inside = False
    """Whether this process is a worker's, and so can be killed whatever it is doing."""
    aside: Callable[[object], None]
    """Inside a worker: it passes on an item as if it were yielded, which a callback cannot do."""

    def __init__(self, make: Callable[..., object], *arguments: object) -> None:
        self._started: Future[subprocess.Popen[bytes]] = Future()
        self._replies: Queue[tuple[str, Any]] = Queue(maxsize=256)
        self._listener = Thread(target=self._listen, daemon=True)
        self._unsent: list[object] = [sys.path, (make, arguments)]

    def stream(self, watch: Watch, method: str, *arguments: object) -> Iterator[Any]:
        """What the method yields, which is never None. Read it to its end before the next call."""
        return (item for item in self.poll(watch, PATIENCE, method, *arguments) if item is not None)

    def poll(self, watch: Watch, wait: float, method: str, *arguments: object) -> Iterator[Any]:
        """As `stream`, but with a None whenever nothing has come for `wait` seconds."""
        with suppress(BrokenPipeError):  # the listener reports the child's death
            for message in [*self._unsent, (method, arguments)]:
                _send(cast(IO[bytes], self._started.result().stdin), message)
        self._unsent.clear()
        while True:
            watch.tick()
            try:
                kind, value = self._replies.get(timeout=wait)
            except Empty:
                kind, value = "item", None
            if kind == "end":
                return
            if kind == "fault":
                raise InternalFault(value)
            if kind == "error":
                raise value
            yield value

    @property
    def is_alive(self) -> bool:
        return self._listener.is_alive()

    def nudge(self) -> None:
        """Sends the child the signal `NUDGE`, where there is one."""
        if NUDGE and self._started.done() and not self._started.exception():
            self._started.result().send_signal(NUDGE)

    def __enter__(self) -> Self:
        try:
            self._listener.start()
        except BaseException:  # Ctrl-C while the thread was starting
            if self._listener.ident:
                self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if self._started.exception():
            return
        process = self._started.result()
        process.kill()
        while self._listener.is_alive():  # it may be waiting for room in the queue
            with suppress(Empty):
                self._replies.get(timeout=0.001)
        with suppress(OSError):
            cast(IO[bytes], process.stdin).close()

    def _listen(self) -> None:
        """This thread starts the child too, as Linux ends one with the thread that started it."""
        from tempfile import TemporaryFile

        try:
            errors = TemporaryFile()  # noqa: SIM115
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,  # Ctrl-C is for the parent, which then ends the child
            )
        except Exception as error:
            self._started.set_exception(InternalFault(f"a worker process cannot start: {error}"))
            return
        self._started.set_result(process)
        with cast(IO[bytes], process.stdout) as replies, suppress(EOFError, pickle.PickleError):
            while True:
                self._replies.put(pickle.load(replies))
        with errors:
            fault = f"a worker process ended with status {process.wait()}"
            errors.seek(0)
            last_words = errors.read().decode(errors="replace").strip().splitlines()[-1:]
        self._replies.put(("fault", ": ".join([fault, *last_words])))


def serve() -> None:
    """The child's main loop."""
    Worker.is_inside = True
    gc.set_threshold(1_000_000)  # a formula is millions of objects, and no garbage
    if end_with_parent := ending_with_parent():
        end_with_parent()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # some solvers print
    Worker.aside = staticmethod(lambda item: _send(replies, ("item", item)))
    try:
        make, arguments = pickle.load(sys.stdin.buffer)
        servant = make(*arguments)
        while True:
            method, arguments = pickle.load(sys.stdin.buffer)
            for item in getattr(servant, method)(*arguments):
                _send(replies, ("item", item))
            _send(replies, ("end", None))
    except (PuzzleError, MemoryError) as error:
        _send(replies, ("error", error))
    except Exception as error:
        _send(replies, ("fault", f"in a worker process: {error!r}"))


def ending_with_parent() -> Callable[[], object] | None:
    """What a child calls to end even if its parent is killed outright, where there is a way."""
    if sys.platform != "linux":
        return None
    import ctypes

    return partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, signal.SIGKILL)


def _send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()
