"""A model as windows: a few variables that are decided together, and each way to decide them.

A window also has copies of the earlier variables that its constraints and events need. A constraint
that lies within one window then costs the sweep nothing, and each variable that is still to be
copied costs it one bit.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from copy import copy
from functools import partial

from satpuzzle.connectivity import TRUE
from satpuzzle.engines.sweep.agenda import Agenda, Due
from satpuzzle.engines.sweep.components import ARRIVE, LEAVE, Event
from satpuzzle.model import Constraint
from satpuzzle.watch import Watch

MOST_ROWS = 96
SHORT = 5  # literals, up to which a constraint is worth copying for
NEAR = 2  # rows or columns, likewise
LONG = 40  # literals, from which a constraint is not tried on a part of its variables


class Window:
    def __init__(self, constraints: Sequence[Constraint], uses: dict[int, list[int]]) -> None:
        self._constraints, self._uses = constraints, uses
        self.bits: dict[int, int] = {}
        """By variable, its bit in a row."""
        self.rows = [0]
        self.own: list[int] = []
        self.dues: list[Due] = []

    def with_variables(self, variables: Iterable[int]) -> "Window":
        """It stops short once there are far too many rows."""
        wider = copy(self)
        wider.bits = dict(self.bits)
        for variable in variables:
            if variable not in wider.bits and len(wider.rows) <= MOST_ROWS**2:
                wider.add(variable)
        return wider

    def add(self, variable: int) -> None:
        bit = self.bits[variable] = 1 << len(self.bits)
        rows = [*self.rows, *(row | bit for row in self.rows)]
        for constraint in map(self._constraints.__getitem__, self._uses[variable]):
            terms = [(x, weight) for x, weight in constraint.terms if abs(x) in self.bits]
            most = sum(weight for _, weight in terms)
            least, high = constraint.low - constraint.capacity + most, constraint.high
            if least > 0 or most > high:
                rows = [row for row, x in zip(rows, self.sums(terms, rows)) if least <= x <= high]
        self.rows = rows

    def sums(self, terms: Iterable[tuple[int, int]], rows: Sequence[int]) -> list[int]:
        masks, negated = defaultdict[int, int](int), 0
        for literal, weight in terms:
            masks[weight] |= (bit := self.bits[abs(literal)])
            negated |= bit * (literal < 0)
        sums = [0] * len(rows)
        for weight, mask in masks.items():
            sums = [x + weight * ((row ^ negated) & mask).bit_count() for x, row in zip(sums, rows)]
        return sums

    def is_true(self, row: int, literal: int) -> bool:
        return (abs(literal) == TRUE or bool(row & self.bits[abs(literal)])) == (literal > 0)

    def events(self, row: int) -> list[Event]:
        """A point arrives only once."""
        events, arrived = list[Event](), set[tuple[int, int]]()
        for event in (x for due in self.dues for x in due.events(partial(self.is_true, row))):
            if event.code != ARRIVE or (event.graph, event.slot) not in arrived:
                events.append(event)
            (arrived.discard if event.code == LEAVE else arrived.add)((event.graph, event.slot))
        return events

    def narrow_to(self, wanted: Set[int]) -> None:
        """Of the other variables it forgets its own, and the copies that make no difference."""
        wanted = wanted | {abs(x) for due in self.dues for x in due.needs}
        idle = [variable for variable in self.bits if variable not in wanted]
        for variable in sorted(idle, key=lambda variable: variable not in self.own):
            bit, rows = self.bits[variable], set(self.rows)
            if variable in self.own or all(row ^ bit in rows for row in rows):
                self.rows = sorted({row & ~bit for row in rows})
                del self.bits[variable]
        self.own = [variable for variable in self.own if variable in self.bits]


def windows_for(
    agenda: Agenda, constraints: Sequence[Constraint], kept: Set[int], watch: Watch
) -> tuple[list[Window], list[Constraint]]:
    """With the constraints that lie within none. The `kept` variables are never forgotten."""
    turn = {x: n for n, x in enumerate(x for site in agenda.sites for x in site if type(x) is int)}
    uses, to_copy = defaultdict[int, list[int]](list), defaultdict[int, list[list[int]]](list)
    for index, constraint in enumerate(watch.through(constraints, 16)):
        variables = constraint.variables
        for variable in variables if len(variables) <= LONG else ():
            uses[variable].append(index)
        is_clause = (constraint.low, constraint.high) == (1, constraint.capacity)
        if len(variables) <= (SHORT if is_clause else 2) and _are_near(variables, agenda):
            to_copy[max(variables, key=turn.__getitem__)].append(variables)
    windows: list[Window] = []
    for site in agenda.sites:
        window = blank = Window(constraints, uses)
        for item in watch.through(site, 1):
            needs = (
                [abs(x) for x in item.needs if abs(x) != TRUE] if isinstance(item, Due) else [item]
            )
            wishes = [] if isinstance(item, Due) else to_copy[item]
            wider = window.with_variables([*needs, *(x for wish in wishes for x in wish)])
            if len(wider.rows) > MOST_ROWS:
                windows += [window] * (window is not blank)
                wider = _as_wide_as_may_be(blank, needs, wishes)
            window = wider
            if isinstance(item, Due):
                window.dues = [*window.dues, item]
            else:
                window.own = [*window.own, item]
        windows.append(window)
    within = {
        index
        for window in watch.through(windows, 16)
        for index in {index for variable in window.bits for index in uses[variable]}
        if all(map(window.bits.__contains__, constraints[index].variables))
    }
    rest = [constraint for index, constraint in enumerate(constraints) if index not in within]
    wanted = {*kept, *(variable for constraint in rest for variable in constraint.variables)}
    for window in watch.through(reversed(windows), 16):
        window.narrow_to(wanted)
        wanted.update(window.bits)
    return windows, rest


def _are_near(variables: Sequence[int], agenda: Agenda) -> bool:
    axes = zip(*map(agenda.where.__getitem__, variables))
    return all(max(along) - min(along) <= NEAR for along in axes)


def _as_wide_as_may_be(blank: Window, needs: Sequence[int], wishes: Sequence[list[int]]) -> Window:
    window = blank.with_variables(())
    for variable in dict.fromkeys(needs):
        window.add(variable)
    for wish in wishes:
        wider = window.with_variables(wish)
        window = wider if len(wider.rows) <= MOST_ROWS else window
    return window
