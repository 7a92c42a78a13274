"""Propagation that remembers why each value was set, and can be taken back."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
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
        self._owners = [index for index, _ in owned]
        self._cuts = [(index, x.cuts) for index, rule in numbered for x in rule.graph_constraints]
        self.trail: list[int] = []
        self.times: dict[int, int] = {}
        self.causes: dict[int, Cause] = {}
        self._sure = {TRUE}
        self._possible = {TRUE, *range(-size, size + 1)}
        self._waiting = deque(filter(self.is_tight, range(len(self.constraints))))

    def assign(self, variable: int, value: int, cause: Cause | None = None) -> None:
        self.values[variable], self.times[variable] = value, len(self.trail)
        self.trail.append(variable)
        self._sure.add(literal := variable if value else -variable)
        self._possible.remove(-literal)
        if cause:
            self.causes[variable] = cause
        upper_slack, lower_slack, heaviest = self.upper_slack, self.lower_slack, self._heaviest
        for index, weight in self.uses[variable]:
            margins = upper_slack if (weight > 0) == value else lower_slack
            margins[index] -= abs(weight)
            if margins[index] < heaviest[index]:
                self._waiting.append(index)

    def back_to(self, time: int) -> None:
        self._waiting.clear()
        while len(self.trail) > time:
            variable = self.trail.pop()
            self._sure.remove(literal := variable if self.values[variable] else -variable)
            self._possible.add(-literal)
            self.unset(variable)
            self.causes.pop(variable, None)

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
        while waiting:
            index = waiting.popleft()
            upper_slack, lower_slack, time = (
                self.upper_slack[index],
                self.lower_slack[index],
                len(self.trail),
            )
            rule, constraint = self._owners[index], self.constraints[index]
            if upper_slack < 0 or lower_slack < 0:
                return Cause(rule, constraint.literals, upper_slack < 0, time)
            if seen.get(index) == (margin := min(upper_slack, lower_slack)):
                continue
            seen[index] = margin
            for literal, weight in constraint.terms:
                if weight > margin and abs(literal) not in values:
                    cause = Cause(rule, constraint.literals, weight <= lower_slack, time)
                    value = int((literal > 0) != cause.is_full)
                    if not (hold and hold(abs(literal), value, cause)):
                        self.assign(abs(literal), value, cause)
        return None

    def _by_cuts(self, literals: set[int], hold: Hold | None) -> Cause | None:
        """What is sure shows that a group must grow, and what is possible shows that it cannot."""
        sure, possible = self._sure, self._possible
        for rule, cuts in self._cuts:
            for clause in map(set, list(cuts(literals))):
                if len(left := clause & possible) <= 1 and sure.isdisjoint(left):
                    cause = Cause(rule, tuple(clause - {FALSE}), False, len(self.trail))
                    if not left:
                        return cause
                    (literal,) = left
                    if not (hold and hold(abs(literal), int(literal > 0), cause)):
                        self.assign(abs(literal), int(literal > 0), cause)
        return None

    def grounds(self, cause: Cause) -> list[int]:
        """The earlier values that made the constraint bite."""
        sure, times, (_, literals, is_full, time) = self._sure, self.times, cause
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
