"""A genre's `[link]`: the types that puzz.link has for it, and the codecs of a link's body."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings

CODECS = (
    *("number16", "4cell", "1cell", "base3", "base36", "arrow16"),
    *("borders", "slots", "kakuro", "setting", "boxes"),
)


class Section(NamedTuple):
    codec: str
    to: list[str]
    """The puzzle's keys that it fills, one after the other."""
    marks: Mapping[str, str]
    """The genre's mark for each that the codec has."""
    per: str | None
    """A grid of regions, if there is one clue for each region and not for each cell."""
    is_optional: bool


class LinkLayout(NamedTuple):
    types: list[str]
    body: list[Section]
    harmless_flags: str


def link_layout(entry: Any, puzzle_keys: Sequence[str]) -> LinkLayout:
    keys = settings.table(settings.mapping(entry), ("types", "body"), ("harmless_flags",))
    types, body = settings.members(keys["types"]), settings.members(keys["body"])
    if not types or not all(isinstance(x, str) and x.isascii() and x.isalnum() for x in types):
        raise settings.wrong("types", keys["types"], "a list of words")
    with under_key("body"):
        if not body:
            raise PuzzleError("expected a list of tables, each with a `codec` and its `to`")
        sections = [_section(section, puzzle_keys) for section in body]
    return LinkLayout(
        types, sections, settings.text("harmless_flags", keys.get("harmless_flags", ""))
    )


def _section(entry: Any, puzzle_keys: Sequence[str]) -> Section:
    keys = settings.table(settings.mapping(entry), ("codec", "to"), ("marks", "per", "optional"))
    to = settings.text("to", keys["to"]).split() or [""]
    marks = settings.mapping(keys.get("marks", {}))
    return Section(
        settings.one_of("codec", keys["codec"], CODECS),
        [settings.one_of("to", key, puzzle_keys) for key in to],
        {theirs: settings.text("marks", ours) for theirs, ours in marks.items()},
        settings.one_of("per", keys["per"], puzzle_keys) if "per" in keys else None,
        settings.flag("optional", keys.get("optional", False)),
    )
