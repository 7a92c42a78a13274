"""Finite groups of permutations, small enough to list."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

Permutation = tuple[int, ...]
"""Variable v goes to `permutation[v]`, and 0 stays."""

Numbering = Mapping[int, int] | Sequence[int]
"""A new number for each variable."""

Group = Sequence[Permutation]
"""Every element, the identity first. An empty one stands for the identity alone."""


class Equivalence(NamedTuple):
    """Which symmetries of a board make two solutions the same."""

    turned: bool
    mirrored: bool
    shifted: bool
    """Round a torus or a cylinder."""

    @property
    def words(self) -> list[str]:
        """What solutions are counted "up to"."""
        motions = ["symmetry" if self.mirrored else "rotation"] * self.turned
        return motions + ["shift"] * self.shifted


TURNED_OR_MIRRORED = Equivalence(True, True, False)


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
    base = _base(group)
    origins = [list(map(h.index, base)) for h in group]
    classes: list[tuple[Permutation, int]] = []
    seen: set[tuple[int, ...]] = set()
    for g in group:
        if tuple([g[v] for v in base]) not in seen:
            conjugates = {tuple([h[g[v]] for v in before]) for h, before in zip(group, origins)}
            seen |= conjugates
            classes.append((g, len(conjugates)))
    return classes


def _base(group: Group) -> list[int]:
    """A few variables whose images tell all the elements apart."""
    base = []
    while len(group) > 1:
        base.append(next(v for v, image in enumerate(group[1]) if image != v))
        group = [g for g in group if g[base[-1]] == base[-1]]
    return base
