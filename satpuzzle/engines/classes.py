"""Counting up to symmetry, by Burnside's lemma: the mean number of solutions that a symmetry fixes.

Dividing the count by the group's order would be wrong whenever a solution is itself symmetric.
"""

from collections import Counter
from dataclasses import replace

from satpuzzle.engines import counting
from satpuzzle.engines.plan import Plan
from satpuzzle.engines.reduction import without_negations
from satpuzzle.errors import InternalFault
from satpuzzle.groups import Permutation, conjugacy_classes
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


def count_classes(model: Model, plan: Plan, watch: Watch) -> int:
    plan = replace(plan, up_to_symmetry=False)
    model = without_negations(model)
    order = watch.found_per_class = len(model.symmetries) or 1
    fixed = counting.count(model, plan, watch)
    engine = watch.engine
    for symmetry, conjugates in conjugacy_classes(model.symmetries)[1:] if fixed else []:
        fixed += conjugates * counting.count(fixed_by(symmetry, model), plan, watch)
    watch.engine = engine
    classes, remainder = divmod(fixed, order)
    if remainder:
        raise InternalFault(f"the fixed solutions do not divide among {order} symmetries")
    return classes


def fixed_by(symmetry: Permutation, model: Model) -> Model:
    """The solutions that it takes to themselves: each of its cycles is one variable."""
    cycle_of, cycles = [0] * (model.size + 1), 0
    for variable in model.variables:
        cycles += not cycle_of[variable]
        while not cycle_of[variable]:
            cycle_of[variable], variable = cycles, symmetry[variable]
    merged = dict.fromkeys(_merged(constraint, cycle_of) for constraint in model.constraints)
    return Model(cycles, list(merged))


def _merged(constraint: Constraint, cycle_of: list[int]) -> Constraint:
    weights: Counter[int] = Counter()
    for variable, weight in constraint.terms:
        weights[cycle_of[variable]] += weight
    return Constraint.over(dict(sorted(weights.items())), constraint.low, constraint.high)
