"""The compiled sweep. Only `native.py` imports this, and only to compile it.

States that differ in a bit which some steps do not touch can never merge in those steps. So a layer
is sorted into shards by such bits, and each shard goes through all of the steps by itself, in a
hash table that fits the cache. The inner loops have no branch that depends on a state.

Nothing here allocates or raises, so the machine code runs without Numba or Python.
"""

from collections.abc import Callable
from typing import Any

from numba import int64

from satpuzzle.engines.intrinsics import inlined, is_below, plus, shifted_down, times
from satpuzzle.engines.sweep.graph_kernel import after_event, set_aside
from satpuzzle.engines.sweep.layout import (
    BATCHS,
    BEAM,
    CAP_WORDS,
    CARRIED,
    CHUNK,
    END,
    EVENT_WORDS,
    FIND,
    FIRST,
    FULL,
    HALVINGS,
    LIMBS,
    NO_ROOM_FOR_RESULTS,
    OFFSET,
    RANGE_WORDS,
    ROOM,
    SALT,
    SHARDS,
    SORT,
    STAMP,
    STEPS,
    STOPPED,
    TABLE_BITS,
    TARGET_END,
    WORDS,
    Memory,
    Words,
)

GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)
MIXER = 0x2545F4914F6CDD1D
SLOTS_A_STATE = 6


def run(pointers: Words, task: int) -> int:
    """Returns where the results end in `target`, or a negative reason why there are none."""
    p = pointers
    m = Memory(p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7])
    words, limbs = m.registers[WORDS], m.registers[LIMBS]
    if task == FIND:
        return shard_of(m, int64(0), words, m.registers[SHARDS])
    if task == SORT:
        return unrolled(sort, words, limbs, (m,))
    results: int = 2 * m.registers[ROOM]
    for shard in range(m.registers[FIRST], m.registers[END]):
        results = advance(m, shard, results, words, limbs)
        if results < 0:
            break
    return results


@inlined
def unrolled(loop: Callable[..., int], words: int, limbs: int, rest: tuple[Any, ...]) -> int:
    """Constant sizes let LLVM unroll each copy of the loop. Cast, Numba types it only once."""
    if words == 1 and limbs == 1:
        return loop(int64(1), int64(1), *rest)
    if words == 1 and limbs == 2:
        return loop(int64(1), int64(2), *rest)
    if words == 1 and limbs == 3:
        return loop(int64(1), int64(3), *rest)
    if words == 1 and limbs == 4:
        return loop(int64(1), int64(4), *rest)
    if words == 2 and limbs == 1:
        return loop(int64(2), int64(1), *rest)
    if words == 2 and limbs == 2:
        return loop(int64(2), int64(2), *rest)
    return loop(words, limbs, *rest)


@inlined
def sort(words: int, limbs: int, m: Memory) -> int:
    length = words + limbs
    shards, records = m.registers[SHARDS], m.registers[END] // length
    row = m.registers[FIRST] * (shards + 1)
    for record in range(records):
        m.starts[row + shard_of(m, record * length, words, shards)] += length
    place: int = m.registers[OFFSET]
    for shard in range(shards + 1):
        place += m.starts[row + shard]
        m.starts[row + shard] = place
    for record in range(records):
        at = record * length
        shard = row + shard_of(m, at, words, shards)
        m.starts[shard] = to = m.starts[shard] - length
        for word in range(length):
            m.target[to + word] = m.source[at + word]
    return place


@inlined
def shard_of(m: Memory, at: int, words: int, shards: int) -> int:
    digest = m.registers[SALT]
    for word in range(words):
        digest = mixed(digest, m.source[at + word] & m.program[word])
    return shifted_down(mixed(digest, int64(0)), 32) * shards >> 32


@inlined
def mixed(digest: int, word: int) -> int:
    return times(digest ^ shifted_down(digest, 32) ^ word, MIXER)


@inlined
def advance(m: Memory, shard: int, results: int, words: int, limbs: int) -> int:
    """Take one shard through every step, and put what is left of it at `results`."""
    length, room, columns = words + limbs, m.registers[ROOM], m.registers[SHARDS] + 1
    size = 0
    for batch in range(m.registers[BATCHS]):
        size += m.starts[batch * columns + shard + 1] - m.starts[batch * columns + shard]
    step = code = first = last = more_bits = 0
    while step < m.registers[STEPS]:
        is_last = step == m.registers[STEPS] - 1
        start = results if is_last else (step & 1) * room
        bits = 10
        while length << bits < SLOTS_A_STATE * size:
            bits += 1
        bits = min(bits + more_bits, m.registers[TABLE_BITS])
        crowded = start + (length << bits - 1)
        limit = min(m.registers[TARGET_END] if is_last else start + room, crowded)
        m.registers[STAMP] += m.registers[TARGET_END]
        end = start
        for batch in range(1 if step else m.registers[BATCHS]):
            if not step:
                first, last = (
                    m.starts[batch * columns + shard],
                    m.starts[batch * columns + shard + 1],
                )
            source = m.target if step else m.source
            end = make_step(m, code, source, first, last, end, limit, bits, words, limbs)
            if end < 0:
                break
        if end == FULL and limit == crowded and bits < m.registers[TABLE_BITS]:
            more_bits += 2
            continue
        if end == FULL and is_last and limit != crowded:
            return NO_ROOM_FOR_RESULTS
        if end < 0:
            return end
        if 0 < m.registers[BEAM] * length < end - start:
            end = thinned(m, start, end, length)
        step, code, more_bits = step + 1, code + m.program[code], 0
        first, last, size = start, end, end - start
    return last


