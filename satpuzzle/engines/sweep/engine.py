"""The `sweep` engine, which counts solutions without meeting them one by one."""

from collections.abc import Generator

from satpuzzle.engines.contract import Engine, Method, Tally, Task
from satpuzzle.watch import Watch


class Sweep(Engine):
    method = Method("sweep")

    def misfit(self, task: Task) -> str | None:
        only_counts = "the sweep engine counts solutions without finding them; use it with count"
        return super().misfit(task) or (only_counts if task == "list" else None)

    def count(self, watch: Watch) -> Generator[Tally, None, None]:
        from satpuzzle.engines.sweep import counts

        yield Tally((yield from counts.count(self.model, self.options, watch)), 1, 0)
