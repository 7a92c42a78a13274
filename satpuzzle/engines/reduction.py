"""A model made ready for counting: no negations, forced variables settled, and in parts."""

from collections.abc import Iterable, Sequence

from satpuzzle.graphs import components
from satpuzzle.model import CONTRADICTION, Constraint, Model
from satpuzzle.watch import Watch


def without_negations(model: Model) -> Model:
    """The search, the sweep and all of this module need that.

    If there are any, variable v becomes 2v - 1, and its negation a variable 2v of its own.
    """
    if all(min(constraint.literals, default=1) > 0 for constraint in model.constraints):
        return model

    def number(literal: int) -> int:
        return 2 * literal - 1 if literal > 0 else -2 * literal

    constraints = [Constraint((number(v), number(-v)), 1, 1) for v in model.variables]
    constraints += [c._replace(literals=tuple(map(number, c.literals))) for c in model.constraints]
    symmetries = [(0, *[number(s * v) for v in g[1:] for s in (1, -1)]) for g in model.symmetries]
    return Model(2 * model.size, constraints, symmetries)


def simplified(model: Model, watch: Watch) -> Model:
    """A model with as many solutions, in which no single constraint forces a variable."""
    values = forced_values(model, watch)
    if values is None:
        return CONTRADICTION
    return settled(model, values, watch)


def settled(model: Model, values: dict[int, bool], watch: Watch) -> Model:
    """What is left once these variables have their values."""
    if not values:
        return model
    reduced = (_given(constraint, values) for constraint in watch.through(model.constraints, 16))
    undecided = [variable for variable in model.variables if variable not in values]
    return part_of(model, undecided, [c for c in reduced if not c.always_holds])


def independent_parts(model: Model, watch: Watch) -> tuple[list[Model], int]:
    """The parts, smallest first, and the number of variables that are in no constraint."""
    if any(constraint.never_holds for constraint in model.constraints):
        return [CONTRADICTION], 0
    parts = [part for part, _ in connected_groups(model, watch)]
    return parts, model.size - sum(part.size for part in parts)


def connected_groups(model: Model, watch: Watch) -> list[tuple[Model, Sequence[int]]]:
    """Each connected part, with its variables' numbers in the whole."""
    constraints = [constraint for constraint in model.constraints if constraint.literals]
    groups = components([constraint.literals for constraint in constraints], watch)
    if [len(group) for group in groups] == [model.size]:
        return [(model, model.variables)]
    ordered = sorted(map(sorted, groups), key=lambda group: (len(group), group[0]))
    index_of = {variable: index for index, group in enumerate(ordered) for variable in group}
    shares: list[list[Constraint]] = [[] for _ in ordered]
    for constraint in constraints:
        shares[index_of[constraint.literals[0]]].append(constraint)
    return [(part_of(model, g, share), g) for g, share in watch.through(zip(ordered, shares))]


def part_of(model: Model, variables: list[int], constraints: Iterable[Constraint]) -> Model:
    """The constraints, which hold only these variables, renumbered from 1.

    A symmetry is kept if it takes these variables to themselves.
    """
    number = {variable: index for index, variable in enumerate(variables, 1)}
    renumbered = [c._replace(literals=tuple([number[v] for v in c.literals])) for c in constraints]
    keeping = (g for g in model.symmetries if all(g[v] in number for v in variables))
    symmetries = {(0, *[number[g[v]] for v in variables]) for g in keeping}
    return Model(len(variables), renumbered, sorted(symmetries))


def forced_values(model: Model, watch: Watch) -> dict[int, bool] | None:
    """What follows from one constraint at a time; None if that is a contradiction."""
    constraints = model.constraints
    room = [c.high for c in constraints]  # how much more may be true
    give = [c.capacity - c.low for c in constraints]  # how much more may be false
    heaviest = [max(c.weights, default=1) for c in constraints]
    pending = {i for i, most in enumerate(heaviest) if min(room[i], give[i]) < most}
    uses = uses_of(model, watch) if pending else []
    values: dict[int, bool] = {}
    while pending:
        watch.tick()
        index = pending.pop()
        if min(room[index], give[index]) < 0:
            return None
        for variable, weight in constraints[index].terms:
            if variable not in values and weight > min(room[index], give[index]):
                value = values[variable] = weight <= room[index]
                margin = room if value else give
                for other, its_weight in uses[variable]:
                    margin[other] -= its_weight
                    if margin[other] < heaviest[other]:
                        pending.add(other)
    return values


def uses_of(model: Model, watch: Watch) -> list[list[tuple[int, int]]]:
    """For each variable, the index of each of its constraints and its weight there."""
    uses: list[list[tuple[int, int]]] = [[] for _ in range(model.size + 1)]
    for index, constraint in enumerate(watch.through(model.constraints, 16)):
        for variable, weight in constraint.terms:
            uses[variable].append((index, weight))
    return uses


def _given(constraint: Constraint, values: dict[int, bool]) -> Constraint:
    """What the constraint still asks of the variables that have no value."""
    met = sum(weight for variable, weight in constraint.terms if values.get(variable))
    terms = {variable: weight for variable, weight in constraint.terms if variable not in values}
    return Constraint.over(terms, constraint.low - met, constraint.high - met, constraint.label)
