"""The one model that every family compiles to and every engine reads."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse, repeat
from operator import neg
from typing import Any, Generic, NamedTuple, TypeVar

from satpuzzle.connectivity import TRUE, GraphConstraint, cuts_against
from satpuzzle.errors import InternalFault
from satpuzzle.groups import Group, Numbering, Permutation, generated, renumbered
from satpuzzle.watch import Watch

Meaning = TypeVar("Meaning", bound=Hashable)

Assignment = tuple[int, ...]
"""The variables that are true, in ascending order."""


class Label(NamedTuple):
    """The rule that a constraint states, such as "clue" with its cell and its number."""

    rule: str = ""
    place: Any = None
    clue: int | None = None

    def __str__(self) -> str:
        clue = "" if self.clue is None else f" {self.clue} at"
        return self.rule + clue + ("" if self.place is None else f" {self.place}")


UNLABELLED = Label()
HINT = Label("hint")
"""Of a constraint that follows from the others."""


class Constraint(NamedTuple):
    """`low <= weighted sum of the true literals <= high`, labelled with the rule it states.

    A literal is a variable v, or -v for its negation, and no variable comes twice.
    The weights are positive; no weights means that each is 1.
    `low` is not negative, and `high` is no more than the sum can be.
    """

    literals: tuple[int, ...]
    low: int
    high: int
    label: Label = UNLABELLED
    weights: tuple[int, ...] = ()

    @classmethod
    def over(
        cls, terms: Mapping[int, int], low: int, high: int, label: Label = UNLABELLED
    ) -> "Constraint":
        """From each literal's weight, with bounds no wider than the sum can be."""
        capacity = sum(terms.values())
        weights = tuple(terms.values()) if capacity > len(terms) else ()
        return cls(tuple(terms), max(low, 0), min(high, capacity), label, weights)

    @classmethod
    def clause(cls, literals: tuple[int, ...], label: Label = UNLABELLED) -> "Constraint":
        return cls(literals, 1, len(literals), label)

    def holds(self, true: Set[int]) -> bool:
        return self.low <= weight_of(self.terms, true) <= self.high

    def given(self, values: Mapping[int, int]) -> "Constraint":
        """What it still asks of the variables that have no value."""
        left, met = {}, 0
        for literal, weight in self.terms:
            if (value := values.get(abs(literal))) is None:
                left[literal] = weight
            elif value == (literal > 0):
                met += weight
        return Constraint.over(left, self.low - met, self.high - met, self.label)

    def renumbered(self, number: Numbering) -> "Constraint":
        return Constraint(renumbered(self.literals, number), *self[1:])

    @property
    def variables(self) -> list[int]:
        return list(map(abs, self.literals))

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


class Statement(NamedTuple):
    """Constraints that come and go together, such as those of one rule at one place."""

    constraints: list[Constraint]
    graph_constraints: list[GraphConstraint]


def weight_of(terms: Iterable[tuple[int, int]], true: Set[int]) -> int:
    """The sum of the true literals' weights, where `true` holds the true variables."""
    return sum(weight for literal, weight in terms if (abs(literal) in true) == (literal > 0))


