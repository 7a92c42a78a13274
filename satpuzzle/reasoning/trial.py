"""Suppose a value, and follow single clues to a contradiction."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from satpuzzle.engines.propagation import forced_by
from satpuzzle.reasoning.knowledge import Deduction, Knowledge, Link
from satpuzzle.watch import Watch


class Outcome(NamedTuple):
    chain: tuple[Link, ...]
    """Empty if nothing went wrong."""
    reach: int
    """How many unknowns the supposition settled."""


class Trial:
    """Only the opposite of a solution's value can fail. Outcomes are kept until a clue changes."""

    def __init__(
        self,
        knowledge: Knowledge,
        solution: Mapping[int, int],
        depth: float,
        shortest: bool,
        watch: Watch,
    ) -> None:
        self._knowledge, self._solution, self._watch = knowledge, solution, watch
        self._depth, self._shortest = depth, shortest
        self._outcomes: dict[int, Outcome] = {}
        self._readers: dict[int, set[int]] = defaultdict(set)

    def changed(self, clues: Iterable[int]) -> None:
        for index in clues:
            for unknown in self._readers.pop(index, ()):
                self._outcomes.pop(unknown, None)

    def find(self) -> Deduction | None:
        known = self._knowledge
        chains = ((u, self._chain(u)) for u in self._watch.through(list(known.undecided()), 16))
        failing = ((u, chain) for u, chain in chains if 0 < len(chain) <= self._depth)
        found = (
            min(failing, key=lambda x: len(x[1]), default=None)
            if self._shortest
            else next(failing, None)
        )
        if found is None:
            return None
        unknown, chain = found
        clues = {link.clue: known.left(link.clue) for link in chain}
        return Deduction("trial", {unknown: self._solution[unknown]}, clues, chain=chain)

    def _chain(self, unknown: int) -> tuple[Link, ...]:
        known, outcome = self._knowledge, self._outcomes.get(unknown)
        # The total changes at every step, but matters only once a supposition could use it up.
        total = known.total
        if not outcome or (
            total is not None
            and min(known.upper_slack[total], known.lower_slack[total]) <= outcome.reach
        ):
            outcome = self._outcomes[unknown] = self._suppose(unknown)
        return outcome.chain

    def _suppose(self, supposed: int) -> Outcome:
        known = self._knowledge
        links: list[Link] = []
        times: dict[int, int] = {}  # for each unknown that is set here, how many links came before
        waiting: deque[int] = deque()

        def settle(values: Mapping[int, int]) -> int | None:
            """A clue that can no longer be met, if there is one."""
            for unknown, value in values.items():
                known.set(unknown, value)
                times[unknown] = len(links)
            touched = [index for unknown in values for index, _ in known.uses[unknown]]
            waiting.extend(filter(known.is_tight, touched))
            for index in touched:
                if index != known.total:
                    self._readers[index].add(supposed)
            return min(filter(known.is_broken, touched), default=None)

        broken = settle({supposed: 1 - self._solution[supposed]})
        while waiting and broken is None:
            index = waiting.popleft()
            left = known.left(index)
            values, plain = forced_by(left), set(left.literals)
            for is_full in (True, False):
                side = {u: v for u, v in values.items() if ((u in plain) != v) == is_full}
                if side and broken is None:
                    links.append(Link(index, side, is_full))
                    broken = settle(side)
        chain = (
            ()
            if broken is None
            else self._needed([*links, Link(broken, {}, known.upper_slack[broken] < 0)], times)
        )
        for unknown in times:
            known.unset(unknown)
        return Outcome(chain, len(times))

    def _needed(self, links: list[Link], times: Mapping[int, int]) -> tuple[Link, ...]:
        """Backwards from the contradiction: only the links, and the values, that lead to it."""
        known = self._knowledge
        needed: set[int] = set()
        kept: list[Link] = []
        for time, (index, values, is_full) in reversed(list(enumerate(links))):
            if not kept or not needed.isdisjoint(values):
                kept.append(Link(index, {u: v for u, v in values.items() if u in needed}, is_full))
                literals = set(known.constraints[index].literals)
                sign = {u: 1 if known.values[u] == is_full else -1 for u in times}
                needed.update(u for u in times if times[u] <= time and sign[u] * u in literals)
        return tuple(reversed(kept))
