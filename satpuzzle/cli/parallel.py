"""A batch of puzzles on every core, with the output in order.

Forked processes start at once and inherit the puzzles. What they would print is recorded, and the
parent plays it back.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any, TypeVar

from satpuzzle.watch import GRACE, PATIENCE, Watch
from satpuzzle.worker import ending_with_parent

T = TypeVar("T")

CHUNK_SECONDS = 0.02  # of work, for which it is worth sending a message
AHEAD = 16  # chunks for each job, so that one slow puzzle does not leave the cores idle

_inherited: list[Callable[[int], Any]] = []


def in_order(
    work: Callable[[int], T], indices: range, seconds_each: float, jobs: int, watch: Watch
) -> Generator[T | None, None, None]:
    """`work` of each index; or None where a process died, so that the caller can try it."""
    size = max(min(int(CHUNK_SECONDS / seconds_each), len(indices) // (4 * jobs)), 1)
    chunks = (indices[start : start + size] for start in range(0, len(indices), size))
    _inherited[:] = [work]
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _start)
    done = 0
    try:
        ahead = deque(pool.submit(_do, chunk) for chunk in islice(chunks, AHEAD * jobs))
        while ahead:
            while wait([ahead[0]], PATIENCE).not_done:
                watch.post(None, 0, (indices.start + done) / indices.stop)
                watch.tick()
            outcomes = ahead.popleft().result()
            ahead += [pool.submit(_do, chunk) for chunk in islice(chunks, 1)]
            done += len(outcomes)
            yield from outcomes
    except (BrokenProcessPool, OSError):
        yield from [None] * (len(indices) - done)
    finally:
        for child in (children := multiprocessing.active_children()):
            child.terminate()
        for child in children:
            child.join(GRACE)
            child.kill()
        pool.shutdown(cancel_futures=True)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if end_with_parent := ending_with_parent():
        end_with_parent()


def _do(indices: range) -> list[Any]:
    """While it works, being ended is an interrupt, which removes half-written files."""
    try:
        signal.signal(signal.SIGTERM, _interrupt)
        outcomes = list(map(_inherited[0], indices))
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    except KeyboardInterrupt:
        os._exit(1)
    return outcomes


def _interrupt(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the pool sends another when a sibling ends
    raise KeyboardInterrupt
