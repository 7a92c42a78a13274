"""Listing and counting with the compiled kernel."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from satpuzzle.engines.contract import Attempts, CubeCounter, Engine, Method, Task
from satpuzzle.engines.search import layout
from satpuzzle.engines.search.cover import Cover
from satpuzzle.errors import InternalFault
from satpuzzle.model import Assignment
from satpuzzle.watch import Watch

STRIDE = 100_000  # nodes between ticks
SECONDS_A_STRIDE = 0.01
PADDING = 64  # words


class Search(Engine):
    method = Method("search")
    takes_cubes = True
    _cover: Cover | None = None

    def start_seconds(self, task: Task) -> float:
        """A count also has to split its work, and is not worth starting for a close race."""
        return 0.02 if task == "list" else 0.1 + 4e-6 * self.model.bulk

    def solutions(self, watch: Watch) -> Attempts:
        from satpuzzle.engines.reduction import without_negations

        positive = without_negations(self.model)
        searcher = Searcher(Cover(positive.model, watch), watch)
        for found in searcher.strides((), stop_at=1):
            if found:
                yield self.model.answer_in(positive.restored(searcher.assignment()))
            else:
                yield SECONDS_A_STRIDE

    def prepare(self, watch: Watch) -> None:
        self.cube_counter(watch)

    def cube_counter(self, watch: Watch) -> AbstractContextManager[CubeCounter]:
        self._cover = self._cover or Cover(self.model, watch)
        return nullcontext(Searcher(self._cover, watch).strides)


class Searcher:
    """One thread's search."""

    def __init__(self, cover: Cover, watch: Watch) -> None:
        from satpuzzle.engines import native

        self._cover, self._kernel, self._watch = cover, native.kernel("search", watch), watch
        # Python packs small arrays side by side, where threads would fight over the cache lines.
        padded = (
            x + array(x.typecode, [0] * PADDING) if len(x) <= PADDING else x for x in cover.memory()
        )
        self._memory = layout.Memory(*padded)

    def strides(self, literals: Sequence[int], stop_at: int = -1) -> Iterator[int]:
        """How many solutions with the literals each stride finds; it ends early at `stop_at`."""
        registers = self._memory.registers
        self._enter(literals)
        registers[layout.STOP_AT] = stop_at
        registers[layout.MAY_RUSH] = stop_at < 0 and self._cover.is_exclusive
        while registers[layout.DEPTH] != layout.EXHAUSTED:
            self._watch.tick()
            yield self._kernel(self._memory, STRIDE)

    def ranked(self, literals: Sequence[int], ranks: Iterable[int]) -> Iterator[Assignment]:
        """The solutions with the literals that have these places, from 0 and in ascending order."""
        registers, found = self._memory.registers, 0
        self._enter(literals)
        registers[layout.MAY_RUSH] = False
        for rank in ranks:
            while found <= rank:
                if registers[layout.DEPTH] == layout.EXHAUSTED:
                    raise InternalFault("a cube has fewer solutions than were counted")
                self._watch.tick()
                registers[layout.STOP_AT] = rank + 1 - found
                found += self._kernel(self._memory, STRIDE)
            yield tuple(sorted([*self.assignment(), *(x for x in literals if x > 0)]))

    def assignment(self) -> Assignment:
        """The solution at which the last stride stopped."""
        chosen = self._memory.option_at[: self._memory.registers[layout.DEPTH] + 1]
        return tuple(sorted(option + 1 for option in chosen if option < self._cover.variables))

    def _enter(self, literals: Sequence[int]) -> None:
        memory, cover = self._memory, self._cover
        # Through memoryview, which cannot move the arrays that the kernel points at.
        for own, start in zip(
            (memory.live, memory.open, memory.slack), (cover.live, cover.open, cover.slack)
        ):
            memoryview(own)[: len(start)] = start
        for index, literal in enumerate(literals):
            memory.cube[index] = literal - 1 if literal > 0 else literal  # -v is ~(v - 1)
        memory.registers[layout.CUBE_SIZE] = len(literals)
        memory.registers[layout.DEPTH] = layout.EXHAUSTED if cover.hopeless else layout.UNSTARTED
