"""Make new boards that have exactly one solution."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from satpuzzle.errors import OutOfTime, PuzzleError, from_source
from satpuzzle.families import family_of, settings
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.clueing import SYMMETRIES
from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location
from satpuzzle.formats.json_file import as_data
from satpuzzle.questions.options import GENERATE_TIMEOUT, Options, engine_options
from satpuzzle.questions.results import Result
from satpuzzle.watch import Deadline, Progress, Watch


@dataclass(frozen=True, kw_only=True, repr=False)
class GenerateResult(Result):
    """The status is "generated", with the board as `puzzle`; or "unknown" if time ran out."""

    grade: str | None = None
    difficulty: float | None = None
    seed: int
    solution: AnySolution | None = None
    genre_file: str | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        """As a puzzle file."""
        from satpuzzle.formats.writing import puzzle_text

        heading = f"# grade {self.grade}, difficulty {self.difficulty}, seed {self.seed}"
        return f"{heading}\n{puzzle_text(self.puzzle, self.genre_file)}"

    def prose(self) -> Iterator[str]:
        return iter(self.text.splitlines() if self else ())

    def _details(self) -> dict[str, Any]:
        if not self:
            return super()._details()
        board = self.puzzle
        details = super()._details() | {"text": self.text, "board": as_data(board)}
        if not isinstance(board, ClueBoard):
            return {"rows": str(board).split("\n")} | details
        keys = {key: x for key, x in board.settings().items() if key not in ("kind", "board")}
        return {"rows": board.rows, "total": board.total} | keys | details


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
    symmetry: str | None = None,
    fewest: bool = False,
    total: bool = True,
    timeout: float | None = GENERATE_TIMEOUT,
    deadline: Deadline | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Iterator[GenerateResult]:
    """`n` boards for a name such as "sudoku:9x9", each of exactly the grade, if one is given.

    `density` is the least share of cells that keep a clue, `trial_depth` the most clues in a
    trial's chain, and `layout` the hidden picture, a file or a text. `timeout` is for each board.
    `symmetry` is "none", "rotate" or "mirror", and `fewest` keeps trying for fewer clues.
    """
    from satpuzzle.formats import genre_file, recipes
    from satpuzzle.formats.writing import puzzle_text
    from satpuzzle.setting.boards import clueing_of
    from satpuzzle.setting.book import Book
    from satpuzzle.setting.generator import Setter
    from satpuzzle.setting.recipe import Recipe

    cores = engine_options(Options(timeout=timeout, jobs=jobs)).jobs
    with from_source(name):
        blank, objects, picture = recipes.read(name, objects, layout, neighbours, total)
        if not 0 <= density <= 1:
            raise settings.wrong("density", density, "a share from 0 to 1")
        if settings.whole("n", n) < 1:
            raise settings.wrong("n", n, "1 or more")
        grade = None if grade is None else settings.one_of("grade", grade, settings.GRADES)
        (clueing := clueing_of(blank)).require_derived()
        if density and not clueing.has_density:
            raise PuzzleError("--density is for clues in cells that can be left out; this has none")
        usual = clueing.symmetry or "none"
        symmetry = settings.one_of("symmetry", usual if symmetry is None else symmetry, SYMMETRIES)
        fewest_clues = math.ceil(round(density * len(clueing.places[0]), 9))
        depth = math.inf if trial_depth is None else settings.whole("trial-depth", trial_depth)
        recipe = Recipe(blank, objects, picture, grade, fewest_clues, depth, symmetry, fewest)
        watch = Watch(Deadline(timeout, deadline))
        with suppress(OutOfTime):
            watch.enforce(Setter(recipe, "", watch).refuse_the_impossible)
    seed = random.randrange(10**9) if seed is None else seed
    book = Book(recipe, seed, timeout if watch.deadline.seconds_left else 0)
    limit = "in the time allowed" if deadline else f"within the limit of {timeout} s"
    late = f"no {grade or 'such'} board was found {limit}"

    def results() -> Iterator[GenerateResult]:
        numbers: dict[str, int] = {}
        head = name.partition(":")[0].strip()
        with (
            from_source(name),
            closing(book.batch(n, min(cores, n), Watch(deadline, progress))) as batch,
        ):
            for number, made in enumerate(batch, 1):
                board, (its_grade, difficulty), answer = made or (blank, (None, None), ())
                if made and (first := numbers.setdefault(puzzle_text(board), number)) < number:
                    board = board.with_remarks(f"this is the same board as number {first}")
                board = board.named(f"{name} #{number}" if n > 1 else name)
                yield GenerateResult(
                    puzzle=board,
                    solution=family_of(board).solution(board, frozenset(answer)) if made else None,
                    status="generated" if made else "unknown",
                    reason=None if made else late,
                    grade=its_grade,
                    difficulty=difficulty,
                    seed=book.seed,
                    genre_file=head if genre_file.is_path(head) else None,
                )

    return results()
