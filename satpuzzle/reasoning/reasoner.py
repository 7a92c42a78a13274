"""Solving from a rulebook as a player would: by single rules, then by trials, then by cases."""

import math
from collections.abc import Iterable, Iterator, Set
from functools import cached_property, partial
from itertools import islice
from typing import Any

from satpuzzle.engines.propagation import Values
from satpuzzle.errors import InternalFault
from satpuzzle.families.rulebook import Decided, Rulebook
from satpuzzle.reasoning import cases
from satpuzzle.reasoning.cases import Case
from satpuzzle.reasoning.deep import smallest_core
from satpuzzle.reasoning.oracle import Oracle
from satpuzzle.reasoning.suppositions import Inference, Supposer
from satpuzzle.reasoning.tracer import Cause, Tracer
from satpuzzle.watch import Watch


class Reasoner:
    """`answer` is any solution. It guides the search for an argument, and is no part of one.

    The choices in `settled` are taken as known.
    """

    def __init__(
        self, book: Rulebook, answer: Set[Any], watch: Watch, settled: Set[Any] = frozenset()
    ) -> None:
        self.book, self._watch = book, watch
        numbered, answer = list(enumerate(book.choices, 1)), book.true_in(answer)
        self._solution = {v: int(choice in answer) for v, choice in numbered}
        self._pencilled = {v for v, choice in numbered if book.is_pencil_mark(choice)}
        self._tracer = self._tracer_of(range(len(book.statements)))
        self._supposer = Supposer(book, self._tracer, self._solution, self._pencilled, watch)
        self._forced: dict[int, Inference] = {}  # what waits to be told
        self._picked: dict[int, Cause] = {}  # helpers that wait, so that steps come one by one
        self._told: Values = {}
        self._free: set[int] = set()
        given = [x.constraints[0].literals[0] for x in book.statements if book.is_given(x)]
        known = (v for v, choice in numbered if choice in settled)
        self._tell({**{v: self._solution[v] for v in known}, **dict.fromkeys(given, 1)})
        self.given = self.decided(self._told)

    @property
    def undecided(self) -> list[int]:
        return self._supposer.undecided

    def decided(self, values: Values | None = None) -> Decided:
        """Those values by choice; by default, all that is known."""
        choices, values = self.book.choices, self._tracer.values if values is None else values
        return {choices[v - 1]: value for v, value in values.items() if v <= len(choices)}

    def inferences(self, depth: float = math.inf, by_cases: bool = True) -> Iterator[Inference]:
        """`depth` is the most links of a trial.

        A step that only crosses out a pencil mark is held back until a later one rests on it.
        """
        unsaid: dict[int, Inference] = {}

        def needed_by(step: Inference) -> list[Inference]:
            steps = [step]
            for later in steps:
                for earlier in filter(None, map(unsaid.get, later.premises)):
                    steps.append(earlier)
                    for variable in earlier.values:
                        del unsaid[variable]
            return sorted(steps[1:], key=lambda x: self._tracer.times[min(x.values)])

        while self.undecided:
            self._watch.tick()
            step = (
                self._single()
                or self._supposer.trial(depth)
                or (self._deep() if by_cases else None)
            )
            if step is None:
                return
            is_crossing = not any(step.values.values()) and step.values.keys() <= self._pencilled
            yield from () if is_crossing else needed_by(step)
            self._tell(step.values)
            if is_crossing:
                unsaid |= dict.fromkeys(step.values, step)
            else:
                yield step

    def _tell(self, values: Values) -> None:
        for variable, value in values.items():
            self._told[variable] = value
            self._forced.pop(variable, None)
            if variable not in self._tracer.values:
                self._tracer.assign(variable, value)
        if any(self._solution[variable] != x for variable, x in values.items()):
            raise InternalFault("a step contradicts a solution")
        self._find_forced()

    def _find_forced(self) -> None:
        tracer = self._tracer
        while not tracer.run(self._holds_back, with_cuts=False):
            time = len(tracer.trail)
            if self._forced:
                return
            if self._picked:
                cause = self._picked.pop(helper := next(iter(self._picked)))
                if helper not in tracer.values:
                    tracer.assign(helper, 1, cause)
            elif tracer.run(self._holds_back):
                break
            elif len(tracer.trail) == time and not self._picked:
                return
        raise InternalFault("a step contradicts a solution")

    def _holds_back(self, variable: int, value: int, cause: Cause) -> bool:
        """A helper or a pencil mark is set in silence. Anything else is a step to be told."""
        if variable not in self._solution and value and cause.rule is not None:
            self._picked.setdefault(variable, cause)
            return True
        if variable not in self._solution or (variable in self._pencilled and not value):
            return False
        if value != self._solution[variable]:
            raise InternalFault("a rule contradicts a solution")
        step = Inference("single", {variable: value}, *self._supposer.behind(cause), last=cause)
        if variable not in self._forced or step.size < self._forced[variable].size:
            self._forced[variable] = step
        return True

    def _single(self) -> Inference | None:
        if not self._forced:
            return None
        first = min(self._forced.values(), key=lambda step: step.size)
        alike = {v: x for v, x in sorted(self._forced.items()) if x.statements == first.statements}
        premises = [variable for step in alike.values() for variable in step.premises]
        return first._replace(values={v: self._solution[v] for v in alike}, premises=premises)

    def _deep(self) -> Inference | None:
        oracle, statements = self._oracle, range(len(self.book.statements))
        for variable, value in self._told.items():
            oracle.add(variable if value else -variable)
        found = smallest_core(
            oracle, statements, self._supposer.candidates(), self._solution, self._free
        )
        if found is None:
            return None
        (variable, core), told = found, dict(self._told)
        values = {variable: self._solution[variable]}
        return Inference(
            "deep", values, core, list(told), (), partial(self._cases, variable, core, told)
        )

    def _cases(self, variable: int, core: list[int], told: Values) -> list[Case]:
        tracer = self._tracer_of(core)
        for known, value in told.items():
            tracer.assign(known, value)
        rules = (rule for index in core for rule in self.book.statements[index].constraints)
        seen = {x for rule in rules for x in rule.variables} & self._solution.keys()
        found = cases.cases(
            tracer, {variable: 1 - self._solution[variable]}, sorted(seen or self._solution)
        )
        found = islice(found, cases.MOST_CASES + 1)
        return [(values, None if rule is None else core[rule]) for values, rule in found]

    def _tracer_of(self, statements: Iterable[int]) -> Tracer:
        book = self.book
        rules = [book.statements[index] for index in statements]
        return Tracer(book.size, rules, book.definitions, self._watch)

    @cached_property
    def _oracle(self) -> Oracle:
        return oracle_of(self.book, self._watch)


def oracle_of(book: Rulebook, watch: Watch) -> Oracle:
    numbered = [*enumerate(book.statements), (None, book.definitions)]
    lazy = {index: statement.cuts for index, statement in numbered if statement.cuts}
    groups = [statement.constraints for statement in book.statements]
    return Oracle(book.size, groups, book.definitions.constraints, watch, lazy)
