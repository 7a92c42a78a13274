"""A cover, written and read back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.answers import numbers_in
from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import Solution


class CoverSolution(Solution[ExactCover, int]):
    """Its choices are the options' numbers."""

    @property
    def options(self) -> dict[int, list[str]]:
        return {number: self.puzzle.parsed.options[number] for number in sorted(self.choices)}

    def lines(self) -> Iterator[str]:
        return (f"option {number}: {' '.join(items)}" for number, items in self.options.items())

    def picture(self) -> Picture:
        return self.puzzle.picture_with(sorted(self.choices))

    def to_json(self) -> dict[str, Any]:
        return {"options": list(self.options.values()), "numbers": list(self.options)}


def read_answer(puzzle: ExactCover, answer: str | Mapping[str, Any]) -> frozenset[int] | str:
    if isinstance(answer, str):
        bare = re.sub(r"(?im)^[ \t]*+(?:option )?([0-9]++)[ \t]*+:.*", r"\1", answer)
        answer = {"numbers": list(numbers_in(bare, "option", "the numbers of options"))}
    numbers = answer.get("numbers")
    if not isinstance(numbers, list) or any(type(number) is not int for number in numbers):
        raise PuzzleError("a solution needs 'numbers', those of its options")
    return frozenset(numbers) if len(set(numbers)) == len(numbers) else "an option is chosen twice"
