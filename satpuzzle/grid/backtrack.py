"""The reference backtracker for every genre. It knows the rules only through `Evaluator`."""

from collections.abc import Iterator

from satpuzzle.families.picture import Picture
from satpuzzle.grid.holds import NO, Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.rules import quoted_rule
from satpuzzle.language.terms import Choice, Graph, Term, Truth, terms_in
from satpuzzle.language.values import in_words
from satpuzzle.watch import Watch
from satpuzzle.words import listed

Move = tuple[Term, int]
"""An unknown and its value."""

LOOKED_AHEAD_UP_TO = 40  # unknowns in one fact
VALUES_TOLD = 9


class GridPosition:
    """Fills in the unknown with the fewest values left, and then strikes out values near it."""

    def __init__(self, puzzle: Grid, watch: Watch) -> None:
        self.grounding, self._watch = puzzle.grounding, watch
        unknowns = [x for answer in self.grounding.answers.values() for x in answer.values()]
        unknowns.sort(key=_in_reading_order)
        self.known: dict[Term, int] = {}
        self.open = {unknown: list(range(unknown.low, unknown.high + 1)) for unknown in unknowns}
        self.struck: list[list[tuple[Term, list[int]]]] = []
        self.facts_at: dict[Term, list[tuple[Truth, list[Term]]]] = {x: [] for x in unknowns}
        self.wide: list[Truth] = []
        """The facts about groups, any of which may depend on any unknown."""
        self._within: dict[Term, dict[Term, None] | None] = {}
        facts = [fact.truth for fact in self.grounding.facts(watch)]
        self.doomed = NO in map(Evaluator({}).__getitem__, watch.through(facts, 16))
        for truth in watch.through(facts, 16):
            if (within := self._unknowns_in(truth)) is None:
                self.wide.append(truth)
                continue
            near = list(within) if len(within) <= LOOKED_AHEAD_UP_TO else []
            for unknown in within:
                self.facts_at[unknown].append((truth, near))
            if len(near) == 1:
                self._strike(near[0], truth)

    def moves(self) -> Iterator[Move]:
        unknown = self._next_unknown()
        if self.doomed or unknown is None:
            return
        facts = [*(truth for truth, _ in self.facts_at[unknown]), *self.wide]
        yield from ((unknown, x) for x in self.open[unknown] if self._allows(unknown, x, facts))

    def play(self, move: Move) -> None:
        self.known[move[0]] = move[1]
        self.struck.append([])
        for truth, near in self.facts_at[move[0]]:
            for unknown in near:
                if unknown not in self.known:
                    self.struck[-1].append((unknown, self.open[unknown]))
                    self._strike(unknown, truth)

    def take_back(self, move: Move) -> None:
        del self.known[move[0]]
        for unknown, values in reversed(self.struck.pop()):
            self.open[unknown] = values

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
        if self.doomed or (unknown := self._next_unknown()) is None:
            return f"nothing can keep {self._broken({})}"
        by_rule: dict[str, list[str]] = {}
        for value in range(unknown.low, unknown.high + 1)[:VALUES_TOLD]:
            word = ["none", "one"][value] if unknown.is_truth else str(value)
            by_rule.setdefault(self._broken({**self.known, unknown: value}), []).append(word)
        reasons = [f"{listed(words, 'or')} breaks {rule}" for rule, words in by_rule.items()]
        reasons += ["and so on"] * (unknown.high - unknown.low >= VALUES_TOLD)
        name, place = unknown.args
        return f"for {name} at {in_words(place, self.grounding.board)}, {'; '.join(reasons)}"

    def picture(self) -> Picture:
        from satpuzzle.grid.draw import picture_of

        return picture_of(self.grounding, self.known)

    def _next_unknown(self) -> Term | None:
        unfilled = (unknown for unknown in self.open if unknown not in self.known)
        return min(unfilled, key=lambda unknown: len(self.open[unknown]), default=None)

    def _broken(self, known: dict[Term, int]) -> str:
        evaluator = Evaluator(known)
        fact = next(x for x in self.grounding.facts(self._watch) if evaluator[x.truth] == NO)
        return quoted_rule(self.grounding, fact, evaluator)

    def _strike(self, unknown: Term, truth: Truth) -> None:
        self.open[unknown] = [x for x in self.open[unknown] if self._allows(unknown, x, [truth])]

    def _allows(self, unknown: Term, value: int, facts: list[Truth]) -> bool:
        self.known[unknown] = value
        try:
            return NO not in map(Evaluator(self.known).__getitem__, facts)
        finally:
            del self.known[unknown]

    def _unknowns_in(self, term: Truth) -> dict[Term, None] | None:
        if not isinstance(term, Term) or term.op == "unknown":
            return {term: None} if isinstance(term, Term) else {}
        if term not in self._within:
            self._watch.tick()
            parts = [self._unknowns_in(part) for part in terms_in(term.args)]
            is_wide = None in parts or isinstance(term.args[0], Graph)
            self._within[term] = None if is_wide else {x: None for p in parts for x in p or ()}
        return self._within[term]


def _in_reading_order(unknown: Term) -> tuple[float, ...]:
    place = unknown.args[1]
    ends = place if type(place[0]) is tuple else (place, place)
    return tuple([(one + other) / 2 for one, other in zip(*ends)])
