"""A sweep's steps. A state is one integer, with a field for each constraint that is half done."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from satpuzzle.engines.propagation import uses_of
from satpuzzle.engines.sweep.order import most_remembered, narrow_order, steps
from satpuzzle.model import Model
from satpuzzle.watch import Watch


class Field(NamedTuple):
    """A constraint's sum so far, and what this step asks of it."""

    shift: int
    mask: int
    least: int  # below this, the variables still to come cannot make up the lower bound
    most: int
    saturates: bool
    closes: bool


class Option(NamedTuple):
    """Making one variable of the step true, or none of them (variable 0)."""

    variable: int
    flags: int  # its at-most-one constraints, which take one bit each
    adds: list[int]  # to each of the step's fields
    tally: int


class Step(dict[int, list[tuple[int, int]]]):
    """From the `touched` bits of a state to its moves: what each adds to it, and its variable."""

    def __init__(self, options: list[Option], fields: list[Field], owed: int, closed: int) -> None:
        self.options, self.fields = options, fields
        self.owed, self.closed = owed, closed
        self.touched = sum(field.mask << field.shift for field in fields)
        for option in options:
            self.touched |= option.flags

    def __missing__(self, state: int) -> list[tuple[int, int]]:
        moves = self[state] = []
        for variable, flags, adds, tally in self.options:
            after = state | flags
            if not state & flags and after & self.owed == self.owed:
                change = self._change_of_fields(state, adds) if adds else 0
                if change is not None:
                    moves.append(((after & ~self.closed) - state + change + tally, variable))
        return moves

    def _change_of_fields(self, state: int, adds: list[int]) -> int | None:
        change = 0
        for (shift, mask, least, most, saturates, closes), add in zip(self.fields, adds):
            before = state >> shift & mask
            after = before + add
            if after < least or (after > most and not saturates):
                return None
            change += (0 if closes else min(after, most)) - before << shift
        return change


def steps_of(model: Model, tally: Mapping[int, int], watch: Watch) -> tuple[int, Iterator[Step]]:
    """How many there are, and the steps, which are laid out as they are needed.

    A state's lowest bits add up the `tally` of its true variables, and are never cleared.
    """
    uses = uses_of(model, watch)
    layout = _Layout(model, sum(tally.values()).bit_length())
    runs = list(watch.through(steps(narrow_order(model, uses, watch), model, uses)))
    return len(runs), (layout.step({v: dict(uses[v]) for v in run}, tally) for run in runs)


class _Layout:
    """Gives a constraint its bits when it begins, and takes them back when it is done."""

    def __init__(self, model: Model, reserved: int) -> None:
        self._constraints = model.constraints
        self._to_come = [constraint.capacity for constraint in model.constraints]
        self._most = [most_remembered(constraint) for constraint in model.constraints]
        self._shifts: dict[int, int] = {}
        self._free: dict[int, list[int]] = defaultdict(list)
        self._top = reserved

    def step(self, weights: dict[int, dict[int, int]], tally: Mapping[int, int]) -> Step:
        """`weights` has each variable's weight in each of its constraints."""
        for of_variable in weights.values():
            for index, weight in of_variable.items():
                self._to_come[index] -= weight
        touched = {index: self._shift(index) for of in weights.values() for index in of}
        flags = {i: 1 << shift for i, shift in touched.items() if self._constraints[i].is_exclusive}
        counted = [index for index in touched if index not in flags]
        options = [
            Option(
                variable,
                sum(flags.get(index, 0) for index in of),
                [of.get(index, 0) for index in counted],
                tally.get(variable, 0),
            )
            for variable, of in {0: {}, **weights}.items()
        ]
        closing = [index for index in touched if not self._to_come[index]]
        owed = sum(flags.get(index, 0) for index in closing if self._constraints[index].low)
        closed = sum(flags.get(index, 0) for index in closing)
        step = Step(options, list(self._fields(counted)), owed, closed)
        for index in closing:
            self._free[self._most[index].bit_length()].append(self._shifts.pop(index))
        return step

    def _fields(self, indices: list[int]) -> Iterator[Field]:
        for index in indices:
            constraint, most, to_come = (
                self._constraints[index],
                self._most[index],
                self._to_come[index],
            )
            mask = (1 << most.bit_length()) - 1
            saturates = constraint.high > most
            yield Field(
                self._shifts[index], mask, constraint.low - to_come, most, saturates, not to_come
            )

    def _shift(self, index: int) -> int:
        if index not in self._shifts:
            bits = self._most[index].bit_length()
            if not self._free[bits]:
                self._free[bits].append(self._top)
                self._top += bits
            self._shifts[index] = self._free[bits].pop()
        return self._shifts[index]
