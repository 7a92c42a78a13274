"""One cardinality constraint as clauses, through PySAT's encodings."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, filterfalse, pairwise

from satpuzzle.cnf.cardenc import at_most
from satpuzzle.watch import Watch

ENCODINGS = (
    "pairwise",
    "seqcounter",
    "sortnetwrk",
    "cardnetwrk",
    "bitwise",
    "ladder",
    "totalizer",
    "mtotalizer",
    "kmtotalizer",
    "native",
)
AT_MOST_ONE_ONLY = ("pairwise", "bitwise", "ladder")

# The encodings whose extra variables are determined by the literals, so that models are solutions.
DETERMINED_AT_MOST_ONE = ("pairwise", "ladder")
DETERMINED_EQUALITY = (
    *DETERMINED_AT_MOST_ONE,
    "bitwise",
    "seqcounter",
    "mtotalizer",
    "kmtotalizer",
)

SMALL_FORMULA = 10_000  # clauses, which take about a hundredth of a second to make and load
ENCODED_HERE = 200_000  # clauses of one constraint, which PySAT makes in a fraction of a second
SMALL_COUNTER = 1000  # literals times bound, up to which a sequential counter is the smaller


@dataclass
class Formula:
    """Clauses, and for the solvers that take them, bounds of (literals, at most how many)."""

    size: int
    clauses: list[Sequence[int]] = field(default_factory=list)
    bounds: list[tuple[Sequence[int], int]] = field(default_factory=list)
    keeps_count: bool = True
    encodings: set[str] = field(default_factory=set)
    """Those that its constraints have needed."""
    _pairs: set[tuple[int, int]] = field(default_factory=set, init=False)

    def add_pairs(self, pairs: Iterable[tuple[int, int]]) -> None:
        """Two placements often clash on several cells, and one clause is enough."""
        fresh = list(filterfalse(self._pairs.__contains__, pairs))
        self._pairs.update(fresh)
        self.clauses += fresh

    def fresh(self, number: int) -> list[int]:
        self.size += number
        return list(range(self.size - number + 1, self.size + 1))


@dataclass(frozen=True)
class Style:
    """How to write constraints. With no `encoding`, each gets the one that suits its shape."""

    encoding: str | None = None
    keep_count: bool = False
    pairwise_up_to: int = 8

    def encoding_for(self, literals: int, bound: int) -> str:
        """For at most `bound` of so many literals."""
        if self.encoding and (bound == 1 or self.encoding not in AT_MOST_ONE_ONLY):
            return self.encoding
        if bound == 1 and literals <= self.pairwise_up_to:
            return "pairwise"
        if bound == 1:
            return "ladder" if self.keep_count else "seqcounter"
        small = literals * min(bound, literals - bound) <= SMALL_COUNTER
        return "seqcounter" if small else "kmtotalizer"


def add_between(
    formula: Formula, literals: Sequence[int], low: int, high: int, style: Style, watch: Watch
) -> None:
    """From `low` to `high` of the literals are true, where 0 <= low <= high <= len(literals)."""
    if style.encoding == "native":
        add_native(formula, literals, low, high)
        return
    if low + high > len(literals):  # bound the false ones, which are fewer
        literals = [-literal for literal in literals]
        low, high = len(literals) - high, len(literals) - low
    if style.keep_count and low < high and not _is_plain_range(len(literals), low, high):
        literals, low = [*literals, *_ordered_slack(formula, high - low)], high
    _add_at_most(formula, literals, high, style, low == high, watch)
    if low:
        negated = [-literal for literal in literals]
        _add_at_most(formula, negated, len(literals) - low, style, low == high, watch)


def clauses_for(literals: int, low: int, high: int, style: Style) -> int:
    """About how many clauses `add_between` would make."""
    if style.keep_count and low < high and not _is_plain_range(literals, low, high):
        literals, low = literals + high - low, high
    return sum(_clauses_at_most(literals, bound, style) for bound in (high, literals - low))


def add_native(formula: Formula, literals: Sequence[int], low: int, high: int) -> None:
    if high < len(literals):
        formula.bounds.append((literals, high))
    if low == 1:
        formula.clauses.append(literals)
    elif low:
        formula.bounds.append(([-literal for literal in literals], len(literals) - low))


def _is_plain_range(literals: int, low: int, high: int) -> bool:
    """Whether both ends have a form that keeps the count without slack."""
    return low <= 1 and (high <= 1 or high >= literals - 1)


def _ordered_slack(formula: Formula, number: int) -> list[int]:
    """Variables to top a sum up to its bound. The true ones come first, so there is one way."""
    slack = formula.fresh(number)
    formula.clauses += [[earlier, -later] for earlier, later in pairwise(slack)]
    return slack


def _add_at_most(
    formula: Formula, literals: Sequence[int], bound: int, style: Style, tight: bool, watch: Watch
) -> None:
    if bound >= len(literals):
        return
    if bound == 0:
        formula.clauses += [[-literal] for literal in literals]
        return
    if bound == len(literals) - 1:
        formula.clauses.append([-literal for literal in literals])
        return
    encoding = style.encoding_for(len(literals), bound)
    formula.encodings.add(encoding)
    formula.keeps_count &= encoding in (DETERMINED_EQUALITY if tight else DETERMINED_AT_MOST_ONE)
    clauses = _size_of(encoding, len(literals), bound)
    if encoding == "pairwise" and len(formula.clauses) + clauses > SMALL_FORMULA:
        pairs = combinations([-literal for literal in literals], 2)  # ten times PySAT's speed
        formula.add_pairs(pairs if len(literals) < 500 else watch.through(pairs, 10_000))
        return
    is_large = clauses > ENCODED_HERE
    for instalment, size in at_most(literals, bound, formula.size, encoding, is_large, watch):
        formula.size = size
        if encoding == "pairwise":
            formula.add_pairs((one, other) for one, other in instalment)
        else:
            formula.clauses += instalment


def _clauses_at_most(literals: int, bound: int, style: Style) -> int:
    if not 0 < bound < literals - 1:
        return literals if bound == 0 else 1
    return _size_of(style.encoding_for(literals, bound), literals, bound)


@lru_cache(maxsize=1024)
def _size_of(encoding: str, n: int, k: int) -> int:
    """Clauses for at most k of n, fitted to what PySAT makes, within a factor of about two."""
    log = math.log2
    sizes = {
        "native": 1,
        "pairwise": n * n / 2,
        "ladder": 4 * n,
        "bitwise": n * log(n),
        "seqcounter": 2 * k * (n - k) + n,
        "sortnetwrk": n * log(n) ** 2,
        "cardnetwrk": n * (5 + log(2 * min(k, n - k)) ** 2),
        "totalizer": n * n / 2,
        "mtotalizer": 1.5 * n**1.5,
        "kmtotalizer": n * (3 + 2 * k**0.5),
    }
    return int(sizes[encoding])
