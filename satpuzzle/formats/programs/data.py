"""A board as another program's JSON object, whose keys say what its grids and clues are."""

from collections.abc import Mapping
from typing import Any

from satpuzzle import catalogue
from satpuzzle.errors import PuzzleError
from satpuzzle.families import puzzle_from, settings
from satpuzzle.families.base import Puzzle
from satpuzzle.formats.genre_file import genre_named, is_clue_rule
from satpuzzle.geometry.cells import size_text

ALIASES = {
    **dict.fromkeys(["grid", "puzzle", "cells", "problem", "quiz", "quizzes", "question"], "board"),
    **dict.fromkeys(["genre", "game", "type"], "rule"),
    **dict.fromkeys(["colors", "colours"], "regions"),
    "ver": "rows",
    "hor": "columns",
}
DECORATION = (
    *("id", "title", "name", "author", "by", "copyright", "license", "source", "url", "date"),
    *(
        "difficulty",
        "level",
        "rating",
        "seed",
        "version",
        "solution",
        "solutions",
        "answer",
        "goal",
    ),
)
AXES = {"height": 0, "rows": 0, "width": 1, "columns": 1, "cols": 1}
"""Where these hold one number."""


def read(data: Mapping[str, Any], name: str, overrides: Mapping[str, Any]) -> Puzzle:
    keys = {ALIASES.get(key.lower(), key.lower()): value for key, value in data.items()}
    if len(keys) < len(data):
        raise PuzzleError("two keys of this JSON mean the same")
    sides = {key: keys.pop(key) for key in AXES if type(keys.get(key)) is int}
    keys = {key: value for key, value in keys.items() if key not in DECORATION}
    rule = _rule(keys, overrides)
    if (cells := settings.members(keys.get("board"))) and not any(map(_is_row, cells)):
        keys["board"] = [list(map(_unwrapped, cells))]
    elif isinstance(keys.get("board"), str):
        keys["board"] += "\n"  # or a short row would be a size
    if {AXES[key] for key in sides} == {0, 1} and not is_clue_rule(rule):
        keys["size"] = size_text(
            tuple({AXES[key]: x for key, x in sides.items()}[n] for n in (0, 1))
        )
    given = {"kind": "clues"} if is_clue_rule(rule) else {"kind": "grid", "rule": genre_named(rule)}
    puzzle: Any = puzzle_from({**keys, **overrides, "rule": rule, **given}, name)
    for key, side in sides.items():
        if puzzle.size[AXES[key]] != side:
            raise PuzzleError(f"its {key} is {side}, and the board is {size_text(puzzle.size)}")
    turned = ["'ver' is read as the rows, and 'hor' as the columns"] * ("ver" in data)
    remarked: Puzzle = puzzle.with_remarks(*turned, is_guessed="rule" not in overrides)
    return remarked


def _rule(keys: dict[str, Any], overrides: Mapping[str, Any]) -> Any:
    """Only a Nonogram is lists of numbers and nothing else."""
    own = keys.pop("rule", None)
    if own is not None and not (is_clue_rule(own) or catalogue.find(str(own))):
        raise PuzzleError(f"this JSON is of {str(own)[:40]!r}, which is no built-in genre")
    if "rule" in overrides or own:
        return overrides.get("rule", own)
    lists = [settings.members(value) or [None] for value in keys.values()]
    is_named = all(key.startswith(("row", "col")) for key in keys)
    if len(lists) == 2 and is_named and all(isinstance(x, list) for own in lists for x in own):
        return "nonogram"
    cause = "this JSON is not a board as `export --format json` writes it"
    raise PuzzleError(f"{cause}; if another program wrote it, name its genre with --rule")


def _is_row(value: object) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and len(value) > 2)


def is_cell(value: object) -> bool:
    return isinstance(value, Mapping) and value.keys() in ({"val"}, {"value"})


def _unwrapped(cell: Any) -> Any:
    return next(iter(cell.values())) if is_cell(cell) else cell
