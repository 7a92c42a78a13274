"""PySAT's `CardEnc`, called so that a time limit and Ctrl-C still work.

It encodes a constraint in one call that no timer stops, so a large one goes to a worker process.
In the main thread it also installs a handler for Ctrl-C, which jumps out of C++ and leaves the
signal blocked; so it is told that this is not the main thread.
"""

from collections.abc import Iterable, Iterator, Sequence
from threading import current_thread, main_thread
from types import SimpleNamespace

from satpuzzle.watch import Watch

Instalment = tuple[Sequence[Sequence[int]], int]
"""Clauses, and the highest variable once all have come."""

CLAUSES_A_MESSAGE = 20_000
_NEVER_MAIN = SimpleNamespace(check=lambda: False)


def at_most(
    literals: Sequence[int], bound: int, top: int, encoding: str, is_large: bool, watch: Watch
) -> Iterable[Instalment]:
    """New variables are numbered above `top`."""
    if is_large:
        from satpuzzle.worker import Worker

        if not Worker.is_inside:
            with Worker(Encoded, list(literals), bound, top, encoding) as worker:
                yield from worker.stream(watch, "instalments")
            return
    encoded = Encoded(literals, bound, top, encoding)
    yield encoded.clauses, encoded.size


class Encoded:
    def __init__(self, literals: Sequence[int], bound: int, top: int, encoding: str) -> None:
        from pysat import _utils, card

        try:
            if current_thread() is main_thread():
                card.MainThread = _NEVER_MAIN
            cnf = card.CardEnc.atmost(
                literals, bound, top, encoding=getattr(card.EncType, encoding)
            )
        finally:
            if current_thread() is main_thread():
                card.MainThread = _utils.MainThread
        self.clauses, self.size = cnf.clauses, max(top, cnf.nv)

    def instalments(self) -> Iterator[Instalment]:
        """As tuples, which are smaller than lists and which the garbage collector passes over."""
        for start in range(0, len(self.clauses), CLAUSES_A_MESSAGE):
            yield list(map(tuple, self.clauses[start : start + CLAUSES_A_MESSAGE])), self.size
