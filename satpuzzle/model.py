"""The one model that every family compiles to and every engine reads."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, Generic, NamedTuple, TypeVar

from satpuzzle.groups import Group, generated
from satpuzzle.watch import Watch

Meaning = TypeVar("Meaning", bound=Hashable)

Assignment = tuple[int, ...]
"""The answer variables that are true, in ascending order."""


class Constraint(NamedTuple):
    """`low <= weighted sum of the true literals <= high`, labelled with the rule it states.

    A literal is a variable v, or -v for its negation, and no variable comes twice.
    The weights are positive; no weights means that each is 1.
    `low` is not negative, and `high` is no more than the sum can be.
    """

    literals: tuple[int, ...]
    low: int
    high: int
    label: str = ""
    weights: tuple[int, ...] = ()

    @classmethod
    def over(cls, terms: Mapping[int, int], low: int, high: int, label: str = "") -> "Constraint":
        """From each literal's weight, with bounds no wider than the sum can be."""
        capacity = sum(terms.values())
        weights = tuple(terms.values()) if capacity > len(terms) else ()
        return cls(tuple(terms), max(low, 0), min(high, capacity), label, weights)

    @property
    def terms(self) -> Iterator[tuple[int, int]]:
        """Each literal with its weight."""
        return zip(self.literals, self.weights or repeat(1))

    @property
    def capacity(self) -> int:
        """The sum when every literal is true."""
        return sum(self.weights) or len(self.literals)

    @property
    def always_holds(self) -> bool:
        return self.low <= 0 and self.capacity <= self.high

    @property
    def never_holds(self) -> bool:
        return self.low > self.high

    @property
    def is_exclusive(self) -> bool:
        """At most one of the literals is true."""
        return self.high == 1 and not self.weights

    @property
    def is_choice(self) -> bool:
        """Exactly one of the literals is true."""
        return self.low == 1 and self.is_exclusive


@dataclass(frozen=True)
class Model:
    """Variables 1 to `size`, whose satisfying assignments stand one to one with solutions."""

    size: int
    constraints: Sequence[Constraint]
    symmetries: Group = ()
    """Each takes solutions to solutions. They are looked for only where a question needs them."""
    helpers: frozenset[int] = frozenset()
    """The variables that are not part of the answer. The others determine them."""
    is_projected: bool = False
    """If so they do not, and only blocking clauses can count the solutions."""

    @property
    def variables(self) -> range:
        return range(1, self.size + 1)

    @property
    def bulk(self) -> int:
        return sum(len(constraint.literals) for constraint in self.constraints)

    @cached_property
    def is_like_exact_cover(self) -> bool:
        """There are exactly-one constraints, and every variable is in some at-most-one."""
        if self.is_projected or not any(constraint.is_choice for constraint in self.constraints):
            return False
        return (
            len(set().union(*(c.literals for c in self.constraints if c.is_exclusive))) == self.size
        )

    @property
    def answers(self) -> list[int]:
        return [variable for variable in self.variables if variable not in self.helpers]

    def loose_variables(self) -> list[int]:
        """The answers by which a solution can contain another: those in no plain equality."""
        equalities = [c.literals for c in self.constraints if c.low == c.high and c.literals]
        loose = set(self.answers)
        for literals in reversed(equalities):  # a total comes last, and settles it at once
            if loose and min(literals) > 0 and self.helpers.isdisjoint(literals):
                loose.difference_update(literals)
        return sorted(loose)


CONTRADICTION = Model(0, [Constraint((), 1, 0, "contradiction")])


class Encoding(Generic[Meaning]):
    """A model as a family writes it: in meanings (squares, placements), never in numbers."""

    def __init__(self, meanings: Iterable[Meaning], watch: Watch) -> None:
        self.meanings: list[Meaning] = []
        self.variable_of: dict[Meaning, int] = {}
        self.constraints: list[Constraint] = []
        self.is_projected = False
        self._helpers: set[int] = set()
        self._watch = watch
        self.declare(meanings)

    @property
    def model(self) -> Model:
        return Model(
            len(self.meanings),
            self.constraints,
            helpers=frozenset(self._helpers),
            is_projected=self.is_projected,
        )

    def declare(self, meanings: Iterable[Meaning], as_helpers: bool = False) -> None:
        first = len(self.meanings) + 1
        self.meanings += self._watch.through(meanings)
        numbers = range(first, len(self.meanings) + 1)
        self.variable_of.update(self._watch.through(zip(self.meanings[first - 1 :], numbers)))
        if as_helpers:
            self._helpers.update(numbers)

    def between(self, low: int, high: int | None, meanings: Iterable[Meaning], label: str) -> None:
        """From `low` to `high` of the meanings hold; None sets no upper bound."""
        self._watch.tick()
        variables = tuple(map(self.variable_of.__getitem__, meanings))
        if high is None or high > len(variables):
            high = len(variables)
        if low > 0 or high < len(variables):
            self.constraints.append(Constraint(variables, low if low > 0 else 0, high, label))

    def exactly(self, number: int, meanings: Iterable[Meaning], label: str) -> None:
        self.between(number, number, meanings, label)

    def implies(self, all_of: Iterable[Meaning], one_of: Iterable[Meaning], label: str) -> None:
        """If all of the first hold, so does one of the second; with none there, they never do."""
        number = self.variable_of
        literals = (*[-number[m] for m in all_of], *[number[m] for m in one_of])
        self.constraints.append(Constraint(literals, 1, len(literals), label))

    def linear(
        self, low: int | None, high: int | None, coefficients: Mapping[Meaning, int], label: str
    ) -> None:
        """Bounds on a sum with any whole coefficients; None sets no bound."""
        self._watch.tick()
        terms, least = self.positive_terms(coefficients)
        unit = math.gcd(*terms.values()) or 1
        constraint = Constraint.over(
            {literal: weight // unit for literal, weight in terms.items()},
            0 if low is None else -((least - low) // unit),
            sum(terms.values()) if high is None else (high - least) // unit,
            label,
        )
        if not constraint.always_holds:
            self.constraints.append(constraint)

    def positive_terms(self, coefficients: Mapping[Meaning, int]) -> tuple[dict[int, int], int]:
        """The sum as positive weights on literals, and the least that it can be."""
        number = self.variable_of
        terms = {number[m] if c > 0 else -number[m]: abs(c) for m, c in coefficients.items() if c}
        return terms, sum(c for c in coefficients.values() if c < 0)

    def group(self, generators: Iterable[Callable[[Meaning], Meaning]]) -> Group:
        """What maps of the meanings generate, as permutations of the variables."""
        permutations = [
            (
                0,
                *(
                    self.variable_of[move(meaning)]
                    for meaning in self._watch.through(self.meanings)
                ),
            )
            for move in generators
        ]
        return generated(len(self.meanings), permutations)

    def meanings_of(self, assignment: Assignment) -> list[Meaning]:
        return [self.meanings[variable - 1] for variable in assignment]


Stage = tuple[Encoding[Any], Sequence[Hashable]]
"""A plan's encoding up to some horizon, and the meanings that hold if the goal is reached there."""
