"""In how many solutions each variable is true: one sweep forwards, and one back."""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from operator import or_

from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.reduction import connected_parts, simplified, without_negations
from satpuzzle.engines.sweep.layers import CHUNK, Plain, finished
from satpuzzle.engines.sweep.order import plans_for
from satpuzzle.engines.sweep.problems import Problem, restated
from satpuzzle.engines.sweep.steps import steps_of
from satpuzzle.engines.sweep.totals import Apart, Polynomial, completions, times
from satpuzzle.model import CONTRADICTION, Constraint, Model
from satpuzzle.watch import Watch


def marginals(model: Model, options: EngineOptions, watch: Watch) -> tuple[int, dict[int, int]]:
    """The number of solutions, and for each variable the number in which it is true."""
    if model.graph_constraints:
        return _with_graphs(model, options, watch)
    positive = without_negations(model)
    rest = simplified(positive.model, watch)
    if rest.model is CONTRADICTION:
        return 0, {}
    count, shares = _of_undecided(rest.model, options, watch)
    true_in = dict.fromkeys(rest.settled, count) | dict(zip(rest.origins, shares))
    return count, {x: true_in.get(v, 0) for v, x in enumerate(positive.origins, 1) if x > 0}


def _with_graphs(model: Model, options: EngineOptions, watch: Watch) -> tuple[int, dict[int, int]]:
    problem, origins, settled = restated(model, {}, watch)
    if any(constraint.never_holds for constraint in problem.model.constraints):
        return 0, {}
    both_ways = BothWays(problem, options, watch)
    count = sum(both_ways.polynomial.values())
    shares = Counter(dict.fromkeys(settled, count))
    for option, share in both_ways.back({0: 1}).items():
        shares.update(dict.fromkeys(origins[option - 1], share))
    return count, shares


def possible_totals(model: Model, options: EngineOptions, watch: Watch) -> list[int]:
    """How many variables can be true, for a model that has a solution and no negations."""
    rest = simplified(model, watch)
    parts = [part.model for part in connected_parts(rest.model, watch)]
    untouched = rest.model.size - sum(part.size for part in parts)
    possible = (2 << untouched) - 1 << len(rest.settled)  # bit k is set if k is a total
    for part in parts:
        degrees = BothWays(
            Problem(part, dict.fromkeys(part.variables, 1), {}), options, watch
        ).polynomial
        possible = reduce(or_, (possible << degree for degree in degrees))
    return [total for total, bit in enumerate(reversed(f"{possible:b}")) if bit == "1"]


def _of_undecided(model: Model, options: EngineOptions, watch: Watch) -> tuple[int, list[int]]:
    total = next((c for c in model.constraints if len(c.literals) == model.size), None)
    weights = dict(total.terms) if total else {}
    rest = Model(model.size, [c for c in model.constraints if c is not total])
    groups = [part[:2] for part in connected_parts(rest, watch)]
    untouched = set(model.variables).difference(*(group for _, group in groups))
    apart = Apart(total or Constraint((), 0, 0), [], Counter(weights.get(v, 0) for v in untouched))
    passes, before = [], [{0: 1}]
    for part, group in groups:
        tally = {n: weights.get(v, 0) for n, v in enumerate(group, 1)}
        passes.append(BothWays(Problem(part, tally, {}), options, watch))
        before.append(times(before[-1], passes[-1].polynomial, apart.total.high, watch))
    whole = before.pop()
    true_in = {weight: _with_one_true(whole, weight, apart, watch) for weight in apart.untouched}
    shares = {variable: true_in[weights.get(variable, 0)] for variable in untouched}
    after = {degree: _completions({degree: 1}, apart, watch) for degree in whole}
    count = sum(ways * after[degree] for degree, ways in whole.items())
    for (_, group), forwards, earlier in reversed(list(zip(groups, passes, before))):
        outside = {k: _weighed(earlier, k, after) for k in watch.through(forwards.polynomial, 16)}
        shares |= {group[n - 1]: share for n, share in forwards.back(outside).items()}
        after = {degree: _weighed(forwards.polynomial, degree, after) for degree in earlier}
    return count, [shares.get(variable, 0) for variable in model.variables]


def _weighed(polynomial: Polynomial, shift: int, worth: Mapping[int, int]) -> int:
    return sum(ways * worth.get(degree + shift, 0) for degree, ways in polynomial.items())


def _completions(polynomial: Polynomial, apart: Apart, watch: Watch) -> int:
    """Without a total, the untouched variables have weight 0, and each doubles the count."""
    weighted = +Counter({weight: n for weight, n in apart.untouched.items() if weight})
    return completions(polynomial, apart._replace(untouched=weighted), watch) << apart.untouched[0]


def _with_one_true(whole: Polynomial, weight: int, apart: Apart, watch: Watch) -> int:
    shifted = {degree + weight: ways for degree, ways in whole.items()}
    return _completions(
        shifted, apart._replace(untouched=apart.untouched - Counter([weight])), watch
    )


class BothWays:
    """A sweep of one part that keeps every step's states."""

    def __init__(self, problem: Problem, options: EngineOptions, watch: Watch) -> None:
        self._watch = watch
        self._steps = list(steps_of(problem, plans_for(problem, watch)[0], watch))
        layer, kept = Plain({0: 1}, options, watch), 0
        self._layers = []
        for step in self._steps:
            self._layers.append(layer.states())
            layer, kept = finished(layer.after([step], kept))[1], kept + layer.size
        self.polynomial = layer.states()

    def back(self, worth: Mapping[int, int]) -> Counter[int]:
        """Each variable's solutions, when a solution that adds k to the total counts `worth[k]`."""
        shares: Counter[int] = Counter()
        for step, states in zip(reversed(self._steps), reversed(self._layers)):
            earlier: Counter[int] = Counter()
            for state, ways in self._watch.through(states.items(), CHUNK):
                for change, variable in step[state & step.touched]:
                    if later := worth.get(state + change):
                        earlier[state] += later
                        shares[variable] += ways * later
            worth = earlier
            step.clear()
        del shares[0]
        return shares
