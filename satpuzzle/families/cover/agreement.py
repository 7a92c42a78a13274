"""That options agree on an item's colour, stated in at-most-ones, which the search is fastest on.

Options that share a primary item exclude each other already, so they form a group. For two groups,
each colour gets its own half of a few new items. An option of the first group takes its colour's
half, and one of the second takes the other half, so they collide unless their colours are the same.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, count

from satpuzzle.families.cover.syntax import Matrix
from satpuzzle.model import Encoding, Label

Meaning = int | tuple[str, str]
"""An option; or as a helper, an item and its colour, which is "" if no option gives it one."""

Group = dict[Meaning, str]
"""Each with its colour. One without a colour collides with every other."""

MOST_GROUPS = 4  # with more, the pairs are too many, and a helper for each colour is smaller


def agree(
    item: str, colours: Mapping[int, str], matrix: Matrix, encoding: Encoding[Meaning]
) -> None:
    label, groups = Label("item", item), _groups(colours, matrix)
    if groups is not None:
        for one, other in combinations(groups, 2):
            for clique in _collisions(one, other):
                encoding.between(0, 1, clique, label)
        return
    having: dict[str, list[int]] = {"": []}
    for number, colour in colours.items():
        having.setdefault(colour, []).append(number)
    helpers: list[Meaning] = [(item, colour) for colour in having]
    encoding.declare(helpers, as_helpers=True)
    encoding.exactly(1, [*helpers, *having.pop("")], label)
    for colour, numbers in having.items():
        encoding.implies([(item, colour)], numbers, label)
        for number in numbers:
            encoding.implies([number], [(item, colour)], label)


def _groups(colours: Mapping[int, str], matrix: Matrix) -> list[Group] | None:
    """The largest first. None if there would be too many."""
    left, groups = dict(colours), list[Group]()
    while left and len(groups) < MOST_GROUPS:
        shared = Counter(word for number in left for word in matrix.options[number])
        single = [x for x, _ in shared.most_common() if matrix.times.get(x, (0, 2))[1] <= 1]
        members = [n for n in left if single[0] in matrix.options[n]] if single else [min(left)]
        groups.append({number: left.pop(number) for number in members})
    return None if left else groups


def _collisions(one: Group, other: Group) -> Iterator[list[Meaning]]:
    shared = sorted(set(one.values()) & set(other.values()) - {""})
    size = next(n for n in count(2) if math.comb(n, n // 2) >= len(shared)) if shared else 1
    halves = dict(zip(shared, map(set, combinations(range(size), size // 2))))
    for index in range(size):
        ones = [x for x, colour in one.items() if index in halves.get(colour, [index])]
        others = [x for x, colour in other.items() if index not in halves.get(colour, ())]
        if ones and others:
            yield ones + others
