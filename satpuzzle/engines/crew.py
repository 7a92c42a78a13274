"""Counting cubes on several cores."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from queue import Empty, SimpleQueue
from threading import Lock
from time import monotonic

from satpuzzle.engines.cubes import Cube
from satpuzzle.watch import PATIENCE, Watch

CubeCounter = Callable[[Sequence[int]], Iterable[int]]
"""Counts the solutions that have the given literals, in instalments."""

Hand = Callable[[Watch], AbstractContextManager[CubeCounter]]
"""Sets a counter up. It is called in the thread that will use the counter."""


Rival = Callable[[float, float, int], int | None]
"""Is told the seconds spent, the seconds left and the solutions found, while the hands wait.
It may work on the same count by other means, and end this one by returning the answer."""


def count_cubes(
    cubes: Sequence[Cube], hands: Sequence[Hand], watch: Watch, rival: Rival | None = None
) -> int:
    """Each hand takes the next cube when it is free. This thread keeps the time and reports."""
    waiting: SimpleQueue[Cube] = SimpleQueue()
    for cube in cubes:
        waiting.put(cube)
    hands = hands[: len(cubes)]
    found, finished = [0] * len(hands), [0] * len(hands)
    crew_watch, floor = Watch(), Lock()
    spent = 0.0

    def work(index: int) -> None:
        with hands[index](crew_watch) as count:
            for literals, weight in _drain(waiting):
                for solutions in count(literals):
                    with floor:
                        found[index] += weight * solutions
                finished[index] += 1

    with ThreadPoolExecutor(len(hands) or 1) as pool:
        try:
            running = {pool.submit(work, index) for index in range(len(hands))}
            while sum(finished) < len(cubes):
                watch.found, watch.done = sum(found), sum(finished) / len(cubes)
                watch.tick()
                if rival and spent:
                    left = spent * (len(cubes) / max(sum(finished), 1) - 1)
                    with floor:
                        if (answer := rival(spent, left or spent, watch.found)) is not None:
                            return answer
                start = monotonic()
                ended, running = wait(running, PATIENCE, FIRST_COMPLETED)
                spent += monotonic() - start
                for future in ended:
                    future.result()
        finally:
            crew_watch.stop()
    watch.found = sum(found)
    return watch.found


def _drain(queue: SimpleQueue[Cube]) -> Iterable[Cube]:
    try:
        while True:
            yield queue.get_nowait()
    except Empty:
        return
