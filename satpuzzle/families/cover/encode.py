"""An exact cover as a model: a variable an option, and a constraint an item."""

from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.model import Encoding, Label
from satpuzzle.watch import Watch
from satpuzzle.words import quoted


def encode(puzzle: ExactCover, watch: Watch) -> Encoding[int]:
    primary, secondary, options, _ = puzzle.parsed
    encoding = Encoding(options, watch)
    options_with: dict[str, list[int]] = {item: [] for item in primary + secondary}
    for number, items in watch.through(options.items()):
        for item in items:
            options_with[item].append(number)
    for low, names in (1, primary), (0, secondary):
        for item in names:
            encoding.between(low, 1, options_with[item], Label("item", item))
    return encoding


def obstacle(puzzle: ExactCover, _watch: Watch) -> str | None:
    bare = set(puzzle.parsed.primary).difference(*puzzle.parsed.options.values())
    return f"no option has the item {quoted(min(bare))}" if bare else None
