"""A genre's `[generate]`: how its clues come about, and what makes an answer a good one."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.clueing import SYMMETRIES
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.language.declarations import Expression
from satpuzzle.language.genre import Genre
from satpuzzle.toml_text import Origin
from satpuzzle.words import listed, unknown

ADDED = "answer", "define", "rules"
EVERYWHERE, SCATTERED = ("pairs", "spots", "paths"), ("paths", "groups", "pairs", "cells")


class Laid(NamedTuple):
    """Marks or regions that are laid out at random, before there is an answer."""

    kind: ClueKind
    numbers: list[Expression]
    """For each grade."""
    are_rectangles: bool
    smallest: Expression
    """The fewest cells of a region."""


class Derived(NamedTuple):
    """Clues that follow from the answer. Each expression has a place as `c`."""

    kind: ClueKind
    where: Expression | None
    value: Expression | None
    is_kept: bool
    number: Expression | None = None
    """If so many are put at random places that suit the answer."""
    lengths: range = range(0)
    """Of such a path or group."""


class Plan(Genre):
    """The genre with the answers, names and rules that hold only while a board is made."""

    _within = ("generate",)

    def __init__(self, genre: Genre) -> None:
        table, self._origin = genre.generate or ({"clues": {}}, Origin())
        self.reference, self.base = genre.reference, genre
        self.laid: list[Laid] = []
        self.derived: list[Derived] = []
        with self._origin.blamed("generate"):
            keys = settings.table(
                settings.mapping(table), ("clues",), ("symmetry", "grades", *ADDED)
            )
            self._include([genre])
            self.rules = [rule for rule in self.rules if rule.binds_drafts]
            self.inherited = len(self.rules)
            self._read({key: keys[key] for key in ADDED if key in keys} | {"name": genre.name})
            self.symmetry = settings.one_of("symmetry", keys.get("symmetry", "none"), SYMMETRIES)
            grades = settings.members(own := keys.get("grades", settings.GRADES)) or [own]
            self.grades = [settings.one_of("grades", x, settings.GRADES) for x in grades]
            with under_key("clues"):
                for name, entry in settings.mapping(keys["clues"]).items():
                    with under_key(name):
                        self._read_entry(name, settings.mapping(entry))
        for name, (entry, self._origin) in genre.scattered.items():
            if name not in keys["clues"]:
                with self._origin.blamed("generate"), under_key("clues", name):
                    self._read_entry(name, entry)

    @cached_property
    def removable(self) -> list[ClueKind]:
        """The kinds that a board could do without: not kept, laid out, or implied by another."""
        fixed = {x.kind.name for x in self.laid} | {
            x.kind.name for x in self.derived if x.is_kept and not x.number
        }
        optional = {x.kind.name for x in self.derived}
        fixed |= {x.also for x in self.clues.values() if x.also and x.also not in optional}
        return [x for x in self.clues.values() if x.name not in fixed and x.type != "regions"]

    def _read_entry(self, name: str, entry: Mapping[str, Any]) -> None:
        if (kind := self.clues.get(name)) is None:
            raise PuzzleError(unknown("clue", name, self.clues))
        is_scattered = kind.is_listed and "number" in entry
        if kind.is_listed and kind.type not in (SCATTERED if is_scattered else EVERYWHERE):
            ways = f"{listed(EVERYWHERE)}, or with `number`, {listed(SCATTERED)}"
            raise PuzzleError(f"of listed clues, these can be generated: {ways}")

        def compiled(text: Any, key: str, *variables: str) -> Expression:
            text = str(text) if type(text) is int else text
            return self._expression(text, ("clues", name, key), variables, key)

        def expression(key: str, *variables: str) -> Expression:
            return compiled(keys[key], key, *variables)

        if kind.type == "regions" or (kind.type == "marks" and "number" in entry):
            keys = settings.table(
                entry, ("number",), ["rectangles", "smallest"] * (kind.type == "regions")
            )
            are_rectangles = settings.flag("rectangles", keys.get("rectangles", False))
            if are_rectangles and "smallest" in keys:
                raise PuzzleError("rectangles take no `smallest`; remove one of the two")
            keys = {"smallest": 2, **keys}
            texts = settings.members(keys["number"]) or [keys["number"]] * len(settings.GRADES)
            if len(texts) != len(settings.GRADES):
                raise settings.wrong("number", texts, "one expression, or one for each grade")
            numbers = [compiled(text, "number") for text in texts]
            self.laid.append(Laid(kind, numbers, are_rectangles, expression("smallest")))
        elif is_scattered:
            is_long = kind.type in ("paths", "groups")
            keys = settings.table(entry, ["number", *["cells"] * is_long], ("where", "is"))
            where, value = (expression(x, "c") if x in keys else None for x in ("where", "is"))
            lengths = _lengths(keys["cells"]) if is_long else range(1, 2)
            self.derived.append(Derived(kind, where, value, True, expression("number"), lengths))
        else:
            needed = "where" if kind.marks or (kind.is_listed and not kind.has_value) else "is"
            keys = settings.table(entry, (needed,), ("where", "keep"))
            where, value = (expression(x, "c") if x in keys else None for x in ("where", "is"))
            is_kept = settings.flag("keep", keys.get("keep", False))
            self.derived.append(Derived(kind, where, value, is_kept))


def _lengths(text: Any) -> range:
    ends = re.fullmatch(r"([1-9][0-9]?)\.\.([1-9][0-9]?)", settings.text("cells", text))
    if not ends or int(ends[1]) > int(ends[2]):
        raise settings.wrong("cells", text, "a range such as '3..5'")
    return range(int(ends[1]), int(ends[2]) + 1)


plan_of = lru_cache(maxsize=32)(Plan)
