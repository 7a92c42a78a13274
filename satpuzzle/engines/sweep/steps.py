"""A sweep's steps. A state is one integer, with bits for each constraint that is half done."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from satpuzzle.engines.sweep.components import NEVER, Event, Frontier
from satpuzzle.engines.sweep.order import Plan, most_remembered
from satpuzzle.engines.sweep.problems import Problem
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

WORD = 64
WIDEST_FIELD = 62  # bits, for the compiled sweep


class Range(NamedTuple):
    """A constraint's sum so far, which has to be from `least` to `most`."""

    shift: int
    mask: int
    least: int
    most: int


class Cap(NamedTuple):
    """A sum that has no upper bound. It grows by `weight`, but only as far as `most`."""

    shift: int
    mask: int
    weight: int
    most: int


class Option(NamedTuple):
    """Making one variable of the step true, or none of them (variable 0)."""

    variable: int
    tested: int
    wanted: int  # of the tested bits
    ranges: Sequence[Range]
    sets: int
    adds: int
    caps: Sequence[Cap]


class Step(dict[int, list[tuple[int, int]]]):
    """From the `touched` bits of a state to its moves: what each adds to it, and its variable.

    A variable with a weight in the plan has that many options. It may also have `events`, on the
    graphs that `frontiers` has by their numbers.
    """

    def __init__(
        self, options: list[Option], closed: int, summed: int, tallied: int, width: int
    ) -> None:
        self.options, self.closed, self.tallied, self.width = options, closed, tallied, width
        self.touched = closed | summed
        for option in options:
            self.touched |= option.tested | option.sets
        self.events: Mapping[int, Sequence[Event]] = {}
        self.frontiers: Mapping[int, Frontier] = {}

    @property
    def effect(self) -> object:
        """What it does to a state, whatever the numbers of its variables."""
        options = [(option[1:], self.events.get(option.variable)) for option in self.options]
        return self.closed, options, self.frontiers

    def __missing__(self, state: int) -> list[tuple[int, int]]:
        moves = self[state] = []
        for variable, tested, wanted, ranges, sets, adds, caps in self.options:
            if state & tested != wanted:
                continue
            for shift, mask, least, most in ranges:
                if not least <= state >> shift & mask <= most:
                    break
            else:
                after = ((state | sets) & ~self.closed) + adds
                for shift, mask, weight, most in caps:
                    after += min(weight, most - (state >> shift & mask)) << shift
                for event in self.events.get(variable, ()):
                    if (after := self.frontiers[event.graph].after(after, event)) == NEVER:
                        break
                else:
                    moves.append((after - state, variable))
        return moves


def fits_words(model: Model) -> bool:
    return all(most_remembered(c).bit_length() <= WIDEST_FIELD for c in model.constraints)


def steps_of(problem: Problem, plan: Plan, watch: Watch) -> Iterator[Step]:
    """They are laid out as they are needed.

    A state's lowest bits add up the `tally` of its true variables, and are never cleared.
    """
    layout = _Layout(problem, plan, watch)
    return (layout.step(number, run) for number, run in enumerate(plan.runs))


class _Flag(NamedTuple):
    """One bit. `setters` set it, a `tester` needs it clear, and `claimers` do both."""

    claimers: Sequence[int] = ()
    setters: Sequence[int] = ()
    tester: int = 0
    is_owed: bool = False


class _Sum:
    """The field of a constraint that takes more than a flag."""

    def __init__(self, constraint: Constraint, step_of: Sequence[int]) -> None:
        self.constraint, self.most, self.shift = constraint, most_remembered(constraint), 0
        self.mask = (1 << self.most.bit_length()) - 1
        self.weights: dict[int, dict[int, int]] = defaultdict(dict)
        for variable, weight in constraint.terms:
            self.weights[step_of[variable]][variable] = weight
        self.to_come = sum(max(weights.values()) for weights in self.weights.values())

    def range_for(self, weight: int) -> Range:
        has_bound = self.constraint.high == self.most
        least = max(self.constraint.low - self.to_come - weight, 0)
        return Range(self.shift, self.mask, least, self.most - weight * has_bound)


