"""The rule checker for exact covers."""

from collections import Counter

from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.words import quoted


def broken_rule(puzzle: ExactCover, chosen: frozenset[int]) -> str | None:
    primary, _, options, _ = puzzle.parsed
    if strangers := chosen - options.keys():
        return f"there is no option {min(strangers)}"
    uses = Counter(item for number in sorted(chosen) for item in options[number])
    for item, times in uses.items():
        if times > 1:
            return f"the item {quoted(item)} is covered {times} times"
    return next(
        (f"the item {quoted(item)} is not covered" for item in primary if not uses[item]), None
    )
