"""The rule checker for exact covers."""

from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.words import counted, listed, quoted


def broken_rule(puzzle: ExactCover, chosen: frozenset[int]) -> str | None:
    matrix = puzzle.parsed
    if strangers := chosen - matrix.options.keys():
        return f"there is no option {min(strangers)}"
    colours: dict[str, list[str]] = {item: [] for item in matrix.primary}
    for item, colour in (use for number in sorted(chosen) for use in matrix.uses(number)):
        colours.setdefault(item, []).append(colour)
    for item, given in sorted(colours.items(), key=lambda entry: not entry[1]):
        if fault := _fault(given, *matrix.times.get(item, (0, 1))):
            return f"the item {quoted(item)} {fault}"
    return None


def _fault(colours: list[str], low: int, high: int) -> str | None:
    if colours and all(colours):
        different = list(map(quoted, dict.fromkeys(colours)))
        return f"has the colours {listed(different)}" if len(different) > 1 else None
    if low <= len(colours) <= high:
        return None
    wanted = "" if high == 1 else f", not {low}" + f" to {high}" * (low < high)
    return f"is covered {counted(len(colours), 'time')}{wanted}" if colours else "is not covered"
