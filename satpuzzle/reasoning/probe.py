"""Quick questions to a solver that is kept from one board to the next."""

from collections.abc import Generator, Hashable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.live import LiveEncoder, Stated
from satpuzzle.model import Assignment, Encoding, Statement
from satpuzzle.reasoning.oracle import Oracle, TooHard
from satpuzzle.watch import Watch

Answer = Set[Any]

SIZES = 4  # of board, for each of which a solver is kept
PATIENCE = 400_000  # propagations for a question; not seconds, so that a seed repeats


class Prober:
    """It gives each board's `Probe` the solver of the last one, where their encodings agree."""

    def __init__(self, expects_edits: bool = False) -> None:
        self._expects_edits = expects_edits
        self._by_size: dict[Hashable, _Kept] = {}

    def grounded(self, puzzle: Puzzle) -> Puzzle:
        """An equal puzzle, which has taken over what it can from the last one of its size."""
        encoder = self._kept_for(puzzle).encoder
        return encoder.grounded(puzzle) if encoder else puzzle

    def shared(self, puzzle: Puzzle, watch: Watch) -> float:
        """The share of such a puzzle's rules that a kept solver can reuse."""
        encoder = self._kept_for(puzzle).encoder
        return encoder.shared(puzzle, watch) if encoder else 0

    def probe(self, puzzle: Puzzle, watch: Watch) -> "Probe":
        kept = self._kept_for(puzzle)
        try:
            if kept.encoder:
                stated = kept.encoder.stated(puzzle := kept.encoder.grounded(puzzle), watch)
            else:
                encoding = family_of(puzzle).encode(puzzle, watch)
                always = Statement(encoding.constraints, encoding.graph_constraints)
                stated = Stated(encoding, always, [])
            if kept.loaded is None or kept.loaded.encoding is not stated.encoding:
                kept.loaded = _Loaded(puzzle, stated, watch)
            return Probe(puzzle, kept.loaded, kept.loaded.indices(stated.own, watch), watch)
        except BaseException:
            self._by_size.clear()  # or an encoding and its solver would be out of step
            raise

    def _kept_for(self, puzzle: Puzzle) -> "_Kept":
        key = puzzle.kind, getattr(puzzle, "size", None)
        if (kept := self._by_size.pop(key, None)) is None:
            make = family_of(puzzle).live
            kept = _Kept(make(self._expects_edits) if make else None)
            if len(self._by_size) >= SIZES:
                del self._by_size[next(iter(self._by_size))]
        self._by_size[key] = kept
        return kept


@dataclass
class _Kept:
    encoder: LiveEncoder[Any] | None
    loaded: "_Loaded | None" = None


class _Loaded:
    """An encoding in its solver. The two take turns in numbering new variables."""

    def __init__(self, puzzle: Puzzle, stated: Stated, watch: Watch) -> None:
        self.encoding: Encoding[Any] = stated.encoding
        model, meanings = self.encoding.model, self.encoding.meanings
        self.oracle = Oracle(model.size, (), stated.always, watch)
        if model.lazy:
            self.oracle.lazy = lambda true: model.broken_by(
                tuple(x for x in true if x <= model.size)
            )
        self.answers = model.answers
        self.loose = frozenset(model.loose_variables())
        chosen = family_of(puzzle).choices(meanings[x - 1] for x in self.answers)
        self.variables = {meanings[x - 1]: x for x in self.answers if meanings[x - 1] in chosen}
        self.helpers, self.is_plain = model.helpers, model.is_plain
        self._indices: dict[int, int] = {}

    def indices(self, statements: list[Statement], watch: Watch) -> list[int]:
        oracle, indices = self.oracle, self._indices
        oracle.watch, oracle.size = watch, len(self.encoding.meanings)
        for statement in statements:
            if id(statement) not in indices:
                indices[id(statement)] = oracle.add(statement)
        oracle.load()
        oracle.forget()
        self.note_variables()
        return [indices[id(statement)] for statement in statements]

    def note_variables(self) -> None:
        if (size := len(self.encoding.meanings)) < self.oracle.size:
            self.encoding.declare([(_Loaded, x) for x in range(size, self.oracle.size)], True)


