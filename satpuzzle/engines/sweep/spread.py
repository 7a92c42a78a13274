"""A layer that is spread over a cluster's workers, so that no machine has to hold all of it.

Before each round the states are dealt out anew, by the bits that the round does not touch. Each
share then goes through the whole round on one worker.
"""

import random
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import call, getitem
from typing import Any

from satpuzzle.engines.contract import Cluster
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep.batches import Batch
from satpuzzle.engines.sweep.cores import Cores, Work
from satpuzzle.engines.sweep.layers import CROWDING, SAMPLE, Packed, finished, round_for, sample_of
from satpuzzle.engines.sweep.steps import Step
from satpuzzle.watch import Watch

SHARE_STATES = 500_000  # fewer are not worth a task of their own
HEADROOM = 12  # times a share's bytes that a task may need
POLL_SECONDS = 0.005

Summary = tuple[int, int, list[int]]
"""The number of states in a share, their bytes, and a sample of them."""


class Spread:
    def __init__(
        self,
        shares: list[Any],
        summaries: Sequence[Summary],
        cluster: Cluster,
        options: EngineOptions,
        watch: Watch,
    ) -> None:
        """Each share is a future of blocks."""
        self._shares, self._cluster, self._options, self._watch = shares, cluster, options, watch
        self.size = sum(size for size, _, _ in summaries)
        self._bytes = sum(length for _, length, _ in summaries)
        samples = (x[: -(-SAMPLE * size // (self.size or 1))] for size, _, x in summaries)
        self._sample = [state for sample in samples for state in sample]

    @classmethod
    def of(
        cls, batches: Iterable[Batch], cluster: Cluster, options: EngineOptions, watch: Watch
    ) -> "Spread":
        while not cluster.slots():
            watch.tick()
            time.sleep(POLL_SECONDS)
        shares, summaries = [], []
        for batch in batches:
            summaries.append(_summary([batch]))
            shares += [cluster.submit(list, [cluster.put(block)]) for block in batch.blocks()]
        return cls(shares, summaries, cluster, options, watch)

    def after(self, steps: Sequence[Step]) -> Work[tuple[int, "Spread"]]:
        cluster, submit = self._cluster, self._cluster.submit
        to_fit = HEADROOM * self._bytes // (self._options.memory * 10**6)
        hands = max(min(cluster.slots() - 1, self.size // SHARE_STATES), to_fit) + 1
        length, mask = round_for(steps, self._sample, hands * CROWDING**2)
        work = cluster.shipped(Round(steps[:length], mask, hands, replace(self._options, jobs=1)))
        dealt = [submit(call, work, "deal", share) for share in self._shares]
        piles = ([submit(getitem, x, hand) for x in dealt] for hand in range(hands))
        shares = [submit(call, work, "advance", *pile) for pile in piles]
        del dealt  # so that the workers can free each pile once it is used
        summaries = [submit(call, work, "summary", share) for share in shares]
        while not all(summary.done() for summary in summaries):
            self._watch.tick()
            time.sleep(POLL_SECONDS)
            yield
        known = list(map(cluster.result, summaries))
        return length, Spread(shares, known, cluster, self._options, self._watch)

    def batches(self) -> Iterator[Batch]:
        for share in self._shares:
            yield from map(Batch.from_block, self._cluster.result(share))

    def states(self) -> dict[int, int]:
        return {state: ways for batch in self.batches() for state, ways in batch.items()}


@dataclass(frozen=True)
class Round:
    """What the workers do."""

    steps: Sequence[Step]
    mask: int
    hands: int
    options: EngineOptions

    def deal(self, share: list[bytes]) -> list[list[bytes]]:
        piles: list[list[bytes]] = [[] for _ in range(self.hands)]
        with Cores(self.options, Watch()) as cores:
            batches = list(map(Batch.from_block, share)) or [Batch.of({})]
            layer = finished(cores.sorted(batches, self.mask, self.hands, salt=1))
        for hand, pile in enumerate(piles):
            records = layer.batch.records[:0]
            for start, end in layer.stretches(hand):
                records += layer.batch.records[start:end]
            pile += layer.batch._replace(records=records).blocks()
        return piles

    def advance(self, *piles: list[bytes]) -> list[bytes]:
        with Cores(self.options, Watch()) as cores:
            layer, done = Packed((Batch.from_block(x) for pile in piles for x in pile), cores), 0
            while layer.size and done < len(self.steps):
                taken, layer = finished(layer.after(self.steps[done:]))
                done += taken
        return [block for batch in layer.batches() for block in batch.blocks()]

    def summary(self, share: list[bytes]) -> Summary:
        return _summary(list(map(Batch.from_block, share)))


def _summary(batches: Sequence[Batch]) -> Summary:
    sample = sample_of(batches)
    random.Random(0).shuffle(sample)
    return sum(x.size for x in batches), sum(8 * len(x.records) for x in batches), sample
