"""Recomputes the terms of docs/new-terms.md, and confirms each by a second method.

It takes about ten minutes. Only the loops' second method shares code with satpuzzle.
"""

import json
import sys
import tempfile
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path

from graphs import genre_file
from measure import once

SATPUZZLE = str(Path(sys.executable).parent / "satpuzzle")
V_SHAPES = Path(__file__).parent.parent / "examples" / "v-shapes.toml"
CORNERS = ["cell(1, 1)", "cell(height, 1)", "cell(1, width)", "cell(height, width)"]


def kings(n):
    """Burnside's lemma, over each of the eight symmetries by itself."""
    last = 2 * n - 1
    fixed = 0
    for swap, flip_rows, flip_columns in product((False, True), repeat=3):

        def move(row, column, swap=swap, flip_rows=flip_rows, flip_columns=flip_columns):
            row, column = (column, row) if swap else (row, column)
            return last - row if flip_rows else row, last - column if flip_columns else column

        fixed += fixed_kings(n, move)
    return fixed // 8


def fixed_kings(n, move):
    """Each 2x2 block has one king. A state is the attacked orbits of squares to come."""
    orbit_of = {}
    for square in product(range(2 * n), repeat=2):
        images = [square]
        while move(*images[-1]) != square:
            images.append(move(*images[-1]))
        orbit_of[square] = frozenset(images)
    bit = {orbit: 1 << i for i, orbit in enumerate(dict.fromkeys(orbit_of.values()))}
    to_come, states = sum(bit.values()), Counter([0])
    for row, column in product(range(0, 2 * n, 2), repeat=2):
        orbits = {orbit_of[row + r, column + c] for r in (0, 1) for c in (0, 1)}
        if not any(to_come & bit[orbit] for orbit in orbits):
            continue
        to_come &= ~sum(bit[orbit] for orbit in orbits)
        following = Counter()
        for orbit in orbits:
            steps = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
            near = {(r + down, c + across) for r, c in orbit for down, across in steps}
            attacked = sum({bit[orbit_of[square]] for square in near if square in orbit_of})
            for state, ways in states.items() if orbit.isdisjoint(near) else ():
                if not state & bit[orbit]:
                    following[(state | attacked) & to_come] += ways
        states = following
    return states.total()


def v_shapes(n):
    """Diagonal by diagonal from the top right. A state is the set of covered cells to come."""
    cells = sorted(product(range(n), repeat=2), key=lambda cell: cell[0] - cell[1])
    bit = {cell: 1 << i for i, cell in enumerate(cells)}
    states = Counter([0])
    for i, (row, column) in enumerate(cells):
        shapes = [
            {(row + k, column) for k in range(arm)}
            | {(row + arm, column + k) for k in range(arm + 1)}
            for arm in range(n - max(row, column))
        ]
        masks = [sum(map(bit.get, shape)) >> i for shape in shapes]
        following = Counter()
        for state, ways in states.items():
            if state & 1:
                following[state >> 1] += ways
                continue
            for mask in masks:
                if not state & mask:
                    following[(state | mask) >> 1] += ways
        states = following
    return states.total()


def insides(folder, corners, n):
    """The cells that a loop encloses are connected, and the others all reach the outside."""
    rules = "connected(x)", "anchored(cells - x, outer)", *(f"x[{at}]" for at in corners)
    path = genre_file(Path(folder, "insides.toml"), "cells", *rules)
    output = once([SATPUZZLE, "count", f"{path}:{n - 1}", "--json"], 600).output
    return int(json.loads(output)["count"])


def report(n, arguments, confirm):
    timing = once([SATPUZZLE, "count", *arguments, "--json"], 600)
    count = int(json.loads(timing.output)["count"])
    if confirm(n) != count:
        raise SystemExit(f"{arguments}: the two programs disagree")
    print(f"| {n} | {count} | {timing} | {timing.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    for n in range(10, 14):
        report(n, [f"kings:{2 * n},count={n * n}", "--up-to-symmetry"], kings)
    with tempfile.TemporaryDirectory() as folder:
        for n in range(11, 16):
            path = Path(folder, "v-shapes.toml")
            path.write_text(V_SHAPES.read_text().replace('board = "15"', f'board = "{n}"'))
            report(n, [str(path)], v_shapes)
        for corners, n in product([CORNERS[:2], CORNERS], range(9, 15)):
            rules = "loop(x)", *(f"degree({at}, x) == 2" for at in corners)
            path = genre_file(Path(folder, "loops.toml"), "links", *rules)
            report(n, [f"{path}:{n}"], partial(insides, folder, corners))
