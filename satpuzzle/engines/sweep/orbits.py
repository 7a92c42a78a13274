"""Symmetry for the sweep, to which cubes are no help: they would not share their states."""

from satpuzzle.engines.reduction import part_of
from satpuzzle.groups import image
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


def one_of_each_orbit(model: Model, watch: Watch) -> tuple[Model, dict[int, int]]:
    """Cut one exactly-one constraint down to a variable of each orbit under its stabiliser.

    A solution then counts as many times as the weight of that variable. The constraint is the one
    that loses the most variables, and it keeps those that come first, so it is over sooner.
    """
    best: dict[int, int] = {}
    dropped: set[int] = set()
    for constraint in watch.through(model.constraints if len(model.symmetries) > 1 else (), 16):
        if constraint.is_choice:
            weights = _orbit_sizes(model, constraint)
            if len(constraint.literals) - len(weights) > len(dropped):
                best, dropped = weights, set(constraint.literals) - weights.keys()
    if not dropped:
        return model, {}
    kept = [variable for variable in model.variables if variable not in dropped]
    constraints = [
        Constraint.over({v: weight for v, weight in c.terms if v not in dropped}, c.low, c.high)
        for c in model.constraints
    ]
    weights = {number: best[v] for number, v in enumerate(kept, 1) if v in best}
    return part_of(Model(model.size, ()), kept, constraints).model, weights


def _orbit_sizes(model: Model, choice: Constraint) -> dict[int, int]:
    variables = tuple(sorted(choice.literals))
    stabiliser = [g for g in model.symmetries if g[variables[0]] in variables]
    stabiliser = [g for g in stabiliser if image(g, variables) == variables]
    orbits = ({symmetry[variable] for symmetry in stabiliser} for variable in variables)
    return {min(orbit): len(orbit) for orbit in orbits}
