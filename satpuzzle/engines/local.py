"""The `local` engine: finds first solutions of a loose puzzle by lowering the conflicts.

It takes a model whose variables are shared out among some exactly-one constraints, such as the rows
of a chess board, and whose other constraints are at-most-ones. It can never show that none is left.
"""

from array import array
from collections.abc import Sequence
from itertools import compress
from operator import add
from random import Random

from satpuzzle.engines.contract import Attempts, Engine, Method
from satpuzzle.errors import LimitError
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

MOST_LAYERS = 6
MOVES_A_CHOICE = 4
MOST_SOLUTIONS = 8


class LocalSearch(Engine):
    method = Method("local")

    def solutions(self, watch: Watch) -> Attempts:
        choices, *layers = _layers(self.model, watch)
        if sum(len(c.literals) for c in choices if c.is_choice) < self.model.size or not layers:
            raise LimitError("no exactly-one constraints share out the variables")
        conflicts = _Conflicts(self.model.size, layers, watch)
        for seed in range(MOST_SOLUTIONS):
            chosen = _descend([c.literals for c in choices], conflicts, Random(seed), watch)
            true = set(chosen)
            if not all(c.low <= len(true.intersection(c.literals)) <= 1 for c in self._owed()):
                break
            yield self.model.answer_in(tuple(sorted(chosen)))
        raise LimitError("it finds no more solutions")

    def _owed(self) -> list[Constraint]:
        return [constraint for constraint in self.model.constraints if constraint.low]


def _layers(model: Model, watch: Watch) -> list[list[Constraint]]:
    """The constraints in order, cut wherever one overlaps an earlier one of its layer."""
    layers: list[list[Constraint]] = [[]]
    taken: set[int] = set()
    for constraint in watch.through(model.constraints, 16):
        if not taken.isdisjoint(constraint.literals):
            layers.append([])
            taken.clear()
        is_positive = min(constraint.literals, default=1) > 0
        if len(layers) > MOST_LAYERS or not (constraint.is_exclusive and is_positive):
            raise LimitError("the constraints are not a few layers of at-most-ones")
        layers[-1].append(constraint)
        taken.update(constraint.literals)
    return layers


class _Conflicts:
    """How many chosen variables each constraint has. Number 0 is for no constraint, and stays 0."""

    def __init__(self, size: int, layers: Sequence[Sequence[Constraint]], watch: Watch) -> None:
        self.loads, self._numbers = [0], [array("i", [0]) * (size + 1) for _ in layers]
        for numbers, layer in zip(self._numbers, layers):
            for constraint in watch.through(layer, 16):
                number = len(self.loads)
                for variable in constraint.literals:
                    numbers[variable] = number
                self.loads.append(0)

    def of(self, variables: Sequence[int]) -> list[int]:
        first, *others = (
            map(self.loads.__getitem__, map(x.__getitem__, variables)) for x in self._numbers
        )
        for other in others:
            first = map(add, first, other)
        return list(first)

    def change(self, variable: int, by: int) -> None:
        for numbers in self._numbers:
            self.loads[numbers[variable]] += by
        self.loads[0] = 0

    def is_crowded(self, variable: int) -> bool:
        return any(self.loads[numbers[variable]] > 1 for numbers in self._numbers)


def _descend(
    choices: Sequence[Sequence[int]], conflicts: _Conflicts, chance: Random, watch: Watch
) -> list[int]:
    """Make each choice with the fewest conflicts, and then again those that still have some."""
    conflicts.loads[:] = [0] * len(conflicts.loads)
    chosen = [0] * len(choices)
    waiting, moves = chance.sample(range(len(choices)), len(choices)), MOVES_A_CHOICE * len(choices)
    while waiting:
        for index in watch.through(waiting, 16):
            if chosen[index] and not conflicts.is_crowded(chosen[index]):
                continue
            conflicts.change(chosen[index], -1)
            costs = conflicts.of(choices[index])
            chosen[index] = chance.choice(
                list(compress(choices[index], map(min(costs).__eq__, costs)))
            )
            conflicts.change(chosen[index], 1)
            if not (moves := moves - 1):
                raise LimitError("it is stuck with conflicts")
        waiting = [index for index, variable in enumerate(chosen) if conflicts.is_crowded(variable)]
        chance.shuffle(waiting)
    return chosen
