"""Listing and counting with the compiled kernel."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from satpuzzle.engines.crew import Hand, Rival, count_cubes
from satpuzzle.engines.cubes import split
from satpuzzle.engines.plan import Attempts, Plan
from satpuzzle.engines.reduction import without_negations
from satpuzzle.engines.search import layout, native
from satpuzzle.engines.search.cover import Cover
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

STRIDE = 100_000  # nodes between ticks: about a hundredth of a second
CUBES_A_JOB = 128


def attempts(model: Model, watch: Watch) -> Attempts:
    """If the model does not fit, this call raises LimitError, and not the first attempt."""
    positive = without_negations(model)
    searcher = Searcher(Cover(positive, watch), native.kernel(watch), watch)
    return _attempts(searcher, model, positive)


def _attempts(searcher: "Searcher", model: Model, positive: Model) -> Attempts:
    for found in searcher.strides((), stop_at=1):
        if not found:
            yield None
            continue
        true = searcher.assignment()
        if positive is not model:
            true = tuple(variable // 2 + 1 for variable in true if variable % 2)
        yield tuple(variable for variable in true if variable not in model.helpers)


def count(model: Model, plan: Plan, watch: Watch, rival: Rival | None = None) -> int:
    hands = [hand(model, watch)] * plan.jobs
    return count_cubes(split(model, CUBES_A_JOB * plan.jobs, watch), hands, watch, rival)


def hand(model: Model, watch: Watch) -> Hand:
    cover, kernel = Cover(model, watch), native.kernel(watch)
    return lambda crew_watch: nullcontext(Searcher(cover, kernel, crew_watch).strides)


class Searcher:
    """One thread's search."""

    def __init__(self, cover: Cover, kernel: native.Kernel, watch: Watch) -> None:
        self._cover, self._kernel, self._watch = cover, kernel, watch
        self._memory = cover.memory()
        self._pointers = array("Q", [words.buffer_info()[0] for words in self._memory])

    def strides(self, literals: Sequence[int], stop_at: int = -1) -> Iterator[int]:
        """How many solutions with the literals each stride finds; it ends early at `stop_at`."""
        registers = self._memory.registers
        self._enter(literals)
        registers[layout.STOP_AT] = stop_at
        while registers[layout.DEPTH] != layout.EXHAUSTED:
            self._watch.tick()
            yield self._kernel(self._pointers.buffer_info()[0], STRIDE)

    def assignment(self) -> Assignment:
        """The solution at which the last stride stopped."""
        chosen = self._memory.option_at[: self._memory.registers[layout.DEPTH] + 1]
        return tuple(sorted(option + 1 for option in chosen if option < self._cover.variables))

    def _enter(self, literals: Sequence[int]) -> None:
        memory, cover = self._memory, self._cover
        # Through memoryview, which cannot move the arrays that the kernel points at.
        memoryview(memory.live)[:] = cover.live
        memoryview(memory.open)[:] = cover.open
        memoryview(memory.room)[:] = cover.room
        for index, literal in enumerate(literals):
            memory.cube[index] = literal - 1 if literal > 0 else literal  # -v is ~(v - 1)
        memory.registers[layout.CUBE_SIZE] = len(literals)
        memory.registers[layout.DEPTH] = layout.EXHAUSTED if cover.hopeless else layout.UNSTARTED
