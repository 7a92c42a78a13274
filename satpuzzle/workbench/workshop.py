"""Finished boards: proved unique, graded as `explain` would, and made on all cores."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle, islice

from satpuzzle.errors import InternalFault, OutOfTime
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.clues.rules import broken_rule
from satpuzzle.families.clues.statement import statement
from satpuzzle.watch import Watch
from satpuzzle.workbench.deducer import deductions, grade_of
from satpuzzle.workbench.generator import Layout, Order, Setter

Made = tuple[Clues, str] | tuple[None, None]
"""A board and its grade, unless time ran out."""


@dataclass(frozen=True)
class Workshop:
    """Each board has a seed of its own, so it does not matter which process makes it."""

    order: Order
    seed: int
    timeout: float | None

    def batch(self, number: int, jobs: int, watch: Watch) -> Generator[Made, None, None]:
        with ExitStack() as stack:
            streams = [self.boards(range(0, number, jobs), watch)]
            for first in range(1, jobs):
                from satpuzzle.worker import Worker

                worker = stack.enter_context(Worker(Workshop, self.order, self.seed, self.timeout))
                streams.append(worker.stream(watch, "boards", range(first, number, jobs)))
            for index, stream in enumerate(islice(cycle(streams), number)):
                watch.done = index / number if number > 1 else None
                yield next(stream)

    def boards(self, indices: range, outer: Watch | None = None) -> Iterator[Made]:
        for index in indices:
            watch = Watch(self.timeout, (lambda _: outer.tick()) if outer else None)
            setter = Setter(self.order, f"{self.seed}/{index}", watch)
            try:
                yield next(filter(None, (self._graded(*made, setter) for made in setter.boards())))
            except OutOfTime:
                yield None, None

    def _graded(self, board: Clues, layout: Layout, setter: Setter) -> Made | None:
        if broken_rule(board, layout) or setter.ambiguous(board, layout):
            raise InternalFault("a generated board does not have its layout as the only solution")
        facts = statement(board)
        solution = {u: int(cell in layout) for u, cell in enumerate(facts.unknowns, 1)}
        steps = list(deductions(facts, solution, setter.watch))
        grade = grade_of(step.technique for step in steps)
        is_too_deep = any(len(step.chain) > self.order.trial_depth for step in steps)
        return None if is_too_deep or self.order.grade not in (None, grade) else (board, grade)
