"""The reference backtracker for every genre. It knows the rules only through `Evaluator`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from satpuzzle.families.picture import Picture
from satpuzzle.grid.components import NO, size_limits
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.rules import quoted_rule
from satpuzzle.language.terms import Choice, Graph, Term, Truth, terms_in
from satpuzzle.language.values import in_words
from satpuzzle.watch import Watch
from satpuzzle.words import listed

Move = tuple[Term, int]
"""An unknown and its value."""
Struck = list[tuple[Term, frozenset[int]]]
"""Unknowns, each with values that a fact forbids it."""

LOOKED_AHEAD_UP_TO = 40  # unknowns in one fact
REMEMBERED = 200_000  # states of facts
BESIDE, NEAR = 1.5, 2.5  # cells
VALUES_TOLD = 9
VALUES_TRIED = 3  # of an unknown, for it to be worth looking ahead


class GridPosition:
    """Each move strikes out the values that a fact near it then forbids.

    An unknown with one value left comes first. Or else each is tried out, to find one that nearly
    all its values fail for, or that settles most. That decides only the order of the moves.
    """

    def __init__(self, puzzle: Grid, watch: Watch) -> None:
        self.grounding, self._watch = puzzle.grounding, watch
        unknowns = [x for answer in self.grounding.answers.values() for x in answer.values()]
        self._places = {x: _middle_of(x) for x in sorted(unknowns, key=_middle_of)}
        self.known: dict[Term, int] = {}
        self.open = {x: frozenset(range(x.low, x.high + 1)) for x in self._places}
        self._earlier: list[Struck] = []  # for each move, the values that were open before it
        self._facts_at: dict[Term, list[tuple[Truth, list[Term]]]] = {x: [] for x in unknowns}
        self._wide: list[Truth] = []
        """The facts about groups or many unknowns, which strike nothing out."""
        self._within: dict[Term, dict[Term, None] | None] = {}
        self._struck: dict[tuple[object, ...], Struck] = {}
        self._wide_near: dict[Term, list[Truth]] = {}
        self._dead_ends: Counter[Term] = Counter()
        self._next: Term | None = None
        self._focus = next(iter(self._places), None)
        facts = list(dict.fromkeys(fact.truth for fact in self.grounding.facts(watch)))
        self._limits = size_limits(facts)
        self.doomed = NO in map(self._evaluator().__getitem__, watch.through(facts, 16))
        for truth in watch.through(facts, 16):
            if (within := self._unknowns_in(truth)) is None or len(within) > LOOKED_AHEAD_UP_TO:
                self._wide.append(truth)
                continue
            scope = list(within)
            for unknown in scope:
                self._facts_at[unknown].append((truth, scope))
            for unknown, values in self._struck_by(truth, scope) if len(scope) == 1 else ():
                self.open[unknown] -= values

    def moves(self) -> Iterator[Move]:
        if self.doomed or len(self.known) == len(self.open):
            return
        self._next = unknown = self._next_unknown()
        is_forced = len(self.open[unknown]) == 1 and len(self.known) + 1 < len(self.open)
        for value in sorted(self.open[unknown]):
            if is_forced or self._allows(unknown, value, self._wide):
                yield unknown, value

    def play(self, move: Move) -> None:
        self.known[move[0]] = move[1]
        self._earlier.append(earlier := [])
        for truth, scope in self._facts_at[move[0]]:
            for unknown, values in self._struck_by(truth, scope):
                if not values.isdisjoint(left := self.open[unknown]):
                    earlier.append((unknown, left))
                    self.open[unknown] = left - values

    def take_back(self, move: Move) -> None:
        del self.known[move[0]]
        self.open.update(reversed(self._earlier.pop()))

    def solution(self) -> frozenset[Choice] | None:
        if self.doomed or len(self.known) < len(self.open):
            return None
        return frozenset(
            Choice(unknown.args[0], unknown.args[1], value)
            for unknown, value in self.known.items()
            if value or not unknown.is_truth
        )

    def outlook(self) -> tuple[int, int]:
        return Evaluator(self.known)[self.grounding.objective]

    def say(self, move: Move) -> str:
        (name, place), value = move[0].args, move[1]
        what = f"{name} {value}" if not move[0].is_truth else name if value else f"no {name}"
        return f"{what} at {in_words(place, self.grounding.board)}"

    def why_stuck(self) -> str:
        if self.doomed or (unknown := self._next) is None:
            return f"nothing can keep {self._broken({})}"
        by_rule: dict[str, list[str]] = {}
        for value in range(unknown.low, unknown.high + 1)[:VALUES_TOLD]:
            word = ["none", "one"][value] if unknown.is_truth else str(value)
            by_rule.setdefault(self._broken({**self.known, unknown: value}), []).append(word)
        reasons = [f"{listed(words, 'or')} breaks {rule}" for rule, words in by_rule.items()]
        reasons += ["and so on"] * (unknown.high - unknown.low >= VALUES_TOLD)
        name, place = unknown.args
        return f"for {name} at {in_words(place, self.grounding.board)}, {'; '.join(reasons)}"

    def where_stuck(self) -> list[Any]:
        return [] if self.doomed or self._next is None else [self._next.args[1]]

    def picture(self) -> Picture:
        from satpuzzle.grid.draw import picture_of

        return picture_of(self.grounding, self.known)

    def _next_unknown(self) -> Term:
        unfilled = [unknown for unknown in self.open if unknown not in self.known]
        fewest = min(unfilled, key=lambda unknown: len(self.open[unknown]))
        if not 1 < len(self.open[fewest]) <= VALUES_TRIED or len(unfilled) == 1:
            return fewest
        focus, urgency = self._places[self._focus or fewest], self._urgency()
        distances = {unknown: math.dist(self._places[unknown], focus) for unknown in unfilled}
        best, harmless = (0.0, fewest), dict[Move, int]()
        for unknown in sorted(unfilled, key=distances.__getitem__):
            is_aside = urgency and unknown not in urgency and distances[unknown] > BESIDE
            if is_aside or len(self.open[unknown]) > VALUES_TRIED:
                continue
            moves = [(unknown, value) for value in sorted(self.open[unknown])]
            gains = [gain for x in moves if (gain := harmless.get(x) or self._tried(x, harmless))]
            if len(gains) <= 1:
                self._dead_ends.update(() if gains else [unknown, *list(self.known)[-1:]])
                best = 0, unknown
                break
            weight = (1 + self._dead_ends[unknown]) * (1 + urgency.get(unknown, 0))
            if (score := weight / sum(1 / gain for gain in gains)) > best[0]:
                best = score, unknown
        self._focus = best[1]
        return best[1]

    def _urgency(self) -> dict[Term, float]:
        """A group that lacks little and has few ways to grow is soonest settled."""
        urgency: dict[Term, float] = defaultdict(float)
        for exits, lack in self._evaluator().growing():
            for unknown in (x for truth in exits for x in self._unknowns_in(truth) or ()):
                urgency[unknown] += 100 / (len(exits) ** 2 * lack)
        return urgency

    def _tried(self, first: Move, harmless: dict[Move, int]) -> int:
        """How many moves this and those that it forces are; 0 if they break a rule."""
        self._watch.tick()
        waiting, played, is_sound = [first], list[Move](), True
        while waiting and is_sound:
            if (move := waiting.pop())[0] not in self.known:
                self.play(move)
                played.append(move)
                for unknown, _ in self._earlier[-1]:
                    is_sound &= bool(values := self.open[unknown])
                    waiting += [(unknown, value) for value in values if len(values) == 1]
        is_sound = is_sound and NO not in map(self._evaluator().__getitem__, self._near(first[0]))
        for move in reversed(played):
            self.take_back(move)
        harmless.update(dict.fromkeys(played[1:] if is_sound else (), 1))
        return len(played) * is_sound

    def _near(self, unknown: Term) -> list[Truth]:
        """The wide facts, without those about the sizes at faraway points."""
        if unknown not in self._wide_near:
            place = self._places[unknown]
            self._wide_near[unknown] = [
                truth
                for truth, points in zip(self._wide, self._sized_points)
                if not points or any(math.dist(place, point) <= NEAR for point in points)
            ]
        return self._wide_near[unknown]

    @cached_property
    def _sized_points(self) -> list[list[Any]]:
        return [[] if size_limits([truth]) else list(_sized_in(truth, 3)) for truth in self._wide]

    def _struck_by(self, truth: Truth, scope: list[Term]) -> Struck:
        key = truth, *map(self.known.get, scope)
        if (struck := self._struck.get(key)) is None:
            if len(self._struck) > REMEMBERED:
                self._struck.clear()
            struck = self._struck[key] = []
            for unknown in scope:
                values = () if unknown in self.known else range(unknown.low, unknown.high + 1)
                if forbidden := [x for x in values if not self._allows(unknown, x, [truth])]:
                    struck.append((unknown, frozenset(forbidden)))
        return struck

    def _allows(self, unknown: Term, value: int, facts: Sequence[Truth]) -> bool:
        self.known[unknown] = value
        try:
            return NO not in map(self._evaluator().__getitem__, facts)
        finally:
            del self.known[unknown]

    def _evaluator(self) -> Evaluator:
        return Evaluator(self.known, self._limits)

    def _broken(self, known: dict[Term, int]) -> str:
        evaluator = Evaluator(known, self._limits)
        fact = next(x for x in self.grounding.facts(self._watch) if evaluator[x.truth] == NO)
        return quoted_rule(self.grounding, fact, evaluator)

    def _unknowns_in(self, term: Truth) -> dict[Term, None] | None:
        if not isinstance(term, Term) or term.op == "unknown":
            return {term: None} if isinstance(term, Term) else {}
        if term not in self._within:
            self._watch.tick()
            parts = [self._unknowns_in(part) for part in terms_in(term.args)]
            is_wide = None in parts or isinstance(term.args[0], Graph)
            self._within[term] = None if is_wide else {x: None for p in parts for x in p or ()}
        return self._within[term]


def _sized_in(term: Truth, depth: int) -> Iterator[Any]:
    if isinstance(term, Term) and term.op == "size":
        yield term.args[1] if type(term.args[1][0]) is not tuple else term.args[1][0]
    for part in terms_in(term.args) if isinstance(term, Term) and depth else ():
        yield from _sized_in(part, depth - 1)


def _middle_of(unknown: Term) -> tuple[float, ...]:
    place = unknown.args[1]
    ends = place if type(place[0]) is tuple else (place, place)
    return tuple([(one + other) / 2 for one, other in zip(*ends)])
