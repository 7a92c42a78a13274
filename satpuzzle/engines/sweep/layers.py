"""A layer is the states after some steps, each with the number of ways to reach it."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from operator import or_
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep.steps import Step
from satpuzzle.watch import Watch

if TYPE_CHECKING:
    from satpuzzle.engines.sweep.batches import Batch
    from satpuzzle.engines.sweep.cores import Cores, Work

T = TypeVar("T")

CHUNK = 2000  # states between ticks
OPTIONS_AT_ONCE = 100_000  # tried in a chunk, so that a contender soon gets its turn
ENTRY_BYTES = 90  # of a dictionary's own, for each state, while it grows
MOVES_KEPT = 50_000
CROWDING = 4  # how many times its share of the states a shard may get
SAMPLE = 200  # states, by which a round is planned


class Layer(Protocol):
    @property
    def size(self) -> int: ...

    def after(self, steps: Sequence[Step]) -> "Work[tuple[int, Layer]]":
        """How many of the steps it took as one round, and the layer after those."""

    def batches(self) -> Iterable["Batch"]: ...

    def states(self) -> dict[int, int]: ...


class Plain:
    """In a dictionary, which is quicker than loading the kernel while the work is small."""

    def __init__(self, states: dict[int, int], options: EngineOptions, watch: Watch) -> None:
        self._states, self._options, self._watch = states, options, watch
        self.size = len(states)

    def after(self, steps: Sequence[Step], kept: int = 0) -> "Work[tuple[int, Plain]]":
        """`kept` is the number of earlier states that the caller holds on to."""
        step, following = steps[0], dict[int, int]()
        remaining, touched = iter(self._states.items()), step.touched
        at_once = min(CHUNK, OPTIONS_AT_ONCE // (len(step.options) + 1) + 1)
        while chunk := list(islice(remaining, at_once)):
            self._watch.tick()
            for state, ways in chunk:
                for change, _ in step[state & touched]:
                    reached = state + change
                    following[reached] = following[reached] + ways if reached in following else ways
            if len(step) > MOVES_KEPT:
                step.clear()
            each = ENTRY_BYTES + sum(map(sys.getsizeof, chunk[-1]))
            self._options.mind_memory((kept + self.size + len(following)) * each)
            yield
        step.clear()
        return 1, Plain(following, self._options, self._watch)

    def batches(self) -> Iterable["Batch"]:
        from satpuzzle.engines.sweep.batches import Batch

        return [Batch.of(self._states)]

    def states(self) -> dict[int, int]:
        return self._states


class Packed:
    """In machine words, for the kernel."""

    def __init__(self, batches: Iterable["Batch"], cores: "Cores") -> None:
        self._batches, self._cores = list(batches), cores
        self.size = sum(batch.size for batch in self._batches)

    def after(self, steps: Sequence[Step]) -> "Work[tuple[int, Packed]]":
        from satpuzzle.engines.sweep.cores import MOST_SHARDS, SHARD_STATES

        shards = min(self.size // SHARD_STATES + 1, MOST_SHARDS)
        length, mask = round_for(steps, sample_of(self._batches), shards)
        layer = yield from self._cores.sorted(self._batches, mask, shards, steps[length - 1].width)
        self._batches = [layer.batch]
        length, batches = yield from self._cores.advanced(layer, steps[:length])
        return length, Packed(batches, self._cores)

    def batches(self) -> Iterable["Batch"]:
        return self._batches

    def states(self) -> dict[int, int]:
        return {state: ways for batch in self._batches for state, ways in batch.items()}


def sample_of(batches: Sequence["Batch"]) -> list[int]:
    stride = sum(batch.size for batch in batches) // SAMPLE + 1
    return [state for batch in batches for state in batch.states(stride)]


def round_for(steps: Sequence[Step], sample: Sequence[int], shards: int) -> tuple[int, int]:
    """How many of the steps leave enough bits untouched to fill so many shards; and those bits."""
    masks = [~bits for bits in accumulate((step.touched | step.tallied for step in steps), or_)]
    pairs, length = len(sample) * (len(sample) - 1), 1
    while length < len(steps) and (
        shards == 1
        or _alike(state & masks[length] for state in sample) * shards <= CROWDING * pairs
    ):
        length += 1
    return length, masks[length - 1]


def _alike(values: Iterator[int]) -> int:
    """The number of ordered pairs that are equal."""
    return sum(number * (number - 1) for number in Counter(values).values())


def finished(work: "Work[T]") -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return cast(T, stop.value)
