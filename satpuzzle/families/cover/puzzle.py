"""An exact cover problem, and its text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.base import TextPuzzle
from satpuzzle.families.picture import Picture, checklist
from satpuzzle.words import counted, quoted


class Matrix(NamedTuple):
    primary: list[str]
    secondary: list[str]
    options: dict[int, list[str]]
    """By their numbers in the file, from 1."""
    dropped: list[int]
    """The lines of options with no primary item."""


@dataclass(frozen=True)
class ExactCover(TextPuzzle):
    """Choose options that have each primary item exactly once, and each other at most once.

    The first line of `matrix` is `primary items | secondary items`; each further one is an option.
    """

    kind = "cover"

    matrix: str

    def _checked(self) -> dict[str, Any]:
        return {"matrix": settings.picture("matrix", self.matrix)}

    @cached_property
    def parsed(self) -> Matrix:
        text = settings.picture("matrix", self.matrix)
        with under_key("matrix"):
            return _parse(text)

    @property
    def bulk(self) -> int:
        return sum(map(len, self.parsed.options.values()))

    @property
    def warnings(self) -> list[str]:
        dropped = self.parsed.dropped
        left_out = f"left out {counted(len(dropped), 'option')} with no primary item"
        return [f"{left_out}, from line {dropped[0]} on"] if dropped else []

    def picture(self) -> Picture:
        return self.picture_with([])

    def picture_with(self, chosen: list[int]) -> Picture:
        return checklist({f"{n}: {' '.join(self.parsed.options[n])}": 1 for n in chosen})

    def __str__(self) -> str:
        return self.matrix


def _parse(text: str) -> Matrix:
    lines = [(row, line.strip()) for row, line in enumerate(text.splitlines())]
    lines = [(row, line) for row, line in lines if line and not line.startswith("|")]
    if not lines:
        raise PuzzleError("there is no line of items")
    (top, items), *rest = lines
    first, _, second = items.partition("|")
    matrix = Matrix(first.split(), second.split(), {}, [])
    known = set(_checked_names(matrix.primary + matrix.secondary, top))
    primary = set(matrix.primary)
    for number, (row, line) in enumerate(rest, 1):
        names = _checked_names(line.split(), row)
        for name in names:
            if name not in known:
                raise PuzzleError(f"{quoted(name)} is not on the line of items", row=row)
        if primary.isdisjoint(names):
            matrix.dropped.append(row + 1)
        else:
            matrix.options[number] = names
    return matrix


def _checked_names(names: list[str], row: int) -> list[str]:
    for name in names:
        if ":" in name or "|" in name:
            cause = "colours and multiplicities are not supported"
            raise PuzzleError(f"{quoted(name)} is not a plain item: {cause}", row=row)
    if len(set(names)) < len(names):
        raise PuzzleError("this line names an item twice", row=row)
    return names
