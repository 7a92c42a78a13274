"""The last resort: ask the solver for a forced choice, and for few statements that force it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from satpuzzle.reasoning.knowledge import Deduction, Knowledge
from satpuzzle.reasoning.oracle import Oracle

COMPARED = 30  # choices
CORES_MINIMISED = 3


class Deep:
    def __init__(self, known: Knowledge, candidates: Callable[[], list[int]]) -> None:
        self._known, self._candidates = known, candidates
        self._free: set[int] = set()  # seen with both values
        self._fixed = 0

    @cached_property
    def _oracle(self) -> Oracle:
        book = self._known.book
        return Oracle(book.size, book.statements, book.definitions, self._known.watch)

    def forces(self, variable: int) -> bool:
        """Whether every solution agrees on it."""
        every = range(len(self._known.book.statements))
        return not self._oracle.is_satisfiable(every, [self._known.wrong(variable)])

    def find(self) -> Deduction | None:
        """An argument without the total is easier to follow, and far easier to find."""
        known, book = self._known, self._known.book
        if not (variables := self._candidates()):
            return None
        for variable in islice(known.told, self._fixed, None):
            self._oracle.fix(-known.wrong(variable))
        self._fixed, statements = len(known.told), list(range(len(book.statements)))
        if book.sums:
            statements = sorted({index for x in variables for index, _ in known.uses[x]})
        local = [index for index in statements if index != book.total]
        step = self._among(local, variables, set(self._free)) if local != statements else None
        return step or self._among(statements, variables, self._free)

    def _among(
        self, statements: list[int], variables: list[int], free: set[int]
    ) -> Deduction | None:
        known, oracle = self._known, self._oracle
        cores = islice(self._cores(statements, variables, free), COMPARED)
        smallest = sorted(cores, key=lambda x: len(x[1]))[:CORES_MINIMISED]
        minimal = [(x, oracle.minimal(core, [known.wrong(x)])) for x, core in smallest]
        if not minimal:
            return None
        variable, core = min(minimal, key=lambda x: len(x[1]))
        forced = [variable]
        if known.book.sums:
            seen = sorted({x for index in core for x in known.left(index).variables})
            forced = [x for x in seen if not oracle.is_satisfiable(core, [known.wrong(x)])]
        return Deduction("deep", {x: known.solution[x] for x in forced}, core, list(known.told))

    def _cores(
        self, statements: list[int], variables: list[int], free: set[int]
    ) -> Iterator[tuple[int, list[int]]]:
        """Forced variables, each with statements that force it. `free` gathers the others."""
        known, oracle = self._known, self._oracle
        used = {x for x in variables for index, _ in known.uses[x] if index != known.book.total}
        is_local = known.book.total is not None and known.book.total not in statements
        for variable in (x for x in variables if x not in free and (x in used or not is_local)):
            if (core := oracle.core(statements, [known.wrong(variable)])) is not None:
                yield variable, core
            else:
                true = set(oracle.true_variables(len(known.solution)))
                free.update(x for x in variables if (x in true) != known.solution[x])
