"""States and steps, packed into the words that the kernel reads."""

import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from satpuzzle.engines.sweep.components import GROUP_BITS, Frontier
from satpuzzle.engines.sweep.steps import WORD, Option, Step

BLOCK_WORDS = 1 << 20
SPARE_BITS = 24


class Batch(NamedTuple):
    """Some of a layer's states, each in `words` words, followed by its ways in `limbs` words."""

    records: "array[int]"
    words: int
    limbs: int

    @classmethod
    def of(cls, states: dict[int, int]) -> "Batch":
        words, limbs = (
            words_for(max(x, default=0).bit_length()) for x in (states, states.values())
        )
        records = (ways << WORD * words | state for state, ways in states.items())
        return cls(as_words(records, words + limbs), words, limbs)

    @classmethod
    def from_block(cls, block: bytes) -> "Batch":
        words = little_endian(array("Q", block))
        return cls(words[2:], *words[:2])

    def blocks(self) -> Iterator[bytes]:
        """For a file or another machine. Each has `words`, `limbs`, and then some records."""
        stride = (BLOCK_WORDS // (self.words + self.limbs) + 1) * (self.words + self.limbs)
        for at in range(0, len(self.records), stride):
            yield little_endian(array("Q", self[1:]) + self.records[at : at + stride]).tobytes()

    @property
    def size(self) -> int:
        return len(self.records) // (self.words + self.limbs)

    @property
    def is_nearly_full(self) -> bool:
        """Whether some states' ways have few bits left to grow into."""
        length = self.words + self.limbs
        return max(self.records[length - 1 :: 97 * length], default=0) >> WORD - SPARE_BITS > 0

    def items(self, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
        """The states from one word of `records` to another, with their ways."""
        data = little_endian(self.records[start:end]).tobytes()
        key, length = 8 * self.words, 8 * (self.words + self.limbs)
        for at in range(0, len(data), length):
            state, ways = data[at : at + key], data[at + key : at + length]
            yield int.from_bytes(state, "little"), int.from_bytes(ways, "little")

    def states(self, stride: int = 1) -> Iterable[int]:
        stride *= self.words + self.limbs
        states: Iterable[int] = self.records[::stride]
        for word in range(1, self.words):
            states = [x | y << WORD * word for x, y in zip(states, self.records[word::stride])]
        return states

    def widened(self, words: int, limbs: int) -> "Batch":
        if (words, limbs) == self[1:]:
            return self
        records = zeros(self.size * (words + limbs))
        for old, new in enumerate([*range(self.words), *range(words, words + self.limbs)]):
            records[new :: words + limbs] = self.records[old :: self.words + self.limbs]
        return Batch(records, words, limbs)


def words_for(bits: int) -> int:
    return max(-(-bits // WORD), 1)


def zeros(words: int) -> "array[int]":
    return array("Q", [0]) * words


def as_words(numbers: Iterable[int], words: int) -> "array[int]":
    if words == 1:
        return array("Q", numbers)
    return little_endian(array("Q", b"".join(x.to_bytes(8 * words, "little") for x in numbers)))


def little_endian(words: "array[int]") -> "array[int]":
    """From this machine's order of bytes, or back to it, in place."""
    if sys.byteorder == "big":
        words.byteswap()
    return words


def program(steps: Sequence[Step], words: int) -> "array[int]":
    """Each step is its length, and then its options.

    What all the variables ask of a state is tested once, by an option that only narrows the chunk.
    The graphs are described after the steps, and an event has the place of its own.
    """
    code = array("Q")
    frontiers = {graph: x for step in steps for graph, x in step.frontiers.items()}
    references: dict[int, list[int]] = {graph: [] for graph in frontiers}
    for step in steps:
        start, kept = len(code), (1 << WORD * words) - 1 ^ step.closed
        code.append(0)
        true = [option for option in step.options if option.variable]
        shared = reduce(and_, (o.tested & ~o.wanted for o in true)) if len(true) > 1 else 0
        for option in step.options:
            if option.variable and shared:
                code.extend((0, 0, True, 0))
                code += as_words((shared, 0, 0, 0, 0), words)
                shared = 0
            _add_option(
                code, option, len(events := step.events.get(option.variable, ())), kept, words
            )
            for event in events:
                references[event.graph].append(len(code) + 1)
                code.extend(event)
        code[start] = len(code) - start
    for graph, frontier in frontiers.items():
        for place in references[graph]:
            code[place] = len(code)
        _add_graph(code, frontier)
    return code


def _add_option(code: "array[int]", option: Option, events: int, kept: int, words: int) -> None:
    code.extend((len(option.ranges), len(option.caps), False, events))
    code += as_words((option.tested, option.wanted, option.sets, kept, option.adds), words)
    for shift, *rest in (*option.ranges, *option.caps):
        code.extend((*divmod(shift, WORD), *rest))


def _add_graph(code: "array[int]", frontier: Frontier) -> None:
    """As `layout.py` has it."""
    shape, width, labels, sizes, rivals, closed, _ = frontier
    firsts = range(0, shape.slots, GROUP_BITS // width)
    code.extend((*shape, frontier.size_mask, width, closed, len(firsts)))
    for slot in range(shape.slots):
        code.extend((labels[slot], sizes[slot] if sizes else 0, rivals[slot] if rivals else 0))
    for first in firsts:
        group = labels[first : first + firsts.step]
        code.extend((labels[first], sum(1 << shift % WORD for shift in group), first))
