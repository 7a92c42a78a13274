"""Terms as literals. A number is a literal for each value or each bound, or a weighted sum."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import accumulate, pairwise

from satpuzzle import limits
from satpuzzle.connectivity import FALSE, TRUE, LiteralGraph
from satpuzzle.families.settings import LARGEST
from satpuzzle.geometry.lattice import Point
from satpuzzle.grid.encode import orders, shapes
from satpuzzle.grid.encode.circuit import Circuit, positive
from satpuzzle.grid.encode.kinship import Kinship
from satpuzzle.grid.encode.orders import Order
from satpuzzle.grid.encode.relations import OPERATIONS, Relations
from satpuzzle.grid.encode.sizes import Finished, Sizes, is_size
from satpuzzle.grid.encode.sums import is_count, is_sum, linear
from satpuzzle.language.terms import Choice, Graph, Number, Term, Truth, span
from satpuzzle.language.values import Answer
from satpuzzle.watch import Watch

Values = dict[int, int]
"""Each value that a number may have, with its literal. Exactly one of those is true."""

Sum = list[tuple[int, int]]
"""Literals with weights of either sign."""

UNBOUNDED = LARGEST**2
LONG_COUNT = 13  # truths
WIDEST = 400  # values of a sum in the order encoding, which takes about their square in clauses


class TermEncoder:
    def __init__(self, answers: Iterable[Answer], is_lazy: bool, watch: Watch) -> None:
        self._literals: dict[Truth, int] = {True: TRUE, False: FALSE}
        self._values: dict[Number, Values] = {}
        self._graphs: dict[Graph, LiteralGraph] = {}
        self._sizes: dict[Graph, Sizes] = {}
        self._sums: dict[Term, Sum] = {}
        self._orders: dict[Term, Order] = {}
        self._size_bounds: dict[Graph, dict[Point, tuple[int, int]]] = {}
        """What facts say of the size of a point's group."""
        self._ceilings: dict[Graph, dict[Point, int]] = {}
        """Upper bounds that may be counted on, although a fact of their own states them."""
        self._kinships: dict[Graph, Kinship] = {}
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
        self._has_numbers = bool(self._values)
        self.relations = Relations(self.circuit, self.values)
        for literals in self._values.values():
            self.circuit.count(1, 1, list(literals.values()))

    def literal(self, truth: Truth) -> int:
        if (literal := self._literals.get(truth)) is None:
            assert isinstance(truth, Term)
            literal = self._literals[truth] = self._gate(truth)
        return literal

    def _gate(self, term: Term) -> int:
        circuit, args = self.circuit, term.args
        if self._has_numbers and term.op != "not" and self.relations.suits(term):
            return self.relations.literal(term)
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
        gate, ours, theirs = self.circuit.fresh(), self.values(one), self.values(other)
        for value in {**ours, **theirs}:
            mine, its = ours.get(value, FALSE), theirs.get(value, FALSE)
            self.circuit.clauses([(-mine, -its, gate), (-mine, its, -gate), (mine, -its, -gate)])
        return gate

    def _at_most(self, one: Number, other: Number) -> int:
        if isinstance(one, Term) and is_size(one) and isinstance(other, int):
            return self.sizes(one.args[0]).is_at_most(one.args[1], other)
        if isinstance(one, int) and is_size(other):
            return -self._at_most(other, one - 1)
        if (is_sum(one) or is_sum(other)) and not self.suits_orders(one, other):
            weighted, least = positive(self.difference(other, one))
            return self.circuit.at_least(weighted, -least)
        if isinstance(other, int):
            return -self.order(one).reaches(other + 1)
        if isinstance(one, int):
            return self.order(other).reaches(one)
        gate, ours, theirs = self.circuit.fresh(), self.order(one), self.order(other).times(-1)
        orders.require_pair(self.circuit, ours, theirs, -UNBOUNDED, 0, (-gate,))
        orders.require_pair(self.circuit, ours, theirs, 1, UNBOUNDED, (gate,))
        return gate

    def suits_orders(self, *numbers: Number) -> bool:
        """Whether they add up numbers of several values, with few enough values in all."""
        if (
            all(map(is_count, numbers))
            or sum(high - low for low, high in map(span, numbers)) > WIDEST
        ):
            return False
        atoms = [atom for number in numbers for atom in linear(number)[1]]
        has_numbers = any(atom.high - atom.low > 1 for atom in atoms)
        return has_numbers and not any(map(is_sum, atoms)) and not any(map(is_size, atoms))

    def addends(self, factors: Mapping[Term, int]) -> list[Order]:
        return [self.order(atom).times(factor) for atom, factor in factors.items() if factor]

    def order(self, number: Number) -> Order:
        if not isinstance(number, Term):
            return Order([int(number)], [TRUE])
        if (order := self._orders.get(number)) is None:
            order = self._orders[number] = self._ordered(number)
        return order

    def _ordered(self, term: Term) -> Order:
        circuit, args = self.circuit, term.args
        if is_sum(term) and self.suits_orders(term):
            known, factors = linear(term)
            whole = orders.total(circuit, self.addends(factors), -UNBOUNDED, UNBOUNDED)
            return whole._replace(values=[known + value for value in whole.values])
        if term.op == "leading":
            so_far = accumulate(map(self.literal, args), lambda *x: circuit.all_of(x), initial=TRUE)
            return Order(range(len(args) + 1), list(so_far))
        if term.op not in ("max", "min", "choose") or term in self._values:
            return orders.ladder(circuit, self.values(term))
        one, other = map(self.order, args[-2:])
        values = sorted(x for x in {*one.values, *other.values} if term.low <= x <= term.high)
        if term.op == "choose":
            choose = partial(circuit.choice, self.literal(args[0]))
            literals = [choose(one.reaches(x), other.reaches(x)) for x in values[1:]]
        else:
            combine = circuit.any_of if term.op == "max" else circuit.all_of
            literals = [combine([one.reaches(x), other.reaches(x)]) for x in values[1:]]
        return Order(values, [TRUE, *literals])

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
        if term.op == "leading" or (is_sum(term) and self.suits_orders(term)):
            return {n: circuit.all_of([-low, -high]) for n, low, high in self.order(term).steps()}
        if is_sum(term):
            return self._values_of_sum(self.as_sum(term))
        if term.op == "size":
            return {n: self.sizes(args[0]).is_size(args[1], n) for n in range(term.high + 1)}
        if term.op == "shape":
            literals = dict(zip(args[0], map(self.literal, args[1])))
            return shapes.shape_values(circuit, literals, args[2], args[3], term in self._formed)
        if term.op in ("quotient", "remainder") and self._is_long_count(args[0]):
            return self._divided(*args)[term.op == "remainder"]
        ways: dict[int, list[int]] = {}
        if term.op in ("choose", "pick"):
            for condition, branch in self.cases(term):
                for value, literal in self.values(branch).items():
                    ways.setdefault(value, []).append(circuit.all_of([condition, literal]))
        else:
            ones, others = map(self.values, args)
            limits.LITERALS.enforce(7 * len(ones) * len(others), "one operation would need about")
            for a, one in ones.items():
                for b, other in others.items():
                    ways.setdefault(OPERATIONS[term.op](a, b), []).append(
                        circuit.all_of([one, other])
                    )
        limits.VALUES.enforce(len(ways), "a number in the rules can have")
        values = {value: circuit.any_of(ways[value]) for value in sorted(ways)}
        circuit.count(1, 1, list(values.values()))
        return values

    def _is_long_count(self, number: Term) -> bool:
        if not is_sum(number) or self.suits_orders(number):
            return False
        return (
            number.high - number.low <= len(addends := self.as_sum(number))
            and len(addends) > LONG_COUNT
        )

    def _divided(self, count: Term, divisor: int) -> tuple[Values, Values]:
        """The quotient and the remainder, tied to the count by one sum, which a sweep can carry."""
        circuit, addends = self.circuit, self.as_sum(count)
        last = max((at for x, _ in addends for at in circuit.sites.get(abs(x), ())), default=None)
        wholes = range(count.low // divisor, count.high // divisor + 1)
        rests = sorted({total % divisor for total in range(count.low, count.high + 1)})
        quotients, remainders = (
            {value: circuit.fresh(*filter(None, [last])) for value in own}
            for own in (wholes, rests)
        )
        for values in quotients, remainders:
            circuit.count(1, 1, list(values.values()))
        parts = [(x, -divisor * n) for n, x in quotients.items()]
        circuit.total(0, 0, [*addends, *parts, *[(x, -n) for n, x in remainders.items()]])
        return quotients, remainders

    def cases(self, term: Term) -> list[tuple[int, Number]]:
        """What a `choose` or a `pick` may come to, each with the literal that it does."""
        if term.op == "choose":
            return [(sign * self.literal(term.args[0]), term.args[sign]) for sign in (1, -1)]
        index, options = term.args
        return [
            (x, options[n] if 0 <= n < len(options) else 0) for n, x in self.values(index).items()
        ]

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
            values, literals = self.order(number)
            return list(zip(literals, [values[0], *(b - a for a, b in pairwise(values))]))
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
            within, kinship = partial(self._bounding, graph), self._kinships.get(graph, Kinship())
            self._sizes[graph] = Sizes(
                self.circuit, self.graph(graph), *bounds, kinship, self._is_roomy, within
            )
        return self._sizes[graph]

    def _bounding(self, graph: Graph, point: Point) -> AbstractContextManager[None]:
        return nullcontext()


def _two_of(literals: list[int]) -> tuple[tuple[tuple[int, int], ...], int]:
    weighted, least = positive([(literal, 1) for literal in literals])
    return weighted, 2 - least
