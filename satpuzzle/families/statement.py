"""A puzzle as a player reasons about it: unknowns that are 0 or 1, and named clues about them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple


class Linear(NamedTuple):
    """`low <= sum of coefficient times unknown <= high`. Unknowns are numbered from 1."""

    terms: dict[int, int]
    low: int
    high: int

    @property
    def least(self) -> int:
        return sum(coefficient for coefficient in self.terms.values() if coefficient < 0)

    @property
    def most(self) -> int:
        return sum(coefficient for coefficient in self.terms.values() if coefficient > 0)


class Clue(NamedTuple):
    key: Hashable
    """Its cell, or its line."""
    name: str
    """As in "the 2 at r4c2"."""
    rule: Linear


class Statement(NamedTuple):
    unknowns: Sequence[Hashable]
    """Unknown u is `unknowns[u - 1]`: a cell, or a variable's name."""
    clues: Sequence[Clue]
    total: int | None
    """The index of the clue that is the total."""
    flags: Mapping[int, int]
    """The values that are given."""
    name: Callable[[int], str]
    noun: str | None
    """What a 1 stands for, such as "mine", where every clue is a plain count of them."""
    unstated: Sequence[str] = ()
    """The names of rules that cannot be put as clues. A puzzle with one cannot be explained."""
