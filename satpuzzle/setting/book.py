"""Finished boards: proved unique, graded as `explain` would, and made on all cores."""

from collections.abc import Generator, Hashable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import chain, count, cycle, islice

from satpuzzle.errors import InternalFault, OutOfTime, PuzzleError
from satpuzzle.families import family_of, rulebook_of
from satpuzzle.families.base import Puzzle
from satpuzzle.reasoning.grading import Rating, rating
from satpuzzle.reasoning.probe import Answer
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.setting.boards import second_solution
from satpuzzle.setting.generator import Setter, require_fit
from satpuzzle.setting.likeness import likeness
from satpuzzle.setting.recipe import Recipe
from satpuzzle.watch import Watch

Made = tuple[Puzzle, Rating, Answer]

LATE, REPEATED = "late", "repeated"
REPEATS = 30  # boards in a row that are like earlier ones, before no others are looked for
TRIES = 6  # after which the boards at hand will do
TRIVIAL = 30  # boards in a row that need no step, before the order is refused


@dataclass
class Book:
    """Each board has a seed of its own, so it does not matter which process makes it."""

    recipe: Recipe
    seed: int
    timeout: float | None
    _trivial: int = field(default=0, init=False)

    def batch(self, number: int, jobs: int, watch: Watch) -> Generator[Made | str, None, None]:
        """No two are alike. In place of a board there may be `LATE` or `REPEATED`."""
        seen, spare, repeats = set[Hashable](), count(number), REPEATS
        with closing(self._in_order(number, jobs, watch)) as boards:
            for first in boards:
                others = (next(self.boards([index], watch)) for index in islice(spare, repeats))
                for made in chain([first], others):
                    own = likeness(made[0], made[2]) if made and number > 1 else object()
                    if own not in seen:
                        seen.add(own)
                        yield made or LATE
                        break
                else:
                    repeats = 0
                    yield REPEATED

    def _in_order(self, number: int, jobs: int, watch: Watch) -> Generator[Made | None, None, None]:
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
                    made = None
                yield made

    def boards(self, indices: Sequence[int], outer: Watch | None = None) -> Iterator[Made | None]:
        """None where time ran out."""
        for index in indices:
            watch = (outer or Watch()).within(self.timeout)
            setter = Setter(self.recipe, f"{self.seed}/{self.recipe.grade}/{index}", watch)
            found: list[Made] = []
            with suppress(OutOfTime):
                for tries, tried in enumerate(setter.tries(), 1):
                    found += self._rated(*tried, watch) if tried else []
                    if found and (len(found) == self._compared or tries >= TRIES):
                        break
            yield sorted(found, key=lambda x: x[1].difficulty)[len(found) // 2] if found else None

    @property
    def _compared(self) -> int:
        """Of so many boards the middle one is taken, as it is typical of its grade."""
        is_rare = self.recipe.wants_fewest or self.recipe.technique or self.recipe.theme
        return 3 if self.recipe.grade and not is_rare else 1

    def _rated(self, board: Puzzle, answer: Answer, watch: Watch) -> list[Made]:
        """Nothing, unless it is what was asked for."""
        require_fit(board, answer)
        if second_solution(board, answer, watch) is not None:
            raise InternalFault("a generated board does not have its answer as the only solution")
        steps = list(Reasoner(rulebook_of(board, watch), answer, watch).steps())
        if not steps and family_of(board).rulebook:
            self._trivial += 1
            if self._trivial >= TRIVIAL:
                raise PuzzleError("so many clues are needed that nothing is left to solve")
            return []
        self._trivial = 0
        is_deep = any(x.chain and x.size > self.recipe.trial_depth for x in steps)
        rated = rating(steps)
        is_lesson = self.recipe.technique in (None, *(step.technique for step in steps))
        is_wanted = is_lesson and not is_deep and self.recipe.grade in (None, rated.grade)
        return [(board, rated, answer)] * is_wanted
