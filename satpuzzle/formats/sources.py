"""From anything that names puzzles to the puzzles: a file, "-", a short name, or pasted text."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, as_whole_file, from_source
from satpuzzle.families import FAMILIES, puzzle_from
from satpuzzle.families.base import Puzzle
from satpuzzle.files import Location, is_pasted, named_bytes, named_text
from satpuzzle.formats import links, mine_file, opb, short_name, toml_file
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
            if links.looks_like(source):
                return [Entry(source, partial(_link, source, source, None, overrides))]
            if short_name.looks_like(source):
                return short_name.read(source, overrides)
            if meant := nearest(source, short_name.known_names(), 0.9):
                raise PuzzleError(
                    f"there is no such file; a short name has a size, as in {meant}:8"
                )
    suffix = os.fspath(source).lower().rpartition(".")[2]
    if suffix == "xmpuzzle":
        return _burrtools(*named_bytes(source, limits.PUZZLE_FILE), overrides)
    limit = limits.FORMULA_FILE if suffix in ("cnf", "opb", "dlx") else limits.PUZZLE_FILE
    return _from_text(*named_text(source, limit), overrides)


class Reader(NamedTuple):
    """Of a text that holds one puzzle."""

    suffix: str
    recognises: Callable[[str], bool]
    read: Callable[[str, str, Mapping[str, Any]], Puzzle]


def _readers() -> Iterator[Reader]:
    """Those with a telling first line come first, and equations, which have none, last."""
    yield Reader(".opb", opb.looks_like, opb.read)
    yield Reader(".mine", mine_file.looks_like, mine_file.read)
    yield Reader(".toml", toml_file.looks_like, toml_file.read)
    for kind, family in reversed(list(FAMILIES.items())):
        if form := family.text_format:
            yield Reader(form.suffix, form.recognises, partial(_whole_text, kind, form.key))


def _from_text(name: str, text: str, overrides: Mapping[str, Any]) -> list[Entry]:
    """A file's suffix decides its format, or else its text does. What is left is a plain grid."""
    reader = next((reader for reader in _readers() if name.lower().endswith(reader.suffix)), None)
    if not reader and text.lstrip().startswith(("<?xml", "<puzzle")):
        return _burrtools(name, text.encode(), overrides)
    if not reader and (linked := links.lines_with_links(text)):
        return [Entry(link, partial(_link, link, name, line, overrides)) for line, link in linked]
    with from_source(name):
        if reader := reader or next((r for r in _readers() if r.recognises(text)), None):
            puzzle = reader.read(text, name, overrides)
            return [Entry(name, lambda: puzzle)]
        from satpuzzle.formats import grid

        return grid.read(text, name, overrides)


def _whole_text(kind: str, key: str, text: str, name: str, overrides: Mapping[str, Any]) -> Puzzle:
    with as_whole_file(key):
        return puzzle_from({"kind": kind, key: text, **overrides}, name)


def _link(text: str, source: str, line: int | None, overrides: Mapping[str, Any]) -> Puzzle:
    try:
        return links.read(text, text, overrides)
    except PuzzleError as error:
        error.source, error.line = source, line
        raise


def _burrtools(name: str, data: bytes, overrides: Mapping[str, Any]) -> list[Entry]:
    from satpuzzle.formats import burrtools

    with from_source(name):
        return burrtools.read(data, name, overrides)


def _overridden(puzzle: Puzzle, overrides: Mapping[str, Any]) -> Puzzle:
    return puzzle_from(puzzle.settings() | dict(overrides), puzzle.name) if overrides else puzzle
