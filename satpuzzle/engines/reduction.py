"""Smaller or simpler models. Each keeps the helpers and the projection, and has a way back.

A model with lazy constraints cannot be reduced, since any variable may yet be constrained.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from satpuzzle.engines.propagation import Propagator
from satpuzzle.errors import InternalFault
from satpuzzle.graphs import components
from satpuzzle.groups import Group
from satpuzzle.model import CONTRADICTION, Assignment, Constraint, Model
from satpuzzle.watch import Watch


class Reduction(NamedTuple):
    """Variable v of `model` stands for the original's literal `origins[v - 1]`."""

    model: Model
    origins: Sequence[int]
    settled: Assignment = ()
    """The original's variables that were left out because they are true in every solution."""

    def restored(self, true: Iterable[int]) -> Assignment:
        literals = [self.origins[variable - 1] for variable in true]
        return tuple(sorted([*self.settled, *(literal for literal in literals if literal > 0)]))


def without_negations(model: Model) -> Reduction:
    """Cubes, the search and the sweep need that. Each negation becomes a variable of its own."""
    if all(min(constraint.literals, default=1) > 0 for constraint in model.constraints):
        return Reduction(model, model.variables)
    origins = [literal for variable in model.variables for literal in (variable, -variable)]
    number = {literal: variable for variable, literal in enumerate(origins, 1)}
    constraints = [Constraint((number[v], number[-v]), 1, 1) for v in model.variables]
    constraints += [
        Constraint(tuple([number[x] for x in c.literals]), *c[1:]) for c in model.constraints
    ]
    symmetries = [(0, *[number[s * v] for v in g[1:] for s in (1, -1)]) for g in model.symmetries]
    return _reduction(model, origins, constraints, symmetries)


def simplified(model: Model, watch: Watch) -> Reduction:
    """Without the variables that single constraints force."""
    known = Propagator(model, watch)
    if any(c.never_holds for c in model.constraints) or not known.propagate():
        return Reduction(CONTRADICTION, ())
    if not known.values:
        return Reduction(model, model.variables)
    left = (c.given(known.values) for c in watch.through(model.constraints, 16))
    rest = part_of(model, list(known.undecided()), [c for c in left if not c.always_holds])
    return rest._replace(settled=tuple(v for v, value in known.values.items() if value))


def connected_parts(model: Model, watch: Watch) -> list[Reduction]:
    """The smallest first. A variable that is in no constraint is in no part."""
    if any(constraint.never_holds for constraint in model.constraints):
        return [Reduction(CONTRADICTION, ())]
    constraints = [constraint for constraint in model.constraints if constraint.literals]
    groups = components([constraint.variables for constraint in constraints], watch)
    if [len(group) for group in groups] == [model.size]:
        return [Reduction(model, model.variables)]
    ordered = sorted(map(sorted, groups), key=lambda group: (len(group), group[0]))
    index_of = {variable: index for index, group in enumerate(ordered) for variable in group}
    shares: list[list[Constraint]] = [[] for _ in ordered]
    for constraint in constraints:
        shares[index_of[abs(constraint.literals[0])]].append(constraint)
    return [part_of(model, group, share) for group, share in watch.through(zip(ordered, shares))]


def part_of(model: Model, variables: list[int], constraints: Iterable[Constraint]) -> Reduction:
    """The constraints, which hold only these variables, renumbered from 1.

    A symmetry is kept if it takes these variables to themselves.
    """
    number = {variable: index for index, variable in enumerate(variables, 1)}
    keeping = (g for g in model.symmetries if all(g[v] in number for v in variables))
    symmetries = sorted({(0, *[number[g[v]] for v in variables]) for g in keeping})
    return _reduction(model, variables, [c.renumbered(number) for c in constraints], symmetries)


def _reduction(
    model: Model, origins: list[int], constraints: list[Constraint], symmetries: Group
) -> Reduction:
    if model.is_lazy:
        raise InternalFault("a model with lazy constraints was reduced")
    helpers = frozenset(v for v, x in enumerate(origins, 1) if abs(x) in model.helpers)
    sited = enumerate(map(abs, origins), 1) if model.sites else ()
    sites = {v: model.sites[x] for v, x in sited if x in model.sites}
    parts = constraints, symmetries, helpers, model.is_projected
    return Reduction(Model(len(origins), *parts, sites=sites), origins)
