"""Propagation that remembers why each value was set, and can be taken back."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import neg
from typing import NamedTuple

from satpuzzle.connectivity import FALSE, TRUE
from satpuzzle.engines.propagation import Propagator
from satpuzzle.model import Model, Statement
from satpuzzle.watch import Watch


class Cause(NamedTuple):
    """A constraint at the moment when it forced a value, or broke."""

    rule: int | None
    literals: tuple[int, ...]
    is_full: bool
    """Whether it is the upper bound that bites."""
    time: int
    """How many values had been set by then."""
    cut: str = ""
    """If a graph gave it: "closed" if a group must grow, and "apart" if groups cannot meet."""


Hold = Callable[[int, int, Cause], bool]
"""It is offered each forced value, and returns true to keep that from being set."""


class Trail(Propagator):
    """The rules are numbered from 0. What is `free` belongs to none."""

    def __init__(
        self, size: int, rules: Sequence[Statement], free: Statement, watch: Watch
    ) -> None:
        numbered = [*enumerate(rules), (None, free)]
        owned = [(index, x) for index, rule in numbered for x in rule.constraints]
        super().__init__(Model(size, [constraint for _, constraint in owned]), watch)
        self.owners = [index for index, _ in owned]
        self._cuts = [(index, x.cuts) for index, rule in numbered for x in rule.graph_constraints]
        self.trail: list[int] = []
        self.times: dict[int, int] = {}
        self.causes: dict[int, Cause] = {}
        self._sure = {TRUE}
        self._possible = {TRUE, *range(-size, size + 1)}
        self._waiting = deque(filter(self.is_tight, range(len(self.constraints))))

    @cached_property
    def _effects(self) -> dict[int, list[tuple[list[int], int, int, int]]]:
        """For each literal: the slacks that it takes from, leaving out bounds that always hold."""
        effects = defaultdict(list)
        for index, rule in enumerate(self.constraints):
            heaviest, is_capped = self._heaviest[index], rule.high < rule.capacity
            for literal, weight in rule.terms:
                if is_capped:
                    effects[literal].append((self.upper_slack, index, weight, heaviest))
                if rule.low:
                    effects[-literal].append((self.lower_slack, index, weight, heaviest))
        return effects

    def assign(self, variable: int, value: int, cause: Cause | None = None) -> None:
        self.values[variable], self.times[variable] = value, len(self.trail)
        self.trail.append(variable)
        self._sure.add(literal := variable if value else -variable)
        self._possible.remove(-literal)
        if cause:
            self.causes[variable] = cause
        for slacks, index, weight, heaviest in self._effects[literal]:
            slacks[index] = slack = slacks[index] - weight
            if slack < heaviest:
                self._waiting.append(index)

    def back_to(self, time: int) -> None:
        self._waiting.clear()
        values, effects, causes = self.values, self._effects, self.causes
        literals = [x if values.pop(x) else -x for x in self.trail[time:]]
        for literal in literals:
            causes.pop(abs(literal), None)
            for slacks, index, weight, _ in effects[literal]:
                slacks[index] += weight
        self._sure.difference_update(literals)
        self._possible.update(map(neg, literals))
        del self.trail[time:]

    def run(self, hold: Hold | None = None, with_cuts: bool = True) -> Cause | None:
        """Set what is forced. Returns what broke, if anything did."""
        while (broken := self._by_constraints(hold)) is None and with_cuts:
            time = len(self.trail)
            broken = self._by_cuts(self._sure, hold)
            if broken is None and len(self.trail) == time:
                broken = self._by_cuts(self._possible, hold)
            if broken or len(self.trail) == time:
                break
        return broken

    def _by_constraints(self, hold: Hold | None) -> Cause | None:
        values, waiting, seen = self.values, self._waiting, dict[int, int]()
        uppers, lowers, constraints = self.upper_slack, self.lower_slack, self.constraints
        while waiting:
            index = waiting.popleft()
            upper, lower, (literals, _, _, _, weights) = (
                uppers[index],
                lowers[index],
                constraints[index],
            )
            margin, time = upper if upper < lower else lower, len(self.trail)
            if margin < 0:
                return Cause(self.owners[index], literals, upper < 0, time)
            if seen.get(index) == margin:
                continue
            seen[index] = margin
            if weights:
                forced = [
                    x for x in zip(literals, weights) if x[1] > margin and abs(x[0]) not in values
                ]
            else:
                forced = [(x, 1) for x in literals if abs(x) not in values]
            for literal, weight in forced:
                cause = Cause(self.owners[index], literals, weight <= lower, time)
                value = int((literal > 0) != cause.is_full)
                if not (hold and hold(abs(literal), value, cause)):
                    self.assign(abs(literal), value, cause)
        return None

    def _by_cuts(self, literals: set[int], hold: Hold | None) -> Cause | None:
        """What is sure shows that a group must grow, and what is possible shows that it cannot."""
        sure, possible = self._sure, self._possible
        kind = "closed" if literals is sure else "apart"
        for rule, cuts in self._cuts:
            for clause in map(set, list(cuts(literals))):
                if len(left := clause & possible) <= 1 and sure.isdisjoint(left):
                    cause = Cause(rule, tuple(clause - {FALSE}), False, len(self.trail), kind)
                    if not left:
                        return cause
                    (literal,) = left
                    if not (hold and hold(abs(literal), int(literal > 0), cause)):
                        self.assign(abs(literal), int(literal > 0), cause)
        return None

    def grounds(self, cause: Cause) -> list[int]:
        """The earlier values that made the constraint bite."""
        sure, times, (_, literals, is_full, time, _) = self._sure, self.times, cause
        bitten = sure.intersection(literals if is_full else [-x for x in literals])
        return [abs(x) for x in bitten if times[abs(x)] < time]

    def cone(self, variables: Iterable[int], since: int = 0) -> list[int]:
        """Those and all that they rest on, of what was set since then, in order."""
        seen, rim, followed = set[int](), list(variables), set[tuple[int, int]]()
        while rim:
            variable = rim.pop()
            if variable not in seen and self.times[variable] >= since:
                seen.add(variable)
                cause = self.causes.get(variable)
                if (
                    cause
                    and (key := (id(cause.literals), 2 * cause.time + cause.is_full))
                    not in followed
                ):
                    followed.add(key)
                    rim += self.grounds(cause)
        return sorted(seen, key=self.times.__getitem__)

    def rules_of(self, variables: Sequence[int]) -> Iterator[int]:
        """Those that set them, the latest first."""
        rules = (self.causes[x].rule for x in reversed(variables) if x in self.causes)
        return (rule for rule in rules if rule is not None)
