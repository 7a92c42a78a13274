"""A grid puzzle: a genre, and one board of it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from satpuzzle import catalogue
from satpuzzle.board.as_json import edited, from_json, to_json
from satpuzzle.board.as_keys import keys_of
from satpuzzle.board.board import Board, is_line
from satpuzzle.board.drawings import Drawings
from satpuzzle.board.problems import problems_of
from satpuzzle.errors import PuzzleError, refuse_doubt, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import CREDITS, Briefing, Puzzle, Remarks
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Size
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import extent
from satpuzzle.grid.finished import refuse_whole_answer
from satpuzzle.grid.grounding import Grounding
from satpuzzle.language.constraints import genre_of_puzzle, keys_for
from satpuzzle.language.genre import Genre
from satpuzzle.language.notation import GENRE_KEYS, setting_text
from satpuzzle.language.terms import Number, Truth
from satpuzzle.watch import Watch
from satpuzzle.words import counted

BOX_HEIGHT = "box_height"
CHECKED_UP_TO = 81  # cells; on more, the reference seldom finishes in a moment


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Grid(Puzzle):
    """A board of a genre, such as `Grid("sudoku", text)` or `Grid("star-battle", text, stars=2)`.

    `rule` is a built-in genre's name or a `Genre`, or a list of those. The other keys are those of
    a puzzle file: the genre's settings, margins and grids, and any `rules`, `define` or objective
    to add.
    """

    kind = "grid"

    genre: Genre
    board: Board

    def __init__(self, rule: Any = None, board: Any = None, *, name: str = "", **keys: Any) -> None:
        keys = {key: value for key, value in (keys | {"board": board}).items() if value is not None}
        added = {key: keys.pop(key) for key in list(keys) if key.lower() in GENRE_KEYS}
        if rule in (None, [], ()) and not added:
            raise PuzzleError("the key 'rule' is missing; it names the genre")
        credits = {x.lower(): keys.pop(x) for x in list(keys) if x.lower() in CREDITS}
        genre = genre_of_puzzle(rule, added, keys)
        keys |= {key: credits.pop(key) for key in credits.keys() & genre.puzzle_keys}
        drawings = Drawings(genre, keys := _puzzle_keys(genre, keys))
        grounding = _with_drawn_boxes(genre, drawings, keys)
        vars(self).update(genre=genre, board=grounding.board, name=name)
        vars(self).update(grounding=grounding, problems=[])
        if drawings.is_zero_empty and genre.finds_numbers:
            _refuse_zero_as_answer(grounding)
        try:
            grounding.check()
        except PuzzleError as error:
            error.key = error.key if error.source or keys.keys() >= set(error.key) else ()
            raise
        refuse_whole_answer(grounding, drawings.marked)
        credits = {key: settings.text(key, value) for key, value in credits.items()}
        hole = genre.hole  # the answer says what it rests on, where a "#" may have meant more
        is_told = bool(
            grounding.known or (hole and genre.found_marks and self.board.clues[hole.name])
        )
        vars(self)["remarks"] = Remarks(is_told, tuple(drawings.warnings), **credits)

    @classmethod
    def of(cls, genre: Genre, board: Board, name: str = "") -> Self:
        """The board may be half made, and then has `problems`."""
        puzzle = object.__new__(cls)
        vars(puzzle).update(genre=genre, board=board, name=name)
        return puzzle

    def changed(self, **changes: Any) -> Self:
        """With other settings or clues, as in `changed(given={(0, 2): 5, (4, 4): None})`.

        A place counts its row and column from 0, and None takes its clue away. A list, as in
        JSON, replaces all the clues of its kind. `known` has values of the answer, as in
        `known={(0, 0): [2, 5]}`.
        """
        return self.of(self.genre, edited(self.genre, self.board, changes), self.name)

    def grounded_after(self, earlier: Grounding) -> Self:
        """A copy that shares what it can with an earlier board."""
        puzzle = copy(self)
        vars(puzzle)["grounding"] = Grounding(self.genre, self.board, earlier)
        return puzzle

    def avoiding(self, seen: Mapping[Number, list[int]]) -> Self:
        """A copy in which one of these numbers has to take another value than those."""
        puzzle = copy(self)
        vars(puzzle)["grounding"] = self.grounding.avoiding(seen)
        return puzzle

    def breaking(self, truths: Iterable[Truth]) -> Self:
        """A copy in which one of these has to be false."""
        puzzle = copy(self)
        vars(puzzle)["grounding"] = self.grounding.breaking(truths)
        return puzzle

    @classmethod
    def from_keys(cls, keys: Mapping[str, Any], name: str) -> Self:
        """In a file, `name` is the name of the genre that the file's own rules make."""
        keys = settings.table(keys, (), [str(key).lower() for key in keys])
        if added := {key: keys.pop(key) for key in GENRE_KEYS if key in keys and key != "rule"}:
            keys["rule"] = genre_of_puzzle(keys.get("rule"), added, keys)
        return cls(**keys, name=name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.genre, to_json(self.genre, self.board), self.name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self.board, self.genre.reference) == (other.board, other.genre.reference)

    def __hash__(self) -> int:
        return hash((self.rule, self.size, *map(frozenset, self.board.clues.values())))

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
        keys = deepcopy(keys_for(self.genre))
        return {"kind": self.kind, **keys, **keys_of(self.genre, self.board)}

    def to_json(self) -> dict[str, Any]:
        rule = deepcopy(self.genre.reference)
        return {"kind": self.kind, "rule": rule, **to_json(self.genre, self.board)}

    @property
    def rule(self) -> str:
        name = self.genre.reference
        return name if isinstance(name, str) else re.sub(r"\W+", "-", self.genre.name.lower())

    @cached_property
    def grounding(self) -> Grounding:
        return Grounding(self.genre, self.board)

    @cached_property
    def problems(self) -> list[str]:
        if problems := list(problems_of(self.genre, self.board)):
            return problems
        try:
            self.grounding.check()  # which also fails if the usual regions do not fit
        except PuzzleError as error:
            return [error.cause]
        return []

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
    def was_misread(self) -> bool:
        return self.grounding.was_misread

    @property
    def has_clues(self) -> bool:
        return self.board.has_clues or bool(self.board.known)

    @property
    def states_objective(self) -> bool:
        return self.genre.objective is not None

    @property
    def summary(self) -> str:
        made = [f"{name} {setting_text(x)}" for name, x in self.board.settings.items() if x]
        holes = self.board.clues[hole.name] if (hole := self.genre.hole) else ()
        made += [counted(len(holes), hole.noun)] if hole and holes else []
        kinds = Counter(
            "known line" if is_line(place) else "pencilled cell" if values[1:] else "known cell"
            for place, values in self.board.known.items()
        )
        known = [counted(number, kind) for kind, number in kinds.items()]
        return ", ".join([self.genre.name, self.board.extent, *made, *known])

    @cached_property
    def briefing(self) -> Briefing:
        return self.briefing_within(Watch())

    def briefing_within(self, watch: Watch) -> Briefing:
        from satpuzzle.grid.briefing import briefing_of

        return briefing_of(self.grounding, watch)

    def picture(self) -> Picture:
        from satpuzzle.grid.draw import picture_of

        return picture_of(self.grounding)


