"""Facts as constraints. What is required outright needs no gate, and often has a tighter form."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from satpuzzle import limits
from satpuzzle.connectivity import FALSE, TRUE
from satpuzzle.grid.encode import graphs, lines, orders, shapes, taut
from satpuzzle.grid.encode.circuit import positive
from satpuzzle.grid.encode.distinct import (
    adds_distinct,
    by_number,
    distinct_among,
    partner_of,
    sets_with_sum,
)
from satpuzzle.grid.encode.implied import implied_sums
from satpuzzle.grid.encode.kinship import kinships_in
from satpuzzle.grid.encode.sizes import is_size, size_bound_in
from satpuzzle.grid.encode.sums import combined, is_count, is_sum, linear
from satpuzzle.grid.encode.terms import UNBOUNDED, Sum, TermEncoder
from satpuzzle.language.terms import WHOLE_RULES, Number, Term, Truth
from satpuzzle.language.values import Answer
from satpuzzle.watch import Watch

MOST_COMBINATIONS = 20_000  # of different numbers, to look through for those with a given sum
_SPREAD = ("any", "all", "not", "equal")  # worth stating under a condition, with no gate


class FactEncoder(TermEncoder):
    def __init__(self, answers: Iterable[Answer], is_lazy: bool, watch: Watch) -> None:
        super().__init__(answers, is_lazy, watch)
        self._spread: set[tuple[Term, bool, tuple[int, ...]]] = set()  # within the present fact
        self._objectives: dict[Number, Sum] = {}

    def encode(self, truths: Sequence[Truth], objective: Number) -> None:
        self.state_all(truths)
        facts = [truth for truth in dict.fromkeys(truths) if isinstance(truth, Term)]
        for factors, total, _ in implied_sums(facts, distinct_among(facts).values()):
            if self.suits_orders(*factors):
                orders.require_total(self.circuit, self.addends(factors), total, total)
        weighted, least = positive(self._objective(objective))
        self.circuit.objective = dict(weighted), least
        self.finish()
        if self.circuit.is_lazy:
            with self.circuit.hinting():
                for sizes in self._sizes.values():
                    sizes.tighten()
            if paths := taut.free_paths_in(facts):
                taut.fill_if_forced(self.circuit, self.graph(paths))

    def state_all(self, truths: Sequence[Truth]) -> None:
        facts = [truth for truth in dict.fromkeys(truths) if isinstance(truth, Term)]
        if False in truths:
            self.circuit.clause()
        for fact in self.circuit.watch.through(self._after_survey(facts), 16):
            self.state(fact)

    def state(self, fact: Term) -> None:
        if fact.op in WHOLE_RULES:
            self._require_whole(fact)
        else:
            self._spread.clear()
            self.require(fact, True, ())

    def finish(self) -> None:
        for graph in *self._size_bounds, *self._ceilings:
            self.sizes(graph)
        for sizes in self._sizes.values():
            sizes.finish()
        self._is_finished = True

    def _objective(self, number: Number) -> Sum:
        """An unknown is weighed by its own variables, so that the usual objective needs no gate."""
        if isinstance(number, Term) and number.op == "sum":
            if number not in self._objectives:
                weighted, least = positive(x for part in number.args for x in self._objective(part))
                self._objectives[number] = [(TRUE, least), *weighted]
            return self._objectives[number]
        if isinstance(number, Term) and number.op == "unknown" and not number.is_truth:
            return [(literal, value) for value, literal in self.values(number).items()]
        return self.as_sum(number)

    def _after_survey(self, facts: list[Term]) -> list[Term]:
        """Note the facts that make others cheaper to encode, and return those still to encode."""
        distinct, self._kinships = distinct_among(facts), kinships_in(facts)
        tiled = {fact.args[0] for fact in facts if fact.op == "made_of"}
        done: set[Term] = set()
        sets_of = by_number(distinct)
        for fact in facts:
            one, other = fact.args[0], fact.args[-1]
            if (fact.op == "divided" and one in tiled) or self._bounds_a_size(fact):
                done.add(fact)
            elif needs_a_shape(fact):
                self._formed.add(other)
            elif (partner := partner_of(fact, distinct)) and self.stated_with_partner(fact):
                done |= {fact, partner}
            elif adds_distinct(fact, sets_of) and self.stated_with_partner(fact):
                done.add(fact)
        return [fact for fact in facts if fact not in done]

    def _bounds_a_size(self, fact: Term) -> bool:
        """If it does, the bound is noted, and `finish` requires it."""
        if not (bound := size_bound_in(fact)):
            return False
        graph, point, least, most = bound
        bounds = self._size_bounds.setdefault(graph, {})
        low, high = bounds.get(point, (0, most))
        bounds[point] = max(low, least), min(high, most)
        return True

    def stated_with_partner(self, fact: Term) -> bool:
        """One set of values is picked, and each value in it goes to exactly one of the numbers."""
        (known, *numbers), total = fact.args[0].args, fact.args[1]
        sharing = self.by_value(numbers, [True] * len(numbers))
        if math.comb(len(sharing), len(numbers)) > MOST_COMBINATIONS:
            return False
        sets = sets_with_sum(tuple(sharing), len(numbers), total - known)
        picked = [self.circuit.fresh() for _ in sets] if len(sets) != 1 else [TRUE]
        self.circuit.count(1, 1, picked)
        for value, literals in sharing.items():
            without = [pick for pick, values in zip(picked, sets) if value not in values]
            if len(without) == len(sets):
                self.circuit.count(0, 0, literals)
            else:
                self.circuit.count(1, 1, literals + without)
        return True

    def require(self, truth: Truth, wanted: bool, unless: tuple[int, ...]) -> None:
        """The truth has the wanted value, or else one of the literals `unless` is true."""
        sign = 1 if wanted else -1
        if not isinstance(truth, Term) or truth in self._literals:
            self.circuit.clause(sign * self.literal(truth), *unless)
        elif truth.op in ("not", "at"):
            self.require(truth.args[0], wanted == (truth.op == "at"), unless)
        elif truth.op == ("all" if wanted else "any"):
            if (truth, wanted, unless) not in self._spread:
                self._spread.add((truth, wanted, unless))
                for part in truth.args:
                    self.require(part, wanted, unless)
        elif self._has_numbers and self._require_by_table(truth, wanted, unless):
            pass
        elif truth.op == "any" and self._has_numbers and all(x.op == "all" for x in truth.args):
            self._require_a_row(truth.args, unless)
        elif truth.op in ("all", "any"):
            *others, last = truth.args
            literals = (*unless, *[sign * self.literal(other) for other in others])
            if last.op in _SPREAD and len(literals) <= 3:
                self.require(last, wanted, literals)
            else:
                self.circuit.clause(sign * self.literal(last), *literals)
        elif not self._require_directly(truth, wanted, unless):
            self.circuit.clause(sign * self.literal(truth), *unless)

    def _require_by_table(self, truth: Term, wanted: bool, unless: tuple[int, ...]) -> bool:
        """A truth over two numbers; or a choice of such truths that have a number in common."""
        if self.relations.suits(truth):
            for unknown in self.relations.scope(truth):
                self.relations.require([truth], wanted, unknown, unless)
            return True
        scopes = list(map(self.relations.scope, truth.args)) if truth.op in ("all", "any") else [()]
        pivot = next((x for x in scopes[0] if all(x in scope for scope in scopes)), None)
        if pivot is None or any(part.op == "at_most" for part in truth.args):
            return False
        self.relations.require(truth.args, wanted, pivot, unless)
        return True

    def _require_a_row(self, rows: Sequence[Term], unless: tuple[int, ...]) -> None:
        """One of several conjunctions holds. So does a literal that all the open ones have."""
        gates = list(map(self.literal, rows))
        self.circuit.clause(*gates, *unless)
        parts = [set(map(self.literal, row.args)) for row in rows]
        for literal, times in Counter(x for own in parts for x in sorted(own)).items():
            if times > 1 and 3 * times >= len(rows):
                others = (gate for gate, own in zip(gates, parts) if literal not in own)
                self.circuit.clause(literal, *others, *unless)

    def _require_ordered(self, term: Term, low: int, high: int, unless: tuple[int, ...]) -> None:
        """The bounds are on the difference of its two sides."""
        one, other = term.args
        if unless:  # then each side must have all of its values
            sides = self.order(one), self.order(other).times(-1)
            orders.require_pair(self.circuit, *sides, low, high, unless)
        else:
            known, factors = combined([linear(one), linear(other, -1)])
            orders.require_total(self.circuit, self.addends(factors), low - known, high - known)

    def _require_directly(self, term: Term, wanted: bool, unless: tuple[int, ...]) -> bool:
        one, other = term.args
        if term.op == "different":
            if wanted and not unless:
                self._require_different(one, other)
            return wanted and not unless
        if is_size(one) or is_size(other):
            return False
        if term.op == "equal" and one.op == "pick" and isinstance(other, int):
            for condition, option in self.cases(one):
                literal = self.values(option).get(other, FALSE)
                self.circuit.clause(-condition, literal if wanted else -literal, *unless)
            return True
        bounds = (0, 0) if term.op == "equal" else (-UNBOUNDED, 0) if wanted else (1, UNBOUNDED)
        is_bound = term.op == "at_most" or (wanted and (is_sum(one) or is_sum(other)))
        if is_bound and self.suits_orders(one, other):
            self._require_ordered(term, *bounds, unless)
            return True
        if is_sum(one) or is_sum(other):
            if term.op == "equal" and not wanted:
                return False
            if not unless and type(other) is int and is_count(one):
                literals, less = list(map(self.literal, one.args[1:])), other - one.args[0]
                self.circuit.count(bounds[0] + less, bounds[1] + less, literals)
                return True
            if unless:
                return self.circuit.short_total(*bounds, self.difference(one, other), unless)
            self.circuit.total(*bounds, self.difference(one, other))
            return True
        if term.op != "equal" or isinstance(other, int):
            return False
        theirs, sign = self.values(other), 1 if wanted else -1
        for value, literal in self.values(one).items():
            self.circuit.clause(-literal, sign * theirs.get(value, FALSE), *unless)
        return True

    def _require_different(self, numbers: Sequence[Number], theres: Sequence[Truth]) -> None:
        sharing = self.by_value(numbers, theres)
        uses_every_value = len(sharing) == len(numbers) and all(x is True for x in theres)
        for literals in sharing.values():
            self.circuit.count(int(uses_every_value), 1, literals)

    def _require_whole(self, fact: Term) -> None:
        circuit, args = self.circuit, fact.args
        match fact.op:
            case "connected":
                graphs.require_connected(circuit, self.graph(args[0]))
            case "acyclic":
                graphs.require_acyclic(circuit, self.graph(args[0]))
            case "divided":
                graphs.require_partition(circuit, self.graph(args[0]))
            case "made_of":
                shapes.require_made_of(circuit, self.graph(args[0]), args[1])
            case "runs":
                lines.require_runs(circuit, list(map(self.values, args[0])), *args[1:])
            case "paired":
                ones, others = ({c: self.literal(truth) for c, truth in side} for side in args[:2])
                shapes.require_paired(circuit, ones, others, args[2])


def require_within_limit(answers: Iterable[Answer], facts: Iterable[Truth]) -> None:
    """Each value of a number takes a literal, and one more wherever it has to differ."""
    numbers: list[Number] = [unknown for answer in answers for unknown in answer.values()]
    for fact in dict.fromkeys(facts):
        numbers += fact.args[0] if isinstance(fact, Term) and fact.op == "different" else ()
    unknowns = (x for x in numbers if isinstance(x, Term) and x.op == "unknown")
    limits.LITERALS.enforce(sum(x.high - x.low for x in unknowns), "its model would have at least")


def needs_a_shape(fact: Term) -> bool:
    least, number = fact.args[0], fact.args[-1]
    return fact.op == "at_most" and isinstance(least, int) and least > 0 and number.op == "shape"
