"""The last resort: ask the solver which cells are forced, and for few clues that force one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from satpuzzle.model import Constraint
from satpuzzle.reasoning.knowledge import Deduction, Knowledge
from satpuzzle.reasoning.oracle import Oracle
from satpuzzle.watch import Watch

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
        unknowns = sorted({unknown for rule in rules for unknown in rule.variables})
        found = smallest_core(oracle, range(len(rules)), unknowns, self._solution, free)
        if found is None:
            return None
        core = found[1]
        seen = sorted({unknown for position in core for unknown in rules[position].variables})
        forced = (u for u in seen if not oracle.is_satisfiable(core, [_wrong(u, self._solution)]))
        values = {unknown: self._solution[unknown] for unknown in forced}
        return Deduction("deep", values, {indices[position]: rules[position] for position in core})


def smallest_core(
    oracle: Oracle,
    rules: Sequence[int],
    unknowns: Sequence[int],
    solution: Mapping[int, int],
    free: set[int],
) -> tuple[int, list[int]] | None:
    """A forced unknown, and few rules that force it. `free` gathers those that are not forced."""

    def cores() -> Iterator[tuple[int, list[int]]]:
        for unknown in (unknown for unknown in unknowns if unknown not in free):
            if (core := oracle.core(rules, [_wrong(unknown, solution)])) is not None:
                yield unknown, core
            else:
                true = oracle.true_unknowns()
                free.update(u for u in unknowns if (u in true) != solution[u])

    smallest = sorted(islice(cores(), CELLS_COMPARED), key=lambda x: len(x[1]))[:CORES_MINIMISED]
    minimal = [(u, oracle.minimal(core, [_wrong(u, solution)])) for u, core in smallest]
    return min(minimal, key=lambda x: len(x[1]), default=None)


def _wrong(unknown: int, solution: Mapping[int, int]) -> int:
    return -unknown if solution[unknown] else unknown
