"""A genre's own techniques: statements that follow from its rules, each used by itself."""

from collections.abc import Callable
from functools import cached_property

from satpuzzle.families.rulebook import Lemma
from satpuzzle.reasoning.knowledge import Deduction, Knowledge
from satpuzzle.reasoning.trail import Cause, Trail


class Lemmas:
    """Those of one grade, on a trail of their own, so that no trial leans on them.

    Their author may be wrong. So a step is taken only if it `is_forced` by the rules.
    """

    def __init__(
        self, known: Knowledge, grade: str, is_forced: Callable[[int, int], bool], is_wary: bool
    ) -> None:
        self._known, self._grade, self._is_forced = known, grade, is_forced
        self._lemmas: list[Lemma] = []
        self._offers: dict[int, dict[int, tuple[int, Cause]]] = {}
        self._time, self._is_wary = 0, is_wary

    @cached_property
    def _trail(self) -> Trail:
        known = self._known
        size, definitions, self._lemmas = known.book.lemmas(self._grade)
        for technique in {x.technique for x in self._lemmas if self._is_wary}:
            own = [x.statement for x in self._lemmas if x.technique == technique]
            solved = Trail(size, own, definitions, known.watch)
            for variable, value in known.solution.items():
                solved.assign(variable, value)
            known.unsound.update([technique] * bool(solved.run()))
        self._lemmas = [x for x in self._lemmas if x.technique not in known.unsound]
        return Trail(size, [x.statement for x in self._lemmas], definitions, known.watch)

    def find(self) -> Deduction | None:
        known, trail = self._known, self._trail
        for variable in known.trail[self._time :]:
            if variable in known.solution:
                trail.assign(variable, known.values[variable])
        self._time = len(known.trail)
        while broken := trail.run(self._holds_back):
            known.unsound.update(self._lemmas[x].technique for x in self._sources(broken)[:1])
            if broken.cut:
                return None  # it would be met again and again
        while self._offers:
            offers = self._offers.pop(number := min(self._offers))
            if values := {v: x for v, (x, _) in sorted(offers.items()) if v not in known.values}:
                lemma = self._lemmas[number]
                if all(map(self._is_forced, values, values.values())):
                    cone = trail.cone(x for v in values for x in trail.grounds(offers[v][1]))
                    premises = known.cone(x for x in cone if x in known.solution)
                    return Deduction(lemma.technique, values, [], premises, lemma=lemma)
                known.unsound.add(lemma.technique)
        return None

    def _holds_back(self, variable: int, value: int, cause: Cause) -> bool:
        if variable not in self._known.solution:
            return False
        for number in self._sources(cause)[:1]:
            self._offers.setdefault(number, {}).setdefault(variable, (value, cause))
        return True

    def _sources(self, cause: Cause) -> list[int]:
        """The lemmas that act in a constraint, perhaps through the definitions of helpers."""
        if cause.rule is not None:
            return [cause.rule]
        return list(self._trail.rules_of(self._trail.cone(self._trail.grounds(cause))))
