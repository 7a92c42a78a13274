"""A model as an exact cover with counters, which is what the kernel searches.

Variable v is option v - 1, and each constraint is an item. The search branches on exactly-one items
alone, so a variable in none gets one, with a further "slack" option for "none of these".
"""

from array import array
from collections.abc import Iterable
from itertools import accumulate, chain

from satpuzzle import limits
from satpuzzle.engines.search import layout
from satpuzzle.engines.search.layout import ROOT, WIDEST, Memory
from satpuzzle.errors import LimitError
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

HEAVIEST = 1000


class Cover:
    """The tables that every thread shares."""

    def __init__(self, model: Model, watch: Watch) -> None:
        self.variables = model.size
        self.items, self.options = with_slack(model)
        self.items.sort(key=lambda item: (not item.is_choice, item.low <= 0))
        self.primaries = sum(item.is_choice for item in self.items)
        self.is_exclusive = all(item.is_exclusive for item in self.items)
        self.hopeless = any(item.never_holds for item in self.items)
        self._list_items_of_options(watch)
        self._lay_out_masks(watch)
        self.spare = _words(item.high - item.low for item in self.items)
        self.heaviest = _words(max(item.weights, default=1) for item in self.items)
        self.live = _words([0] * ROOT) + _first_bits(self.options)
        self.open = _first_bits(len(self.items))
        self.slack = _words(item.high for item in self.items)

    def memory(self) -> Memory:
        """A workspace for one thread."""
        depths = self.primaries + 1
        return Memory(
            registers=self._registers(),
            cube=_zeros(self.options),
            option_start=self.option_start,
            option_items=self.option_items,
            spare=self.spare,
            heaviest=self.heaviest,
            row=self.row,
            first=self.first,
            end=self.end,
            masks=self.masks[:],
            removed=_zeros(len(self.masks)),
            originals=_zeros(2 * WIDEST * 64),
            live=self.live[:],
            open=self.open[:],
            slack=self.slack[:],
            width_at=_zeros(depths),
            item_at=_zeros(depths),
            bit_at=_zeros(depths),
            option_at=_zeros(depths),
            endgame=_zeros(layout.ENDGAME_WORDS),
        )

    def _registers(self) -> "array[int]":
        registers = _zeros(layout.REGISTERS)
        registers[layout.ITEMS] = len(self.items)
        registers[layout.PRIMARIES] = self.primaries
        registers[layout.NEEDY_END] = sum(item.low > 0 for item in self.items)
        registers[layout.ROOT_WIDTH] = len(self.live) - ROOT
        registers[layout.NODE_COST] = 1 + len(self.items) // 128
        registers[layout.ROOT_COST] = 1 + len(self.masks) // 256
        registers[layout.CULPRIT] = -1
        return registers

    def _list_items_of_options(self, watch: Watch) -> None:
        """An option of weight w takes its item w times."""
        heaviest = max((max(item.weights, default=1) for item in self.items), default=1)
        if heaviest > HEAVIEST:
            raise LimitError(f"the search engine takes weights up to a limit of {HEAVIEST:,}")
        taken: list[list[int]] = [[] for _ in range(self.options)]
        for index, item in enumerate(watch.through(self.items, 16)):
            for variable, weight in item.terms:
                taken[variable - 1] += [index] * weight
        self.option_start = _words(accumulate(map(len, taken), initial=0))
        self.option_items = _words(chain.from_iterable(taken))

    def _lay_out_masks(self, watch: Watch) -> None:
        """Each item keeps only the band of words that holds its options."""
        self.first = _words((min(i.literals, default=1) - 1) // 64 for i in self.items)
        self.end = _words((max(i.literals, default=0) + 63) // 64 for i in self.items)
        widths = (end - first for first, end in zip(self.first, self.end))
        *starts, total = accumulate(widths, initial=ROOT * len(self.items))
        limits.SEARCH_TABLE.enforce(8 * total, "the search engine's table would take")
        self.row = _words(start - first for start, first in zip(starts, self.first))
        self.masks = array("Q", [0]) * total
        for item, row in zip(watch.through(self.items, 16), self.row):
            for variable in item.literals:
                self.masks[row + (variable - 1) // 64] |= 1 << (variable - 1) % 64


def with_slack(model: Model) -> tuple[list[Constraint], int]:
    """The constraints, with every variable in an exactly-one; and the number of options."""
    items = list(model.constraints)
    options = model.size
    unreached = set(model.variables).difference(*(c.literals for c in items if c.is_choice))
    for index, item in enumerate(items):
        if item.is_exclusive and item.low <= 0 and not unreached.isdisjoint(item.literals):
            options += 1
            items[index] = Constraint((*item.literals, options), 1, 1)
            unreached.difference_update(item.literals)
    for variable in sorted(unreached):
        options += 1
        items.append(Constraint((variable, options), 1, 1))
    return items, options


def _words(values: Iterable[int]) -> "array[int]":
    return array("q", values)


def _zeros(number: int) -> "array[int]":
    return array("q", [0]) * number


def _first_bits(number: int) -> "array[int]":
    return _words([-1] * (number // 64) + [(1 << number % 64) - 1])
