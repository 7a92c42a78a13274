"""Which points of the frontier are joined: a graph's part of a sweep's state, and its changes.

Each point that still has an undecided link holds a slot. Its label is 0 if the point is not there,
and else 1 more than the lowest slot of its component, so equal partitions are equal bits. That slot
also holds the component's size, and the components that it must never meet. The compiled
sweep makes the same changes to machine words, in `graph_kernel.py`.
"""

from collections.abc import Callable
from typing import NamedTuple

ARRIVE, JOIN, PART, LEAVE, FINISH = range(5)
"""A point is there; a link is; a border of a partition is; a point is done with; the graph is."""

GROUP_BITS = 60

NEVER = -1
"""In place of a state that breaks a constraint."""


class Shape(NamedTuple):
    """What is asked of a graph, and how much of it is open at once."""

    slots: int
    is_connected: bool
    is_acyclic: bool
    is_partition: bool
    largest: int
    """Sizes are told apart up to this, which also stands for all larger ones. 0 for no sizes."""


class Event(NamedTuple):
    code: int
    graph: int
    slot: int = 0
    other: int = 0
    """For a link, the slot of its other end."""
    size: int = 0
    """That which the point's component must have in the end, if sizes are kept."""


class Frontier(NamedTuple):
    """Where a graph lies in the state. For each slot there is the shift of each of its fields."""

    shape: Shape
    width: int
    """Of a label. So many as fit `GROUP_BITS` lie side by side in one word."""
    labels: list[int]
    sizes: list[int]
    rivals: list[int]
    """A bit for each slot whose component lies across a border from this one."""
    closed: int
    """The shift of a bit which says that the one component of a connected graph is complete."""
    fields: list[tuple[int, int]]
    """The shift and the length of each stretch of bits that it has taken."""

    @classmethod
    def laid_out(cls, shape: Shape, take: Callable[[int], int]) -> "Frontier":
        """`take` gives the shift of so many bits within one word."""
        slots, width, fields = range(shape.slots), shape.slots.bit_length(), []

        def taken(bits: int) -> int:
            fields.append((take(bits), bits))
            return fields[-1][0]

        labels: list[int] = []
        for first in slots[:: GROUP_BITS // width]:
            bits = width * min(GROUP_BITS // width, shape.slots - first)
            labels += range(start := taken(bits), start + bits, width)
        sizes = [taken(shape.largest.bit_length()) for _ in slots if shape.largest]
        rivals = [taken(shape.slots) for _ in slots if shape.is_partition]
        return cls(
            shape, width, labels, sizes, rivals, taken(1) if shape.is_connected else 0, fields
        )

    @property
    def size_mask(self) -> int:
        return (1 << self.shape.largest.bit_length()) - 1

    @property
    def bits(self) -> int:
        return sum((1 << bits) - 1 << shift for shift, bits in self.fields)

    def after(self, state: int, event: Event) -> int:
        code, _, slot, other, size = event
        if code == FINISH:
            return state & ~(1 << self.closed)
        label = self._label(state, slot)
        if code == ARRIVE:
            if self.shape.is_connected and state >> self.closed & 1:
                return NEVER
            one = 1 << self.sizes[slot] if self.sizes else 0
            return state if label else state + (slot + 1 << self.labels[slot]) + one
        if code == LEAVE:
            return self._left(state - (label << self.labels[slot]), slot, label, size)
        low, high = sorted([label - 1, self._label(state, other) - 1])
        if low == high:
            return NEVER if code == PART or self.shape.is_acyclic else state
        if code == PART:
            return state | 1 << self.rivals[low] + high | 1 << self.rivals[high] + low
        if self.rivals and state >> self.rivals[low] + high & 1:
            return NEVER
        state = self._moved(state, high, low)
        return NEVER if self._size(state, low) > size else state

    def _left(self, state: int, slot: int, label: int, size: int) -> int:
        if label != slot + 1:
            return state
        labels = [self._label(state, other) for other in range(self.shape.slots)]
        if label in labels:
            return self._moved(state, slot, labels.index(label))
        if self._size(state, slot) != size or (self.shape.is_connected and any(labels)):
            return NEVER
        state -= size << self.sizes[slot] if self.sizes else 0
        for other, shift in enumerate(self.rivals):
            state &= ~(1 << shift + slot | 1 << self.rivals[slot] + other)
        return state | self.shape.is_connected << self.closed

    def _moved(self, state: int, old: int, new: int) -> int:
        """The component that the slot `old` stands for becomes that of `new`, or part of it."""
        mask = (1 << self.width) - 1
        for shift in self.labels:
            if state >> shift & mask == old + 1:
                state += new - old << shift
        if self.sizes:
            sizes = self._size(state, old), self._size(state, new)
            grown = min(sum(sizes), self.shape.largest) - sizes[1]
            state += (grown << self.sizes[new]) - (sizes[0] << self.sizes[old])
        for other, shift in enumerate(self.rivals):
            if state >> shift + old & 1:
                state &= ~(1 << shift + old | 1 << self.rivals[old] + other)
                state |= 1 << shift + new | 1 << self.rivals[new] + other
        return state

    def _label(self, state: int, slot: int) -> int:
        return state >> self.labels[slot] & (1 << self.width) - 1

    def _size(self, state: int, slot: int) -> int:
        return state >> self.sizes[slot] & self.size_mask if self.sizes else 0
