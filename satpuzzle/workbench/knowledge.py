"""What a player knows so far, and what one linear rule makes of it."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from satpuzzle.families.statement import Linear, Statement

Values = dict[int, int]
Technique = Literal["single", "uniqueness", "subtract", "partition", "trial", "deep"]

GRADES = ("easy", "medium", "hard", "expert")
GRADE_OF: dict[Technique, str] = {
    "single": "easy",
    "uniqueness": "medium",
    "subtract": "medium",
    "partition": "hard",
    "trial": "hard",
    "deep": "expert",
}


class Link(NamedTuple):
    """In a trial: a clue, and what it forces. The last forces nothing, as it cannot be met."""

    clue: int
    values: Values
    is_full: bool
    """Whether it is the clue's upper bound that bites."""


class Deduction(NamedTuple):
    technique: Technique
    values: Values
    clues: Mapping[int, Linear]
    """By index, each with what it still asked before this step."""
    outcome: Linear | None = None
    """The clues combined."""
    chain: tuple[Link, ...] = ()
    twins: tuple[tuple[int, ...], ...] = ()


class Knowledge:
    """For each clue: the `room` below its upper bound, and how much it can still `give` away."""

    def __init__(self, statement: Statement) -> None:
        self.rules = [clue.rule for clue in statement.clues]
        self.total = statement.total
        self.size = len(statement.unknowns)
        self.values: Values = {}
        self.room = [rule.high - rule.least for rule in self.rules]
        self.give = [rule.most - rule.low for rule in self.rules]
        self.heaviest = [max(map(abs, rule.terms.values()), default=0) for rule in self.rules]
        self.uses: list[list[tuple[int, int]]] = [[] for _ in range(self.size + 1)]
        for index, rule in enumerate(self.rules):
            for unknown, coefficient in rule.terms.items():
                self.uses[unknown].append((index, coefficient))

    def undecided(self) -> Iterator[int]:
        return (unknown for unknown in range(1, self.size + 1) if unknown not in self.values)

    def set(self, unknown: int, value: int) -> None:
        self.values[unknown] = value
        for index, coefficient in self.uses[unknown]:
            (self.room if (coefficient > 0) == value else self.give)[index] -= abs(coefficient)

    def unset(self, unknown: int) -> None:
        value = self.values.pop(unknown)
        for index, coefficient in self.uses[unknown]:
            (self.room if (coefficient > 0) == value else self.give)[index] += abs(coefficient)

    def is_tight(self, index: int) -> bool:
        """False if the clue alone can force nothing."""
        return min(self.room[index], self.give[index]) < self.heaviest[index]

    def left(self, index: int) -> Linear:
        """What the clue asks of its undecided unknowns."""
        terms, low, high = self.rules[index]
        values = self.values
        met = sum([coefficient for u, coefficient in terms.items() if values.get(u)])
        return Linear({u: c for u, c in terms.items() if u not in values}, low - met, high - met)


def forced_by(rule: Linear) -> Values:
    """The unknowns whose other value would put the sum out of bounds, whatever the rest are."""
    room, give = rule.high - rule.least, rule.most - rule.low
    return {
        unknown: int((coefficient > 0) == (abs(coefficient) > give))
        for unknown, coefficient in rule.terms.items()
        if abs(coefficient) > min(room, give)
    }


def combined(first: Linear, second: Linear, sign: int) -> Linear:
    """The first plus `sign` times the second."""
    terms = dict(first.terms)
    for unknown, coefficient in second.terms.items():
        terms[unknown] = terms.get(unknown, 0) + sign * coefficient
    low, high = sorted((sign * second.low, sign * second.high))
    return Linear({u: c for u, c in terms.items() if c}, first.low + low, first.high + high)
