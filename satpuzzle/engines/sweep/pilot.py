"""How large a sweep's layers will be, from two narrow sweeps that keep states at random.

The more states a layer has, the fewer the two have in common, as in counting fish by marking some.
Likely states are met more often, so the figures are low, by a factor that is alike for each order.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from satpuzzle.engines.sweep.batches import Batch
from satpuzzle.engines.sweep.cores import Cores, Work
from satpuzzle.engines.sweep.steps import Step

STOPS = 23  # a prime, so that they fall at different places in a board's rows
FEWEST_SHARED = 0.5


class Outlook(NamedTuple):
    work: list[float]
    """The sum of the layers' sizes up to each step, and to the end."""
    solutions: int
    """A guess that is seldom much too high, and often far too low."""
    is_floor: bool
    """Whether the beams were too narrow to meet, so that the layers may be of any size."""


def outlook(steps: Sequence[Step], beam: int, cores: Cores) -> Work[Outlook]:
    beams, halvings, sizes, size = [Batch.of({0: 1})] * 2, [0, 0], list[float](), 1.0
    misses = 0
    stops = sorted({len(steps) * stop // STOPS for stop in range(STOPS + 1)})
    for start, end in pairwise(stops):
        for side, batch in enumerate(beams):
            beams[side], more = cores.thinned(batch, steps[start:end], beam, 2 * end + side)
            halvings[side] += more
        one, other = (set(batch.states()) for batch in beams)
        before = size
        is_dying = min(len(one), len(other)) < beam // 16 < size and end < len(steps)
        if not is_dying:  # states that lead nowhere can crowd out the rest
            size = len(one) * len(other) / max(len(one & other), FEWEST_SHARED)
            misses += size > beam and one.isdisjoint(other)
        sizes += [(before + size) / 2] * (end - start)
        yield
    guesses = (sum(ways for _, ways in x.items()) << n for x, n in zip(beams, halvings))
    return Outlook(list(accumulate(sizes, initial=0.0)), max(guesses), misses > len(stops) // 4)
