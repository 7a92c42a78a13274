"""Make new boards that have exactly one solution."""

import math
import random
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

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
from satpuzzle.words import quoted

if TYPE_CHECKING:
    from satpuzzle.setting.recipe import Recipe

NO_OTHER = "no board was found that differs from the earlier ones"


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
    technique: str | None = None,
    theme: Location | None = None,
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
    A board needs the `technique`, and none of a higher grade. A `theme` is a board, in a file or a
    text, with a ? wherever a clue must stand.
    """
    from satpuzzle.formats import genre_file, recipes
    from satpuzzle.setting.boards import clueing_of
    from satpuzzle.setting.book import LATE, Book
    from satpuzzle.setting.generator import Setter
    from satpuzzle.setting.recipe import Recipe

    cores = engine_options(Options(timeout=timeout, jobs=jobs)).jobs
    with from_source(name):
        if theme is not None and (layout is not None or density or fewest or symmetry):
            raise PuzzleError("a theme places the clues, so it goes with no option that does too")
        with _as_refusal():
            themed = None if theme is None else recipes.read_theme(name, theme)
        blank, objects, picture = recipes.read(name, objects, layout, neighbours, total, themed)
        if not 0 <= density <= 1:
            raise settings.wrong("density", density, "a share from 0 to 1")
        if settings.whole("n", n) < 1:
            raise settings.wrong("n", n, "1 or more")
        grade = None if grade is None else settings.one_of("grade", grade, settings.GRADES)
        with _as_refusal():
            (clueing := clueing_of(blank)).require_derived()
            if not themed:
                clueing.require_placed()
        if density and not clueing.has_density:
            raise PuzzleError("--density is for clues in cells that can be left out; this has none")
        usual = "none" if themed else clueing.symmetry or "none"
        symmetry = settings.one_of("symmetry", usual if symmetry is None else symmetry, SYMMETRIES)
        fewest_clues = math.ceil(round(density * len(clueing.places[0]), 9))
        depth = math.inf if trial_depth is None else settings.whole("trial-depth", trial_depth)
        recipe = Recipe(blank, objects, picture, grade, fewest_clues, depth, symmetry, fewest)
        recipe, watch = recipe._replace(theme=themed), Watch(Deadline(timeout, deadline))
        with suppress(OutOfTime), _as_refusal():
            watch.enforce(Setter(recipe, "", watch).refuse_the_impossible)
            if technique is not None:
                recipe = _teaching(
                    recipe, technique, watch.enforce(Setter(recipe, "", watch).lessons)
                )
    seed = random.randrange(10**9) if seed is None else seed
    book = Book(recipe, seed, timeout if watch.deadline.seconds_left else 0)
    limit = "in the time allowed" if deadline else f"within the limit of {timeout} s"
    late = f"no {'such' if technique else grade or 'such'} board was found {limit}"

    def results() -> Iterator[GenerateResult]:
        head = name.partition(":")[0].strip()
        with (
            from_source(name),
            _as_refusal(),
            closing(book.batch(n, min(cores, n), Watch(deadline, progress))) as batch,
        ):
            for number, outcome in enumerate(batch, 1):
                made = None if isinstance(outcome, str) else outcome
                board, (its_grade, difficulty), answer = made or (blank, (None, None), ())
                board = board.named(f"{name} #{number}" if n > 1 else name)
                yield GenerateResult(
                    puzzle=board,
                    solution=family_of(board).solution(board, frozenset(answer)) if made else None,
                    status="generated" if made else "unknown",
                    reason=None if made else late if outcome == LATE else NO_OTHER,
                    grade=its_grade,
                    difficulty=difficulty,
                    seed=book.seed,
                    genre_file=head if genre_file.is_path(head) else None,
                )

    return results()


def _teaching(recipe: "Recipe", technique: str, lessons: dict[str, str]) -> "Recipe":
    by_letters = {re.sub(r"[\W_]", "", name): name for name in lessons}
    if (name := by_letters.get(re.sub(r"[\W_]", "", technique.lower()))) is None:
        raise PuzzleError(
            f"such a board never needs {quoted(technique)}; choose from {', '.join(lessons)}"
        )
    if recipe.grade not in (None, lessons[name]):
        raise PuzzleError(f"{name} makes a board {lessons[name]}, and not {recipe.grade}")
    later = tuple(lessons)[list(lessons).index(name) + 1 :]
    return recipe._replace(technique=name, later=later, grade=lessons[name])


@contextmanager
def _as_refusal() -> Iterator[None]:
    """A fault that is found in a genre's own lines is no mistake in a built-in one."""
    try:
        yield
    except PuzzleError as error:
        if (error.source or "").startswith("the genre "):
            error.source, error.line, error.key = None, None, ()
        if not error.source:
            error.cause = f"this cannot be generated: {error.cause}"
        raise
