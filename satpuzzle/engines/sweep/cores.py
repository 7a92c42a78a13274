"""Running the compiled sweep on this machine's cores, within its memory."""

import math
from array import array
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from itertools import accumulate, pairwise
from queue import SimpleQueue
from typing import NamedTuple, TypeVar

from satpuzzle.engines import native
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep import layout
from satpuzzle.engines.sweep.batches import Batch, as_words, program, words_for, zeros
from satpuzzle.engines.sweep.steps import WORD, Step
from satpuzzle.errors import OutOfTime
from satpuzzle.watch import PATIENCE, Watch

S = TypeVar("S")
T = TypeVar("T")
Work = Generator[None, None, T]
"""It pauses often, and returns its result."""

SHARD_STATES = 2000  # so that a shard's table stays in the cache
MOST_SHARDS = 4096
TASK_STATES = 100_000
MOST_TASKS = 256
THREADS_FROM = 20_000  # states
EVENTS_A_STATE = 8  # in a round's steps, which take about as long as one more state would
TIGHT = 5  # times a layer's bytes, which the memory should have
FIRST_ROOM = 1 << 15  # words
GROWTH, LEAST_BOUND = 8, 1 << 19  # a round is cut short past so many times its words, and so many


class _Multiplying(Exception):
    """The states grow too fast for so long a round."""


