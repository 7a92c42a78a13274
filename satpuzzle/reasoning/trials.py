"""Suppose a wrong value, and follow it to a contradiction."""

import math
from collections.abc import Callable, Iterable, Iterator

from satpuzzle.reasoning.knowledge import Deduction, Knowledge, Link
from satpuzzle.reasoning.naming import named_trial
from satpuzzle.reasoning.trail import Cause

MEDIUM = 1  # the rank of that grade
COMPARED = 25  # suppositions, before a trial will do that is no longer than an earlier one
ALL_COMPARED = 500  # the same for sums, where a supposition costs little


class Trials:
    """`rank` gives that of a step's grade, or None if it may not be used.

    Unless the trials are to be told, any that may be used will do.
    """

    def __init__(
        self, known: Knowledge, rank: Callable[[Deduction], int | None], is_told: bool
    ) -> None:
        self._known, self._rank, self._is_told = known, rank, is_told
        self._alike: list[Deduction] = []  # found together, and not yet told
        self._tried: dict[int, int] = {}  # when each variable was last supposed
        self._needs: dict[int, list[int]] = {}
        self._suppositions = 0

    def find(self) -> Deduction | None:
        """The easiest; or one of the first that is no harder than an earlier step."""
        known, book, best, least = self._known, self._known.book, None, (math.inf, 0)
        if not book.tells_crossing_out and (alike := self._alike_trials()):
            return alike
        for count, trial in enumerate(self._trials()):
            if trial and (rank := self._rank(trial)) is not None and (rank, trial.size) < least:
                best, least = trial, (rank, trial.size)
            is_short = least[0] <= min(known.hardest[0], MEDIUM)
            is_enough = count >= (ALL_COMPARED if book.sums else COMPARED)
            if best and (not self._is_told or is_short or (is_enough and least <= known.hardest)):
                break
        return best

    def _alike_trials(self) -> Deduction | None:
        """As one step, all choices that would break the same statement at once."""
        values = self._known.values
        self._alike = [x for x in self._alike if not x.values.keys() <= values.keys()]
        if not self._alike:
            by_statement: dict[int | None, list[Deduction]] = {}
            for trial in self._trials():
                if trial and len(trial.chain) == 1 and not any(trial.values.values()):
                    by_statement.setdefault(trial.chain[0].statement, []).append(trial)
            self._alike = [
                alike[0]._replace(
                    values={variable: 0 for trial in alike for variable in trial.values},
                    premises={variable for trial in alike for variable in trial.premises},
                )
                for alike in by_statement.values()
            ]
        if not self._alike:
            return None
        step = self._alike[0]
        return step._replace(
            technique="lookahead", values={x: 0 for x in step.values if x not in values}
        )

    def candidates(self) -> list[int]:
        """Those that were tried longest ago come first, and of them those with fewest rivals."""
        known = self._known

        def rivals(variable: int) -> int:
            if (needs := self._needs.get(variable)) is None:
                needs = [x for x, _ in known.uses[variable] if known.constraints[x].low]
                self._needs[variable] = needs
            return min(map(known.lower_slack.__getitem__, needs), default=0)

        ranks = {x: self._tried.get(x, 0) for x in known.open_variables()}
        return sorted(ranks, key=lambda x: (ranks[x], rivals(x) if x in known.pencilled else 0))

    def _trials(self) -> Iterator[Deduction | None]:
        """What follows from a harmless supposition is harmless too, and is not supposed itself."""
        known, harmless = self._known, set[int]()
        for variable in known.watch.through(self.candidates(), 8):
            self._tried[variable] = self._suppositions = self._suppositions + 1
            if known.wrong(variable) in harmless:
                continue
            time = len(known.trail)
            known.assign(variable, 1 - known.solution[variable])
            if cause := known.run():
                trial = self._trial(variable, cause, time)
            else:
                harmless.update([x if known.values[x] else -x for x in known.trail[time:]])
            known.back_to(time)
            yield trial if cause else None

    def _trial(self, variable: int, cause: Cause, time: int) -> Deduction:
        known = self._known
        statements, cone = known.behind(cause, 0 if self._is_told else time)
        later = (x for x in cone if known.times[x] > time and x in known.solution)
        chain = self._links(filter(known.is_worth_a_word, later))
        chain.append(Link(self._source(cause), {}, cause.is_full))
        values = {variable: known.solution[variable]}
        return named_trial(known, Deduction("", values, statements, cone, chain, cause), time)

    def _links(self, variables: Iterable[int]) -> list[Link]:
        known, chain = self._known, list[Link]()
        for variable in variables:
            source, value = self._source(cause := known.causes[variable]), known.values[variable]
            if source is None and not value:
                continue  # a cell's other values go without saying
            is_placed = variable in known.pencilled and value
            if is_placed or not chain or chain[-1].statement != source:
                chain.append(Link(source, {}, cause.is_full))
            chain[-1].values[variable] = value
        return chain

    def _source(self, cause: Cause) -> int | None:
        """The statement that acts in a constraint, perhaps through the definitions of helpers."""
        known, rim, seen = self._known, [cause], set[int]()
        for cause in rim:
            if cause.rule is not None:
                return cause.rule
            helpers = [x for x in known.grounds(cause) if x not in known.solution and x not in seen]
            seen.update(helpers)
            rim += map(known.causes.__getitem__, helpers)
        return None
