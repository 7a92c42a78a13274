"""Make new boards that have exactly one solution."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any, cast

from satpuzzle.errors import OutOfTime, from_source
from satpuzzle.families import settings
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.files import Location
from satpuzzle.questions.options import GENERATE_TIMEOUT, Options, engine_options
from satpuzzle.questions.results import Result
from satpuzzle.watch import Deadline, Progress, Watch


@dataclass(frozen=True, kw_only=True, repr=False)
class GenerateResult(Result):
    """The status is "generated", with the board as `puzzle`; or "unknown" if time ran out."""

    grade: str | None = None
    seed: int

    @property
    def text(self) -> str:
        """As a puzzle file."""
        board = cast(ClueBoard, self.puzzle)
        lines = [f"# grade {self.grade}, seed {self.seed}"]
        lines += [f"{key}: {value}" for key, value in self._keys.items() if value != "king"]
        if (
            min(board.size) <= 2 and "lattice" not in self._keys
        ):  # its first row could be read as a size
            lines += [" ".join(map(str, board.size)), ""]
        return "\n".join([*lines, board.text, ""])

    @property
    def _keys(self) -> dict[str, Any]:
        """The settings that stand above the grid."""
        return {
            k: value for k, value in self.puzzle.settings().items() if k not in ("kind", "board")
        }

    def _details(self) -> dict[str, Any]:
        if not self:
            return super()._details()
        board = cast(ClueBoard, self.puzzle)
        return {"rows": board.rows, "total": board.total} | self._keys | super()._details()


def generate(
    name: str,
    *,
    objects: int | None = None,
    grade: str | None = None,
    seed: int | None = None,
    n: int = 1,
    density: float = 0,
    trial_depth: int | None = None,
    layout: Location | None = None,
    neighbours: str = "king",
    timeout: float | None = GENERATE_TIMEOUT,
    deadline: Deadline | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Iterator[GenerateResult]:
    """`n` boards for a name such as "minesweeper:9x9", each of exactly the grade, if one is given.

    `density` is the least share of cells that keep a clue, `trial_depth` the most clues in a
    trial's chain, and `layout` the hidden picture, a file or a text. `timeout` is for each board.
    """
    from satpuzzle.formats import recipes
    from satpuzzle.workbench.book import Book
    from satpuzzle.workbench.generator import Recipe, Setter
    from satpuzzle.workbench.knowledge import GRADES

    cores = engine_options(Options(timeout=timeout, jobs=jobs)).jobs
    with from_source(name):
        blank, objects, picture = recipes.read(name, objects, layout, neighbours)
        if not 0 <= density <= 1:
            raise settings.wrong("density", density, "a share from 0 to 1")
        if settings.whole("n", n) < 1:
            raise settings.wrong("n", n, "1 or more")
        grade = None if grade is None else settings.one_of("grade", grade, GRADES)
        fewest_clues = math.ceil(round(density * len(blank.cells), 9))
        depth = math.inf if trial_depth is None else settings.whole("trial-depth", trial_depth)
        recipe = Recipe(blank, objects, picture, grade, fewest_clues, depth)
        watch = Watch(Deadline(timeout, deadline))
        with suppress(OutOfTime):
            watch.enforce(Setter(recipe, "", watch).refuse_the_impossible)
    seed = random.randrange(10**9) if seed is None else seed
    book = Book(recipe, seed, timeout if watch.deadline.seconds_left else 0)
    limit = "in the time allowed" if deadline else f"within the limit of {timeout} s"
    late = f"no {grade or 'such'} board was found {limit}"

    def results() -> Iterator[GenerateResult]:
        with closing(book.batch(n, min(cores, n), Watch(deadline, progress))) as batch:
            for number, (board, its_grade) in enumerate(batch, 1):
                yield GenerateResult(
                    puzzle=replace(board or blank, name=f"{name} #{number}" if n > 1 else name),
                    status="generated" if board else "unknown",
                    reason=None if board else late,
                    grade=its_grade,
                    seed=book.seed,
                )

    return results()
