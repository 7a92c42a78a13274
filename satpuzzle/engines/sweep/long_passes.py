"""A pass that keeps snapshots of its layer in a checkpoint, or spreads it over a cluster."""

import json
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from time import monotonic

from satpuzzle.engines.contract import Cluster, Lost, SnapshotStore, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep.batches import Batch
from satpuzzle.engines.sweep.layers import Layer, Packed
from satpuzzle.engines.sweep.order import Plan
from satpuzzle.engines.sweep.passes import Pass
from satpuzzle.engines.sweep.problems import Problem
from satpuzzle.engines.sweep.spread import Spread
from satpuzzle.engines.sweep.steps import steps_of
from satpuzzle.errors import LimitError, OutOfTime
from satpuzzle.watch import Watch

WORTH_SAVING = 0.5  # seconds of work
SAVE_EVERY = 15.0  # seconds, at least
SAVING_SHARE = 0.03  # of the time, at most
SPREAD_FROM = 200_000  # states


class LongPass(Pass):
    def __init__(
        self,
        problem: Problem,
        snapshots: SnapshotStore | None,
        cluster: Cluster | None,
        options: EngineOptions,
        watch: Watch,
    ) -> None:
        super().__init__(problem, options, watch)
        self._snapshots, self._cluster = snapshots, cluster
        rows = [(c.literals, c.low, c.high, c.weights) for c in problem.model.constraints]
        script = problem.script
        graphs = [script.runs, list(script.events.items()), script.shapes] if script else []
        self._name = _digest([problem.model.size, sorted(problem.tally.items()), *rows, *graphs])
        self._saved_at, self._saved_position, self._interval = monotonic(), 0, SAVE_EVERY

    def run(self) -> Generator[Tally, None, dict[int, int]]:
        while True:
            self._restore()
            try:
                while not self.is_over:
                    self._move_the_layer()
                    yield from self.advance()
                    self._save(after=self._interval)
                self._save(after=WORTH_SAVING)
                return self.layer.states()
            except Lost:
                self.watch.log("a worker took some of the sweep's states with it; going back")
                self.start(self.plan)
            except (OutOfTime, LimitError, KeyboardInterrupt):
                with suppress(Lost):
                    self._save(after=WORTH_SAVING)
                raise

    def _move_the_layer(self) -> None:
        layer = self.layer
        if isinstance(layer, Packed) and self.is_piloted and self._is_worth_spreading(layer.size):
            self.watch.log("the sweep spreads its states over the cluster")
            self.layer = self.layer_of(layer.batches(), layer.size)
        elif isinstance(layer, Spread) and not self._is_worth_spreading(8 * layer.size):
            self.layer = self.layer_of(layer.batches(), layer.size)

    def _is_worth_spreading(self, size: int) -> bool:
        return self._cluster is not None and size >= SPREAD_FROM

    def layer_of(self, batches: Iterable[Batch], size: int) -> Layer:
        if self._cluster and self._is_worth_spreading(size) and self.load_kernel():
            return Spread.of(batches, self._cluster, self.options, self.watch)
        return super().layer_of(batches, size)

    def _save(self, after: float) -> None:
        start = monotonic()
        if (
            self._snapshots
            and self.position != self._saved_position
            and start > self._saved_at + after
        ):
            self._snapshots.store(self._name, self._blocks())
            self._saved_at, self._saved_position = monotonic(), self.position
            self._interval = max(SAVE_EVERY, (self._saved_at - start) / SAVING_SHARE)

    def _blocks(self) -> Iterator[bytes]:
        plan, position = self.plan, self.position
        header = {"runs": plan.runs, "weights": list(plan.weights.items()), "position": position}
        header |= {"size": self.layer.size, "steps": self._trail(plan, position)}
        yield json.dumps(header).encode()
        for batch in self.layer.batches():
            yield from batch.blocks()

    def _restore(self) -> None:
        blocks = self._snapshots.load(self._name) if self._snapshots else iter(())
        if (first := next(blocks, None)) is None:
            return
        header = json.loads(first)
        plan, position = Plan(header["runs"], dict(header["weights"])), header["position"]
        if header["steps"] != self._trail(plan, position):
            self.watch.log("the sweep's snapshot has its states in another layout; starting again")
            return
        self.resume(plan, position, self.layer_of(map(Batch.from_block, blocks), header["size"]))
        self._saved_at, self._saved_position = monotonic(), position
        self.watch.log(f"the sweep resumes at step {position} of {len(plan.runs)}")

    def _trail(self, plan: Plan, position: int) -> str:
        """The states mean something only after exactly these steps. A stop has to wait for this."""
        steps = islice(steps_of(self.problem, plan, Watch()), position)
        return _digest([step.closed, step.options, *step.frontiers.values()] for step in steps)


def _digest(items: Iterable[object]) -> str:
    digest = sha256()
    for item in items:
        digest.update(_spelt(item).encode())
    return digest.hexdigest()


def _spelt(item: object) -> str:
    """Nested lists of numbers, in hexadecimal because Python limits the digits of a decimal."""
    return f"[{','.join(map(_spelt, item))}]" if isinstance(item, list | tuple) else f"{item:x}"