@inlined
def make_step(
    m: Memory, code: int, source: Words, first: int, last: int, end: int, limit: int, bits: int,
    words: int, limbs: int,
) -> int:  # fmt: skip
    """Add what follows from these records to those in `target` that end at `end`."""
    length, program, queues = words + limbs, m.program, m.queues
    states = (last - first) // length
    for chunk in range(0, states, CHUNK):
        if m.stop[0]:
            return STOPPED
        waiting = min(CHUNK, states - chunk)
        for index in range(waiting):
            queues[index] = first + (chunk + index) * length
        option = code + 1
        while option < code + program[code]:
            ranges, caps, narrows = program[option], program[option + 1], program[option + 2]
            events, masks = program[option + 3], option + 4
            to = int64(0 if narrows else CHUNK)
            found = unrolled(matching, words, limbs, (m, source, waiting, masks, to))
            option = masks + 5 * words
            if narrows:
                waiting = found
                continue
            for _ in range(ranges):
                found = within(m, source, found, option)
                option += RANGE_WORDS
            caps_at, option = option, option + caps * CAP_WORDS
            if events:
                set_aside(m, source, found, length)
            for _ in range(events):
                found = after_event(m, found, option)
                option += EVENT_WORDS
            if end + (found + 1) * length > limit:
                return FULL
            records = queues if events else source
            batch = m, records, found, masks + 2 * words, caps_at, caps, end, bits
            end = unrolled(merge, words, limbs, batch)
            if end < 0:
                return end
    return end


@inlined
def matching(
    words: int, _limbs: int, m: Memory, source: Words, waiting: int, masks: int, to: int
) -> int:
    """Copy to a queue the waiting states that have the wanted bits, and return how many."""
    found, tested, wanted = to, m.program[masks], m.program[masks + words]
    for index in range(waiting):
        m.queues[found] = at = m.queues[index]
        wrong = source[at] & tested ^ wanted
        for word in range(1, words):
            wrong |= source[at + word] & m.program[masks + word] ^ m.program[masks + words + word]
        found += wrong == 0
    return found - to


@inlined
def within(m: Memory, source: Words, found: int, code: int) -> int:
    word, shift, mask = m.program[code], m.program[code + 1], m.program[code + 2]
    least, most, kept = m.program[code + 3], m.program[code + 4], 0
    for index in range(found):
        m.queues[CHUNK + kept] = at = m.queues[CHUNK + index]
        value = source[at + word] >> shift & mask
        kept += (least <= value) & (value <= most)
    return kept


@inlined
def merge(
    words: int, limbs: int, m: Memory, source: Words, found: int, masks: int, caps_at: int,
    caps: int, end: int, bits: int,
) -> int:  # fmt: skip
    """Each new state is first written at `end`, with no ways, and stays there if it has no twin."""
    program, target, stamp, lost = m.program, m.target, m.registers[STAMP], 0
    for index in range(found):
        origin, carry = m.queues[CHUNK + index], 0
        for word in range(words):
            kept = (source[origin + word] | program[masks + word]) & program[masks + words + word]
            target[end + word], carry = added(kept, program[masks + 2 * words + word], carry)
        for cap in range(caps_at, caps_at + caps * CAP_WORDS, CAP_WORDS):
            word, shift, mask = program[cap], program[cap + 1], program[cap + 2]
            room = program[cap + 4] - (target[end + word] >> shift & mask)
            target[end + word] = plus(target[end + word], min(program[cap + 3], room) << shift)
        digest = 0
        for word in range(words):
            digest = times(
                digest ^ target[end + word] ^ shifted_down(target[end + word], 29), GOLDEN
            )
        for limb in range(limbs):
            target[end + words + limb] = 0
        slot = shifted_down(digest, 64 - bits)
        while True:
            at = m.table[slot] - stamp
            at ^= (at ^ end) & at >> 63
            wrong = 0
            for word in range(words):
                wrong |= target[at + word] ^ target[end + word]
            if not wrong:
                break
            slot = slot + 1 & (1 << bits) - 1
        m.table[slot], carry = at + stamp, 0
        for limb in range(words, words + limbs):
            target[at + limb], carry = added(target[at + limb], source[origin + limb], carry)
        lost |= carry
        end += (at == end) * (words + limbs)
    return CARRIED if lost and not m.registers[BEAM] else end


@inlined
def added(one: int, other: int, carry: int) -> tuple[int, int]:
    both = plus(one, other)
    total = plus(both, carry)
    return total, is_below(both, one) | is_below(total, both)


@inlined
def thinned(m: Memory, start: int, end: int, length: int) -> int:
    """Keep each state with a chance of one in a power of two, so that at most about BEAM stay."""
    halvings, kept = 1, start
    while (end - start) >> halvings > m.registers[BEAM] * length:
        halvings += 1
    m.registers[HALVINGS] += halvings
    for record in range((end - start) // length):
        m.registers[SALT] = plus(times(m.registers[SALT], MIXER), GOLDEN)
        for word in range(length):
            m.target[kept + word] = m.target[start + record * length + word]
        kept += length * (shifted_down(m.registers[SALT], 64 - halvings) == 0)
    return kept
