"""What single constraints force, as variables are given values."""

from collections.abc import Iterator
from functools import cached_property

from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

Values = dict[int, int]
"""1 or 0, by variable."""


class Propagator:
    """Keeps two slacks for each constraint.

    The upper slack is how much more weight may become true, and the lower how much may turn false.
    """

    def __init__(self, model: Model, watch: Watch) -> None:
        self.model, self.constraints, self._watch = model, model.constraints, watch
        self.values: Values = {}
        self.upper_slack = [c.high for c in self.constraints]
        self.lower_slack = [c.capacity - c.low for c in self.constraints]
        self._heaviest = [max(c.weights, default=1) for c in self.constraints]

    @cached_property
    def uses(self) -> list[list[tuple[int, int]]]:
        return uses_of(self.model, self._watch)

    def undecided(self) -> Iterator[int]:
        return (variable for variable in self.model.variables if variable not in self.values)

    def set(self, variable: int, value: int) -> None:
        self.values[variable] = value
        for index, weight in self.uses[variable]:
            (self.upper_slack if (weight > 0) == value else self.lower_slack)[index] -= abs(weight)

    def is_broken(self, index: int) -> bool:
        return self.upper_slack[index] < 0 or self.lower_slack[index] < 0

    def is_tight(self, index: int) -> bool:
        """False if the constraint alone can force nothing."""
        return min(self.upper_slack[index], self.lower_slack[index]) < self._heaviest[index]

    def left(self, index: int) -> Constraint:
        return self.constraints[index].given(self.values)

    def propagate(self) -> bool:
        """Set all that follows from one constraint at a time. False at a contradiction."""
        pending = set(filter(self.is_tight, range(len(self.constraints))))
        while pending:
            self._watch.tick()
            if self.is_broken(index := pending.pop()):
                return False
            upper_slack, lower_slack = self.upper_slack[index], self.lower_slack[index]
            for variable, value in _forced(
                self.constraints[index], upper_slack, lower_slack, self.values
            ):
                self.set(variable, value)
                pending.update(i for i, _ in self.uses[variable] if self.is_tight(i))
        return True


def forced_by(constraint: Constraint) -> Values:
    """The variables whose other value would put the sum out of bounds, whatever the rest are."""
    return dict(_forced(constraint, constraint.high, constraint.capacity - constraint.low, {}))


def _forced(
    constraint: Constraint, upper_slack: int, lower_slack: int, known: Values
) -> list[tuple[int, int]]:
    margin = min(upper_slack, lower_slack)
    return [
        (abs(literal), int((literal > 0) == (weight > lower_slack)))
        for literal, weight in constraint.terms
        if weight > margin and abs(literal) not in known
    ]


def uses_of(model: Model, watch: Watch) -> list[list[tuple[int, int]]]:
    """For each variable: its constraints' indices, with its weights, negative where negated."""
    uses: list[list[tuple[int, int]]] = [[] for _ in range(model.size + 1)]
    for index, constraint in enumerate(watch.through(model.constraints, 16)):
        for literal, weight in constraint.terms:
            uses[abs(literal)].append((index, weight if literal > 0 else -weight))
    return uses
