"""The one model that every family compiles to and every engine reads."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

from satpuzzle.groups import Group, generated
from satpuzzle.watch import Watch

Meaning = TypeVar("Meaning", bound=Hashable)

Assignment = tuple[int, ...]
"""The variables that are true, in ascending order."""


class Constraint(NamedTuple):
    """`low <= weighted sum of the true variables <= high`, labelled with the rule it states.

    The variables are distinct, and the weights are positive; no weights means that each is 1.
    `low` is not negative, and `high` is no more than the sum can be.
    """

    variables: tuple[int, ...]
    low: int
    high: int
    label: str = ""
    weights: tuple[int, ...] = ()

    @classmethod
    def over(cls, terms: Mapping[int, int], low: int, high: int, label: str = "") -> "Constraint":
        """From each variable's weight, with bounds no wider than the sum can be."""
        capacity = sum(terms.values())
        weights = tuple(terms.values()) if capacity > len(terms) else ()
        return cls(tuple(terms), max(low, 0), min(high, capacity), label, weights)

    @property
    def terms(self) -> Iterator[tuple[int, int]]:
        """Each variable with its weight."""
        return zip(self.variables, self.weights or repeat(1))

    @property
    def capacity(self) -> int:
        """The sum when every variable is true."""
        return sum(self.weights) or len(self.variables)

    @property
    def always_holds(self) -> bool:
        return self.low <= 0 and self.capacity <= self.high

    @property
    def never_holds(self) -> bool:
        return self.low > self.high

    @property
    def is_exclusive(self) -> bool:
        """At most one of the variables is true."""
        return self.high == 1 and not self.weights

    @property
    def is_choice(self) -> bool:
        """Exactly one of the variables is true."""
        return self.low == 1 and self.is_exclusive


@dataclass(frozen=True)
class Model:
    """Variables 1 to `size`, whose satisfying assignments stand one to one with solutions."""

    size: int
    constraints: Sequence[Constraint]
    symmetries: Group = ()
    """Each takes solutions to solutions. They are looked for only where a question needs them."""

    @property
    def variables(self) -> range:
        return range(1, self.size + 1)

    @property
    def literals(self) -> int:
        return sum(len(constraint.variables) for constraint in self.constraints)

    @cached_property
    def is_like_exact_cover(self) -> bool:
        """There are exactly-one constraints, and every variable is in some at-most-one."""
        if not any(constraint.is_choice for constraint in self.constraints):
            return False
        return (
            len(set().union(*(c.variables for c in self.constraints if c.is_exclusive)))
            == self.size
        )

    def loose_variables(self) -> list[int]:
        """Those in no equality: the only ones by which a solution can contain another."""
        tight = {v for c in self.constraints if c.low == c.high for v in c.variables}
        return [v for v in self.variables if v not in tight]


CONTRADICTION = Model(0, [Constraint((), 1, 0, "contradiction")])


class Encoding(Generic[Meaning]):
    """A model as a family writes it: in meanings (squares, placements), never in numbers."""

    def __init__(self, meanings: Iterable[Meaning], watch: Watch) -> None:
        self.meanings = list(watch.through(meanings))
        self.variable_of = {m: v for v, m in enumerate(watch.through(self.meanings), 1)}
        self._constraints: list[Constraint] = []
        self._watch = watch

    @property
    def model(self) -> Model:
        return Model(len(self.meanings), self._constraints)

    def between(self, low: int, high: int | None, meanings: Iterable[Meaning], label: str) -> None:
        """From `low` to `high` of the meanings hold; None sets no upper bound."""
        self._watch.tick()
        variables = tuple(map(self.variable_of.__getitem__, meanings))
        if high is None or high > len(variables):
            high = len(variables)
        if low > 0 or high < len(variables):
            self._constraints.append(Constraint(variables, low if low > 0 else 0, high, label))

    def exactly(self, number: int, meanings: Iterable[Meaning], label: str) -> None:
        self.between(number, number, meanings, label)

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
