"""A count by the sweep: one pass, or one for each part that only a total joins to the others."""

from collections.abc import Callable, Generator

from satpuzzle.engines.contract import Tally
from satpuzzle.engines.sweep.orbits import orbit_weights
from satpuzzle.engines.sweep.passes import Pass
from satpuzzle.engines.sweep.problems import Problem, restated
from satpuzzle.engines.sweep.totals import Polynomial, completions, times, without_total
from satpuzzle.model import Model
from satpuzzle.watch import Watch


def count(
    model: Model, begin: Callable[[Problem], Pass], watch: Watch
) -> Generator[Tally, None, int]:
    if model.graph_constraints:
        return sum((yield from polynomial(restated(model, {}, watch).problem, begin)).values())
    apart = without_total(model, watch)
    if apart is None:
        whole = Problem(model, {}, orbit_weights(model, watch))
        return sum((yield from polynomial(whole, begin)).values())
    product = {0: 1}
    for part, in_total in apart.parts:
        factor = yield from polynomial(Problem(part, in_total, {}), begin)
        product = times(product, factor, apart.total.high, watch)
    return completions(product, apart, watch)


def polynomial(
    problem: Problem, begin: Callable[[Problem], Pass]
) -> Generator[Tally, None, Polynomial]:
    if any(constraint.never_holds for constraint in problem.model.constraints):
        return {}
    with begin(problem) as sweep:
        return (yield from sweep.run())
