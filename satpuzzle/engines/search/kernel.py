"""The search itself. Only `native.py` imports this, and only to compile it.

The live options are a bitset. Choosing one removes the options of each item that it fills, and the
search branches on the open item with the fewest left. As the live options thin out they are
renumbered into narrower tables, for which the compiler unrolls every loop over words.

Nothing here allocates or raises, so the machine code runs without Numba or Python.
"""

from numba import int64

from satpuzzle.engines.intrinsics import inlined, lowest_bit, plus, popcount
from satpuzzle.engines.search.layout import (
    COVERS,
    CUBE_SIZE,
    CULPRIT,
    DEPTH,
    EXHAUSTED,
    ITEMS,
    MAY_RUSH,
    NEEDY_END,
    NODE_COST,
    OPTIONS,
    PRIMARIES,
    ROOT,
    ROOT_COST,
    ROOT_WIDTH,
    SPARED,
    SPENT,
    STACK,
    STOP_AT,
    UNSTARTED,
    WIDEST,
    Memory,
    Words,
)

DEAD_END, SOLVED = -1, -2
NO_OPTION = -1
BUSHY = 4  # with fewer branches, the subtree seldom repays the renumbering
ENDGAME_ITEMS = 22  # with more, most branches die at once, which the usual step sees sooner
ENDGAME_NODES = 100_000
ITEM_BITS = 32
NO_ITEM = 1 << 62


def run(pointers: Words, budget: int) -> int:
    """Go on for about `budget` nodes, or to STOP_AT solutions. Returns how many it found."""
    p = pointers
    m = Memory(
        p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9],
        p[10], p[11], p[12], p[13], p[14], p[15], p[16], p[17], p[18], p[19],
    )  # fmt: skip
    depth, found = m.registers[DEPTH], 0
    if depth == UNSTARTED:
        depth, found = enter_cube(m)
    while depth != EXHAUSTED and budget > 0 and found != m.registers[STOP_AT]:
        width = m.width_at[depth]
        budget -= m.registers[NODE_COST if width else ROOT_COST]
        # A constant width lets LLVM unroll each copy of `step`. Cast, Numba types it only once.
        if width == 1:
            depth, solved = step(m, int64(1), depth)
        elif width == 2:
            depth, solved = step(m, int64(2), depth)
        elif width == 4:
            depth, solved = step(m, int64(4), depth)
        elif width == 8:
            depth, solved = step(m, int64(8), depth)
        elif width == WIDEST:
            depth, solved = step(m, int64(WIDEST), depth)
        else:
            depth, solved = step(m, int64(0), depth)
        found += solved
        budget, m.registers[SPENT] = budget - m.registers[SPENT], 0
    m.registers[DEPTH] = depth
    return found


@inlined
def enter_cube(m: Memory) -> tuple[int, int]:
    root = int64(0)
    for index in range(m.registers[CUBE_SIZE]):
        option = m.cube[index]
        if option < 0:
            m.live[ROOT + (~option >> 6)] &= ~(1 << (~option & 63))
        elif not (m.live[ROOT + (option >> 6)] >> (option & 63) & 1 and choose(m, root, option)):
            return EXHAUSTED, 0
    return descend(m, root, int64(EXHAUSTED))


@inlined
def step(m: Memory, width: int, depth: int) -> tuple[int, int]:
    """Try the next option at this depth. Returns the new depth, and 1 for a solution."""
    if m.bit_at[depth] != NO_OPTION:
        retract(m, width, m.option_at[depth])
        if m.item_at[depth] >= m.registers[PRIMARIES]:  # a pressed item's first option was forced
            return depth - 1, 0
    bit = next_option(m, width, m.item_at[depth], m.bit_at[depth] + 1)
    if bit == NO_OPTION:
        return depth - 1, 0
    m.bit_at[depth] = bit
    m.option_at[depth] = original(m, width, bit)
    return descend(m, width, depth) if choose(m, width, m.option_at[depth]) else (depth, 0)


