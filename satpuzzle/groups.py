"""Finite groups of permutations, small enough to list."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

Permutation = tuple[int, ...]
"""Variable v goes to `permutation[v]`, and 0 stays."""

Numbering = Mapping[int, int] | Sequence[int]
"""A new number for each variable."""

Group = Sequence[Permutation]
"""Every element, the identity first. An empty one stands for the identity alone."""


def orbit(start: T, generators: Sequence[Callable[[T], T]]) -> set[T]:
    reached, rim = {start}, [start]
    while rim:
        point = rim.pop()
        fresh = {generator(point) for generator in generators} - reached
        reached |= fresh
        rim += fresh
    return reached


def generated(size: int, generators: Iterable[Permutation]) -> Group:
    return sorted(orbit(tuple(range(size + 1)), [partial(after, g) for g in generators]))


def after(second: Permutation, first: Permutation) -> Permutation:
    return tuple(map(second.__getitem__, first))


def renumbered(literals: Iterable[int], number: Numbering) -> tuple[int, ...]:
    return tuple([number[x] if x > 0 else -number[-x] for x in literals])


def image(permutation: Numbering, literals: Iterable[int]) -> tuple[int, ...]:
    """In ascending order."""
    return tuple(sorted(renumbered(literals, permutation)))


def conjugacy_classes(group: Group) -> list[tuple[Permutation, int]]:
    """One element of each class, with the size of the class."""
    inverses = [tuple(sorted(range(len(h)), key=h.__getitem__)) for h in group]
    classes: list[tuple[Permutation, int]] = []
    seen: set[Permutation] = set()
    for element in group:
        if element not in seen:
            conjugates = {after(h, after(element, inverse)) for h, inverse in zip(group, inverses)}
            seen |= conjugates
            classes.append((element, len(conjugates)))
    return classes
