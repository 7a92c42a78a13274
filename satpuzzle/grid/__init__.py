"""Grid puzzles, whose rules are written in genre files."""

from collections.abc import Callable, Mapping, Set
from functools import partial
from typing import Any

from satpuzzle import catalogue
from satpuzzle.board.listed import NONE
from satpuzzle.errors import PuzzleError
from satpuzzle.families.clueing import Clueing
from satpuzzle.families.contract import Family, ShortName
from satpuzzle.families.goal import Goal
from satpuzzle.families.live import LiveEncoder
from satpuzzle.families.odds import Odds
from satpuzzle.families.pencil import Pencil
from satpuzzle.families.rulebook import Rulebook
from satpuzzle.grid import encode, link_writer, rules
from satpuzzle.grid.answer import read_answer
from satpuzzle.grid.backtrack import GridPosition
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.solution import GridSolution
from satpuzzle.language.genre import Genre
from satpuzzle.language.notation import SCATTERED
from satpuzzle.language.terms import Choice
from satpuzzle.watch import Watch


def _goal(puzzle: Grid, maximise: bool | None) -> Goal:
    def value(choices: Set[Choice]) -> int:
        return Evaluator(GridSolution(puzzle, choices).known)[puzzle.grounding.objective][0]

    stated = puzzle.genre.objective
    is_most = maximise if maximise is not None else bool(stated and stated[1])
    return Goal(puzzle, is_most, ("", ""), value)


def empty_board(rule: Any, size: str, keys: dict[str, str]) -> dict[str, Any]:
    return {"rule": rule, "board": size, **keys}


def _clueing(puzzle: Grid) -> Clueing[Grid]:
    from satpuzzle.grid.setting.clueing import GenreClueing

    return GenreClueing(puzzle)


def _live(expects_edits: bool) -> LiveEncoder[Grid]:
    from satpuzzle.grid.encode.live import LiveGridEncoder

    return LiveGridEncoder(expects_edits)


def _pencil(*arguments: Any) -> Pencil[Grid]:
    from satpuzzle.grid.pencil import GridPencil

    return GridPencil(*arguments)


def _odds(*arguments: Any) -> Odds[Grid]:
    from satpuzzle.grid.odds import GridOdds

    return GridOdds(*arguments)


def _symmetries(*arguments: Any) -> list[Callable[[Any], Any]]:
    from satpuzzle.grid.symmetry import symmetries

    return symmetries(*arguments)


def _with_objective(puzzle: Grid, expression: str) -> Grid:
    try:
        other = Grid.of(Genre(rule=puzzle.genre, minimize=expression), puzzle.board, puzzle.name)
        other.grounding.objective  # noqa: B018  # which may be refused too
    except PuzzleError as error:
        error.key = () if error.key == ("minimize",) else error.key
        raise
    return other.remarked(**puzzle.remarks._asdict())


def _allows_no_cells(_: Mapping[str, Any]) -> bool:
    raise PuzzleError("a genre's rules need a board with cells; start the range at 1")


def _rulebook(puzzle: Grid, watch: Watch) -> Rulebook:
    from satpuzzle.grid.rulebook import GenreRulebook

    return GenreRulebook(puzzle, watch)


def _upgraded(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Without the keys that only confirm how a board was always read."""
    return {key: x for key, x in keys.items() if x != NONE and (key, x) != (SCATTERED, True)}


def _short_names() -> dict[str, ShortName]:
    return {name: partial(empty_board, name) for name in catalogue.names()}


FAMILY = Family(
    puzzle=Grid,
    solution=GridSolution,
    broken_rule=rules.broken_rule,
    start=GridPosition,
    encode=encode.encode,
    encode_in_full=partial(encode.encode, is_lazy=False),
    label=encode.label,
    choices=encode.choices,
    obstacle=rules.obstacle,
    obstacle_first=False,
    read_answer=read_answer,
    read_intended=partial(read_answer, may_have_more_clues=True),
    has_ruled_answers=True,
    goal=_goal,
    live=_live,
    pencil=_pencil,
    rulebook=_rulebook,
    clueing=_clueing,
    odds=_odds,
    symmetries=_symmetries,
    symmetries_among=_symmetries,
    moves_helpers=False,
    shares_lengths=True,
    allows_no_cells=_allows_no_cells,
    with_objective=_with_objective,
    upgraded=_upgraded,
    short_names=_short_names,
    exports={"url": link_writer.lines},
)
