"""A formula's solution, written and read back."""

from collections.abc import Iterator, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.answers import numbers_in
from satpuzzle.families.cnf.puzzle import Cnf
from satpuzzle.families.picture import Picture, checklist
from satpuzzle.families.solution import Solution
from satpuzzle.words import quoted


class CnfSolution(Solution[Cnf, int]):
    """Its choices are the shown variables that are true."""

    @property
    def values(self) -> dict[str, int]:
        return {str(v): int(v in self.choices) for v in self.puzzle.parsed.shown}

    def lines(self) -> Iterator[str]:
        literals = (v if v in self.choices else -v for v in self.puzzle.parsed.shown)
        yield " ".join(map(str, ["v", *literals, 0]))

    def picture(self) -> Picture:
        return checklist(self.values)

    def to_json(self) -> dict[str, Any]:
        return {"values": self.values}


def read_answer(puzzle: Cnf, answer: str | Mapping[str, Any]) -> frozenset[int] | str:
    if isinstance(answer, str):
        literals = set(numbers_in(answer, "v", "literals, such as 'v 1 -2 0'")) - {0}
        if any(-literal in literals for literal in literals):
            return "a variable is both true and false"
        answer = {"values": {str(abs(literal)): int(literal > 0) for literal in literals}}
    values = answer.get("values")
    if not isinstance(values, Mapping):
        raise PuzzleError("a solution needs 'values', by variable")
    for name in values.keys() - map(str, range(1, puzzle.parsed.variables + 1)):
        return f"the formula has no variable {quoted(name)}"
    for variable in puzzle.parsed.shown:
        if values.get(str(variable)) not in (0, 1):
            return f"variable {variable} has no value"
    return frozenset(variable for variable in puzzle.parsed.shown if values[str(variable)])
