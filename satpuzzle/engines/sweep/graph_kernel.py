"""The compiled sweep's events on graphs, as `components.py` has them in Python.

An event is applied to all the records that wait in the second queue, which keeps those that live.
"""

from satpuzzle.engines.intrinsics import inlined, lowest_bit, plus, shifted_down, times
from satpuzzle.engines.sweep.components import ARRIVE, FINISH, LEAVE, PART
from satpuzzle.engines.sweep.layout import (
    CHUNK,
    CLOSED,
    GRAPH_WORDS,
    GROUPS,
    IS_ACYCLIC,
    IS_CONNECTED,
    IS_PARTITION,
    LABEL,
    LARGEST,
    RIVALS,
    SIZE,
    SIZE_MASK,
    SLOTS,
    WIDTH,
    Memory,
    Words,
)


@inlined
def set_aside(m: Memory, source: Words, found: int, length: int) -> None:
    """Copies the waiting records to the room behind the queues, where they can be changed."""
    for index in range(found):
        origin, at = m.queues[CHUNK + index], 2 * CHUNK + 1 + index * length
        for word in range(length):
            m.queues[at + word] = source[origin + word]
        m.queues[CHUNK + index] = at


@inlined
def after_event(m: Memory, found: int, event: int) -> int:
    code, graph, slot = m.program[event], m.program[event + 1], m.program[event + 2]
    if code == ARRIVE:
        return arrive(m, found, graph, slot)
    if code == LEAVE:
        return leave(m, found, graph, slot, m.program[event + 4])
    if code == FINISH:
        for index in range(found):
            clear(m, m.queues[CHUNK + index], m.program[graph + CLOSED], 1)
        return found
    return join(m, found, graph, slot, m.program[event + 3], m.program[event + 4], code == PART)


@inlined
def arrive(m: Memory, found: int, graph: int, slot: int) -> int:
    p, kept = m.program, 0
    labelled, sized = field(m, graph, slot, LABEL), field(m, graph, slot, SIZE)
    mask, closed, is_connected = (
        (1 << p[graph + WIDTH]) - 1,
        p[graph + CLOSED],
        p[graph + IS_CONNECTED],
    )
    has_sizes = p[graph + LARGEST] > 0
    for index in range(found):
        m.queues[CHUNK + kept] = at = m.queues[CHUNK + index]
        kept += 1 - read(m, at, closed, is_connected)
        is_new = read(m, at, labelled, mask) == 0
        add(m, at, labelled, is_new * (slot + 1))
        if has_sizes:
            add(m, at, sized, is_new * 1)
    return kept


@inlined
def join(m: Memory, found: int, graph: int, slot: int, other: int, size: int, parts: bool) -> int:
    p, kept = m.program, 0
    first, second = field(m, graph, slot, LABEL), field(m, graph, other, LABEL)
    mask, must_differ = (1 << p[graph + WIDTH]) - 1, parts or p[graph + IS_ACYCLIC] > 0
    is_partition, has_sizes = p[graph + IS_PARTITION] > 0, p[graph + LARGEST] > 0
    for index in range(found):
        m.queues[CHUNK + kept] = at = m.queues[CHUNK + index]
        one, two = read(m, at, first, mask) - 1, read(m, at, second, mask) - 1
        low, high = min(one, two), max(one, two)
        lives = low != high or not must_differ
        if is_partition and read(m, at, field(m, graph, low, RIVALS) + high, 1):
            lives = parts
        elif parts:
            add(m, at, field(m, graph, low, RIVALS) + high, lives * 1)
            add(m, at, field(m, graph, high, RIVALS) + low, lives * 1)
        else:
            relabel(m, at, graph, high, low)
            if (is_partition or has_sizes) and low != high:
                move_fields(m, at, graph, high, low)
                lives = read(m, at, field(m, graph, low, SIZE), p[graph + SIZE_MASK]) <= size
        kept += lives
    return kept


