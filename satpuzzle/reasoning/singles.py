"""What one statement forces. It is held back, so that it can be told step by step."""

from heapq import heappop, heappush

from satpuzzle.errors import InternalFault
from satpuzzle.reasoning.knowledge import Deduction, Knowledge
from satpuzzle.reasoning.naming import name_of_single
from satpuzzle.reasoning.trail import Cause

Statements = tuple[int, ...]


class Singles:
    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._forced: dict[Statements, dict[int, Deduction]] = {}
        self._order: list[tuple[int, int, Statements]] = []
        self._picked: dict[int, Cause] = {}  # helpers that wait, so that steps come one by one
        self._offers = 0
        self._behind: tuple[Cause | None, tuple[list[int], list[int]]] = None, ([], [])

    def find(self) -> Deduction | None:
        """The step with the fewest statements. Sums come in reading order, and others as found."""
        known = self._known
        while not known.run(self._holds_back, with_cuts=False):
            time = len(known.trail)
            if step := self._first():
                return step
            if self._picked:
                cause = self._picked.pop(helper := next(iter(self._picked)))
                if helper not in known.values:
                    known.assign(helper, 1, cause)
            elif known.run(self._holds_back):
                break
            elif len(known.trail) == time and not (self._picked or self._order):
                return None
        raise InternalFault("a step contradicts a solution")

    def _first(self) -> Deduction | None:
        known = self._known
        while self._order:
            forced = self._forced.pop(heappop(self._order)[-1])
            if alike := {v: forced[v] for v in sorted(forced) if v not in known.values}:
                premises = [variable for step in alike.values() for variable in step.premises]
                first = next(step for v, step in forced.items() if v in alike)
                values = {variable: known.solution[variable] for variable in alike}
                step = first._replace(values=values, premises=premises)
                return step._replace(technique=name_of_single(known, step))
        return None

    def _holds_back(self, variable: int, value: int, cause: Cause) -> bool:
        """A helper or a pencil mark is set in silence. Anything else is a step to be told."""
        known = self._known
        if variable not in known.solution and value and cause.rule is not None:
            self._picked.setdefault(variable, cause)
            return True
        if variable not in known.solution or (variable in known.pencilled and not value):
            return False
        if value != known.solution[variable]:
            raise InternalFault("a rule contradicts a solution")
        if self._behind[0] != cause:
            self._behind = cause, known.behind(cause)
        statements, premises = self._behind[1]
        if (key := tuple(statements)) not in self._forced:
            self._offers += 1
            heappush(self._order, (len(key), key[0] if known.book.sums else self._offers, key))
        step = Deduction("single", {}, statements, premises, last=cause)
        self._forced.setdefault(key, {}).setdefault(variable, step)
        return True
