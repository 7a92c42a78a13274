"""Finished boards: proved unique, graded as `explain` would, and made on all cores."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle, islice

from satpuzzle.errors import InternalFault, OutOfTime
from satpuzzle.families import family_of
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.watch import Watch
from satpuzzle.workbench.deducer import deductions, grade_of
from satpuzzle.workbench.generator import Layout, Recipe, Setter
from satpuzzle.workbench.knowledge import Knowledge

Made = tuple[ClueBoard, str] | tuple[None, None]
"""A board and its grade, unless time ran out."""


@dataclass(frozen=True)
class Book:
    """Each board has a seed of its own, so it does not matter which process makes it."""

    recipe: Recipe
    seed: int
    timeout: float | None

    def batch(self, number: int, jobs: int, watch: Watch) -> Generator[Made, None, None]:
        with ExitStack() as stack:
            streams = [self.boards(range(0, number, jobs), watch)]
            for first in range(1, jobs):
                from satpuzzle.worker import Worker

                worker = stack.enter_context(Worker(Book, self.recipe, self.seed, self.timeout))
                streams.append(worker.stream(watch, "boards", range(first, number, jobs)))
            for index, stream in enumerate(islice(cycle(streams), number)):
                watch.post(None, 0, index / number if number > 1 else None)
                try:
                    made = next(stream)
                except (OutOfTime, StopIteration):  # the whole book's deadline has passed
                    made = None, None
                yield made

    def boards(self, indices: range, outer: Watch | None = None) -> Iterator[Made]:
        for index in indices:
            watch = (outer or Watch()).within(self.timeout)
            setter = Setter(self.recipe, f"{self.seed}/{index}", watch)
            try:
                yield next(filter(None, (self._graded(*made, setter) for made in setter.boards())))
            except OutOfTime:
                yield None, None

    def _graded(self, board: ClueBoard, layout: Layout, setter: Setter) -> Made | None:
        if family_of(board).broken_rule(board, layout) or setter.ambiguous(board, layout):
            raise InternalFault("a generated board does not have its layout as the only solution")
        known = Knowledge(board, setter.watch)
        steps = list(deductions(known, known.values_in(layout), setter.watch))
        grade = grade_of(step.technique for step in steps)
        is_too_deep = any(len(step.chain) > self.recipe.trial_depth for step in steps)
        return None if is_too_deep or self.recipe.grade not in (None, grade) else (board, grade)
