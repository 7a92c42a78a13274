"""Random puzzles as text, each built round a hidden solution.

Nothing here uses satpuzzle's geometry or rules, so a fault that its encoder and its reference share
still shows: the hidden solution is then missing.
"""

import json
from itertools import pairwise, product
from typing import NamedTuple

EDGE = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNER = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
NEIGHBOURS = {"king": EDGE + CORNER, "edge": EDGE, "knight": KNIGHT}
SLIDES = {"queen": EDGE + CORNER, "amazon": EDGE + CORNER, "rook": EDGE, "bishop": CORNER}
LEAPS = {"amazon": KNIGHT, "knight": KNIGHT, "king": EDGE + CORNER}


class Planted(NamedTuple):
    text: str
    choices: frozenset
    count: int | None = None
    """By brute force, where that is quick."""


def box(*size):
    return list(product(*map(range, size)))


def drawing(size, mark_of):
    rows, columns, *depth = map(range, size)
    return "\n\n".join(
        "\n".join("".join(mark_of((r, c, *layer)) for c in columns) for r in rows)
        for layer in product(*depth)
    )


def toml(**keys):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def subsets(items):
    for bits in product((False, True), repeat=len(items)):
        yield {item for item, bit in zip(items, bits) if bit}


def mirrored(cells, size, chance):
    """Often with their mirror images, so that the board has a symmetry to fold by."""
    if chance.random() < 0.5:
        return set(cells)
    return {*cells, *((r, size[1] - 1 - c, *layer) for r, c, *layer in cells)}


def chess(chance, side=4):
    size = rows, columns = chance.randint(side - 2, side), chance.randint(side - 1, side + 1)
    piece, torus = chance.choice([*SLIDES, "knight", "king"]), chance.random() < 0.25
    goal = chance.choice(["independent", "independent", "dominating", "both"])
    blocked = mirrored(chance.sample(box(*size), chance.choice([0, 0, 1, 2])), size, chance)
    squares = [square for square in box(*size) if square not in blocked]

    def attacks(square):
        far = range(1, rows * columns + 1)
        steps = [(d * n, a * n) for d, a in SLIDES.get(piece, []) for n in far]
        reached = [(square[0] + d, square[1] + a) for d, a in steps + LEAPS.get(piece, [])]
        return {(r % rows, c % columns) if torus else (r, c) for r, c in reached}

    pieces, reached = [], set()
    for square in chance.sample(squares, len(squares)):
        if square not in reached or (goal == "dominating" and chance.random() < 0.1):
            pieces.append(square)
            reached |= attacks(square)
    if goal == "independent":
        pieces = pieces[: max(len(pieces) - chance.randint(0, 1), 0)]
    given = pieces[: chance.choice([0, 0, 0, 1])]
    board = drawing(size, lambda s: "#" if s in blocked else "Q" if s in given else ".")
    count = "any" if len(squares) <= 9 and chance.random() < 0.3 else len(pieces)
    text = toml(kind="chess", board=board, piece=piece, count=count, goal=goal, torus=torus)
    return Planted(text, frozenset(pieces))


def clues(chance, side=4):
    size = chance.randint(side - 2, side), chance.randint(side - 1, side + 1)
    rule, neighbours = chance.choice(["minesweeper", "mosaic"]), chance.choice([*NEIGHBOURS])
    steps = NEIGHBOURS[neighbours] + [(0, 0)] * (rule == "mosaic")
    objects = mirrored([cell for cell in box(*size) if chance.random() < 0.25], size, chance)
    shown = mirrored([cell for cell in box(*size) if chance.random() < 0.45], size, chance)

    def clue(cell, layout):
        return sum((cell[0] + down, cell[1] + across) in layout for down, across in steps)

    def mark(cell):
        if cell in shown and (rule == "mosaic" or cell not in objects):
            return str(clue(cell, objects))
        return "." if chance.random() < 0.93 else "*" if cell in objects else "o"

    marks = {cell: mark(cell) for cell in box(*size)}
    total = len(objects) if chance.random() < 0.6 else None
    separator, end = chance.choice(["", " ", ",", ";", "\t"]), chance.choice(["\n", "\r\n"])
    lines = [
        f"rule: {rule}",
        f"neighbours: {neighbours}",
        *[f"total: {total}"] * (total is not None),
    ]
    lines += ["{} {}".format(*size), "", *map(separator.join, drawing(size, marks.get).split())]

    known = {cell for cell in marks if marks[cell] == "*"}
    numbers = {cell: int(marks[cell]) for cell in marks if marks[cell].isdigit()}
    unknown = [c for c in marks if marks[c] == "." or (rule == "mosaic" and c in numbers)]
    count = None
    if len(unknown) <= 9:
        layouts = (known | more for more in subsets(unknown))
        count = sum(
            total in (None, len(layout)) and all(clue(c, layout) == numbers[c] for c in numbers)
            for layout in layouts
        )
    return Planted(end.join([*lines, ""]), frozenset(objects), count)


