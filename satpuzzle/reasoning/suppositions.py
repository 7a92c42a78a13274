"""Trials from a rulebook: suppose a wrong value, and follow it to a contradiction."""

from collections.abc import Callable, Collection, Iterable, Sequence, Set
from typing import NamedTuple

from satpuzzle.engines.propagation import Values
from satpuzzle.families.rulebook import Rulebook
from satpuzzle.reasoning.cases import Case
from satpuzzle.reasoning.knowledge import Technique
from satpuzzle.reasoning.tracer import Cause, Tracer
from satpuzzle.watch import Watch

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
    last: Cause | None = None
    """The constraint that forces the value, or that breaks at the end of the chain."""

    @property
    def size(self) -> int:
        return sum(link.statement is not None for link in self.chain) or len(self.statements)


class Supposer:
    """It leaves the tracer as it finds it. `pencilled` are the variables of pencil marks."""

    def __init__(
        self, book: Rulebook, tracer: Tracer, solution: Values, pencilled: Set[int], watch: Watch
    ) -> None:
        self._book, self._tracer, self._watch = book, tracer, watch
        self._solution, self._pencilled = solution, pencilled
        self._trials: list[Inference] = []  # found together, and not yet told
        self._tried: dict[int, int] = {}  # when each variable was last supposed
        self._suppositions = self._longest = 0

    @property
    def undecided(self) -> list[int]:
        return [variable for variable in self._solution if variable not in self._tracer.values]

    def trial(self, depth: float) -> Inference | None:
        """The shortest; or one of the first that is no harder than an earlier step."""
        best = None
        if depth and not self._book.tells_crossing_out and (alike := self._alike_trials()):
            return alike
        for count, variable in enumerate(
            self._watch.through(self.candidates(), 8) if depth else ()
        ):
            self._tried[variable] = self._suppositions = self._suppositions + 1
            trial = self._suppose(variable)
            if trial and trial.size <= depth and (best is None or trial.size < best.size):
                best = trial
            is_usual = best and best.size <= max(self._longest, self._book.glance)
            if best and is_usual and (best.size <= self._book.lookahead or count >= COMPARED):
                break
        if best is None:
            return None
        self._longest = max(self._longest, best.size)
        if best.size <= self._book.glance:
            return best._replace(technique="pattern")
        self._longest = max(self._longest, self._book.lookahead)
        return best._replace(technique="lookahead") if best.size <= self._book.lookahead else best

    def _alike_trials(self) -> Inference | None:
        """As one step, all choices that would break the same statement at once."""
        values = self._tracer.values
        self._trials = [x for x in self._trials if not x.values.keys() <= values.keys()]
        if not self._trials:
            by_statement: dict[int | None, list[Inference]] = {}
            for trial in map(self._suppose, self._watch.through(self.candidates(), 8)):
                if trial and len(trial.chain) == 1 and not any(trial.values.values()):
                    by_statement.setdefault(trial.chain[0].statement, []).append(trial)
            self._trials = [
                alike[0]._replace(
                    values={variable: 0 for trial in alike for variable in trial.values},
                    premises={variable for trial in alike for variable in trial.premises},
                )
                for alike in by_statement.values()
            ]
        if not self._trials:
            return None
        step = self._trials[0]
        return step._replace(
            technique="lookahead", values={x: 0 for x in step.values if x not in values}
        )

    def candidates(self) -> list[int]:
        """Those that were tried longest ago come first, and of them those with fewest rivals."""
        tracer = self._tracer

        def rivals(variable: int) -> int:
            needs = (x for x, _ in tracer.uses[variable] if tracer.constraints[x].low)
            return min(map(tracer.lower_slack.__getitem__, needs), default=0)

        ranks = {x: self._tried.get(x, 0) for x in self.undecided}
        return sorted(ranks, key=lambda x: (ranks[x], rivals(x) if x in self._pencilled else 0))

    def _suppose(self, variable: int) -> Inference | None:
        tracer, time = self._tracer, len(self._tracer.trail)
        tracer.assign(variable, 1 - self._solution[variable])
        trial = None
        if cause := tracer.run():
            statements, cone = self.behind(cause)
            later = (x for x in cone if tracer.times[x] > time and x in self._solution)
            chain = [
                *self._links(filter(self._is_worth_a_word, later)),
                Link(self._source(cause), {}),
            ]
            trial = Inference(
                "trial", {variable: self._solution[variable]}, statements, cone, chain, last=cause
            )
        tracer.back_to(time)
        return trial

    def _links(self, variables: Iterable[int]) -> list[Link]:
        chain: list[Link] = []
        for variable in variables:
            source = self._source(self._tracer.causes[variable])
            if source is None and not self._tracer.values[variable]:
                continue  # a cell's other values go without saying
            is_placed = variable in self._pencilled and self._tracer.values[variable]
            if is_placed or not chain or chain[-1].statement != source:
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

    def behind(self, cause: Cause) -> tuple[list[int], list[int]]:
        """The statements that act, and the variables that they act on."""
        tracer = self._tracer
        cone = tracer.cone(tracer.grounds(cause))
        rules = [cause.rule, *tracer.rules_of(list(filter(self._is_worth_a_word, cone)))]
        return [rule for rule in dict.fromkeys(rules) if rule is not None], cone

    def _is_worth_a_word(self, variable: int) -> bool:
        return self._book.tells_crossing_out or self._tracer.values[variable] == 1