class Probe:
    """One board in a solver. `variables` has the variable of each choice."""

    def __init__(self, puzzle: Puzzle, loaded: _Loaded, active: list[int], watch: Watch) -> None:
        self.puzzle, self.variables = puzzle, loaded.variables
        self._loaded, self._oracle, self._active, self._watch = loaded, loaded.oracle, active, watch
        self._choices = family_of(puzzle).choices
        self._true: Assignment = ()
        self.is_plain = loaded.is_plain

    def literals(self, answer: Answer) -> list[int]:
        return [v if choice in answer else -v for choice, v in self.variables.items()]

    def solve(
        self, phases: Sequence[int], assumptions: Sequence[int] = (), effort: int | None = PATIENCE
    ) -> frozenset[Any] | None:
        """`phases` are the literals to try first. Raises `TooHard` past the effort."""
        loaded, oracle = self._loaded, self._oracle
        oracle.watch = self._watch
        if phases:
            oracle.prefer(phases)
        if not oracle.is_satisfiable(self._active, assumptions, effort):
            return None
        true = oracle.true_variables(loaded.answers[-1] if loaded.answers else 0)
        self._true = true = tuple([x for x in true if x not in loaded.helpers])
        return self._choices(loaded.encoding.meanings_of(true))

    def solutions(self, effort: int | None = None) -> Generator[frozenset[Any], None, None]:
        with self._briefly() as switch:
            assumptions: tuple[int, ...] = ()
            while (found := self.solve((), assumptions, effort)) is not None:
                true, assumptions = self._true, (switch,)
                yield found
                loose = self._loaded.loose.difference(true)
                self._oracle.add_while(switch, [*[-x for x in true], *loose])

    def other_than(self, answer: Answer, effort: int | None = None) -> frozenset[Any] | None:
        with self._briefly() as switch:
            self._oracle.add_while(switch, [-x for x in self.literals(answer)])
            return self.solve((), [switch], effort)

    def doubts(self, answer: Answer, most: float) -> set[Any]:
        """The choices in which other solutions differ, until they are more than `most`.

        If a question takes too long, all are in doubt.
        """
        doubts: set[Any] = set()
        phases = self.literals(answer)
        with self._briefly() as switch:
            while len(doubts) <= most:
                sure = (-x for choice, x in zip(self.variables, phases) if choice not in doubts)
                self._oracle.add_while(switch, sure)
                try:
                    other = self.solve(phases, [switch])
                except TooHard:
                    return set(self.variables)
                if other is None:
                    break
                doubts |= other ^ answer
        return doubts

    def varied(self, effort: int | None) -> Iterator[frozenset[Any]]:
        """Solutions, as their meanings, until each literal that any solution has is among them.

        The effort is for them all.
        """
        loaded, start = self._loaded, self._oracle.effort_spent
        unseen = {literal: None for x in loaded.answers for literal in (x, -x)}
        with self._briefly() as switch:
            assumptions: tuple[int, ...] = ()
            while True:
                left = effort and max(effort + start - self._oracle.effort_spent, 1)
                if self.solve(list(unseen)[::-1], assumptions, left) is None:
                    return
                true, assumptions = set(self._true), (switch,)
                unseen = {x: None for x in unseen if (abs(x) in true) != (x > 0)}
                yield frozenset(loaded.encoding.meanings_of(self._true))
                self._oracle.add_while(switch, unseen)
                if left == 1:
                    raise TooHard

    @contextmanager
    def _briefly(self) -> Iterator[int]:
        """A switch for clauses that no later question may be held to."""
        switch = self._oracle.brief_switch()
        self._loaded.note_variables()
        try:
            yield switch
        finally:
            self._oracle.retire(switch)
