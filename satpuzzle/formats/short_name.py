"""Short names: `NAME:SIZE[,key=value...]`, where one number of SIZE may be a range."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.families import FAMILIES, puzzle_from
from satpuzzle.families.base import Puzzle
from satpuzzle.families.contract import ShortName
from satpuzzle.formats import genre_file
from satpuzzle.formats.entry import Entry
from satpuzzle.geometry.drawing import TIMES
from satpuzzle.words import quoted, unknown

_FORM = re.compile(r"\s*+(?:[A-Za-z][\w -]++|[^:]++(?<=\.(?i:toml)))\s*+:[^,/\\]*+(,.*)?")
_NUMBER = r"[0-9]{1,30}(\.\.[0-9]{1,30})?"
_SIZE = re.compile(rf"{_NUMBER}({TIMES}{_NUMBER}){{0,2}}")
_RANGE = re.compile(r"([0-9]+)\.\.([0-9]+)")


def looks_like(text: str) -> bool:
    return bool(_FORM.fullmatch(text))


def known_names() -> Iterator[str]:
    return (name for family in FAMILIES.values() for name in family.short_names())


def _meaning_of(name: str) -> tuple[str, ShortName]:
    if genre_file.is_path(name):
        from satpuzzle.families.grid import empty_board

        return "grid", partial(empty_board, genre_file.opened(name))
    for kind, family in FAMILIES.items():
        if expand := family.short_names().get(re.sub("[ _]", "-", name.strip().lower())):
            return kind, expand
    raise PuzzleError(unknown("puzzle", name, known_names()))


def read(text: str, overrides: Mapping[str, Any]) -> list[Entry]:
    head, _, rest = text.partition(":")
    size, *pairs = "".join(rest.lower().split()).split(",")
    kind, expand = _meaning_of(head)
    if not _SIZE.fullmatch(size) or size.count("..") > 1:
        raise PuzzleError(f"{quoted(size)} is not a size, such as 8, 6x10, 3x4x5 or 10x1..30")
    load = partial(_load, kind, expand, _keys(pairs), overrides)
    span = _RANGE.search(size)
    if not span:
        return [Entry(text, partial(load, size, text))]
    entries, name = [], head.strip() if genre_file.is_path(head) else head.strip().lower()
    for term in _terms(int(span[1]), int(span[2])):
        one_size = _RANGE.sub(str(term), size)
        one_name = ",".join([f"{name}:{one_size}", *pairs])
        entries.append(Entry(one_name, partial(load, one_size, one_name), term))
    return entries


def _terms(first: int, last: int) -> range:
    if last < first:
        raise PuzzleError(f"the range {first}..{last} runs backwards")
    limits.SIZES.enforce(last - first + 1, "the range has")
    return range(first, last + 1)


def _keys(pairs: list[str]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for pair in filter(None, pairs):
        key, equals, value = pair.partition("=")
        if not equals:
            raise PuzzleError(f"expected key=value after the size, not {quoted(pair)}")
        if key in keys or key in ("kind", "board", "piece", "pieces"):
            raise PuzzleError(f"{quoted(key)} is already set")
        keys[key] = value
    return keys


def _load(
    kind: str,
    expand: ShortName,
    keys: dict[str, str],
    overrides: Mapping[str, Any],
    size: str,
    name: str,
) -> Puzzle:
    with from_source(name):
        return puzzle_from({"kind": kind, **expand(size, keys), **overrides}, name)
