"""A grid puzzle: a genre, and one board of it."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Self

from satpuzzle.errors import PuzzleError, refuse_doubt, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import Briefing, Puzzle, Remarks
from satpuzzle.families.grid import genre as genres
from satpuzzle.families.grid.board import Board
from satpuzzle.families.grid.genre import Genre, genre_for
from satpuzzle.families.grid.grounding import Grounding
from satpuzzle.families.grid.margins import ALIASES
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Size
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import extent
from satpuzzle.watch import Watch
from satpuzzle.words import quoted

BOX_HEIGHT = "box_height"
CHECKED_UP_TO = 81  # cells; on more, the reference seldom finishes in a moment


@dataclass(frozen=True, init=False, repr=False)
class Grid(Puzzle):
    """A board of a genre, such as `Grid("sudoku", text)` or `Grid("star-battle", text, stars=2)`.

    `rule` is a built-in genre's name or a `Genre`. The other keys are those of a puzzle file:
    the genre's settings, margins and grids, and any `rules`, `define` or objective to add.
    """

    kind = "grid"

    rule: str
    statement: str
    """All its keys, as JSON."""
    genre: Genre = field(compare=False)
    board: Board = field(compare=False)
    grounding: Grounding = field(compare=False)

    def __init__(self, rule: Any = None, board: Any = None, *, name: str = "", **keys: Any) -> None:
        keys = {key: value for key, value in (keys | {"board": board}).items() if value is not None}
        added = {key: keys.pop(key) for key in list(keys) if key.lower() in genres.KEYS}
        if rule is None and not added:
            raise PuzzleError("the key 'rule' is missing; it names the genre")
        with under_key(*["rule"] * (not added)):
            genre = Genre(rule=rule, **added) if added else genre_for(rule)
        grounding = _with_drawn_boxes(genre, _puzzle_keys(genre, keys))
        read = grounding.board
        is_built_in = isinstance(genre.reference, str)
        values = {
            "rule": genre.reference if is_built_in else re.sub(r"\W+", "-", genre.name.lower()),
            "statement": _as_json({"kind": self.kind, "rule": genre.reference, **read.keys()}),
            "genre": genre,
            "board": read,
            "grounding": grounding,
            "name": name,
            "remarks": Remarks(),
        }
        for key, value in values.items():
            object.__setattr__(self, key, value)

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any], name: str) -> Self:
        """In a file, `name` is the name of the genre that the file's own rules make."""
        keys = settings.table(keys, (), [str(key).lower() for key in keys])
        if added := {key: keys.pop(key) for key in genres.KEYS if key in keys and key != "rule"}:
            keys["rule"] = Genre(rule=keys.get("rule"), **added)
        return cls(**keys, name=name)

    def __reduce__(self) -> tuple[Any, ...]:
        keys = {key: value for key, value in self.settings().items() if key != "kind"}
        return partial(type(self), name=self.name, **keys), ()

    def __copy__(self) -> Self:
        """Or else `copy` would go by `__reduce__`, and read the board again."""
        copied = object.__new__(type(self))
        copied.__dict__.update(self.__dict__)
        return copied

    def __repr__(self) -> str:
        return f"<Grid {self.summary}>"

    def _checked(self) -> dict[str, Any]:
        return {}

    def settings(self) -> dict[str, Any]:
        return dict(json.loads(self.statement))

    @property
    def size(self) -> Size:
        return self.board.size

    @property
    def bulk(self) -> int:
        return 20 * math.prod(self.size)

    @property
    def is_small(self) -> bool:
        return len(self.board.cells) <= CHECKED_UP_TO

    @property
    def states_objective(self) -> bool:
        return self.genre.objective is not None

    @property
    def summary(self) -> str:
        made = [f"{name} {value}" for name, value in self.board.settings.items() if value]
        return ", ".join([self.genre.name, self.board.extent, *made])

    @cached_property
    def briefing(self) -> Briefing:
        return self.briefing_within(Watch())

    def briefing_within(self, watch: Watch) -> Briefing:
        from satpuzzle.families.grid.briefing import briefing_of

        return briefing_of(self.grounding, watch)

    def picture(self) -> Picture:
        from satpuzzle.families.grid.draw import picture_of

        return picture_of(self.grounding)


def _with_drawn_boxes(genre: Genre, keys: Mapping[str, Any]) -> Grounding:
    """Boxes that a drawing shows take the place of the usual ones."""
    grounding = Grounding(board := Board(genre, keys))
    if BOX_HEIGHT in keys or _has_drawn_boxes(grounding):
        return grounding
    height, width = max(board.drawn_boxes)
    if BOX_HEIGHT in genre.settings:
        grounding = Grounding(Board(genre, {**keys, BOX_HEIGHT: height or board.size[1] // width}))
    if not _has_drawn_boxes(grounding):
        cause = "the lines or gaps in this grid draw boxes that the rules do not have"
        advice = f"give {BOX_HEIGHT}" if BOX_HEIGHT in genre.settings else "remove them"
        refuse_doubt(f"{cause}; {advice}, or give the regions as a grid of letters")
    return grounding


def _has_drawn_boxes(grounding: Grounding) -> bool:
    board = grounding.board
    if board.drawn_boxes <= {(0, 0)} or not board.genre.defaults.keys().isdisjoint(board.groups):
        return True
    usual = [grounding.regions[name].regions for name in board.genre.defaults]
    shapes = [extent(SQUARE.shape_of(regions[0])) for regions in usual if regions]
    return not shapes or all(
        any(height in (0, shape[0]) and width in (0, shape[1]) for shape in shapes)
        for height, width in board.drawn_boxes
    )


def _puzzle_keys(genre: Genre, keys: Mapping[str, Any]) -> dict[str, Any]:
    aliases = {alias: side for alias, side in ALIASES.items() if side in genre.margins}
    aliases["size"] = "board"
    checked = settings.table(
        keys, (), [*genre.puzzle_keys, *genre.layout_keys, *aliases, *genres.KEYS]
    )
    for alias in checked.keys() & aliases.keys():
        if aliases[alias] in checked:
            with under_key(alias):
                raise PuzzleError(f"this is another name for {aliases[alias]}, which is given too")
        checked[aliases[alias]] = checked.pop(alias)
    return checked


def _as_json(keys: Mapping[str, Any]) -> str:
    def refuse(value: object) -> None:
        raise PuzzleError(f"a genre holds only what a file can, not {quoted(value)}")

    return json.dumps(keys, default=refuse)