@inlined
def descend(m: Memory, width: int, depth: int) -> tuple[int, int]:
    if fails_again(m, width):
        return depth, 0
    item, options = tightest_item(m, width)
    pressed = DEAD_END if item == DEAD_END else pressed_item(m, width)
    if pressed == DEAD_END:
        return depth, 0
    if item == SOLVED:
        return depth, 1
    if pressed != NO_ITEM:
        item, options = pressed, 1
    m.width_at[depth + 1] = narrowed(m, width) if options >= BUSHY else width
    if width != 1 and m.width_at[depth + 1] == 1 and m.registers[MAY_RUSH]:
        solutions = endgame(m)
        if solutions >= 0:
            return depth, solutions
    m.item_at[depth + 1] = item
    m.bit_at[depth + 1] = NO_OPTION
    return depth + 1, 0


@inlined
def endgame(m: Memory) -> int:
    """Count below a table of one word, where a node is two words and needs no undoing.

    It takes at-most-ones only. Returns -1 if it does not fit, or would take long.
    """
    e, table, items = m.endgame, m.registers[ITEMS], int64(0)
    for word in range((m.registers[PRIMARIES] + 63) >> 6):
        items += popcount(open_primaries(m, word))
    if items > ENDGAME_ITEMS:
        return -1
    items = 0
    for bit in range(64):
        e[COVERS + bit] = 0
    for word in range((m.registers[PRIMARIES] + 63) >> 6):
        bits = open_primaries(m, word)
        while bits:
            e[OPTIONS + items] = options = m.masks[table + word * 64 + lowest_bit(bits)]
            while options:
                e[COVERS + lowest_bit(options)] |= 1 << items
                options &= plus(options, -1)
            bits, items = bits & plus(bits, -1), items + 1
    for bit in range(popcount(m.live[1])):
        option, conflicts = m.originals[64 + bit], int64(0)
        for index in range(m.option_start[option], m.option_start[option + 1]):
            conflicts |= m.masks[table + m.option_items[index]]
        e[SPARED + bit] = ~conflicts
    live, unmet = m.live[1], ~(-1 << items)
    untried, top, found = scarcest(e, live, unmet), STACK, 0
    for node in range(ENDGAME_NODES):
        if not untried:
            if top == STACK:
                m.registers[SPENT] += node
                return found
            top -= 3
            live, unmet, untried = e[top], e[top + 1], e[top + 2]
        taken = lowest_bit(untried)
        untried &= plus(untried, -1)
        rest, still = live & e[SPARED + taken], unmet & ~e[COVERS + taken]
        found += still == 0
        branches = scarcest(e, rest, still)
        if branches:
            e[top], e[top + 1], e[top + 2] = live, unmet, untried
            top += 3 * (untried != 0)
            live, unmet, untried = rest, still, branches
    m.registers[SPENT] += ENDGAME_NODES
    return -1


@inlined
def scarcest(e: Words, live: int, unmet: int) -> int:
    """The live options of the unmet item that has the fewest."""
    best = 127 << 6
    if not unmet:
        return 0
    while unmet:
        item = lowest_bit(unmet)
        unmet &= unmet - 1
        best = min(best, popcount(live & e[OPTIONS + item]) << 6 | item)
    options: int = live & e[OPTIONS + (best & 63)]
    return options


@inlined
def open_primaries(m: Memory, word: int) -> int:
    bits: int = m.open[word]
    primaries = m.registers[PRIMARIES]
    return bits & ~(-1 << (primaries & 63)) if word == primaries >> 6 else bits


@inlined
def fails_again(m: Memory, width: int) -> bool:
    """The item that ended the last branch often ends this one too."""
    item = m.registers[CULPRIT]
    return bool(
        item >= 0 and m.open[item >> 6] >> (item & 63) & 1 and not live_options(m, width, item)
    )


@inlined
def choose(m: Memory, width: int, option: int) -> bool:
    """False if that overfills an item. Either way `retract` undoes it."""
    fits = True
    for index in range(m.option_start[option], m.option_start[option + 1]):
        item = m.option_items[index]
        m.slack[item] -= 1
        fits &= m.slack[item] >= 0
        if m.slack[item] == 0:
            m.open[item >> 6] ^= 1 << (item & 63)
            live, row, first, end = band(m, width, item)
            for word in range(first, end):
                lost = m.live[live + word] & m.masks[row + word]
                m.removed[row + word] = lost
                m.live[live + word] ^= lost
    return fits


