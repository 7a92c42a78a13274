"""An exact cover problem."""

import re
from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import TextPuzzle
from satpuzzle.families.cover.syntax import Matrix, parse
from satpuzzle.families.picture import Picture, checklist
from satpuzzle.words import counted, quoted


@dataclass(frozen=True)
class ExactCover(TextPuzzle):
    """Choose options that have each primary item exactly once, and each other at most once.

    The first line of `matrix` is `primary items | secondary items`; each further one is an option.
    There `2:3|item` asks for two or three options, and options may share a secondary item if all
    give it one colour, as in `item:red`.
    It may also be rows of 0 and 1, or a list of options such as [["a", "b"], ["c"]]. The items of
    such a list are `primary` unless they are named as `secondary`.
    """

    kind = "cover"

    matrix: str | Iterable[Any]
    primary: Iterable[Hashable] | None = None
    secondary: Iterable[Hashable] | None = None

    def _checked(self) -> dict[str, Any]:
        return {"matrix": self.text, "primary": None, "secondary": None}

    @cached_property
    def text(self) -> str:
        options = settings.members(self.matrix)
        if options and not all(isinstance(line, str) for line in options):
            has_order = not any(isinstance(option, Set) for option in options)
            return self._written([_items("matrix", option) for option in options], has_order)
        if isinstance(self.matrix, Mapping):
            raise PuzzleError("give the options as a list, such as list(options.values())")
        if self.primary is not None or self.secondary is not None:
            raise PuzzleError("'primary' and 'secondary' go with options that are lists of items")
        return settings.picture("matrix", self.matrix if options is None else options)

    @cached_property
    def parsed(self) -> Matrix:
        text = self.text
        with under_key("matrix"):
            return parse(text)

    @cached_property
    def has_colours(self) -> bool:
        return any(":" in word for option in self.parsed.options.values() for word in option)

    @property
    def bulk(self) -> int:
        return sum(map(len, self.parsed.options.values()))

    @property
    def summary(self) -> str:
        primary, secondary, options, *_ = self.parsed
        items = counted(len(primary) + len(secondary), "item")
        return f"exact cover, {items} in {counted(len(options), 'option')}"

    @property
    def warnings(self) -> list[str]:
        return super().warnings + self.parsed.warnings

    def picture(self) -> Picture:
        return self.picture_with([])

    def picture_with(self, chosen: list[int]) -> Picture:
        return checklist({f"{n}: {' '.join(self.parsed.options[n])}": 1 for n in chosen})

    def __str__(self) -> str:
        return self.text

    def _written(self, options: list[list[Hashable]], has_order: bool) -> str:
        used = dict.fromkeys(item for option in options for item in option)
        is_unnamed = self.primary is None and self.secondary is None
        if has_order and is_unnamed and used.keys() <= {0, 1} and min(map(len, options)) >= 2:
            return _rows_of_bits(options)
        secondary = [] if self.secondary is None else _items("secondary", self.secondary)
        for item in secondary:
            used.pop(item, None)
        primary = list(used) if self.primary is None else _items("primary", self.primary)
        if not primary or not all(options):
            raise PuzzleError("there must be a primary item, and no option can be empty")
        names = _names([*primary, *secondary, *used])
        lines = [[*map(names.get, primary), "|", *map(names.get, secondary)]]
        lines += [list(map(names.get, option)) for option in options]
        return "\n".join(" ".join(map(str, line)) for line in lines)


def _items(key: str, value: object) -> list[Hashable]:
    items = settings.members(value)
    try:
        hash(tuple(items))  # type: ignore[arg-type]
    except TypeError:
        raise settings.wrong(key, value, "a list of items, such as ['a', 'b']") from None
    return sorted(items or (), key=str) if isinstance(value, set | frozenset) else items or []


def _rows_of_bits(rows: list[list[Any]]) -> str:
    if len(set(map(len, rows))) > 1:
        raise PuzzleError("the rows of a 0/1 matrix must have the same length")
    return "\n".join(",".join(str(int(bit)) for bit in row) for row in rows)


def _names(items: list[Hashable]) -> dict[Hashable, str]:
    """Each item as one word that DLX can hold."""
    names = {item: re.sub(r"[\s|:/]", "_", str(item).replace(", ", ",")) or "_" for item in items}
    owners: dict[str, Hashable] = {}
    for item, name in names.items():
        if owners.setdefault(name, item) != item:
            raise PuzzleError(f"the items {quoted(item)} and {quoted(owners[name])} look the same")
    return names