@inlined
def leave(m: Memory, found: int, graph: int, slot: int, size: int) -> int:
    p, kept = m.program, 0
    labelled, width = field(m, graph, slot, LABEL), p[graph + WIDTH]
    groups = graph + GRAPH_WORDS + 3 * p[graph + SLOTS]
    has_fields = p[graph + IS_PARTITION] + p[graph + LARGEST] > 0
    for index in range(found):
        m.queues[CHUNK + kept] = at = m.queues[CHUNK + index]
        is_first = read(m, at, labelled, (1 << width) - 1) == slot + 1
        clear(m, at, labelled, (1 << width) - 1)
        kept += 1
        if is_first:
            heir, others = -1, 0
            for group in range(groups + 3 * p[graph + GROUPS] - 3, groups - 3, -3):
                word, ones = m.queues[at + (p[group] >> 6)], p[group + 1]
                others |= word & times(ones, (1 << width) - 1)
                alike = equal_labels(word, ones, width, slot + 1)
                if alike:
                    heir = p[group + 2] + (lowest_bit(alike) - (p[group] & 63)) // width
            if heir < 0:
                kept -= not close(m, at, graph, slot, size, others)
            else:
                relabel(m, at, graph, slot, heir)
                if has_fields:
                    move_fields(m, at, graph, slot, heir)
    return kept


@inlined
def close(m: Memory, at: int, graph: int, slot: int, size: int, others: int) -> bool:
    """Whether the component of this slot, which has no other, may be complete."""
    p, sized = m.program, field(m, graph, slot, SIZE)
    lives = read(m, at, sized, p[graph + SIZE_MASK]) == size
    clear(m, at, sized, p[graph + SIZE_MASK])
    for other in range(p[graph + SLOTS] * p[graph + IS_PARTITION]):
        clear(m, at, field(m, graph, other, RIVALS) + slot, 1)
        clear(m, at, field(m, graph, slot, RIVALS) + other, 1)
    add(m, at, p[graph + CLOSED], p[graph + IS_CONNECTED])
    return lives and not (others and p[graph + IS_CONNECTED])


@inlined
def relabel(m: Memory, at: int, graph: int, old: int, new: int) -> None:
    p = m.program
    groups = graph + GRAPH_WORDS + 3 * p[graph + SLOTS]
    for group in range(groups, groups + 3 * p[graph + GROUPS], 3):
        word = m.queues[at + (p[group] >> 6)]
        alike = equal_labels(word, p[group + 1], p[graph + WIDTH], old + 1)
        m.queues[at + (p[group] >> 6)] = word ^ times(alike, old + 1 ^ new + 1)


@inlined
def equal_labels(word: int, ones: int, width: int, label: int) -> int:
    """A 1 in each label of the word that is this one. A carry shows where the low bits differ."""
    differences, low = word ^ times(ones, label), times(ones, (1 << width - 1) - 1)
    return ~shifted_down(plus(differences & low, low) | differences, width - 1) & ones


@inlined
def move_fields(m: Memory, at: int, graph: int, old: int, new: int) -> None:
    p, source, target = m.program, field(m, graph, old, SIZE), field(m, graph, new, SIZE)
    moved, held = (
        read(m, at, source, p[graph + SIZE_MASK]),
        read(m, at, target, p[graph + SIZE_MASK]),
    )
    clear(m, at, source, p[graph + SIZE_MASK])
    add(m, at, target, min(moved, p[graph + LARGEST] - held))
    for other in range(p[graph + SLOTS] * p[graph + IS_PARTITION]):
        theirs = field(m, graph, other, RIVALS)
        if read(m, at, theirs + old, 1):
            clear(m, at, theirs + old, 1)
            clear(m, at, field(m, graph, old, RIVALS) + other, 1)
            is_new = 1 - read(m, at, theirs + new, 1)
            add(m, at, theirs + new, is_new)
            add(m, at, field(m, graph, new, RIVALS) + other, is_new)


@inlined
def field(m: Memory, graph: int, slot: int, which: int) -> int:
    shift: int = m.program[graph + GRAPH_WORDS + 3 * slot + which]
    return shift


@inlined
def read(m: Memory, at: int, shift: int, mask: int) -> int:
    return shifted_down(m.queues[at + (shift >> 6)], shift & 63) & mask


@inlined
def add(m: Memory, at: int, shift: int, value: int) -> None:
    m.queues[at + (shift >> 6)] = plus(m.queues[at + (shift >> 6)], value << (shift & 63))


@inlined
def clear(m: Memory, at: int, shift: int, mask: int) -> None:
    m.queues[at + (shift >> 6)] &= ~(mask << (shift & 63))