@inlined
def retract(m: Memory, width: int, option: int) -> None:
    for index in range(m.option_start[option], m.option_start[option + 1]):
        item = m.option_items[index]
        if m.slack[item] == 0:
            m.open[item >> 6] ^= 1 << (item & 63)
            live, row, first, end = band(m, width, item)
            for word in range(first, end):
                m.live[live + word] |= m.removed[row + word]
        m.slack[item] += 1


@inlined
def next_option(m: Memory, width: int, item: int, start: int) -> int:
    live, row, first, end = band(m, width, item)
    for word in range(max(first, start >> 6), end):
        bits = m.live[live + word] & m.masks[row + word]
        if word == start >> 6:
            bits &= -1 << (start & 63)
        if bits:
            return word * 64 + lowest_bit(bits)
    return NO_OPTION


@inlined
def tightest_item(m: Memory, width: int) -> tuple[int, int]:
    """The open primary item with the fewest live options, and how many it has."""
    primaries = m.registers[PRIMARIES]
    best = NO_ITEM
    for word in range((primaries + 63) >> 6):
        bits = open_primaries(m, word)
        while bits:
            item = word * 64 + lowest_bit(bits)
            bits &= bits - 1
            options = live_options(m, width, item)
            if options == 0:
                m.registers[CULPRIT] = item
                return DEAD_END, 0
            if options == 1 and not width:
                return item, 1
            best = min(best, options << ITEM_BITS | item)
    return (SOLVED, 0) if best == NO_ITEM else (best & (1 << ITEM_BITS) - 1, best >> ITEM_BITS)


@inlined
def pressed_item(m: Memory, width: int) -> int:
    """An item that needs all its live options to reach its lower bound; DEAD_END if one cannot."""
    pressed = NO_ITEM
    for item in range(m.registers[PRIMARIES], m.registers[NEEDY_END]):
        needed = m.slack[item] - m.spare[item]
        if needed > 0:
            to_spare = live_options(m, width, item) * m.heaviest[item] - needed
            if to_spare < 0:
                return DEAD_END
            if to_spare == 0:
                pressed = item
    return pressed


@inlined
def live_options(m: Memory, width: int, item: int) -> int:
    live, row, first, end = band(m, width, item)
    options = 0
    for word in range(first, end):
        options += popcount(m.live[live + word] & m.masks[row + word])
    return options


@inlined
def narrowed(m: Memory, width: int) -> int:
    """Copy the live options to a narrower table if that pays. Returns the width to go on with."""
    live, words = (width, width) if width else (ROOT, m.registers[ROOT_WIDTH])
    options = 0
    for word in range(words):
        options += popcount(m.live[live + word])
    narrow = 1
    while narrow * 64 < options:
        narrow *= 2
    if narrow > WIDEST or (width and narrow * 2 > width):
        return width
    renumber(m, width, live, words, narrow)
    return narrow


@inlined
def renumber(m: Memory, width: int, live: int, words: int, narrow: int) -> None:
    table = narrow * m.registers[ITEMS]
    for index in range(table, 2 * table):
        m.masks[index] = 0
    for word in range(narrow):
        m.live[narrow + word] = 0
    bit = 0
    for word in range(words):
        bits = m.live[live + word]
        while bits:
            option = original(m, width, word * 64 + lowest_bit(bits))
            bits &= bits - 1
            m.originals[narrow * 64 + bit] = option
            m.live[narrow + (bit >> 6)] |= 1 << (bit & 63)
            for index in range(m.option_start[option], m.option_start[option + 1]):
                m.masks[table + m.option_items[index] * narrow + (bit >> 6)] |= 1 << (bit & 63)
            bit += 1


@inlined
def band(m: Memory, width: int, item: int) -> tuple[int, int, int, int]:
    """Where the table's live bits and the item's mask start, and which words the mask has."""
    if width:
        return width, width * (m.registers[ITEMS] + item), 0, width
    return ROOT, m.row[item], m.first[item], m.end[item]


@inlined
def original(m: Memory, width: int, bit: int) -> int:
    option: int = m.originals[width * 64 + bit] if width else bit
    return option