class _Layout:
    """Gives a constraint its bits when it begins, and takes them back when it is done."""

    def __init__(self, problem: Problem, plan: Plan, watch: Watch) -> None:
        model, tally, _, self._script = problem
        self._tally, self._weights = tally, plan.weights
        self._top = sum(tally.values()).bit_length()
        self._frontiers: dict[int, Frontier] = {}
        self._last_step = {
            event.graph: number
            for number, run in enumerate(plan.runs if self._script else ())
            for events in self._events_of(run).values()
            for event in events
        }
        self._tally_mask = (1 << self._top) - 1
        self._free: dict[int, list[int]] = defaultdict(list)
        self._claims, self._sets, self._tests = (defaultdict[int, int](int) for _ in range(3))
        self._beginning: dict[int, list[tuple[_Flag, int]]] = defaultdict(list)
        self._ending: dict[int, list[tuple[int, bool]]] = defaultdict(list)
        self._sums: dict[int, list[_Sum]] = defaultdict(list)
        self._begun: set[_Sum] = set()
        self._step_of = [0] * (model.size + 1)
        for number, run in enumerate(plan.runs):
            for variable in run:
                self._step_of[variable] = number
        constraints = plan.constraints_of(model)
        # Without the variables of weight 0, a lower bound can be out of reach.
        self._is_hopeless = any(constraint.never_holds for constraint in constraints)
        for flag in self._flags(watch.through(constraints, 16)):
            users = flag.claimers or [*flag.setters, flag.tester or flag.setters[0]]
            numbers = list(map(self._step_of.__getitem__, users))
            self._beginning[min(numbers)].append((flag, max(numbers)))

    def _flags(self, constraints: Iterable[Constraint]) -> Iterator[_Flag]:
        """All the pairs that can rule one variable out share a bit, so more states are alike."""
        blockers: dict[int, list[int]] = defaultdict(list)
        for constraint in filter(lambda c: c.literals, constraints):
            if constraint.is_exclusive and len(constraint.literals) == 2 and not constraint.low:
                earlier, later = sorted(constraint.literals, key=self._step_of.__getitem__)
                blockers[later].append(earlier)
            elif constraint.is_exclusive:
                yield _Flag(claimers=constraint.literals, is_owed=constraint.low > 0)
            elif constraint.low == 1 and constraint.high == constraint.capacity:
                yield _Flag(setters=constraint.literals, is_owed=True)
            else:
                field = _Sum(constraint, self._step_of)
                for number in field.weights:
                    self._sums[number].append(field)
        yield from (_Flag(setters=earlier, tester=later) for later, earlier in blockers.items())

    def step(self, number: int, run: Sequence[int]) -> Step:
        for flag, end in self._beginning.pop(number, ()):
            self._begin(flag, end)
        fields = [(field, field.weights.pop(number)) for field in self._sums.pop(number, ())]
        for field, weights in fields:
            if field not in self._begun:
                self._begun.add(field)
                field.shift = self._take(field.mask.bit_length())
            field.to_come -= max(weights.values())
        events = self._events_of(run)
        frontiers = {x.graph: self._frontier(x.graph) for own in events.values() for x in own}
        ending = self._ending.pop(number, ())
        owed = sum(is_owed << shift for shift, is_owed in ending)
        closed, summed = sum(1 << shift for shift, _ in ending), 0
        self._free[1] += [shift for shift, _ in ending]
        for field, _ in fields:
            summed |= field.mask << field.shift
            if not field.to_come:
                closed |= field.mask << field.shift
                self._free[field.mask.bit_length()].append(field.shift)
        variables = () if self._is_hopeless else run if self._script else (0, *run)
        options = [option for v in variables for option in self._options(v, owed, fields)]
        tallied = self._tally_mask if any(map(self._tally.get, run)) else 0
        step = Step(options, closed, summed, tallied, self._top)
        step.events, step.frontiers = events, frontiers
        for graph, frontier in frontiers.items():
            step.touched |= frontier.bits
            if self._last_step[graph] == number:
                for shift, bits in frontier.fields:
                    self._free[bits].append(shift)
        return step

    def _events_of(self, run: Sequence[int]) -> dict[int, Sequence[Event]]:
        return {variable: self._script.events[variable] for variable in run} if self._script else {}

    def _frontier(self, graph: int) -> Frontier:
        if graph not in self._frontiers:
            assert self._script
            self._frontiers[graph] = Frontier.laid_out(self._script.shapes[graph], self._take)
        return self._frontiers[graph]

    def _begin(self, flag: _Flag, end: int) -> None:
        shift = self._take(1)
        self._ending[end].append((shift, flag.is_owed))
        bit, claims, sets = 1 << shift, self._claims, self._sets
        for variable in flag.claimers:
            claims[variable] |= bit
        for variable in flag.setters:
            sets[variable] |= bit
        if flag.tester:
            self._tests[flag.tester] |= bit

    def _options(
        self, variable: int, owed: int, fields: list[tuple[_Sum, dict[int, int]]]
    ) -> list[Option]:
        claims = self._claims.pop(variable, 0)
        sets = claims | self._sets.pop(variable, 0)
        wanted, adds = owed & ~sets, self._tally.get(variable, 0)
        tested = claims | self._tests.pop(variable, 0) | wanted
        ranges, caps = [], []
        for field, weights in fields:
            weight = weights.get(variable, 0)
            allowed = field.range_for(weight)
            if allowed.least > allowed.most:
                return []
            if allowed.least or allowed.most < field.most:
                ranges.append(allowed)
            if weight and field.to_come and field.constraint.high > field.most:
                caps.append(Cap(field.shift, field.mask, min(weight, field.most), field.most))
            elif field.to_come:
                adds += weight << field.shift
        option = Option(variable, tested, wanted, ranges, sets, adds, caps)
        return [option] * self._weights.get(variable, 1)

    def _take(self, bits: int) -> int:
        """A field lies within one word."""
        if not bits:
            return 0
        if self._free[bits]:
            return self._free[bits].pop()
        if (spare := -self._top % WORD) < bits:
            self._free[1] += range(self._top, self._top + spare)
            self._top += spare
        self._top += bits
        return self._top - bits
