"""The memory that Python lays out and the compiled kernel works in. Every word is an int64."""

from typing import Any, NamedTuple

Words = Any
"""An array in Python, and a pointer in the kernel."""

WIDEST = 16
"""Narrow tables are up to this many words wide, in powers of two. The root table has "width" 0."""

ROOT = 2 * WIDEST
"""A table of width w starts w words into `live` and w rows into `masks`; the root starts here."""

# Indices into `Memory.registers`.
REGISTERS = 12
ITEMS, PRIMARIES, NEEDY_END, ROOT_WIDTH, ROOT_COST, NODE_COST = range(6)
CUBE_SIZE, STOP_AT, DEPTH, CULPRIT, MAY_RUSH, SPENT = range(6, REGISTERS)

OPTIONS, COVERS, SPARED, STACK, ENDGAME_WORDS = 0, 64, 128, 192, 192 + 3 * 64
"""In `Memory.endgame`: each item's options; each option's items, and the options it spares."""

UNSTARTED, EXHAUSTED = -2, -1
"""Values of the DEPTH register."""


class Memory(NamedTuple):
    """Items come in order: primary (exactly one option), needy (a lower bound), then the rest."""

    registers: Words
    cube: Words  # options to choose, and ~option for those to rule out

    option_start: Words  # option o takes the items option_items[option_start[o]:option_start[o+1]]
    option_items: Words
    spare: Words  # how far below its upper bound an item may stay
    heaviest: Words  # the most that one option takes of an item

    # In the root table, words first[i] to end[i] hold item i's options, at masks[row[i] + word].
    row: Words
    first: Words
    end: Words
    masks: Words
    removed: Words  # beside each mask: the live options that were lost when its item filled up
    originals: Words  # for each bit of a narrow table, its option

    live: Words  # the options that can still be chosen
    open: Words  # the primary items that are not yet covered
    slack: Words  # how much more each item can take

    # For each depth: the table, the item branched on, and the option being tried.
    width_at: Words
    item_at: Words
    bit_at: Words
    option_at: Words

    endgame: Words
