"""Counts that use each other up: locked candidates, naked and hidden sets, and fish.

Some counts, the bases, need as many choices as others, the covers, have room for. If the covers
hold every choice that the bases have left, the bases fill them, and their other choices are out.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import permutations
from operator import or_
from typing import NamedTuple

from satpuzzle.reasoning.arithmetic import negated
from satpuzzle.reasoning.knowledge import Deduction, Knowledge, Unit

LARGEST = 4  # bases, and covers
FAMILIES = 8  # the largest ones; a Sudoku has its cells, rows, columns and boxes

SETS = {2: "pair", 3: "triple", 4: "quad"}
FISH = {2: "x-wing", 3: "swordfish", 4: "jellyfish"}


class Count(NamedTuple):
    """A unit with its bounds. Bit v of `bits` is set if it has the variable v."""

    unit: Unit
    bits: int
    low: int
    high: int


class Base(NamedTuple):
    own: Count
    need: int
    covers: frozenset[int]


class Sets:
    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._true = self._decided = self._time = 0

    @cached_property
    def _counts(self) -> list[Count]:
        known, counts = self._known, dict[tuple[int, int, int], Count]()
        shape = known.book.shape
        for rule, owner in zip(known.constraints, known.owners):
            rule = negated(rule) if max(rule.literals, default=0) < 0 else rule
            literals, low, high, _, weights = rule
            is_count = literals[1:] and not weights and (owner is None or shape(owner) != "loop")
            if is_count and all(x in known.solution for x in literals):
                bits = sum(1 << variable for variable in literals)
                counts.setdefault((bits, low, high), Count(Unit(owner, literals), bits, low, high))
        return list(counts.values())

    @cached_property
    def _covers_of(self) -> dict[int, list[Count]]:
        covers: dict[int, list[Count]] = {}
        for count in self._counts:
            for variable in count.unit.variables if count.high < len(count.unit.variables) else ():
                covers.setdefault(variable, []).append(count)
        return covers

    @cached_property
    def _families(self) -> list[tuple[list[Count], dict[int, int]]]:
        """Counts of one rule that share no variable, with the number of each variable's count."""
        families: list[tuple[list[Count], dict[int, int]]] = []
        by_rule: dict[object, list[tuple[list[Count], dict[int, int]]]] = {}
        for count in self._counts:
            rule, variables = count.unit
            own = by_rule.setdefault(rule is not None and self._known.book.rule_of(rule), [])
            if not (family := next((x for x in own if x[1].keys().isdisjoint(variables)), None)):
                own.append(family := ([], {}))
                families.append(family)
            family[1].update(dict.fromkeys(variables, len(family[0])))
            family[0].append(count)
        return sorted(families, key=lambda family: -len(family[1]))[:FAMILIES]

    def locked(self) -> Deduction | None:
        """One base within one cover."""
        self._catch_up()
        for base in self._counts:
            if (need := base.low - (base.bits & self._true).bit_count()) > 0:
                left = base.bits & ~self._decided
                for cover in self._covers_of.get(left.bit_length() - 1, ()):
                    is_locked = not left & ~cover.bits and self._room(cover) == need
                    if is_locked and (step := self._step([base], [cover])):
                        return step
        return None

    def larger(self) -> Iterator[Deduction]:
        """The smallest first."""
        self._catch_up()
        pairs = [
            (self._bases(bases, number_of), covers)
            for (bases, _), (covers, number_of) in permutations(self._families, 2)
        ]
        for size in range(1, LARGEST + 1):
            for bases, covers in self._known.watch.through(pairs, 1):
                for chosen, covering in _connected(bases, size):
                    own = [covers[number] for number in sorted(covering)]
                    is_full = sum(map(self._room, own)) == sum(base.need for base in chosen)
                    if is_full and (step := self._step([base.own for base in chosen], own)):
                        yield step

    def _catch_up(self) -> None:
        known = self._known
        for variable in known.trail[self._time :]:
            self._decided |= 1 << variable
            self._true |= known.values[variable] << variable
        self._time = len(known.trail)

    def _room(self, count: Count) -> int:
        return count.high - (count.bits & self._true).bit_count()

    def _bases(self, counts: list[Count], number_of: dict[int, int]) -> list[Base]:
        """Those whose choices lie in few covers of a family."""
        values, bases = self._known.values, []
        for count in counts:
            if (need := count.low - (count.bits & self._true).bit_count()) > 0:
                own = frozenset([number_of.get(x, -1) for x in count.unit[1] if x not in values])
                if len(own) <= LARGEST and -1 not in own:
                    bases.append(Base(count, need, own))
        return bases

    def _step(self, bases: Sequence[Count], covers: Sequence[Count]) -> Deduction | None:
        known = self._known
        within, covered = (reduce(or_, (x.bits for x in own)) for own in (bases, covers))
        if not (out := covered & ~within & ~self._decided):
            return None
        values = {x: 0 for cover in covers for x in cover.unit.variables if out >> x & 1}
        grounds = [x for base in bases for x in base.unit.variables if x in known.values]
        grounds = [x for x in grounds if known.values[x] or not covered >> x & 1]
        grounds += [x for cover in covers for x in cover.unit.variables if known.values.get(x)]
        units = [x.unit for x in bases], [x.unit for x in covers]
        rules = [x.rule for own in units for x in own if x.rule is not None]
        name = _name(known, *units)
        return Deduction(name, values, list(dict.fromkeys(rules)), known.cone(grounds), units=units)


def _connected(bases: Sequence[Base], size: int) -> Iterator[tuple[list[Base], frozenset[int]]]:
    """Sets of so many bases that hang together by their covers, with those, if they are few."""
    most = LARGEST if any(base.need > 1 for base in bases) else size
    bases = [base for base in bases if len(base.covers) <= most]
    sharing: dict[int, list[int]] = {}
    for number, base in enumerate(bases):
        for cover in base.covers:
            sharing.setdefault(cover, []).append(number)
    level = {frozenset([number]): base.covers for number, base in enumerate(bases)}
    for _ in range(size - 1):
        level = {
            chosen | {other}: wider
            for chosen, covers in level.items()
            for cover in covers
            for other in sharing[cover]
            if other not in chosen and len(wider := covers | bases[other].covers) <= most
        }
    return (([bases[x] for x in sorted(chosen)], covers) for chosen, covers in level.items())


def _name(known: Knowledge, bases: Sequence[Unit], covers: Sequence[Unit]) -> str:
    """A unit with no rule is the values of one place."""
    if len(bases) == 1:
        return "locked candidates"
    if len(bases) == len(covers) and all(map(known.is_all_different, [*bases, *covers])):
        if bases[0].rule is None or covers[0].rule is None:
            return f"{'naked' if bases[0].rule is None else 'hidden'} {SETS[len(bases)]}"
        return FISH[len(bases)]
    return "locked set" if len(bases) < LARGEST else "large locked set"
