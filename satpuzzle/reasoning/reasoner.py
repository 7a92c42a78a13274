"""Solving as a player would: always by the easiest technique that makes progress."""

import math
from collections.abc import Iterator, Set
from typing import Any, Protocol

from satpuzzle.engines.propagation import Values
from satpuzzle.errors import InternalFault
from satpuzzle.families.rulebook import Rulebook
from satpuzzle.reasoning.arithmetic import Partition, Subtract, Uniqueness
from satpuzzle.reasoning.deep import Deep
from satpuzzle.reasoning.knowledge import Deduction, Knowledge
from satpuzzle.reasoning.singles import Singles
from satpuzzle.reasoning.techniques import GRADES, TECHNIQUES
from satpuzzle.reasoning.trials import Trials
from satpuzzle.watch import Watch


class Finder(Protocol):
    def find(self) -> Deduction | None: ...


class Reasoner:
    """It uses the techniques of up to a grade, and trials of up to `depth` links."""

    def __init__(
        self,
        book: Rulebook,
        answer: Set[Any],
        watch: Watch,
        grade: str = GRADES[-1],
        depth: float = math.inf,
    ) -> None:
        self.known = Knowledge(book, answer, watch)
        self._grades = GRADES[: GRADES.index(grade) + 1]
        self._depth = min(depth, {"easy": book.glance, "medium": book.lookahead}.get(grade, depth))
        given = [x.constraints[0] for x in book.statements if book.is_given(x)]
        self._tell({constraint.literals[0]: constraint.low for constraint in given})
        self.given = self.known.decided(self.known.told)

    def steps(self, assume_unique: bool = False) -> Iterator[Deduction]:
        """A step that only crosses out a pencil mark is held back until a later one rests on it."""
        known, unsaid = self.known, dict[int, Deduction]()
        finders = [Singles(known), *self._finders(True, assume_unique)]

        def needed_by(step: Deduction) -> list[Deduction]:
            steps = [step]
            for later in steps:
                for earlier in filter(None, map(unsaid.get, later.premises)):
                    steps.append(earlier)
                    for variable in earlier.values:
                        del unsaid[variable]
            return sorted(steps[1:], key=lambda x: known.times[min(x.values)])

        while step := next(filter(None, (finder.find() for finder in finders)), None):
            if known.book.sums:
                step = step._replace(left={index: known.left(index) for index in step.statements})
            is_crossing = not any(step.values.values()) and step.values.keys() <= known.pencilled
            yield from () if is_crossing else needed_by(step)
            self._tell(step.values)
            if is_crossing:
                unsaid |= dict.fromkeys(step.values, step)
            else:
                yield step

    def left_open(self, settled: Set[Any] = frozenset()) -> list[Any]:
        """The choices that no step decides, if those in `settled` are taken as known."""
        known, finders = self.known, self._finders(False, False)
        numbered = enumerate(known.book.choices, 1)
        self._tell({v: known.solution[v] for v, choice in numbered if choice in settled})
        while not known.run():
            if not (step := next(filter(None, (finder.find() for finder in finders)), None)):
                return [known.book.choices[variable - 1] for variable in known.open_variables()]
            self._tell(step.values)
        raise InternalFault("a step contradicts a solution")

    def _finders(self, is_told: bool, assume_unique: bool) -> list[Finder]:
        known, trials = self.known, Trials(self.known, self._depth, is_told)
        finders: dict[str, Finder] = {"uniqueness": Uniqueness(known)} if assume_unique else {}
        if known.book.sums:
            finders |= {"subtract": Subtract(known), "partition": Partition(known)}
        finders |= {"pattern": trials, "deep": Deep(known, trials.candidates)}
        return [x for name, x in finders.items() if TECHNIQUES[name].grade in self._grades]

    def _tell(self, values: Values) -> None:
        known = self.known
        known.watch.tick()
        for variable, value in values.items():
            if known.solution[variable] != value:
                raise InternalFault("a step contradicts a solution")
            known.told[variable] = value
            if variable not in known.values:
                known.assign(variable, value)
