"""The linear recurrence that the counts of a strip obey, and whether it is proved."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.odds import fraction_text
from satpuzzle.questions.results import CountResult
from satpuzzle.words import counted

TO_SPARE = 4  # terms beyond those that any sequence would fit, for a guess to be worth stating


@dataclass(frozen=True)
class Recurrence:
    """a(n) = c1 a(n-1) + c2 a(n-2) + ..., for every n from `start`. False if none is found."""

    coefficients: list[Fraction] | None
    start: int = 0
    numerator: Sequence[Fraction] = ()
    """Of the generating function, from the power 0 up."""
    terms: int = 0
    to_spare: int = 0
    proved: bool = False

    def __bool__(self) -> bool:
        return self.coefficients is not None

    @property
    def generating_function(self) -> str:
        denominator = [Fraction(1), *(-x for x in self.coefficients or ())]
        return " / ".join(f"({_polynomial(x)})" for x in (self.numerator, denominator))

    def lines(self) -> list[str]:
        terms = counted(self.terms, "term")
        if self.coefficients is None:
            return [f"No recurrence shows in {terms}. A guess of order d needs 2d + {TO_SPARE}."]
        right = _sum([(x, f"a(n-{back})") for back, x in enumerate(self.coefficients, 1)])
        standing = f"This is a guess: it fits all {terms}, with {self.to_spare} to spare."
        return [
            f"a(n) = {right}, from n = {self.start}",
            f"generating function: {self.generating_function}",
            "This is proved for every length." if self.proved else standing,
        ]

    def to_json(self) -> dict[str, Any]:
        if self.coefficients is None:
            return {"status": "unknown", "recurrence": None, "proved": False}
        keys = {"status": "counted", "recurrence": list(map(_text, self.coefficients))}
        more = {"from": self.start, "generating_function": self.generating_function}
        return keys | more | {"proved": self.proved}


def recurrence(results: Sequence[CountResult], first: int = 1) -> Recurrence:
    """From the counts of a table, the first of which is a(`first`).

    It is proved if the strip's transfer matrix has S states, and the terms are S more than the
    order: both sequences then obey recurrences whose product they agree for the length of.
    """
    if None in (counts := [result.count for result in results]):
        raise PuzzleError("a recurrence needs every term, and one is undecided")
    terms = [Fraction(count or 0) for count in counts]
    connection, order = _berlekamp_massey(terms)
    is_proved = _has_few_states(results, len(terms) - order)
    if len(terms) - 2 * order < TO_SPARE and not is_proved:
        return Recurrence(None, terms=len(terms))
    head = [sum(c * terms[n - i] for i, c in enumerate(connection[: n + 1])) for n in range(order)]
    while connection[1:] and not connection[-1]:
        connection.pop()
    numerator = [*[Fraction(0)] * first, *map(Fraction, head)]
    coefficients = [-c for c in connection[1:]]
    spare = len(terms) - 2 * order
    return Recurrence(coefficients, first + order, numerator, len(terms), spare, is_proved)


def _has_few_states(results: Sequence[CountResult], most: int) -> bool:
    """Only plain counts of boxes that grow evenly along one axis are those of one matrix."""
    puzzles = [result.puzzle for result in results if result.puzzle.kind != "empty"]
    sizes = [getattr(puzzle, "size", ()) for puzzle in puzzles]
    steps = {tuple(b - a for a, b in zip(*pair)) for pair in pairwise(sizes)}
    if len(steps) != 1 or any(result.up_to_symmetry for result in results):
        return False
    axes = [axis for axis, step in enumerate(steps.pop()) if step]
    keys = [{**puzzle.settings(), "board": None} for puzzle in puzzles]
    if len(axes) != 1 or any(own != keys[0] for own in keys):
        return False
    states = family_of(puzzles[-1]).transfer_states(puzzles[-1], axes[0], most)
    return states is not None


def _berlekamp_massey(terms: Sequence[Fraction]) -> tuple[list[Fraction], int]:
    """The shortest recurrence that gives the terms, as a polynomial from 1 up; and its order."""
    current, earlier = [Fraction(1)], [Fraction(1)]
    order, gap, earlier_miss = 0, 0, Fraction(1)
    for n in range(len(terms)):
        gap += 1
        if not (miss := sum(c * terms[n - i] for i, c in enumerate(current[: order + 1]))):
            continue
        mended = [*current, *[Fraction(0)] * (gap + len(earlier) - len(current))]
        for i, c in enumerate(earlier, gap):
            mended[i] -= miss / earlier_miss * c
        if 2 * order <= n:
            earlier, earlier_miss, order, gap = current, miss, n + 1 - order, 0
        current = mended
    return current[: order + 1], order


def _polynomial(coefficients: Sequence[Fraction]) -> str:
    powers = ["", "x", *(f"x^{n}" for n in range(2, len(coefficients)))]
    return _sum(list(zip(coefficients, powers)))


def _sum(terms: Sequence[tuple[Fraction, str]]) -> str:
    words = [
        f"{'-' if x < 0 else '+'} {_text(abs(x)) + ' ' if abs(x) != 1 or not name else ''}{name}"
        for x, name in terms
        if x
    ]
    text = " ".join(map(str.strip, words)) or "0"
    return text.removeprefix("+ ").replace("- ", "-", text.startswith("-"))


def _text(number: Fraction) -> str:
    return "-" * (number < 0) + fraction_text(abs(number))