class Sorted(NamedTuple):
    """A layer in shards. Each row of `starts` has where each shard's next stretch starts."""

    batch: Batch
    starts: "array[int]"
    shards: int

    def stretches(self, shard: int) -> list[tuple[int, int]]:
        columns = self.shards + 1
        return list(zip(self.starts[shard::columns], self.starts[shard + 1 :: columns]))

    def spans(self, number: int) -> list[tuple[int, int]]:
        """Up to so many ranges of shards, the fullest first, so that the cores finish together."""
        number = min(number, self.shards)
        bounds = [self.shards * span // number for span in range(number + 1)]
        reach = {shard: sum(self.starts[shard :: self.shards + 1]) for shard in bounds}
        return sorted(pairwise(bounds), key=lambda span: reach[span[0]] - reach[span[1]])


class Cores(ExitStack):
    def __init__(self, options: EngineOptions, watch: Watch) -> None:
        super().__init__()
        self.jobs, self._options, self._watch = options.jobs, options, watch
        self._kernel, self._stop = native.kernel("sweep", watch), zeros(1)
        self._executor = self.enter_context(ThreadPoolExecutor(self.jobs))
        self.callback(self._stop.__setitem__, 0, 1)
        self._benches = [_Bench() for _ in range(self.jobs)]
        self._free: SimpleQueue[_Bench] = SimpleQueue()
        for bench in self._benches:
            self._free.put(bench)
        self.kept = 0
        """The words of earlier layers that the caller holds on to."""
        self._held: list[int] = []  # the words of each batch of this round

    def sorted(
        self, batches: list[Batch], mask: int, shards: int, width: int = 0, salt: int = 0
    ) -> Work[Sorted]:
        """States that agree in the bits of the mask come to one shard."""
        words = max(words_for(width), *(batch.words for batch in batches))
        limbs = max(batch.limbs for batch in batches)
        limbs += self._is_tight(batches) and any(batch.is_nearly_full for batch in batches)
        offsets = list(accumulate((p.size * (words + limbs) for p in batches), initial=0))
        self._held = [len(batch.records) for batch in batches]
        self._mind_memory(offsets[-1])
        target, starts = zeros(offsets[-1]), zeros(len(batches) * (shards + 1))
        code = as_words([mask & (1 << WORD * words) - 1], words)

        def sort(number: int) -> None:
            source = batches[number].widened(words, limbs).records
            registers = _registers(
                WORDS=words, LIMBS=limbs, SHARDS=shards, SALT=salt,
                FIRST=number, END=len(source), OFFSET=offsets[number],
            )  # fmt: skip
            unused = [self._stop] * 3
            self._kernel(
                layout.Memory(registers, code, source, starts, target, *unused), layout.SORT
            )

        yield from self._run(sort, range(len(batches)), offsets[-1] // (words + limbs))
        return Sorted(Batch(target, words, limbs), starts, shards)

    def shard_of(self, bits: int, layer: Sorted) -> int:
        """Where `sorted` has put the states with these bits under its mask."""
        words, stop = layer.batch.words, self._stop
        registers = _registers(WORDS=words, LIMBS=1, SHARDS=layer.shards)
        arrays = as_words([(1 << WORD * words) - 1], words), as_words([bits], words)
        return self._kernel(
            layout.Memory(registers, *arrays, stop, stop, stop, stop, stop), layout.FIND
        )

    def advanced(self, layer: Sorted, steps: Sequence[Step]) -> Work[tuple[int, list[Batch]]]:
        """How many steps it took, which is fewer if the states multiply; and the new states."""
        size = layer.batch.size
        events = sum(len(own) for step in steps for own in step.events.values())
        work = size * (1 + events // EVENTS_A_STATE)
        tasks = self.jobs * min(work // (self.jobs * TASK_STATES) + 2, MOST_TASKS)
        spans = layer.spans(tasks if work >= THREADS_FROM else 1)
        while True:
            self._held = [len(layer.batch.records)]
            most = GROWTH * self._held[0] + LEAST_BOUND if len(steps) > 1 else math.inf
            orders = [_order(layer, steps, FIRST=first, END=end) for first, end in spans]
            task = partial(self._advance, layer, program(steps, layer.batch.words), most)
            try:
                return len(steps), (yield from self._run(task, orders, work))
            except OverflowError:
                layer = self._with_more_limbs(layer)
            except _Multiplying:
                steps = steps[: len(steps) // 2]

    def thinned(
        self, batch: Batch, steps: Sequence[Step], beam: int, seed: int
    ) -> tuple[Batch, int]:
        """Keep about `beam` states of each layer, at random. Also says how often they were halved.

        The ways wrap round if they outgrow their limbs.
        """
        batch = batch.widened(max(batch.words, words_for(steps[-1].width)), batch.limbs)
        layer = Sorted(batch, array("Q", [0, len(batch.records)]), 1)
        order = _order(layer, steps, END=1, BEAM=beam, SALT=seed)
        thin = self._advance(layer, program(steps, batch.words), math.inf, order)
        return thin, order[layout.HALVINGS]

    def _is_tight(self, batches: list[Batch]) -> bool:
        """Whether to add a limb early, since adding it within a round takes more memory."""
        return 8 * TIGHT * sum(len(x.records) for x in batches) > self._options.memory * 10**6

    def _with_more_limbs(self, layer: Sorted) -> Sorted:
        _, words, limbs = layer.batch
        more = limbs + 1 + limbs // 8
        self._held = [len(layer.batch.records)]
        self._mind_memory(2 * layer.batch.size * (words + more))  # with the round's results
        starts = array("Q", [at // (words + limbs) * (words + more) for at in layer.starts])
        return Sorted(layer.batch.widened(words, more), starts, layer.shards)

    def _advance(
        self, layer: Sorted, code: "array[int]", most_words: float, order: "array[int]"
    ) -> Batch:
        bench, source = self._free.get(), layer.batch
        try:
            while (end := bench.run(self._kernel, order, code, layer, self._stop)) < 0:
                if end == layout.CARRIED:
                    raise OverflowError
                if end == layout.STOPPED or not self._watch.deadline.seconds_left:
                    raise OutOfTime("the time limit passed")
                if len(bench.target) > most_words:
                    raise _Multiplying
                bench.grow(end, self._mind_memory, source.words + source.limbs)
            self._mind_memory(end - 2 * bench.room)
            self._held.append(end - 2 * bench.room)
            return source._replace(records=bench.target[2 * bench.room : end])
        finally:
            self._free.put(bench)

    def _run(self, task: Callable[[S], T], inputs: Iterable[S], states: int) -> Work[list[T]]:
        if states < THREADS_FROM:
            return list(map(task, inputs))
        futures = [self._executor.submit(task, x) for x in inputs]
        try:
            while (waited := wait(futures, PATIENCE, "FIRST_EXCEPTION")).not_done:
                for future in waited.done:
                    future.result()
                self._watch.tick()
                yield
            return [future.result() for future in futures]
        finally:
            self._stop[0] = 1
            wait([future for future in futures if not future.cancel()])
            self._stop[0] = 0

    def _mind_memory(self, more: int) -> None:
        benches = sum(len(bench.target) + len(bench.table) for bench in self._benches)
        self._options.mind_memory(8 * (self.kept + sum(self._held) + benches + more))


class _Bench:
    """One thread's working memory. It grows whenever it proves too small."""

    def __init__(self) -> None:
        self.room = self._results = FIRST_ROOM
        self.target, self.table = zeros(3 * FIRST_ROOM), zeros(2 * FIRST_ROOM)
        self._queues, self._stamp = zeros(0), 0

    def run(
        self,
        kernel: native.Kernel,
        registers: "array[int]",
        code: "array[int]",
        layer: Sorted,
        stop: "array[int]",
    ) -> int:
        queued = layout.CHUNK * (2 + layer.batch.words + layer.batch.limbs) + 1
        self._queues = self._queues if len(self._queues) >= queued else zeros(queued)
        registers[layout.ROOM], registers[layout.TARGET_END] = self.room, len(self.target)
        registers[layout.TABLE_BITS] = len(self.table).bit_length() - 1
        registers[layout.HALVINGS] = 0
        registers[layout.STAMP] = self._stamp + len(self.target)
        arrays = code, layer.batch.records, layer.starts, self.target, self.table, self._queues
        end = kernel(layout.Memory(registers, *arrays, stop), layout.ADVANCE)
        self._stamp = registers[layout.STAMP]
        return end

    def grow(self, cause: int, mind_memory: Callable[[int], None], length: int) -> None:
        self.room *= 2 if cause == layout.FULL else 1
        self._results = max(self.room, self._results * (1 if cause == layout.FULL else 2))
        self.target = self.table = zeros(0)
        slots = 1 << max(4 * self.room // length, FIRST_ROOM).bit_length()
        mind_memory(2 * self.room + self._results + slots)
        self.target, self.table = zeros(2 * self.room + self._results), zeros(slots)


def _order(layer: Sorted, steps: Sequence[Step], **more: int) -> "array[int]":
    _, words, limbs = layer.batch
    rows = len(layer.starts) // (layer.shards + 1)
    return _registers(
        WORDS=words, LIMBS=limbs, SHARDS=layer.shards, BATCHS=rows, STEPS=len(steps), **more
    )


def _registers(**values: int) -> "array[int]":
    registers = zeros(layout.REGISTERS)
    for name, value in values.items():
        registers[getattr(layout, name)] = value
    return registers