@dataclass(frozen=True)
class Model:
    """Constraints on the variables 1 to `size`. A solution is the values of the answers."""

    size: int
    constraints: Sequence[Constraint]
    symmetries: Group = ()
    """Permutations that take solutions to solutions, if a question has looked for them."""
    helpers: frozenset[int] = frozenset()
    """The variables that are not part of the answer."""
    is_projected: bool = False
    """Whether one solution may go with several values of the helpers."""
    lazy: Callable[[Assignment], Iterable[Constraint]] | None = None
    """States further constraints for a candidate, which is given with its helpers."""
    graph_constraints: Sequence[GraphConstraint] = ()
    sites: Mapping[int, Sequence[Any]] = field(default_factory=dict)
    """The points of the board that a variable is about, by which a sweep orders its graphs."""
    hints: frozenset[int] = frozenset()
    """The helpers that only constraints with the label `HINT` have."""

    moves_helpers: bool = True
    """False if the symmetries take solutions to solutions only as far as their answers go."""

    def without_hints(self) -> "Model":
        """They speed a solver up, and would only widen a sweep. Their helpers stay, unused."""
        constraints = [x for x in self.constraints if x.label != HINT]
        graphs = self.graph_constraints
        graphs = [x for x in graphs if self.hints.isdisjoint(map(abs, x.graph.present))]
        return replace(self, constraints=constraints, graph_constraints=graphs)

    @property
    def is_sweepable(self) -> bool:
        """Whether it is plain, but for constraints on graphs that compare no two sizes."""
        compares = any(getattr(x, "equalities", None) for x in self.graph_constraints)
        return not (self.is_projected or self.lazy or compares)

    @property
    def is_lazy(self) -> bool:
        """Whether some rules are not among `constraints`."""
        return bool(self.lazy or self.graph_constraints)

    @property
    def is_plain(self) -> bool:
        """Whether the assignments that meet `constraints` stand one to one with solutions."""
        return not self.is_projected and not self.is_lazy

    def broken_by(self, candidate: Assignment) -> list[Constraint]:
        """The lazy constraints that the candidate breaks. With none, it is a solution."""
        if not self.is_lazy:
            return []
        true = set(candidate)
        broken = [x for x in self.lazy(candidate) if not x.holds(true)] if self.lazy else []
        if self.graph_constraints:
            true.update([TRUE, *map(neg, filterfalse(true.__contains__, self.variables))])
            broken += map(Constraint.clause, cuts_against(self.graph_constraints, true))
        return broken

    def answer_in(self, true: Assignment) -> Assignment:
        return tuple([v for v in true if v not in self.helpers]) if self.helpers else true

    @property
    def variables(self) -> range:
        return range(1, self.size + 1)

    @cached_property
    def bulk(self) -> int:
        """The number of literals."""
        return sum(len(constraint.literals) for constraint in self.constraints)

    @cached_property
    def has_sums(self) -> bool:
        """Whether some constraint is more than a clause or an at-most-one."""
        return any(
            weights or low > 1 or 1 < high < len(literals)
            for literals, low, high, _, weights in self.constraints
        )

    @cached_property
    def is_like_exact_cover(self) -> bool:
        """There are exactly-one constraints, and every variable is in some at-most-one."""
        if not self.is_plain or not any(constraint.is_choice for constraint in self.constraints):
            return False
        return (
            len(set().union(*(c.literals for c in self.constraints if c.is_exclusive))) == self.size
        )

    @property
    def answers(self) -> list[int]:
        return [variable for variable in self.variables if variable not in self.helpers]

    def loose_variables(self) -> list[int]:
        """The answers that could be added to one solution to give another: those in no equality."""
        equalities = [c.literals for c in self.constraints if c.low == c.high and c.literals]
        loose = set(self.answers)
        for literals in reversed(equalities):  # a total comes last, and settles it at once
            if loose and min(literals) > 0 and self.helpers.isdisjoint(literals):
                loose.difference_update(literals)
        return sorted(loose)


CONTRADICTION = Model(0, [Constraint.clause(())])


