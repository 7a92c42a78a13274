"""Make new boards that have exactly one solution."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any

from satpuzzle.errors import OutOfTime, from_source
from satpuzzle.families import settings
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.files import Location
from satpuzzle.questions.options import Options, plan_from
from satpuzzle.questions.results import Result
from satpuzzle.watch import Progress, Watch

TIMEOUT = 60


@dataclass(frozen=True, kw_only=True, repr=False)
class GenerateResult(Result):
    """The status is "generated", with the board as `puzzle`; or "unknown" if time ran out."""

    grade: str | None = None
    seed: int

    @property
    def text(self) -> str:
        """As a puzzle file."""
        board = self.puzzle
        assert isinstance(board, Clues)
        keys = {
            key: value for key, value in board.settings().items() if key not in ("kind", "board")
        }
        lines = [f"# grade {self.grade}, seed {self.seed}"]
        lines += [f"{key}: {value}" for key, value in keys.items() if value != "king"]
        if min(board.size) <= 2:  # its first row could be read as a size
            lines += [" ".join(map(str, board.size)), ""]
        return "\n".join([*lines, board.text, ""])

    def _details(self) -> dict[str, Any]:
        board = self.puzzle
        if not (self and isinstance(board, Clues)):
            return super()._details()
        keys = {"rows": board.rows, "total": board.total, "rule": board.rule}
        return keys | {"neighbours": board.neighbours} | super()._details()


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
    timeout: float | None = TIMEOUT,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Iterator[GenerateResult]:
    """`n` boards for a name such as "minesweeper:9x9", each of exactly the grade, if one is given.

    `density` is the least share of cells that keep a clue, `trial_depth` the most clues in a
    trial's chain, and `layout` the hidden picture, a file or a text. `timeout` is for each board.
    """
    from satpuzzle.workbench.orders import checked_order, refuse_the_impossible
    from satpuzzle.workbench.workshop import Workshop

    plan = plan_from(Options(timeout=timeout, jobs=jobs))
    with from_source(name):
        order = checked_order(name, objects, grade, density, trial_depth, layout, neighbours)
        watch = Watch(timeout)
        with suppress(OutOfTime):
            watch.enforce(lambda: refuse_the_impossible(order, watch))
        if settings.whole("n", n) < 1:
            raise settings.wrong("n", n, "1 or more")
    shop = Workshop(
        order,
        random.randrange(10**9) if seed is None else seed,
        timeout if watch.seconds_left else 0,
    )

    def results() -> Iterator[GenerateResult]:
        with closing(shop.batch(n, min(plan.jobs, n), Watch(report=progress))) as batch:
            for number, (board, its_grade) in enumerate(batch, 1):
                late = f"no {grade or 'such'} board was found within the limit of {timeout} s"
                yield GenerateResult(
                    puzzle=replace(
                        board or order.board({}), name=f"{name} #{number}" if n > 1 else name
                    ),
                    status="generated" if board else "unknown",
                    reason=None if board else late,
                    grade=its_grade,
                    seed=shop.seed,
                )

    return results()