def tiling(chance, side=4):
    """A box is cut into pieces. Some become holes or gaps, and the rest are the puzzle's."""
    size = (2, 2, side - 1) if chance.random() < 0.2 else (chance.randint(2, side), side)
    rotate, flip = chance.random() < 0.8, chance.random() < 0.5
    left, parts = set(box(*size)), []
    while left:
        part = [min(left)]
        for _ in range(chance.choice([0, 1, 1, 1, 2, 2, 3])):
            rim = [c for c in sorted(left) if any(_touch(c, own) for own in part) and c not in part]
            part += chance.sample(rim, min(len(rim), 1))
        left -= set(part)
        parts.append(tuple(sorted(part)))
    chance.shuffle(parts)
    holes, gaps = (parts.pop() if len(parts) > 1 and chance.random() < 0.35 else () for _ in "12")
    optional = {*gaps, *(c for c in box(*size) if gaps and chance.random() < 0.2)} - {*holes}

    shapes = {}
    for part in parts:
        lows = [min(along) for along in zip(*part)]
        shape = tuple(tuple(at - low for at, low in zip(cell, lows)) for cell in part)
        if rotate and len(shape) <= 2:  # all dominoes are then one piece
            shape = tuple((0, column, *[0] * (len(size) - 2)) for column in range(len(shape)))
        shapes.setdefault(shape, []).append(part)
    pieces, placements = [], []
    for number, (shape, uses) in enumerate(shapes.items()):
        extent = [max(along) + 1 for along in zip(*shape)]
        picture = drawing(extent, lambda cell, shape=shape: "#" if cell in shape else ".")
        copies = chance.choice([len(uses), len(uses), f"{len(uses) - 1}..{len(uses) + 1}", "any"])
        copies = len(uses) if len(shape) == 1 else copies
        pieces.append(
            f"p{number} = {{ shape = {json.dumps(picture)}, copies = {json.dumps(copies)} }}"
        )
        placements += [(f"p{number}", part) for part in uses]
    board = drawing(size, lambda cell: "." if cell in holes else "+" if cell in optional else "#")
    text = toml(kind="tiling", board=board, rotate=rotate, flip=flip)
    if optional and chance.random() < 0.4:
        text += toml(max_gaps=len(gaps) + chance.randint(0, 1))
    if chance.random() < 0.2:
        name, cells = chance.choice(placements)
        text += f'given = [{{ piece = "{name}", cells = {json.dumps(cells)} }}]\n'
    return Planted("\n".join([text, "[pieces]", *pieces, ""]), frozenset(placements))


def _touch(one, other):
    return sum(abs(a - b) for a, b in zip(one, other)) == 1


SIGNS = {
    int.__eq__: ["=", "=="],
    int.__ne__: ["≠", "!=", "<>"],
    int.__le__: ["<=", "≤", "⩽", "≦"],
    int.__ge__: [">=", "≥", "⩾", "≧"],
    int.__lt__: ["<"],
    int.__gt__: [">"],
}