class Encoding(Generic[Meaning]):
    """A model as a family writes it: in meanings (squares, placements), never in numbers."""

    def __init__(self, meanings: Iterable[Meaning], watch: Watch) -> None:
        self.meanings: list[Meaning] = []
        self.variable_of: dict[Meaning, int] = {}
        self.constraints: list[Constraint] = []
        self.graph_constraints: list[GraphConstraint] = []
        self.is_projected = False
        self.objective: tuple[Mapping[int, int], int] | None = None
        """If helpers have a part in what `best` counts: weights on literals, and a constant."""
        self.sites: dict[int, Sequence[Any]] = {}
        self._hints: set[int] = set()
        self._helpers: set[int] = set()
        self._lazy_rules: list[Callable[[list[Meaning], Encoding[Meaning]], None]] = []
        self.watch = watch
        self.declare(meanings)

    @property
    def model(self) -> Model:
        size, lazy = len(self.meanings), self._stated_for if self._lazy_rules else None
        helpers, graphs = frozenset(self._helpers), self.graph_constraints
        parts = helpers, self.is_projected, lazy, graphs, self.sites, frozenset(self._hints)
        return Model(size, self.constraints, (), *parts)

    @contextmanager
    def hinting(self) -> Iterator[None]:
        """What is stated inside follows from the rest, and nothing else may use its helpers."""
        size, stated = len(self.meanings), len(self.constraints)
        yield
        self._hints.update(range(size + 1, len(self.meanings) + 1))
        self.constraints[stated:] = [x._replace(label=HINT) for x in self.constraints[stated:]]

    @property
    def answers(self) -> list[Meaning]:
        """The meanings that are not helpers."""
        return [m for variable, m in enumerate(self.meanings, 1) if variable not in self._helpers]

    def declare(self, meanings: Iterable[Meaning], as_helpers: bool = False) -> None:
        """If the answers do not determine the helpers, the family must set `is_projected`."""
        first = len(self.meanings) + 1
        self.meanings += self.watch.through(meanings)
        numbers = range(first, len(self.meanings) + 1)
        self.variable_of.update(self.watch.through(zip(self.meanings[first - 1 :], numbers)))
        if as_helpers:
            self._helpers.update(numbers)

    def between(
        self, low: int, high: int | None, meanings: Iterable[Meaning], label: Label | str
    ) -> None:
        """From `low` to `high` of the meanings hold; None sets no upper bound."""
        self.watch.tick()
        variables = tuple(map(self.variable_of.__getitem__, meanings))
        if len(set(variables)) < len(variables):
            raise InternalFault(f"the rule {str(label)!r} counts one meaning twice; use `linear`")
        if high is None or high > len(variables):
            high = len(variables)
        if low > 0 or high < len(variables):
            self.constraints.append(
                Constraint(variables, low if low > 0 else 0, high, _label(label))
            )

    def exactly(self, number: int, meanings: Iterable[Meaning], label: Label | str) -> None:
        self.between(number, number, meanings, label)

    def implies(
        self, all_of: Iterable[Meaning], one_of: Iterable[Meaning], label: Label | str
    ) -> None:
        """If all of the first hold, so does one of the second; with none there, they never do."""
        number = self.variable_of
        literals = dict.fromkeys([-number[m] for m in all_of] + [number[m] for m in one_of])
        if len(set(map(abs, literals))) == len(literals):  # or else it always holds
            self.constraints.append(Constraint.clause(tuple(literals), _label(label)))

    def linear(
        self,
        low: int | None,
        high: int | None,
        coefficients: Mapping[Meaning, int],
        label: Label | str,
    ) -> None:
        """Bounds on a sum with any whole coefficients; None sets no bound."""
        self.watch.tick()
        terms, least = self.positive_terms(coefficients)
        unit = math.gcd(*terms.values()) or 1
        constraint = Constraint.over(
            {literal: weight // unit for literal, weight in terms.items()},
            0 if low is None else -((least - low) // unit),
            sum(terms.values()) if high is None else (high - least) // unit,
            _label(label),
        )
        if not constraint.always_holds:
            self.constraints.append(constraint)

    def lazily(self, rule: Callable[[list[Meaning], "Encoding[Meaning]"], None]) -> None:
        """A rule that is too large to state beforehand, such as that cells are connected.

        It is called with each candidate's true meanings, and an encoding. If the candidate breaks
        the rule, it must state there a constraint that the candidate breaks and no solution does.
        """
        self._lazy_rules.append(rule)

    def _stated_for(self, candidate: Assignment) -> list[Constraint]:
        scratch = copy(self)
        scratch.constraints = []
        for rule in self._lazy_rules:
            rule(self.meanings_of(candidate), scratch)
        return scratch.constraints

    def positive_terms(self, coefficients: Mapping[Meaning, int]) -> tuple[dict[int, int], int]:
        """The sum as positive weights on literals, and the least that it can be."""
        number = self.variable_of
        terms = {number[m] if c > 0 else -number[m]: abs(c) for m, c in coefficients.items() if c}
        return terms, sum(c for c in coefficients.values() if c < 0)

    def group(
        self, generators: Iterable[Callable[[Meaning], Meaning]], moves_helpers: bool = True
    ) -> Group:
        """What maps of the meanings generate, as permutations of the variables.

        Unless the model is plain, they are not applied to the helpers.
        """
        still = set() if self.model.is_plain and moves_helpers else self._helpers

        def permutation(move: Callable[[Meaning], Meaning]) -> Permutation:
            numbered = self.watch.through(enumerate(self.meanings, 1))
            return 0, *[v if v in still else self.variable_of[move(m)] for v, m in numbered]

        return generated(len(self.meanings), list(map(permutation, generators)))

    def meanings_of(self, assignment: Assignment) -> list[Meaning]:
        return [self.meanings[variable - 1] for variable in assignment]


def _label(label: Label | str) -> Label:
    return Label(label) if isinstance(label, str) else label


Stage = tuple[Encoding[Any], Sequence[Hashable]]
"""A plan's encoding up to some horizon, and the meanings that hold if the goal is reached there."""
