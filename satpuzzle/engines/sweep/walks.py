"""Exactly uniform solutions, by walking back through a sweep's layers.

Each step back picks a state and a move that lead to the present one, with a chance in proportion to
the ways of reaching that state. Only some layers are kept, and those between are made again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import itemgetter
from random import Random

from satpuzzle.engines.sweep.layers import ENTRY_BYTES, Layer, Packed, Plain, finished
from satpuzzle.engines.sweep.passes import LONGEST_ROUND, Pass
from satpuzzle.engines.sweep.steps import Step

KEPT_SHARE = 0.15  # of the memory, for the layers that one level of the walk keeps
PACKED_FROM = 1000  # states
STATES_A_SHARD = 8
MOST_STARTS = 1 << 18

Walk = list[int]
"""The state that it has come back to, and then the variables that are true from there on."""


class Walker:
    def __init__(self, sweep: Pass, chance: Random) -> None:
        """The pass has settled on its plan, which has no weights."""
        self._sweep, self._chance = sweep, chance
        self._steps = list(sweep.steps(sweep.plan))

    def walks(self, number: int) -> tuple[int, list[tuple[int, ...]]]:
        """The count, and so many solutions if there are any."""
        first = Plain({0: 1}, self._sweep.options, self._sweep.watch)
        walks = [[0] for _ in range(number)]
        count = self._back(first, 0, len(self._steps), walks)
        return count, [tuple(sorted(filter(None, walk[1:]))) for walk in walks] if count else []

    def _back(self, layer: Layer, start: int, end: int, walks: list[Walk]) -> int:
        """Take the walks from step `end` to `start`. Returns the ways to the states they left."""
        if end - start == 1:
            return self._step_back(layer, self._steps[start], walks)
        room = KEPT_SHARE * self._sweep.options.memory * 10**6
        largest = max(layer.size, self._sweep.peak) * ENTRY_BYTES
        stretches = min(max(int(room // largest), 2), end - start)
        stops = [start + (end - start) * n // stretches for n in range(stretches + 1)]
        layers, count = [layer], 0
        for first, last in pairwise(stops[:-1]):
            layers.append(self._forward(layers[-1], first, last))
            self._hold(layers[-1].size)
        for first, last in reversed(list(pairwise(stops))):
            ways = self._back(layers[-1], first, last, walks)
            self._hold(-layers.pop().size * (first != start))
            if not (count := count or ways):
                return 0
        return count

    def _hold(self, states: int) -> None:
        if self._sweep.cores:
            self._sweep.cores.kept += 3 * states

    def _forward(self, layer: Layer, start: int, end: int) -> Layer:
        while start < end:
            if isinstance(layer, Plain) and layer.size >= PACKED_FROM and self._sweep.cores:
                layer = Packed(layer.batches(), self._sweep.cores)
            taken, layer = finished(
                layer.after(self._steps[start : min(start + LONGEST_ROUND, end)])
            )
            start += taken
        return layer

    def _step_back(self, layer: Layer, step: Step, walks: list[Walk]) -> int:
        alike, total = self._alike(layer, step), 0
        origins: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        seen: set[int] = set()
        for walk in self._sweep.watch.through(walks, 16):
            if (bits := (reached := walk[0]) & ~step.touched) not in seen:
                seen.add(bits)
                for state, ways in self._sweep.watch.through(sorted(alike(bits))):
                    for change, variable in sorted(step[state & step.touched], key=itemgetter(1)):
                        origins[state + change].append((state, variable, ways))
            if not (total := sum(ways for *_, ways in origins[reached])):
                break
            ticket = self._chance.randrange(total)
            for state, variable, ways in origins[reached]:
                if (ticket := ticket - ways) < 0:
                    walk[0] = state
                    walk.append(variable)
                    break
        step.clear()
        return total

    def _alike(self, layer: Layer, step: Step) -> Callable[[int], Iterable[tuple[int, int]]]:
        """A way to find the states that have given bits where the step touches none."""
        untouched = ~step.touched
        if isinstance(layer, Packed) and (cores := self._sweep.cores):
            batches, shards = list(layer.batches()), layer.size // STATES_A_SHARD + 1
            shards = min(shards, MOST_STARTS // len(batches))
            index = finished(cores.sorted(batches, untouched, shards, step.width))
            return lambda bits: (
                (state, ways)
                for stretch in index.stretches(cores.shard_of(bits, index))
                for state, ways in index.batch.items(*stretch)
                if state & untouched == bits
            )
        groups: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for state, ways in layer.states().items():
            groups[state & untouched].append((state, ways))
        return groups.__getitem__
