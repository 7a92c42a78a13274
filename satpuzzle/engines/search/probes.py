"""Knuth's estimate of a search: follow a random branch, and multiply by the choices on the way.

A branch is followed only until the compiled search can finish below it at once, which it then does.
Where to stop depends on the node alone, so the estimate is unbiased.
"""

import math
import random
import time
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from satpuzzle.engines.cubes import split
from satpuzzle.engines.search.cover import Cover
from satpuzzle.engines.search.engine import Searcher
from satpuzzle.engines.splitter import Splitter
from satpuzzle.model import Model
from satpuzzle.watch import Watch

PILOTS = 8
FEWEST_SAMPLES = 4
FEWEST_EFFECTIVE = 20  # samples, by Kish's measure


class Interval(NamedTuple):
    """A mean, and three standard errors to each side."""

    low: int
    middle: int
    high: int
    is_trusted: bool
    """False if a few samples make up most of the sum, for then larger ones were likely missed."""


class TreeSampler:
    def __init__(self, model: Model, watch: Watch) -> None:
        self._watch, self._chance = watch, random.Random(0)
        self._splitter = Splitter(model, watch)
        self._cubes = split(model, 1, watch)
        self._searcher = Searcher(Cover(model, watch), watch)
        self._too_many = math.inf  # live variables, with which the search is not worth trying
        for _ in range(PILOTS):
            self._too_many = min(self._too_many, self._probe()[2])

    def estimate(self, seconds: float) -> tuple[Interval, Interval, int]:
        """The solutions, the microseconds on one core, and the number of samples."""
        end = time.monotonic() + seconds
        samples = [self._probe() for _ in range(FEWEST_SAMPLES)]
        while time.monotonic() < end:
            samples.append(self._probe())
        return _interval([s[0] for s in samples]), _interval([s[1] for s in samples]), len(samples)

    def _probe(self) -> tuple[int, int, float]:
        """An estimate of each, and the fewest live variables with which the search stalled."""
        if not self._cubes:
            return 0, 0, math.inf
        literals, weight, _ = self._chance.choice(self._cubes)
        node, ways, unfinished = self._splitter.node_of(literals), len(self._cubes), math.inf
        while True:
            self._watch.tick()
            if (live := node.live.bit_count()) < self._too_many or not live:
                start = time.perf_counter_ns()
                strides = list(islice(self._searcher.strides(node.literals), 2 if live else None))
                if len(strides) < 2 or not live:
                    return (
                        ways * weight * sum(strides),
                        ways * (time.perf_counter_ns() - start) // 1000,
                        unfinished,
                    )
                unfinished = live
            children = list(self._splitter.children(node, self._splitter.tightest(node)))
            if not children:
                return 0, 0, unfinished
            node, ways = self._chance.choice(children), ways * len(children)


def _interval(samples: Sequence[int]) -> Interval:
    """In integers, since a count can be past any float."""
    number = len(samples)
    mean = sum(samples) // number
    error = math.isqrt(sum((sample - mean) ** 2 for sample in samples) // (number * (number - 1)))
    is_trusted = sum(samples) ** 2 > FEWEST_EFFECTIVE * sum(sample**2 for sample in samples)
    return Interval(max(mean - 3 * error, 0), mean, mean + 3 * error, is_trusted)
