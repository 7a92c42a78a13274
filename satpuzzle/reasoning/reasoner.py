"""Solving as a player would: always by the easiest technique that makes progress."""

import math
from collections.abc import Callable, Collection, Iterator, Set
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from satpuzzle.engines.propagation import Values, forced_by
from satpuzzle.errors import InternalFault, OutOfTime
from satpuzzle.families.rulebook import Rulebook
from satpuzzle.families.settings import GRADES
from satpuzzle.reasoning.arithmetic import Partition, Subtract, Uniqueness
from satpuzzle.reasoning.deep import Deep
from satpuzzle.reasoning.knowledge import Deduction, Knowledge
from satpuzzle.reasoning.lemmas import Lemmas
from satpuzzle.reasoning.sets import Sets
from satpuzzle.reasoning.singles import Singles
from satpuzzle.reasoning.techniques import CHAINS, TRIALS, techniques_of
from satpuzzle.reasoning.trials import MEDIUM, Trials
from satpuzzle.watch import Watch


class Finder(NamedTuple):
    rank: int
    """Of the easiest grade that it can give."""
    find: Callable[[], Deduction | None]
    is_named: bool = True
    """False for the trials, which give way to any other step of their grade."""


class Reasoner:
    """It goes up to a grade, `without` some techniques, and to trials of `depth` links."""

    def __init__(
        self,
        book: Rulebook,
        answer: Set[Any],
        watch: Watch,
        grade: str = GRADES[-1],
        depth: float = math.inf,
        without: Collection[str] = (),
    ) -> None:
        self.known, self.techniques = Knowledge(book, answer, watch), techniques_of(book)
        self.is_unique, self.is_wary = True, False
        """Unless it is unique, a step by one of the genre's own techniques is put to the solver.

        If wary, a technique is dropped if the solution breaks it anywhere.
        """
        ranks = {name: GRADES.index(x.grade) for name, x in self.techniques.items()}
        self._most = GRADES.index(grade)
        self._ranks = {
            name: x for name, x in ranks.items() if x <= self._most and name not in without
        }
        self._depth = depth
        given = (x.constraints[0] for x in book.statements if book.is_given(x))
        self._tell({variable: value for x in given for variable, value in forced_by(x).items()})
        self.given = self.known.decided(self.known.told)

    def hint(self, assume_unique: bool = False) -> Iterator[Deduction]:
        """The next step, even if it only crosses out pencil marks. A short trial will do."""
        known = self.known
        if known.book.has_mentions:
            known.hardest = GRADES.index("hard"), known.book.lookahead
        return islice(self._every_step(assume_unique), 1)

    def steps(self, assume_unique: bool = False) -> Iterator[Deduction]:
        """A step that only crosses out pencil marks is left out unless a later one rests on it."""
        known, waiting, unneeded = self.known, list[Deduction](), dict[int, Deduction]()

        def needed() -> list[Deduction]:
            return [step for step in waiting if min(step.values) not in unneeded]

        try:
            for step in self._every_step(assume_unique):
                waiting.append(step)
                if not any(step.values.values()) and step.values.keys() <= known.pencilled:
                    unneeded |= dict.fromkeys(step.values, step)
                    continue
                for later in (resting := [step]):
                    for earlier in filter(None, map(unneeded.get, later.premises)):
                        resting.append(earlier)
                        for variable in earlier.values:
                            del unneeded[variable]
                if not unneeded:
                    yield from waiting
                    waiting.clear()
        except OutOfTime:
            yield from needed()
            raise
        yield from needed()

    def _every_step(self, assume_unique: bool) -> Iterator[Deduction]:
        known = self.known
        singles, finders = Singles(known), self._finders(True, assume_unique)
        while step := singles.find() or self._next(finders):
            (grade, weight, *_), size = self.techniques[step.technique], max(step.size, 1)
            left = {index: known.left(index) for index in step.statements if known.book.sums}
            effort, time = weight * size or size**0.25, len(known.trail)
            self._tell(step.values)
            yield step._replace(left=left, time=time, grade=grade, effort=effort)

    def left_open(self, settled: Set[Any] = frozenset()) -> list[Any]:
        """The choices that no step decides, if those in `settled` are taken as known."""
        known, finders = self.known, self._finders(False, False)
        known.hardest = self._most, 0
        numbered = enumerate(known.book.choices, 1)
        self._tell({v: known.solution[v] for v, choice in numbered if choice in settled})
        while not known.run():
            if not (step := self._next(finders)):
                return [known.book.choices[variable - 1] for variable in known.open_variables()]
            self._tell(step.values)
        raise InternalFault("a step contradicts a solution")

    def _rank(self, step: Deduction) -> int | None:
        """None if the step may not be used."""
        return None if step.chain and step.size > self._depth else self._ranks.get(step.technique)

    def _next(self, finders: list[Finder]) -> Deduction | None:
        """Once a board has needed a medium step, an easy trial is no longer looked for first."""
        known, best, least = self.known, None, (math.inf, False)
        usual = min(known.hardest[0], MEDIUM)
        for finder in sorted(finders, key=lambda x: (max(x.rank, usual), not x.is_named)):
            if least <= (max(finder.rank, usual), not finder.is_named):
                break
            rank = self._rank(step) if (step := finder.find()) else None
            if rank is not None and (rank, not finder.is_named) < least:
                best, least = step, (rank, not finder.is_named)
        if best:
            known.hardest = max(known.hardest, (int(least[0]), best.size * bool(best.chain)))
        return best

    def _finders(self, is_told: bool, assume_unique: bool) -> list[Finder]:
        known, book = self.known, self.known.book
        trials = Trials(known, self._rank, is_told)
        deep = Deep(known, trials.candidates)
        finds = {"uniqueness": Uniqueness(known).find} if assume_unique else {}
        if book.sums:
            finds |= {"subtract": Subtract(known).find, "partition": Partition(known).find}
        elif book.tells_crossing_out:
            sets = Sets(known)
            finds |= {"locked candidates": sets.locked, "locked set": partial(self._easiest, sets)}
        finders = [
            Finder(GRADES.index(self.techniques[x].grade), find) for x, find in finds.items()
        ]

        def is_forced(variable: int, value: int) -> bool:
            return known.solution[variable] == value and (self.is_unique or deep.forces(variable))

        for grade in dict.fromkeys(
            x.grade for name, x in book.taught.items() if name in self._ranks
        ):
            lemmas = Lemmas(known, grade, is_forced, self.is_wary)
            finders.insert(0, Finder(GRADES.index(grade), partial(self._first, lemmas.find)))
        first = "chain" if book.is_all_different else "pattern" if book.glance else "lookahead"
        rank = GRADES.index(self.techniques[first if book.lookahead else "trial"].grade)
        if self._depth and self._ranks.keys() & set(CHAINS if book.is_all_different else TRIALS):
            finders.append(Finder(rank, trials.find, False))
        last = [Finder(len(GRADES), deep.find)] * ("deep" in self._ranks)
        return [x for x in finders if x.rank <= self._most] + last

    def _first(self, find: Callable[[], Deduction | None]) -> Deduction | None:
        return next((step for step in iter(find, None) if self._rank(step) is not None), None)

    def _easiest(self, sets: Sets) -> Deduction | None:
        hard = None
        for step in sets.larger():
            if (rank := self._rank(step)) is not None and rank <= MEDIUM:
                return step
            hard = hard or (None if rank is None else step)
        return hard

    def _tell(self, values: Values) -> None:
        known = self.known
        known.watch.tick()
        for variable, value in values.items():
            if known.solution[variable] != value:
                raise InternalFault("a step contradicts a solution")
            known.told[variable] = value
            if variable not in known.values:
                known.assign(variable, value)
