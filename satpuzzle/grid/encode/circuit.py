"""An encoding that is built from literals and gates. A gate's inputs determine its variable."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, combinations
from operator import neg
from typing import Any

from satpuzzle import limits
from satpuzzle.connectivity import FALSE, TRUE, LiteralGraph
from satpuzzle.geometry.lattice import Point
from satpuzzle.model import UNLABELLED, Constraint, Encoding
from satpuzzle.watch import Watch

_new = tuple.__new__  # several times as fast as a named tuple's own constructor

SHORT_SUM = 4  # literals, which is the neighbours of a cell
LITERALS_A_TICK = 10_000

Weighted = tuple[tuple[int, int], ...]
"""Literals, each with a weight."""


class Circuit(Encoding[Hashable]):
    def __init__(self, answers: Iterable[Hashable], is_lazy: bool, watch: Watch) -> None:
        super().__init__(answers, watch)
        self.is_lazy = is_lazy
        self._definitions = self.constraints  # a gate is shared, whichever statement needs it first
        self.eliminations: dict[LiteralGraph, Any] = {}
        self._gates: dict[frozenset[int], int] = {}
        self._counters: dict[Weighted, dict[tuple[int, int], int]] = {}
        self._bulk, self._next_tick = 0, LITERALS_A_TICK

    @contextmanager
    def hinting(self) -> Iterator[None]:
        gates = len(self._gates)
        with super().hinting():
            yield
        while len(self._gates) > gates:
            self._gates.popitem()

    def fresh(self, *sites: Point) -> int:
        """A helper, whose meaning is its own number."""
        variable = len(self.meanings) + 1
        if sites:
            self.sites[variable] = sites
        self.meanings.append(variable)
        self._helpers.add(variable)
        return variable

    def clause(self, *literals: int) -> None:
        variables = set(map(abs, literals))
        if TRUE in variables or len(variables) < len(literals):
            literals = tuple(kept := dict.fromkeys([x for x in literals if x != FALSE]))
            if TRUE in kept or not kept.keys().isdisjoint(map(neg, literals)):
                return
        self.constraints.append(_new(Constraint, (literals, 1, len(literals), UNLABELLED, ())))
        self._bulk += len(literals) + 1
        if self._bulk > self._next_tick:
            self._grown(0)

    def clauses(self, clauses: Iterable[tuple[int, ...]]) -> None:
        """Faster than one by one, where many hold anyway and the rest are plain."""
        plain = []
        for literals in clauses:
            if TRUE in literals:
                continue
            if FALSE in literals or len({*map(abs, literals)}) < len(literals):
                self.clause(*literals)
            else:
                plain.append(_new(Constraint, (literals, 1, len(literals), UNLABELLED, ())))
        self.constraints += plain
        self._grown(4 * len(plain))

    def count(self, low: int, high: int, literals: Sequence[int]) -> None:
        """From `low` to `high` of the literals are true."""
        variables = set(map(abs, literals))
        if len(variables) < len(literals) or TRUE in variables:
            self.total(low, high, [(literal, 1) for literal in literals])
        elif low > 0 or high < len(literals):
            bounds = max(low, 0), min(high, len(literals))
            self._add(Constraint(tuple(literals), *bounds, UNLABELLED, ()))

    def total(self, low: int, high: int, terms: Iterable[tuple[int, int]]) -> None:
        """Bounds on a sum of literals with any whole weights."""
        weighted, least = positive(terms)
        constraint = Constraint.over(dict(weighted), low - least, high - least)
        if not constraint.always_holds:
            self._add(constraint)

    def short_total(
        self, low: int, high: int, terms: Iterable[tuple[int, int]], unless: Sequence[int]
    ) -> bool:
        """Bounds that hold unless one of some literals does, if a few clauses can state them."""
        weighted, least = positive(terms)
        if len(weighted) > SHORT_SUM or any(weight != 1 for _, weight in weighted):
            return False
        true, false = [x for x, _ in weighted], [-x for x, _ in weighted]
        for literals, needed in (true, low - least), (false, len(true) - high + least):
            if needed > 0:
                for some in combinations(literals, max(len(literals) - needed + 1, 0)):
                    self.clause(*some, *unless)
        return True

    def _add(self, constraint: Constraint) -> None:
        self.constraints.append(constraint)
        self._grown(len(constraint.literals) + 1)

    def _grown(self, literals: int) -> None:
        self._bulk += literals
        if self._bulk > self._next_tick:
            limits.LITERALS.enforce(self._bulk, "its model would have at least")
            self._next_tick = self._bulk + LITERALS_A_TICK
            self.watch.tick()

    def all_of(self, literals: Iterable[int]) -> int:
        inputs = frozenset(literals)
        if TRUE in inputs:
            inputs -= {TRUE}
        if FALSE in inputs or len(set(map(abs, inputs))) < len(inputs):
            return FALSE
        if len(inputs) < 2:
            return next(iter(inputs), TRUE)
        if (gate := self._gates.get(inputs)) is None:
            gate = self._gates[inputs] = self.fresh()
            self._definitions += [
                _new(Constraint, ((-gate, x), 1, 2, UNLABELLED, ())) for x in inputs
            ]
            self._definitions.append(Constraint.clause((gate, *[-x for x in inputs])))
            self._grown(4 * len(inputs) + 2)
        return gate

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-literal for literal in literals])

    def differ(self, one: int, other: int) -> int:
        if TRUE in (abs(one), abs(other)) or abs(one) == abs(other):
            return self.any_of([self.all_of([one, -other]), self.all_of([-one, other])])
        gate = self.fresh()
        for a, b, value in (one, other, -gate), (-one, -other, -gate), (one, -other, gate):
            self.clause(-a, -b, value)
        self.clause(one, -other, gate)
        return gate

    def choice(self, condition: int, one: int, other: int) -> int:
        return self.any_of([self.all_of([condition, one]), self.all_of([-condition, other])])

    def same(self, one: int, other: int) -> None:
        self.clause(-one, other)
        self.clause(one, -other)

    def at_least(self, weighted: Weighted, bound: int) -> int:
        """A decision diagram, whose node (i, k) says that the terms from the i-th on reach k."""
        rest = [*accumulate((weight for _, weight in reversed(weighted)), initial=0)][::-1]
        nodes = self._counters.setdefault(weighted, {})

        def node(index: int, wanted: int) -> int:
            known = TRUE if wanted <= 0 else FALSE if wanted > rest[index] else 0
            return known or nodes.get((index, wanted), 0)

        waiting = [(0, bound)]
        while waiting:
            index, wanted = waiting[-1]
            if node(index, wanted):
                waiting.pop()
                continue
            literal, weight = weighted[index]
            children = (index + 1, wanted), (index + 1, wanted - weight)
            if missing := [child for child in children if not node(*child)]:
                waiting += missing
            else:
                nodes[index, wanted] = self._step(literal, *[node(*child) for child in children])
        return node(0, bound)

    def _step(self, literal: int, without: int, helped: int) -> int:
        """`without` or (`literal` and `helped`), where `without` implies `helped`."""
        if without == FALSE or helped == TRUE:
            return self.any_of([without, self.all_of([literal, helped])])
        gate = self.fresh()
        self.clause(-without, gate)
        self.clause(-literal, -helped, gate)
        self.clause(-gate, helped)
        self.clause(-gate, literal, without)
        return gate


def positive(terms: Iterable[tuple[int, int]]) -> tuple[Weighted, int]:
    """A sum with each variable once and positive weights, and the least that it can be."""
    least = 0
    weights: dict[int, int] = {}
    for literal, weight in terms:
        if literal < 0:
            least, literal, weight = least + weight, -literal, -weight
        weights[literal] = weights.get(literal, 0) + weight
    least += weights.pop(TRUE, 0) + sum(weight for weight in weights.values() if weight < 0)
    return tuple([(v, w) if w > 0 else (-v, -w) for v, w in weights.items() if w]), least
