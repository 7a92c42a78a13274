"""Terms as literals. A number has two forms: a literal for each value, and a weighted sum."""

import operator
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import pairwise

from satpuzzle import limits
from satpuzzle.connectivity import FALSE, TRUE, LiteralGraph
from satpuzzle.geometry.lattice import Point
from satpuzzle.grid.encode import shapes
from satpuzzle.grid.encode.circuit import Circuit, positive
from satpuzzle.grid.encode.sizes import Finished, Sizes, is_size
from satpuzzle.language.terms import Choice, Graph, Number, Term, Truth
from satpuzzle.language.values import Answer
from satpuzzle.watch import Watch

Values = dict[int, int]
"""Each value that a number may have, with its literal. Exactly one of those is true."""

Sum = list[tuple[int, int]]
"""Literals with weights of either sign."""

_TABLES: dict[str, Callable[[int, int], int]] = {
    "product": operator.mul,
    "quotient": operator.floordiv,
    "remainder": operator.mod,
    "max": max,
    "min": min,
}


class TermEncoder:
    def __init__(self, answers: Iterable[Answer], is_lazy: bool, watch: Watch) -> None:
        self._literals: dict[Truth, int] = {True: TRUE, False: FALSE}
        self._values: dict[Number, Values] = {}
        self._graphs: dict[Graph, LiteralGraph] = {}
        self._sizes: dict[Graph, Sizes] = {}
        self._sums: dict[Term, Sum] = {}
        self._reaching: dict[frozenset[int], int] = {}
        self._size_bounds: dict[Graph, dict[Point, tuple[int, int]]] = {}
        """What facts say of the size of a point's group."""
        self._ceilings: dict[Graph, dict[Point, int]] = {}
        """Upper bounds that may be counted on, although a fact of their own states them."""
        self._is_roomy = self._is_finished = False
        self._formed: set[Term] = set()
        """The `shape` terms that a fact keeps from being 0."""
        choices: list[Choice] = []
        for unknown in watch.through(x for answer in answers for x in answer.values()):
            values = range(unknown.is_truth or unknown.low, unknown.high + 1)
            first = len(choices) + 1
            choices += [Choice(unknown.args[0], unknown.args[1], value) for value in values]
            if unknown.is_truth:
                self._literals[unknown] = first
            else:
                self._values[unknown] = dict(zip(values, range(first, len(choices) + 1)))
        self.circuit = Circuit(choices, is_lazy, watch)
        for literals in self._values.values():
            self.circuit.count(1, 1, list(literals.values()))

    def literal(self, truth: Truth) -> int:
        if (literal := self._literals.get(truth)) is None:
            assert isinstance(truth, Term)
            literal = self._literals[truth] = self._gate(truth)
        return literal

    def _gate(self, term: Term) -> int:
        circuit, args = self.circuit, term.args
        match term.op:
            case "not":
                return -self.literal(args[0])
            case "at":
                return self.literal(args[0])
            case "any":
                return circuit.any_of(map(self.literal, args))
            case "all":
                return circuit.all_of(map(self.literal, args))
            case "equal":
                return self._equal(*args)
            case "at_most":
                return self._at_most(*args)
        sharing = self.by_value(*args).values()
        return -circuit.any_of([circuit.at_least(*_two_of(literals)) for literals in sharing])

    def by_value(self, numbers: Iterable[Number], theres: Iterable[Truth]) -> dict[int, list[int]]:
        """For each value, the literals that say that one of the numbers is there and has it."""
        sharing: dict[int, list[int]] = {}
        for number, there in zip(numbers, map(self.literal, theres)):
            for value, literal in self.values(number).items():
                both = literal if there == TRUE else self.circuit.all_of([there, literal])
                sharing.setdefault(value, []).append(both)
        return sharing

    def _equal(self, one: Term, other: Number) -> int:
        if is_size(one) and isinstance(other, int):
            return self.sizes(one.args[0]).is_size(one.args[1], other)
        are_sizes = is_size(one) and is_size(other)
        if are_sizes and isinstance(other, Term) and one.args[0] is other.args[0]:
            return self.sizes(one.args[0]).are_equal(one.args[1], other.args[1])
        if is_sum(one) or is_sum(other):
            return self.circuit.all_of([self._at_most(one, other), self._at_most(other, one)])
        if isinstance(other, int):
            return self.values(one).get(other, FALSE)
        theirs = self.values(other)
        return self._by_cases(one, lambda value: theirs.get(value, FALSE))

    def _at_most(self, one: Number, other: Number) -> int:
        if isinstance(one, Term) and is_size(one) and isinstance(other, int):
            return self.sizes(one.args[0]).is_at_most(one.args[1], other)
        if isinstance(one, int) and is_size(other):
            return -self._at_most(other, one - 1)
        if is_sum(one) or is_sum(other):
            weighted, least = positive(self.difference(other, one))
            return self.circuit.at_least(weighted, -least)
        if isinstance(other, int):
            return -self._reaches(one, other + 1)
        return self._by_cases(one, lambda value: self._reaches(other, value))

    def _by_cases(self, number: Number, verdict: Callable[[int], int]) -> int:
        """The literal that is `verdict` of the number's value."""
        if isinstance(number, int):
            return verdict(number)
        cases = [(literal, verdict(value)) for value, literal in self.values(number).items()]
        gate = self.circuit.fresh()
        for literal, holds in cases:
            self.circuit.clause(-literal, -holds, gate)
            self.circuit.clause(-literal, holds, -gate)
        return gate

    def _reaches(self, number: Number, least: int) -> int:
        values = self.values(number)
        enough = [literal for value, literal in values.items() if value >= least]
        if len(enough) == len(values):
            return TRUE
        key = frozenset(enough)
        if (gate := self._reaching.get(key)) is None:
            gate = self._reaching[key] = self.circuit.any_of(enough)
            rest = [literal for value, literal in values.items() if value < least]
            if enough and len(values) > 2:
                self.circuit.count(1, 1, [gate, *rest])  # so that it also rules out the others
        return gate

    def values(self, number: Number) -> Values:
        if not isinstance(number, Term):
            return {int(number): TRUE}
        if (values := self._values.get(number)) is None:
            values = self._values[number] = self._one_hot(number)
        return values

    def _one_hot(self, term: Term) -> Values:
        circuit, args = self.circuit, term.args
        if term.is_truth:
            return {0: -self.literal(term), 1: self.literal(term)}
        if is_sum(term):
            return self._values_of_sum(self.as_sum(term))
        if term.op == "size":
            return {n: self.sizes(args[0]).is_size(args[1], n) for n in range(term.high + 1)}
        if term.op == "shape":
            literals = dict(zip(args[0], map(self.literal, args[1])))
            return shapes.shape_values(circuit, literals, args[2], args[3], term in self._formed)
        ways: dict[int, list[int]] = {}
        if term.op == "choose":
            for sign, branch in (1, args[1]), (-1, args[2]):
                for value, literal in self.values(branch).items():
                    both = circuit.all_of([sign * self.literal(args[0]), literal])
                    ways.setdefault(value, []).append(both)
        else:
            ones, others = map(self.values, args)
            limits.LITERALS.enforce(7 * len(ones) * len(others), "one operation would need about")
            for a, one in ones.items():
                for b, other in others.items():
                    ways.setdefault(_TABLES[term.op](a, b), []).append(circuit.all_of([one, other]))
        limits.VALUES.enforce(len(ways), "a number in the rules can have")
        values = {value: circuit.any_of(ways[value]) for value in sorted(ways)}
        circuit.count(1, 1, list(values.values()))
        return values

    def _values_of_sum(self, terms: Sum) -> Values:
        weighted, least = positive(terms)
        totals = {0}
        for _, weight in self.circuit.watch.through(weighted, 16):
            totals |= {total + weight for total in totals}
            limits.VALUES.enforce(len(totals), "a sum in the rules can have")
        steps = [(total, self.circuit.at_least(weighted, total)) for total in sorted(totals)]
        return {
            least + total: self.circuit.all_of([reached, -passed])
            for (total, reached), (_, passed) in pairwise([*steps, (0, FALSE)])
        }

    def difference(self, one: Number, other: Number) -> Sum:
        return [*self.as_sum(one), *[(literal, -weight) for literal, weight in self.as_sum(other)]]

    def as_sum(self, number: Number) -> Sum:
        if not isinstance(number, Term):
            return [(TRUE, int(number))]
        if number.is_truth:
            return [(self.literal(number), 1)]
        if not is_sum(number):
            values = sorted(self.values(number))
            steps = [(self._reaches(number, high), high - low) for low, high in pairwise(values)]
            return [(TRUE, values[0]), *steps]
        if (terms := self._sums.get(number)) is None:
            weighted, least = positive(self._addends(number))
            terms = self._sums[number] = [(TRUE, least), *weighted]
        return terms

    def _addends(self, term: Term) -> Sum:
        args = term.args
        match term.op:
            case "sum":
                return [addend for number in args for addend in self.as_sum(number)]
            case "product":
                return [(literal, weight * args[0]) for literal, weight in self.as_sum(args[1])]
            case "leading":
                so_far = TRUE
                return [(so_far := self.circuit.all_of([so_far, self.literal(x)]), 1) for x in args]
        return [(literal, 1) for literal in self.sizes(args[0]).reaching(args[1], args[2])]

    def graph(self, graph: Graph) -> LiteralGraph:
        if graph not in self._graphs:
            points = {point: self.literal(truth) for point, truth in graph.points.items()}
            links = {link: self.literal(truth) for link, truth in graph.links.items()}
            self._graphs[graph] = LiteralGraph(points, links)
        return self._graphs[graph]

    def sizes(self, graph: Graph) -> Sizes:
        if graph not in self._sizes:
            if self._is_finished:
                raise Finished
            bounds = self._size_bounds.get(graph, {}), self._ceilings.get(graph, {})
            within = partial(self._bounding, graph)
            self._sizes[graph] = Sizes(
                self.circuit, self.graph(graph), *bounds, self._is_roomy, within
            )
        return self._sizes[graph]

    def _bounding(self, graph: Graph, point: Point) -> AbstractContextManager[None]:
        return nullcontext()


def is_sum(number: Number) -> bool:
    """Whether it is best encoded as a sum, and not by its values."""
    if not isinstance(number, Term):
        return False
    if number.op == "product":
        return isinstance(number.args[0], int)
    return number.op in ("sum", "leading") or (number.op == "size" and not is_size(number))


def _two_of(literals: list[int]) -> tuple[tuple[tuple[int, int], ...], int]:
    weighted, least = positive([(literal, 1) for literal in literals])
    return weighted, 2 - least