def equations(chance, side=4):
    names = [f"v{number}" for number in range(1, chance.randint(2, 2 * side) + 1)]
    ones = {name for name in names if chance.random() < 0.5}
    weights = chance.choice([[1], [1, -1], [1, 2, 3, -2], [1, 2, 3, -2], [1, 7, -40, 77]])
    lines, tests = [f"variables: v1..v{len(names)}"], []

    def value(terms, true):
        return sum(weight for name, weight in terms if name in true)

    while len(tests) < chance.randint(1, side):
        left = [(chance.choice(names), chance.choice(weights)) for _ in range(chance.randint(1, 6))]
        right, factor = [(name, 1) for name in chance.sample(names, chance.randint(0, 2))], -2
        constant = value(left, ones) - factor * value(right, ones) + chance.choice([0, 0, -1, 1, 2])
        holds = chance.choice([*SIGNS])

        def test(true, left=left, right=right, constant=constant, holds=holds, factor=factor):
            return holds(value(left, true), factor * value(right, true) + constant)

        if test(ones):
            tests.append(test)
            terms = " + ".join(f"{weight}{chance.choice(['', '*', ' '])}{n}" for n, weight in left)
            times = "*" if len(right) == 1 else ""  # without it, "(v1)" could be a label
            bracket = f" - 2{times}({' + '.join(name for name, _ in right)})" if right else ""
            lines.append(f"{terms} {chance.choice(SIGNS[holds])} {constant}{bracket}")
    count = sum(all(test(true) for test in tests) for true in subsets(names))
    return Planted("\n".join([*lines, ""]), frozenset(ones), count)


def cover(chance, side=4):
    primary, secondary = [f"p{n}" for n in range(chance.randint(2, 2 * side))], ["x", "y"]
    shuffled = chance.sample(primary, len(primary))
    cuts = sorted({0, len(primary), *(chance.randrange(len(primary)) for _ in range(side))})
    hidden = [shuffled[start:end] for start, end in pairwise(cuts)]
    hidden[0] += secondary[: chance.randint(0, 2)]
    others = [
        [
            *chance.sample(primary, chance.randint(1, 2)),
            *chance.sample(secondary, chance.randint(0, 1)),
        ]
        for _ in range(chance.randint(0, 4 * side))
    ]
    options = chance.sample([*hidden, *others], len(hidden) + len(others))
    chosen = {n for n, option in enumerate(options, 1) if any(option is own for own in hidden)}
    lines = ["| items", " ".join([*primary, "|", *secondary]), *map(" ".join, options), ""]
    return Planted("\n".join(lines), frozenset(chosen))


def cnf(chance, side=4):
    variables = list(range(1, chance.randint(2, 2 * side) + 1))
    true = {variable for variable in variables if chance.random() < 0.5}
    shown = set(
        chance.sample(variables, len(variables) // 2) if chance.random() < 0.3 else variables
    )

    def holds(line, true):
        is_parity, literals = line
        ones = sum((abs(literal) in true) == (literal > 0) for literal in literals)
        return ones % 2 if is_parity else ones

    def random_line():
        is_parity = chance.random() < 0.2
        length = chance.randint(1, 9 if is_parity else 4)
        return is_parity, [chance.choice(variables) * chance.choice([1, -1]) for _ in range(length)]

    body = [line for line in (random_line() for _ in variables) if holds(line, true)]
    models = (model for model in subsets(variables) if all(holds(line, model) for line in body))
    lines = [f"p cnf {len(variables)} {len(body)}", " ".join(map(str, ["c p show", *shown, 0]))]
    lines += ["x" * is_parity + " ".join(map(str, [*literals, 0])) for is_parity, literals in body]
    count = len({frozenset(model & shown) for model in models})
    return Planted("\n".join([*lines, ""]), frozenset(true & shown), count)


def hanoi(chance, side=4):
    """A random walk is the hidden plan."""
    pegs, disks = "ABCD"[: chance.randint(3, 4)], chance.randint(1, side - 1)
    rule = chance.choice(["classic", "adjacent", "cyclic"])
    start = [chance.choice(pegs) for _ in range(disks)]
    position, plan = list(start), []
    for time in range(chance.randint(0, side)):
        steps = {"classic": range(-3, 4), "adjacent": (-1, 1), "cyclic": (1, 1 - len(pegs))}[rule]
        moves = [
            (disk + 1, source, target)
            for disk, source in enumerate(position)
            for target in pegs
            if ord(target) - ord(source) in steps and target != source
            if source not in position[:disk] and target not in position[:disk]
        ]
        disk, source, target = chance.choice(moves)
        position[disk - 1] = target
        plan.append((time, disk, source, target))
    ends = {"start": "".join(start), "goal": "".join(position)}
    text = toml(kind="hanoi", disks=disks, pegs=len(pegs), rule=rule, moves=len(plan), **ends)
    return Planted(text, frozenset(plan))


MAKERS = {maker.__name__: maker for maker in (chess, clues, tiling, equations, cover, cnf, hanoi)}
