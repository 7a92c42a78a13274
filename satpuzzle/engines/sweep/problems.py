"""What a pass goes over: a model with no negations, and what its variables do to any graphs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from satpuzzle.connectivity import FALSE, TRUE
from satpuzzle.engines.propagation import Propagator
from satpuzzle.engines.reduction import without_negations
from satpuzzle.engines.sweep.agenda import (
    BY_COLUMNS,
    BY_ROWS,
    Agenda,
    agenda_for,
    graphs_in,
    sites_of,
)
from satpuzzle.engines.sweep.components import GROUP_BITS, Event, Shape
from satpuzzle.engines.sweep.windows import Window, windows_for
from satpuzzle.errors import Unavailable
from satpuzzle.model import CONTRADICTION, Assignment, Constraint, Model
from satpuzzle.watch import Watch

LARGEST = 400_000  # literals of a model with graphs; a larger one has far too many states anyway


class Script(NamedTuple):
    """It fixes the order of the steps. Exactly one variable of each run is true."""

    runs: list[list[int]]
    events: Mapping[int, Sequence[Event]]
    shapes: Sequence[Shape]


class Problem(NamedTuple):
    """Its last layer has a state for each sum of the `tally`."""

    model: Model
    tally: Mapping[int, int]
    weights: Mapping[int, int]
    script: Script | None = None


class Restated(NamedTuple):
    """The problem for a model. Its variable v stands for the true variables `origins[v - 1]`."""

    problem: Problem
    origins: Sequence[Assignment]
    settled: Assignment = ()
    """Those that are true in every solution. They are left out of the tally too."""

    def restored(self, true: Iterable[int]) -> Assignment:
        return tuple(sorted([*self.settled, *(x for v in true for x in self.origins[v - 1])]))


def restated(model: Model, tally: Mapping[int, int], watch: Watch) -> Restated:
    """Of the helpers, only those in the tally are sure to be among the origins."""
    if model.graph_constraints:
        return _in_windows(model.without_hints(), tally, watch)
    positive, literals, _ = without_negations(model)
    own = {v: tally[x] for v, x in enumerate(literals, 1) if x in tally}
    return Restated(Problem(positive, own, {}), [(x,) * (x > 0) for x in literals])


def _in_windows(model: Model, tally: Mapping[int, int], watch: Watch) -> Restated:
    """Each row of a window becomes a variable."""
    if model.bulk > LARGEST:
        raise Unavailable("the sweep does not take so large a model with graphs")
    known = Propagator(model, watch)
    if any(x.never_holds for x in model.constraints) or not known.propagate():
        return Restated(Problem(CONTRADICTION, {}, {}), ())
    left = (constraint.given(known.values) for constraint in watch.through(model.constraints, 16))
    constraints = [constraint for constraint in left if not constraint.always_holds]
    agenda = _narrowest_agenda(model, known, constraints, watch)
    windows, rest = windows_for(agenda, constraints, {*model.answers, *tally}, watch)
    if not all(window.rows for window in windows):
        return Restated(Problem(CONTRADICTION, {}, {}), ())
    runs, origins, events = list[list[int]](), list[Assignment](), dict[int, Sequence[Event]]()
    for window in watch.through(windows, 1):
        runs.append([len(origins) + 1 + n for n in range(len(window.rows))])
        origins += [tuple(x for x in window.own if row & window.bits[x]) for row in window.rows]
        events |= zip(runs[-1], map(window.events, window.rows))
    homes = {variable: n for n, window in enumerate(windows) for variable in window.own}
    sums = (_over_rows(x, homes, windows, runs) for x in watch.through(rest, 16))
    over_rows = Model(
        len(origins), [*_copies(windows, runs), *(x for x in sums if not x.always_holds)]
    )
    weights = (sum(tally.get(x, 0) for x in true) for true in origins)
    own = {variable: weight for variable, weight in enumerate(weights, 1) if weight}
    problem = Problem(over_rows, own, {}, Script(runs, events, agenda.shapes))
    return Restated(problem, origins, tuple(v for v, value in known.values.items() if value))


def _narrowest_agenda(
    model: Model, known: Propagator, constraints: Sequence[Constraint], watch: Watch
) -> Agenda:
    """Row by row, or column by column."""
    pairs = {frozenset(x.literals) for x in constraints if x[1:3] == (1, 2) == (1, x.capacity)}

    def given(literal: int) -> int:
        value = known.values.get(abs(literal))
        return literal if value is None else TRUE if value == (literal > 0) else FALSE

    def implies(one: int, other: int) -> bool:
        return one in (FALSE, other) or other == TRUE or frozenset([-one, other]) in pairs

    graphs, agendas = graphs_in(model.graph_constraints, given, implies), []
    variables = [variable for variable in known.undecided() if variable not in model.hints]
    for way in BY_ROWS, BY_COLUMNS:
        sites = sites_of(model, variables, constraints, way)
        agendas.append(agenda_for(sites, graphs, implies, watch))
    agenda = min(agendas, key=lambda agenda: agenda.breadth)
    if any(shape.is_partition and shape.slots > GROUP_BITS for shape in agenda.shapes):
        raise Unavailable("the sweep does not take so wide a partition")
    return agenda


def _copies(windows: Sequence[Window], runs: Sequence[Sequence[int]]) -> Iterator[Constraint]:
    """A variable was true in the last window that had it, or else its copy is false."""
    was_true: dict[int, list[int]] = {}
    for window, run in zip(windows, runs):
        for variable, bit in window.bits.items():
            if variable not in window.own:
                is_false = [option for option, row in zip(run, window.rows) if not row & bit]
                yield Constraint.over(dict.fromkeys([*was_true[variable], *is_false], 1), 1, 1)
            was_true[variable] = [option for option, row in zip(run, window.rows) if row & bit]


def _over_rows(
    constraint: Constraint,
    homes: Mapping[int, int],
    windows: Sequence[Window],
    runs: Sequence[Sequence[int]],
) -> Constraint:
    by_window: dict[int, list[tuple[int, int]]] = {}
    for literal, weight in constraint.terms:
        by_window.setdefault(homes[abs(literal)], []).append((literal, weight))
    weights, least = dict[int, int](), 0
    for number, terms in by_window.items():
        sums = windows[number].sums(terms, windows[number].rows)
        least += (floor := min(sums))
        weights |= {option: x - floor for option, x in zip(runs[number], sums) if x > floor}
    low = constraint.low - least
    if constraint.high < constraint.capacity:
        return Constraint.over(weights, low, constraint.high - least)
    weights = {option: min(weight, low) for option, weight in weights.items() if low > 0}
    return Constraint.over(weights, low, sum(weights.values()))
