"""Passes that begin alike, as the lengths of a strip do, and so take their first steps only once.

Nothing is assumed of the rules. A layer is reused only after steps that are equal in every effect.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from satpuzzle.engines.contract import Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep.batches import Batch
from satpuzzle.engines.sweep.passes import LONGEST_ROUND, Pass
from satpuzzle.engines.sweep.problems import Problem
from satpuzzle.watch import Watch

KEPT_SHARE = 1 / 8  # of the memory, so that keeping a layer does not cost a pass its room


@dataclass
class Fork:
    """What the last pass has left for the next: the effects of its steps, and one of its layers."""

    effects: Sequence[object] = ()
    position: int = 0
    batches: Sequence[Batch] = ()


class ForkingPass(Pass):
    """It expects the next pass to part from it as far from its end as it parts from the last."""

    def __init__(self, problem: Problem, fork: Fork, options: EngineOptions, watch: Watch) -> None:
        super().__init__(problem, options, watch)
        self._fork = fork

    def run(self) -> Generator[Tally, None, dict[int, int]]:
        plan, own = None, Fork()
        while not self.is_over:
            if self.plan is not plan:
                plan, own = self.plan, self._branch_off()
            if self.position == own.position:
                own.batches = self._kept()
            to_go = own.position - self.position
            yield from self.advance(to_go if to_go > 0 else LONGEST_ROUND)
        vars(self._fork).update(vars(own))
        return self.layer.states()

    def _branch_off(self) -> Fork:
        last, steps = self._fork, list(self.steps(self.plan))
        effects = [step.effect for step in steps]
        shared = sum(takewhile(bool, map(eq, effects, last.effects)))
        self.start(self.plan, steps)
        if last.batches and last.position <= shared:
            self.watch.log(f"the sweep shares its first {last.position} steps with the last count")
            size = sum(batch.size for batch in last.batches)
            self.resume(self.plan, last.position, self.layer_of(last.batches, size), steps)
        return Fork(effects, shared and max(len(steps) - len(last.effects) + shared, self.position))

    def _kept(self) -> Sequence[Batch]:
        batches = list(self.layer.batches()) if self.position else []
        words = sum(len(batch.records) for batch in batches)
        if 8 * words > KEPT_SHARE * self.options.memory * 10**6:
            return ()
        if self.cores:
            self.cores.kept = 2 * words  # the last pass's too
        return batches
