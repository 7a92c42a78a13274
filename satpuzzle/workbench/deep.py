"""The last resort: ask the solver which cells are forced, and for few clues that force one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from satpuzzle.model import Constraint
from satpuzzle.watch import Watch
from satpuzzle.workbench.knowledge import Deduction, Knowledge
from satpuzzle.workbench.oracle import Oracle

CELLS_COMPARED = 30
CORES_MINIMISED = 3


class Deep:
    def __init__(self, knowledge: Knowledge, solution: Mapping[int, int], watch: Watch) -> None:
        self._knowledge, self._solution, self._watch = knowledge, solution, watch
        self._free: set[int] = set()  # seen with both values

    def changed(self, clues: Iterable[int]) -> None:
        """Each search starts from what is then known."""

    def find(self) -> Deduction | None:
        """An argument without the total is easier to follow, and far easier to find."""
        known = self._knowledge
        indices = sorted({index for u in known.undecided() for index, _ in known.uses[u]})
        clues = {index: known.left(index) for index in indices}
        local = {index: left for index, left in clues.items() if index != known.total}
        if len(local) < len(clues) and (deduction := self._among(local, set(self._free))):
            return deduction
        return self._among(clues, self._free)

    def _among(self, clues: Mapping[int, Constraint], free: set[int]) -> Deduction | None:
        indices, rules = list(clues), list(clues.values())
        oracle = Oracle(self._knowledge.model.size, [[rule] for rule in rules], (), self._watch)
        cores = sorted(
            islice(self._cores(oracle, rules, free), CELLS_COMPARED), key=lambda x: len(x[1])
        )
        minimal = [oracle.minimal(core, [wrong]) for wrong, core in cores[:CORES_MINIMISED]]
        if not minimal:
            return None
        core = min(minimal, key=len)
        seen = sorted({unknown for position in core for unknown in rules[position].variables})
        forced = (u for u in seen if not oracle.is_satisfiable(core, [self._wrong(u)]))
        values = {unknown: self._solution[unknown] for unknown in forced}
        return Deduction("deep", values, {indices[position]: rules[position] for position in core})

    def _cores(
        self, oracle: Oracle, rules: Sequence[Constraint], free: set[int]
    ) -> Iterator[tuple[int, list[int]]]:
        """For each forced unknown: its wrong literal, and clues that refute it."""
        unknowns = sorted({unknown for rule in rules for unknown in rule.variables})
        everything = range(len(rules))
        for unknown in unknowns:
            if unknown not in free:
                core = oracle.core(everything, [self._wrong(unknown)])
                if core is not None:
                    yield self._wrong(unknown), core
                else:
                    true = oracle.true_unknowns()
                    free.update(u for u in unknowns if (u in true) != self._solution[u])

    def _wrong(self, unknown: int) -> int:
        return -unknown if self._solution[unknown] else unknown
