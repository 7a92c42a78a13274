"""Symmetry for the sweep, to which cubes are no help: they would not share their states."""

from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


def orbit_weights(model: Model, watch: Watch) -> dict[int, int]:
    """Cut one exactly-one constraint down to a variable of each orbit under its stabiliser.

    Those weigh as much as their orbits, and the others 0. The constraint is the one that loses the
    most variables, and it keeps those that come first, so it is over sooner.
    """
    best: dict[int, int] = {}
    most_dropped = 0
    for constraint in watch.through(model.constraints if len(model.symmetries) > 1 else (), 16):
        if constraint.is_choice:
            sizes = _orbit_sizes(model, constraint)
            if (dropped := len(constraint.literals) - len(sizes)) > most_dropped:
                best, most_dropped = dict.fromkeys(constraint.literals, 0) | sizes, dropped
    return best


def _orbit_sizes(model: Model, choice: Constraint) -> dict[int, int]:
    variables = tuple(sorted(choice.literals))
    members = set(variables)
    stabiliser = [g for g in model.symmetries if members.issuperset(map(g.__getitem__, variables))]
    images = [map(symmetry.__getitem__, variables) for symmetry in stabiliser]
    if len(images) == 1:
        return dict.fromkeys(variables, 1)
    return {min(orbit): len(orbit) for orbit in map(set, zip(*images))}
