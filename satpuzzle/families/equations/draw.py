"""A system's solution, written and read back."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.families.pencil import Pencil
from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import Solution
from satpuzzle.words import quoted


class EquationSolution(Solution[Equations, str]):
    """Its choices are the variables that are 1."""

    @property
    def values(self) -> dict[str, int]:
        return {name: int(name in self.choices) for name in self.puzzle.names}

    def lines(self) -> Iterator[str]:
        return (f"{name} = {value}" for name, value in self.values.items())

    def picture(self) -> Picture:
        return self.puzzle.picture_with(self.values)

    def to_json(self) -> dict[str, Any]:
        return {"values": self.values}


class EquationsPencil(Pencil[Equations]):
    legend = "A variable with no 0 or 1 beside it can go either way."

    def to_json(self) -> dict[str, Any]:
        return {"candidates": {name: self.values_at(name) for name in self.puzzle.names}}

    def picture(self) -> Picture:
        values = self.to_json()["candidates"].items()
        return self.puzzle.picture_with({name: own[0] for name, own in values if len(own) == 1})


def read_answer(puzzle: Equations, answer: str | Mapping[str, Any]) -> frozenset[str] | str:
    values = _values(answer) if isinstance(answer, str) else answer.get("values")
    if not isinstance(values, Mapping):
        raise PuzzleError("a solution needs 'values', by name")
    for name in puzzle.names:
        if values.get(name) not in (0, 1):
            return f"{quoted(name)} is not given as 0 or 1"
    for name in values.keys() - set(puzzle.names):
        return f"the system has no variable {quoted(name)}"
    return frozenset(name for name, value in values.items() if value)


def _values(text: str) -> dict[str, int]:
    """From `name = value`, apart by lines, commas or semicolons. Lines of prose are skipped."""
    values: dict[str, int] = {}
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        line = line.partition("#")[0]
        if re.fullmatch(r"(?:\s*+\w++\s*+:\s*+[01]\s*+[,;]?)++", line):
            line = line.replace(":", "=")
        for part in re.split("[,;]", line) if "=" in line and ": " not in line else []:
            if pair := re.fullmatch(r"\s*([^\s=]+)\s*=\s*([0-9]{1,9})\s*", part):
                if values.setdefault(pair[1], int(pair[2])) != int(pair[2]):
                    raise PuzzleError(f"{quoted(pair[1])} has two values", line=number)
            elif part.strip():
                raise PuzzleError(f"expected name = 0 or 1, not {quoted(part)}", line=number)
    return values
