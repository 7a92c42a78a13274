"""Solving from a rulebook as a player would: by single rules, then by trials, then by cases."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from functools import cached_property, partial
from itertools import islice
from typing import Any, NamedTuple

from satpuzzle.engines.propagation import Values
from satpuzzle.errors import InternalFault
from satpuzzle.families.picture import Picture
from satpuzzle.families.rulebook import Decided, Rulebook
from satpuzzle.watch import Watch
from satpuzzle.workbench import cases
from satpuzzle.workbench.cases import Case
from satpuzzle.workbench.deep import smallest_core
from satpuzzle.workbench.knowledge import Technique
from satpuzzle.workbench.oracle import Oracle
from satpuzzle.workbench.tracer import Cause, Tracer

COMPARED = 25  # suppositions, before a trial will do that is no longer than an earlier one


class Link(NamedTuple):
    """In a trial: a statement, and what it forces. The last forces nothing, as it is broken."""

    statement: int | None
    values: Values


class Inference(NamedTuple):
    technique: Technique
    values: Values
    statements: list[int]
    """With the earlier steps, these force the values."""
    premises: Collection[int] = ()
    """The variables that it rests on."""
    chain: Sequence[Link] = ()
    cases: Callable[[], list[Case]] = list

    @property
    def size(self) -> int:
        return sum(link.statement is not None for link in self.chain) or len(self.statements)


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
        self._forced: dict[int, Inference] = {}  # what waits to be told
        self._picked: dict[int, Cause] = {}  # helpers that wait, so that steps come one by one
        self._trials: list[Inference] = []  # found together, and not yet told
        self._told: Values = {}
        self._free: set[int] = set()
        self._tried: dict[int, int] = {}  # when each variable was last supposed
        self._suppositions = self._longest = 0
        given = [x.constraints[0].literals[0] for x in book.statements if book.is_given(x)]
        known = (v for v, choice in numbered if choice in settled)
        self._tell({**{v: self._solution[v] for v in known}, **dict.fromkeys(given, 1)})

    @property
    def undecided(self) -> list[int]:
        return [variable for variable in self._solution if variable not in self._tracer.values]

    def decided(self, values: Values | None = None) -> Decided:
        """Those values by choice; by default, all that is known."""
        choices, values = self.book.choices, self._tracer.values if values is None else values
        return {choices[v - 1]: value for v, value in values.items() if v <= len(choices)}

    @property
    def time(self) -> int:
        return len(self._tracer.trail)

    def picture_at(self, time: int, fresh: Decided) -> Picture:
        values = self._tracer.values_of(self._tracer.trail[:time])
        return self.book.picture(self.decided(values), fresh)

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
            step = self._single() or self._trial(depth) or (self._deep() if by_cases else None)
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
            time = self.time
            if self._forced:
                return
            if self._picked:
                cause = self._picked.pop(helper := next(iter(self._picked)))
                if helper not in tracer.values:
                    tracer.assign(helper, 1, cause)
            elif tracer.run(self._holds_back):
                break
            elif self.time == time and not self._picked:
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
        step = Inference("single", {variable: value}, *self._behind(cause))
        if variable not in self._forced or step.size < self._forced[variable].size:
            self._forced[variable] = step
        return True

    def _behind(self, cause: Cause) -> tuple[list[int], list[int]]:
        """The statements that act, and the variables that they act on."""
        tracer = self._tracer
        cone = tracer.cone(tracer.grounds(cause))
        rules = [cause.rule, *tracer.rules_of(list(filter(self._is_worth_a_word, cone)))]
        return [rule for rule in dict.fromkeys(rules) if rule is not None], cone

    def _is_worth_a_word(self, variable: int) -> bool:
        return self.book.tells_crossing_out or self._tracer.values[variable] == 1

    def _single(self) -> Inference | None:
        if not self._forced:
            return None
        first = min(self._forced.values(), key=lambda step: step.size)
        alike = {v: x for v, x in sorted(self._forced.items()) if x.statements == first.statements}
        premises = [variable for step in alike.values() for variable in step.premises]
        return first._replace(values={v: self._solution[v] for v in alike}, premises=premises)

    def _trial(self, depth: float) -> Inference | None:
        """The shortest; or one of the first that is no harder than an earlier step."""
        best = None
        if depth and not self.book.tells_crossing_out and (alike := self._alike_trials()):
            return alike
        for count, variable in enumerate(
            self._watch.through(self._candidates(), 8) if depth else ()
        ):
            self._tried[variable] = self._suppositions = self._suppositions + 1
            trial = self._suppose(variable)
            if trial and trial.size <= depth and (best is None or trial.size < best.size):
                best = trial
            is_usual = best and best.size <= max(self._longest, self.book.glance)
            if best and is_usual and (best.size <= self.book.lookahead or count >= COMPARED):
                break
        if best is None:
            return None
        self._longest = max(self._longest, best.size)
        if best.size <= self.book.glance:
            return best._replace(technique="pattern")
        self._longest = max(self._longest, self.book.lookahead)
        return best._replace(technique="lookahead") if best.size <= self.book.lookahead else best

    def _alike_trials(self) -> Inference | None:
        """As one step, all choices that would break the same statement at once."""
        values = self._tracer.values
        self._trials = [x for x in self._trials if not x.values.keys() <= values.keys()]
        if not self._trials:
            by_statement: dict[int | None, list[Inference]] = {}
            for trial in map(self._suppose, self._watch.through(self._candidates(), 8)):
                if trial and len(trial.chain) == 1 and not any(trial.values.values()):
                    by_statement.setdefault(trial.chain[0].statement, []).append(trial)
            self._trials = [
                alike[0]._replace(
                    values={variable: 0 for trial in alike for variable in trial.values},
                    premises={variable for trial in alike for variable in trial.premises},
                )
                for alike in by_statement.values()
            ]
        for step in self._trials[:1]:
            return step._replace(
                technique="lookahead", values={x: 0 for x in step.values if x not in values}
            )
        return None

    def _candidates(self) -> list[int]:
        """Those that were tried longest ago come first, and of them those with fewest rivals."""
        tracer = self._tracer

        def rivals(variable: int) -> int:
            needs = (x for x, _ in tracer.uses[variable] if tracer.constraints[x].low)
            return min(map(tracer.give.__getitem__, needs), default=0)

        ranks = {x: self._tried.get(x, 0) for x in self.undecided}
        return sorted(ranks, key=lambda x: (ranks[x], rivals(x) if x in self._pencilled else 0))

    def _suppose(self, variable: int) -> Inference | None:
        tracer, time = self._tracer, self.time
        tracer.assign(variable, 1 - self._solution[variable])
        trial = None
        if cause := tracer.run():
            statements, cone = self._behind(cause)
            later = (x for x in cone if tracer.times[x] > time and x in self._solution)
            chain = [
                *self._links(filter(self._is_worth_a_word, later)),
                Link(self._source(cause), {}),
            ]
            trial = Inference(
                "trial", {variable: self._solution[variable]}, statements, cone, chain
            )
        tracer.back_to(time)
        return trial

    def _links(self, variables: Iterable[int]) -> list[Link]:
        chain: list[Link] = []
        for variable in variables:
            source = self._source(self._tracer.causes[variable])
            if source is None and not self._tracer.values[variable]:
                continue  # a cell's other values go without saying
            if not chain or chain[-1].statement != source:
                chain.append(Link(source, {}))
            chain[-1].values[variable] = self._tracer.values[variable]
        return chain

    def _source(self, cause: Cause) -> int | None:
        """The statement that acts in a constraint, perhaps through the definitions of helpers."""
        tracer, rim, seen = self._tracer, [cause], set[int]()
        for cause in rim:
            if cause.rule is not None:
                return cause.rule
            helpers = [
                x for x in tracer.grounds(cause) if x not in self._solution and x not in seen
            ]
            seen.update(helpers)
            rim += map(tracer.causes.__getitem__, helpers)
        return None

    def _deep(self) -> Inference | None:
        oracle, statements = self._oracle, range(len(self.book.statements))
        for variable, value in self._told.items():
            oracle.add(variable if value else -variable)
        found = smallest_core(oracle, statements, self._candidates(), self._solution, self._free)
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
