"""The phrases that the techniques tell their steps in."""

import re
from collections.abc import Iterable, Sequence

from satpuzzle.engines.propagation import Values
from satpuzzle.model import Constraint
from satpuzzle.reasoning.arithmetic import negated
from satpuzzle.reasoning.knowledge import Deduction, Knowledge
from satpuzzle.words import counted, listed

QUOTED = 60  # characters of a relation as it was written
WRITTEN_OUT = 18  # terms of a sum

Told = tuple[str, list[str]]
"""A sentence, and the lines below it."""


class Narrator:
    """`noun` is what the clues count, if each is a plain count."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.book = known, known.book
        self.noun = (known.book.sums and known.book.sums.noun) or ""
        self._introduced: set[str] = set()

    def words(self, values: Values) -> str:
        return self.book.words(self.known.decided(values))

    def so(self, step: Deduction, premise: str) -> str:
        return f"{capital(premise)}, so {self.words(step.values)}."

    def is_plain(self, step: Deduction) -> bool:
        """Whether it rests only on numbers that differ, which a reader sees without being told."""
        return all(self.book.shape(index) == "different" for index in step.statements)

    def about(self, technique: str, only_once: bool = False) -> str:
        """Why one of the genre's own techniques works, after a space."""
        is_known, about = (
            only_once and technique in self._introduced,
            self.book.taught[technique][1],
        )
        self._introduced.update([technique] * only_once)
        return f" {about}" * bool(about and not is_known)

    def opposite(self, values: Values) -> str:
        return self.words({variable: 1 - value for variable, value in values.items()})

    def rules(self, statements: Iterable[int]) -> list[str]:
        return list(dict.fromkeys(map(self.book.sentence, statements)))

    def clues(self, step: Deduction) -> str:
        return listed(self.rules(step.statements))

    def more(self, index: int, left: Constraint) -> str:
        return " more" * (left.low < self.known.constraints[index].low)

    def needs(self, index: int, left: Constraint) -> str:
        amount = counted(left.low, f"{self.more(index, left)} {self.noun}".strip())
        return f"{self.book.sentence(index)} needs {amount}"

    def arithmetic(self, step: Deduction, outcome: str = "") -> list[str]:
        """What each sum still asks, and what they come to together."""
        lines = [self._premise(index, left) for index, left in step.left.items()]
        return [*lines, f"{outcome}: {self._relation(step.outcome)}"] if step.outcome else lines

    def _premise(self, index: int, left: Constraint) -> str:
        assert self.book.sums
        rule, written = self._relation(left), self.book.sums.as_written(left.label)
        differs = re.sub("[ *]", "", written) != re.sub("[ *]", "", rule)
        source = f"{written}, which leaves " if differs and 0 < len(written) <= QUOTED else ""
        return f"{self.book.sentence(index)}: {source}{rule}"

    def _relation(self, rule: Constraint) -> str:
        """With each negation written as 1 less its variable."""
        rule = negated(rule) if max(rule.literals, default=0) < 0 else rule
        terms = [(abs(x), weight if x > 0 else -weight) for x, weight in rule.terms]
        total, least = self._sum(terms), sum(c for _, c in terms if c < 0)
        low, high = rule.low + least, rule.high + least
        if low == high:
            return f"{total} = {low}"
        if rule.low and rule.high < rule.capacity:
            return f"{low} <= {total} <= {high}"
        return f"{total} >= {low}" if rule.low else f"{total} <= {high}"

    def _sum(self, terms: Sequence[tuple[int, int]]) -> str:
        if len(terms) > WRITTEN_OUT and all(coefficient == 1 for _, coefficient in terms):
            return f"{self._sum(terms[:2])} + ... ({len(terms)} in all)"
        parts = [
            f"{'-' if c < 0 else '+'} {'' if abs(c) == 1 else f'{abs(c)}*'}{self.names([u])}"
            for u, c in terms
        ]
        return " ".join(parts).removeprefix("+ ")

    def names(self, variables: Iterable[int]) -> str:
        return self.book.places([self.book.choices[variable - 1] for variable in variables])


def capital(words: str) -> str:
    """A name keeps its case."""
    return (
        words[0].upper() + words[1:]
        if re.match("(the|line |an? |no |one |with |all |row |column )", words)
        else words
    )
