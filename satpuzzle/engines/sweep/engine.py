"""The `sweep` engine, which counts solutions without meeting them one by one."""

from collections.abc import Generator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from satpuzzle.engines.contract import Cluster, Engine, Method, SnapshotStore, Tally, Task
from satpuzzle.engines.options import EngineOptions
from satpuzzle.model import Model
from satpuzzle.watch import Watch

if TYPE_CHECKING:
    from satpuzzle.engines.sweep.forks import Fork
    from satpuzzle.engines.sweep.passes import Pass
    from satpuzzle.engines.sweep.problems import Problem


class Sweep(Engine):
    method = Method("sweep")

    def __init__(
        self,
        model: Model,
        options: EngineOptions,
        snapshots: SnapshotStore | None = None,
        cluster: Cluster | None = None,
        fork: "Fork | None" = None,
    ) -> None:
        super().__init__(model, options)
        self._snapshots, self._cluster, self._fork = snapshots, cluster, fork

    def why_unfit(self, task: Task) -> str | None:
        only_counts = "the sweep engine counts solutions without finding them; use it with count"
        why_unfit = None if self.model.is_sweepable else super().why_unfit(task)
        return why_unfit or (only_counts if task == "list" else None)

    def count(self, watch: Watch) -> Generator[Tally, None, None]:
        from satpuzzle.engines.sweep import counts

        yield Tally((yield from counts.count(self.model, partial(self._pass, watch), watch)), 1, 0)

    def totals(
        self, tally: Mapping[int, int], watch: Watch
    ) -> Generator[Tally, None, dict[int, int]]:
        """For each sum of the true variables' `tally`, the number of solutions that have it."""
        from satpuzzle.engines.sweep.counts import polynomial
        from satpuzzle.engines.sweep.problems import restated

        problem, _, settled = restated(self.model, tally, watch)
        counts = yield from polynomial(problem, partial(self._pass, watch))
        least = sum(tally.get(variable, 0) for variable in settled)
        return {least + total: count for total, count in counts.items()}

    def _pass(self, watch: Watch, problem: "Problem") -> "Pass":
        if self._snapshots or self._cluster:
            from satpuzzle.engines.sweep.long_passes import LongPass

            return LongPass(problem, self._snapshots, self._cluster, self.options, watch)
        if self._fork:
            from satpuzzle.engines.sweep.forks import ForkingPass

            return ForkingPass(problem, self._fork, self.options, watch)
        from satpuzzle.engines.sweep.passes import Pass

        return Pass(problem, self.options, watch)
