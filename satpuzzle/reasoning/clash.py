"""Why a puzzle has no solution: a few of its clues or rules that cannot all hold."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from satpuzzle.errors import OutOfTime
from satpuzzle.families.rulebook import Rulebook
from satpuzzle.model import Statement
from satpuzzle.reasoning.oracle import Oracle
from satpuzzle.watch import Watch
from satpuzzle.words import counted, listed

SMALLEST_SECONDS = 0.2  # to look for a smaller clash than a minimal one
FEW = 3  # clues, and rules that they break, which one sentence can name together


class Clash(NamedTuple):
    """Clues and flags that cannot all hold, although they can without any one of them."""

    clues: list[Any]
    flags: list[Any]
    uses_total: bool

    def to_json(self) -> dict[str, Any]:
        return {"clues": self.clues, "flags": self.flags, "total": self.uses_total}


class Diagnosis(NamedTuple):
    clash: Clash
    words: str
    places: list[Any]


def clash_in(book: Rulebook, watch: Watch, with_rules: bool) -> Diagnosis:
    """The rules that are no clues are named if asked, or if they clash alone."""
    every = range(len(book.statements))
    indices = [index for index in every if with_rules or book.is_clue(index)]
    rules = sorted({*every}.difference(indices))
    oracle = _oracle(book, indices, rules, watch)
    if not with_rules and not oracle.is_satisfiable():
        return clash_in(book, watch, True)
    brief = watch.briefly(SMALLEST_SECONDS)
    found, _ = oracle.smallest(oracle.core(range(len(indices))) or [], len(indices), brief)
    core = [indices[index] for index in found]
    flags = [x for x in core if book.sums and book.is_given(book.statements[x])]
    clues = [index for index in core if index not in flags]
    clash = Clash(
        [book.source(index) for index in clues if index != book.total],
        [book.choices[book.statements[index].constraints[0].literals[0] - 1] for index in flags],
        book.total in clues,
    )
    names = list(dict.fromkeys(map(book.sentence, [*clues, *flags])))
    verb = f"cannot {('', 'both ', 'all ')[min(len(names), 3) - 1]}hold"
    if len(names) > (most := 12 if book.sums or with_rules else 5):
        others = "more rule" if with_rules and not book.sums else "more clue"
        names = [*names[-(2 * most // 3) :], counted(len(names) - 2 * most // 3, others)]
    is_short = not (with_rules or book.sums) and len(core) <= FEW
    words = f"{listed(names)} {verb}{_because(book, core, rules, watch) if is_short else ''}"
    return Diagnosis(clash, words, [place for index in core for place in book.located(index)])


def _because(book: Rulebook, clues: list[int], rules: list[int], watch: Watch) -> str:
    """The rules that these clues break, if they are few."""
    needed: list[int] = []
    with suppress(OutOfTime):  # the clues are still worth naming
        oracle = _oracle(book, rules, clues, watch)
        needed = oracle.minimal(oracle.core(range(len(rules))) or [])
    sentences = list(dict.fromkeys(book.sentence(rules[index]) for index in needed))
    return f", since {listed(sentences)}" if 0 < len(sentences) <= FEW else ""


def _oracle(book: Rulebook, switched: list[int], fixed: Iterable[int], watch: Watch) -> Oracle:
    always = [book.definitions, *(book.statements[index] for index in fixed)]
    whole = Statement(
        [x for own in always for x in own.constraints],
        [x for own in always for x in own.graph_constraints],
    )
    return Oracle(book.size, [book.statements[index] for index in switched], whole, watch)
