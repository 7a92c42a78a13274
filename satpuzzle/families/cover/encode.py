"""An exact cover as a model: a variable an option, and a constraint an item."""

import json
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain

from satpuzzle.families.cover.agreement import Meaning, agree
from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.model import Encoding, Label
from satpuzzle.watch import Watch
from satpuzzle.words import counted, quoted


def encode(puzzle: ExactCover, watch: Watch) -> Encoding[Meaning]:
    matrix = puzzle.parsed
    encoding = Encoding[Meaning](matrix.options, watch)
    options_with: dict[str, dict[int, str]] = {x: {} for x in matrix.primary + matrix.secondary}
    for number in watch.through(matrix.options):
        for item, colour in matrix.uses(number):
            options_with[item][number] = colour
    for item, colours in options_with.items():
        if any(colours.values()):
            agree(item, colours, matrix, encoding)
        else:
            encoding.between(*matrix.times.get(item, (0, 1)), colours, Label("item", item))
    return encoding


def label(meaning: Meaning) -> str:
    return f"option {meaning}" if isinstance(meaning, int) else f"colour {json.dumps(meaning)}"


def options_among(meanings: Iterable[Hashable]) -> frozenset[int]:
    return frozenset(meaning for meaning in meanings if isinstance(meaning, int))


def obstacle(puzzle: ExactCover, _watch: Watch) -> str | None:
    uses = Counter(chain.from_iterable(puzzle.parsed.options.values()))
    for item, (low, _) in sorted(puzzle.parsed.times.items()):
        if uses[item] < low:
            only = f"only {counted(uses[item], 'option has', 'options have')}"
            return f"{only if uses[item] else 'no option has'} the item {quoted(item)}"
    return None