def _unpickled(genre: Genre, keys: Mapping[str, Any], name: str) -> Grid:
    return Grid.of(genre, from_json(genre, keys), name)


def _refuse_zero_as_answer(grounding: Grounding) -> None:
    if any(x.low == 0 for x in next(iter(grounding.answers.values())).values()):
        refuse_doubt("0 may be an open cell or the answer there; write '.' in each open cell")


def _with_drawn_boxes(genre: Genre, drawings: Drawings, keys: Mapping[str, Any]) -> Grounding:
    """Boxes that a drawing shows take the place of the usual ones."""
    grounding, boxes = Grounding(genre, board := drawings.board), drawings.boxes - {(0, 0)}
    if _has_boxes(grounding, boxes):
        return grounding
    height, width = max(boxes)
    may_set = BOX_HEIGHT in genre.settings and not (
        BOX_HEIGHT in keys and board.settings[BOX_HEIGHT]
    )
    if may_set:
        changed = board.changed(genre, {}, {BOX_HEIGHT: height or board.size[1] // width})
        grounding = Grounding(genre, changed)
    if not _has_boxes(grounding, boxes):
        cause = "the lines or gaps in this grid draw boxes that the rules do not have"
        advice = f"remove them or {BOX_HEIGHT}" if BOX_HEIGHT in keys else "remove them"
        refuse_doubt(f"{cause}; {advice}, or give the regions as a grid of letters")
    return grounding


def _has_boxes(grounding: Grounding, boxes: set[Size]) -> bool:
    """Whether the regions that the board does not draw have these heights and widths."""
    names = grounding.genre.defaults
    if not boxes or any(map(grounding.board.clues.get, names)):
        return True
    usual = [grounding.regions(name) for name in names]
    shapes = [extent(SQUARE.shape_of(regions[0])) for regions in usual if regions]
    return not shapes or all(
        any(height in (0, shape[0]) and width in (0, shape[1]) for shape in shapes)
        for height, width in boxes
    )


def _puzzle_keys(genre: Genre, keys: Mapping[str, Any]) -> dict[str, Any]:
    aliases = dict(genre.aliases)
    others = map(catalogue.key_of, catalogue.constraints() if genre.takes_constraints else ())
    known = [*genre.puzzle_keys, *genre.layout_keys, *aliases, "size", *GENRE_KEYS, *others]
    checked = settings.table(keys, (), known)
    aliases |= {} if "board" in checked else {"size": "board"}
    for alias in checked.keys() & aliases.keys():
        if aliases[alias] in checked:
            with under_key(alias):
                raise PuzzleError(f"this is another name for {aliases[alias]}, which is given too")
        checked[aliases[alias]] = checked.pop(alias)
    return checked
