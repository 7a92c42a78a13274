"""The memory that Python lays out and the compiled sweep works in. Every word is an int64.

A record is a state of WORDS words, and then its number of ways in LIMBS words, lowest first.
"""

from typing import Any, NamedTuple

Words = Any
"""An array in Python, and a pointer in the kernel."""

SORT, ADVANCE, FIND = range(3)
"""What the kernel is asked to do."""

FULL, NO_ROOM_FOR_RESULTS, CARRIED, STOPPED = -1, -2, -3, -4
"""Why it did not. A shard outgrew ROOM or the table, or the ways their limbs; or `stop` was set."""

CHUNK = 256  # states that try each option together

# Indices into `Memory.registers`.
REGISTERS = 15
WORDS, LIMBS, SHARDS, BATCHS, FIRST, END, SALT = range(7)
STEPS, ROOM, TARGET_END, TABLE_BITS, STAMP, BEAM, HALVINGS, OFFSET = range(7, REGISTERS)

RANGE_WORDS = CAP_WORDS = EVENT_WORDS = 5

# A graph in `Memory.program`. After these come three words for each slot, and then for each group.
GRAPH_WORDS = 9
SLOTS, IS_CONNECTED, IS_ACYCLIC, IS_PARTITION, LARGEST, SIZE_MASK, WIDTH, CLOSED, GROUPS = range(9)
LABEL, SIZE, RIVALS = range(3)
"""Where a slot's fields start. A group has where its labels do, a 1 in each, and its first slot."""


class Memory(NamedTuple):
    """To sort, the kernel copies the words of `source` up to END into `target` at OFFSET, by shard.

    A state's shard is a hash of its bits under the mask in `program`. `source` is batch number
    FIRST, and that row of `starts` gets the place where each shard starts, and where the last ends.

    To find, it returns the shard of the first state in `source`.

    To advance, it takes each of the shards FIRST to END of `source` through all the steps in
    `program`. `target` has two stretches of ROOM words for that, and after them the results.
    """

    registers: Words
    program: Words
    source: Words
    starts: Words
    target: Words
    table: Words  # open addressing; STAMP plus the place of a record, so older entries are void
    queues: Words  # two chunks of places in the source, and then room for a chunk of records
    stop: Words
