"""From anything that names puzzles to the puzzles: a file, "-", a short name, or pasted text."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Any

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, as_whole_file, from_source
from satpuzzle.families import FAMILIES, puzzle_from
from satpuzzle.families.base import Puzzle
from satpuzzle.files import Location, is_pasted, named_text
from satpuzzle.formats import short_name, toml_file
from satpuzzle.formats.entry import Entry
from satpuzzle.words import counted, nearest

Source = Puzzle | Location


def load(
    source: Source,
    *,
    total: int | None = None,
    rule: str | None = None,
    neighbours: str | None = None,
) -> Puzzle:
    """The one puzzle that a file, a short name or a text of several lines states.

    The keywords set or override a clue board's keys.
    """
    puzzles = load_all(source, total=total, rule=rule, neighbours=neighbours)
    if len(puzzles) > 1:
        raise PuzzleError(f"this names {counted(len(puzzles), 'puzzle')}, where one is needed")
    return puzzles[0]


def load_all(
    source: Source,
    *,
    total: int | None = None,
    rule: str | None = None,
    neighbours: str | None = None,
) -> list[Puzzle]:
    """As `load`, for a file of several boards or a range of sizes."""
    overrides = {"total": total, "rule": rule, "neighbours": neighbours}
    return [entry.load() for entry in entries(source, overrides)]


def entries(source: Source, overrides: Mapping[str, Any]) -> list[Entry]:
    """An existing file wins over a short name. Overrides that are None are ignored."""
    overrides = {key: value for key, value in overrides.items() if value is not None}
    if isinstance(source, Puzzle):
        return [Entry(source.name, partial(_overridden, source, overrides))]
    if isinstance(source, str) and not is_pasted(source) and not os.path.lexists(source):
        with from_source(source):
            if short_name.looks_like(source):
                return short_name.read(source, overrides)
            if meant := nearest(source, short_name.known_names(), 0.9):
                raise PuzzleError(
                    f"there is no such file; a short name has a size, as in {meant}:8"
                )
    return _from_text(*named_text(source, limits.PUZZLE_FILE), overrides)


def _from_text(name: str, text: str, overrides: Mapping[str, Any]) -> list[Entry]:
    with from_source(name):
        own = [(kind, f.text_format) for kind, f in FAMILIES.items() if f.text_format]
        kinds = [kind for kind, form in own if name.lower().endswith(form.suffix)]
        if not kinds and (name.lower().endswith(".toml") or toml_file.looks_like(text)):
            puzzle = toml_file.read(text, name, overrides)
        elif kinds := kinds or [kind for kind, form in own if form.recognises(text)]:
            key = dict(own)[kinds[0]].key
            with as_whole_file(key):
                puzzle = puzzle_from({"kind": kinds[0], key: text, **overrides}, name)
        else:
            from satpuzzle.formats import grid

            return grid.read(text, name, overrides)
    return [Entry(name, lambda: puzzle)]


def _overridden(puzzle: Puzzle, overrides: Mapping[str, Any]) -> Puzzle:
    return puzzle_from(puzzle.settings() | dict(overrides), puzzle.name) if overrides else puzzle
