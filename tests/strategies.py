"""Random small puzzles, a strategy for each family."""

import random

from hypothesis import assume
from hypothesis import strategies as st
from latin_squares import Latin
from planted import MAKERS

from satpuzzle import Chess, Clues, Cnf, Equations, ExactCover, Grid, Hanoi, Tiling, load, solutions
from satpuzzle.families import FAMILIES
from satpuzzle.families.chess.puzzle import GOALS, PIECES
from satpuzzle.families.clues.puzzle import NEIGHBOURS
from satpuzzle.families.hanoi.puzzle import RULES
from satpuzzle.geometry.drawing import filled
from satpuzzle.geometry.lattices import LATTICES
from satpuzzle.geometry.staggering import first_way

SHAPES = ["#", "##", "###", "##\n#", "##\n##", "###\n#", ".##\n##", "###\n.#", "#.#", "#\n.#"]
SOLIDS = ["##\n#\n\n.#", "##\n#\n\n#"]
COPIES = ["any", "any", "any", 0, 1, 1, 2, "0..1", "0..2", "1..3", "2..any"]


def with_a_solution(kind):
    """Small enough to list, and read from text."""
    texts = st.integers(0, 10**6).map(lambda seed: MAKERS[kind](random.Random(seed), side=3).text)
    return texts.map(load)


@st.composite
def grids(draw, marks, most_rows, most_columns):
    """Half of them are their own mirror image, and some their own transpose."""
    rows, columns = draw(st.integers(1, most_rows)), draw(st.integers(1, most_columns))
    marks = draw(st.sampled_from([marks, marks, marks[0]]))
    grid = [[draw(st.sampled_from(marks)) for _ in range(columns)] for _ in range(rows)]
    if draw(st.booleans()):
        grid = [[row[min(c, columns - 1 - c)] for c in range(columns)] for row in grid]
    elif rows == columns and draw(st.booleans()):
        grid = [[grid[min(r, c)][max(r, c)] for c in range(columns)] for r in range(rows)]
    return ["".join(row) for row in grid]


@st.composite
def chess_puzzles(draw):
    count = draw(st.sampled_from([None, None, "any", 0, 1, 2, 3]))
    side = 3 if count == "any" else 4
    return Chess(
        "\n".join(draw(grids("." * 14 + "##QWW", side, side))),
        piece=draw(st.sampled_from(["queen", *PIECES])),
        count=count,
        goal=draw(st.sampled_from(["independent", *GOALS])),
        torus=draw(st.sampled_from([False, False, True])),
    )


@st.composite
def tilings(draw):
    solid = draw(st.sampled_from([False, False, True]))
    rows = draw(grids("#" * 8 + ".+", *((2, 2) if solid else (3, 4))))
    board = "\n\n".join(["\n".join(rows)] * (2 if solid else 1))
    assume("#" in board)
    shapes = draw(st.lists(st.sampled_from(SHAPES + SOLIDS * solid), min_size=1, max_size=3))
    keys = {
        "pieces": {
            f"piece {number}": {"shape": shape, "copies": draw(st.sampled_from(COPIES))}
            for number, shape in enumerate(shapes)
        },
        "rotate": draw(st.sampled_from([True, True, False])),
        "flip": draw(st.sampled_from([None, True, False])),
        "gaps": draw(st.sampled_from([False, False, True])),
        "max_gaps": draw(st.sampled_from([None, None, 0, 1, 3])),
    }
    return with_given(draw, board, keys)


def with_given(draw, board, keys):
    some = list(solutions(Tiling(board, **keys), limit=300, engine="backtrack", check=False))
    assume(len(some) < 300)
    given = some[-1].placements[: draw(st.sampled_from([0, 0, 1, 2]))] if some else []
    return Tiling(board, **keys, given=given)


def typed(cells, mark_of):
    """Cells of any lattice as text. `mark_of` is asked once for each."""
    marks = {cell: mark_of(cell) for cell in sorted(cells)}
    rows, columns = (range(max(along) + 1) for along in zip(*cells))
    return "\n".join("".join(marks.get((r, c), " ") for c in columns) for r in rows) + "\n"


def solid_mark(lattice, cell):
    return (lattice.pointers or "#")[lattice.lie(cell)]


@st.composite
def boxes_of(draw, lattice, most_cells):
    rows = draw(st.integers(1, 3))
    most = most_cells * lattice.stride // lattice.period // rows
    return filled((rows, draw(st.integers(1, min(most, 4)))), "#", lattice).cells("#")


@st.composite
def lattice_tilings(draw, lattice):
    """Flat or wrapped, and some with colours, or with a letter on the board."""
    cells, colours = draw(boxes_of(lattice, 10)), draw(st.sampled_from(["", "", "bw."]))
    shapes = [shape for size in (1, 2, 2, 3, 4) for shape in lattice.polyforms(size)[:3]]

    def piece(shape):
        keys = {"shape": typed(shape, lambda cell: solid_mark(lattice, cell))}
        painted = (
            {"colours": typed(shape, lambda _: draw(st.sampled_from(colours)))} if colours else {}
        )
        return keys | painted | {"copies": draw(st.sampled_from(COPIES))}

    def mark(cell):
        return draw(st.sampled_from(solid_mark(lattice, cell) * 12 + ".+a" * (cell != cells[0])))

    chosen = draw(st.lists(st.sampled_from(shapes), min_size=1, max_size=2))
    board = typed(cells, mark)
    keys = {
        "lattice": lattice.name,
        "pieces": dict(zip("ab", map(piece, chosen))),
        "rotate": draw(st.sampled_from([True, True, False])),
        "flip": draw(st.sampled_from([None, True, False])),
        "gaps": draw(st.sampled_from([False, False, True])),
        **draw(st.sampled_from([{}, {}, {"torus": True}, {"cylinder": True}])),
    }
    if colours and any(set(x["colours"]) & set("bw") for x in keys["pieces"].values()):
        rows = board.splitlines()
        keys["colours"] = typed(
            cells, lambda x: "." if rows[x[0]][x[1]] == "." else draw(st.sampled_from(colours))
        )
    return with_given(draw, board, keys)


@st.composite
def lattice_clues(draw, lattice, rule=None):
    """A clue board; or with a `rule`, the same marks as a genre's board."""
    cells = draw(boxes_of(lattice, 6 if rule else 9))
    keys = {"lattice": lattice.name} | (
        {"first": first_way(cells, lattice)} if lattice.pointers else {}
    )
    board = typed(cells, lambda _: draw(st.sampled_from("....12" + "#" * (rule == "akari"))))
    if rule:
        return Grid(rule, board, **keys)
    total, neighbours = draw(st.sampled_from([None, 2])), draw(st.sampled_from(["king", "edge"]))
    return Clues(board, total, draw(st.sampled_from(["minesweeper", "mosaic"])), neighbours, **keys)


def lattice_genres(lattice):
    rules = st.sampled_from(["akari", "fillomino", "kuromasu", "slitherlink"])
    return rules.flatmap(lambda rule: lattice_clues(lattice, rule))


def on_any_lattice(strategy):
    return st.sampled_from(list(LATTICES.values())).flatmap(strategy)


@st.composite
def clue_boards(draw):
    """Clues are read off a hidden layout, so most boards have a solution."""
    layout = draw(grids("..*", 3, 4))
    rule = draw(st.sampled_from(["minesweeper", "mosaic"]))
    neighbours = draw(st.sampled_from(["king", *NEIGHBOURS]))
    steps = [*NEIGHBOURS[neighbours], *[(0, 0)] * (rule == "mosaic")]
    objects = {(r, c) for r, row in enumerate(layout) for c, mark in enumerate(row) if mark == "*"}

    def shown(r, c):
        clue = str(sum((r + down, c + across) in objects for down, across in steps))
        if (r, c) in objects:
            return draw(st.sampled_from("....*" + clue * 3 * (rule == "mosaic")))
        return draw(st.sampled_from("." * 8 + clue * 8 + "o1"))

    rows = ["".join(shown(r, c) for c in range(len(row))) for r, row in enumerate(layout)]
    total = draw(st.sampled_from([None, len(objects), len(objects), len(objects) + 1]))
    assume("".join(rows).count(".") <= 9)
    return Clues("\n".join(rows), total, rule, neighbours)


@st.composite
def systems(draw):
    numbers = st.sampled_from(
        draw(st.sampled_from([[1], [1, 1, -1, 2, -3, 0], [1, -40, 77, 10**20]]))
    )

    def side():
        terms = draw(
            st.lists(st.tuples(numbers, st.sampled_from("abcdeя")), min_size=1, max_size=5)
        )
        return " + ".join(f"{number}{name}" for number, name in terms)

    signs = st.sampled_from(["=", "<=", "<=", ">=", "<", ">", "≥", "≠"])
    lines = [
        f"{side()} {draw(signs)} {side() if draw(st.booleans()) else draw(numbers) + 1}"
        for _ in range(draw(st.integers(0, 3)))
    ]
    return Equations(
        "\n".join([f"{draw(st.sampled_from(['max', 'min']))}imize: {side()} - 2", *lines])
    )


@st.composite
def towers(draw):
    pegs = draw(st.integers(3, 4))
    disks = draw(st.integers(1, 6 - pegs))
    positions = st.text("ABCD"[:pegs], min_size=disks, max_size=disks) | st.just("")
    moves = draw(st.none() | st.integers(0, 7 - pegs))
    return Hanoi(disks, pegs, draw(positions), draw(positions), draw(st.sampled_from(RULES)), moves)


@st.composite
def matrices(draw):
    """Half of them have multiplicities and colours."""
    options = draw(st.lists(st.sets(st.sampled_from("abcxy"), min_size=1, max_size=3), max_size=9))
    if draw(st.booleans()):
        return ExactCover("\n".join(["a b c | x y", *(" ".join(sorted(x)) for x in options)]))
    times, colours = (
        st.sampled_from(["", "", "2|", "0:2|", "1:3|"]),
        st.sampled_from(["", *[":r", ":g", ":r", ":b"]]),
    )
    items = " ".join(draw(times) + item for item in "abc")
    lines = [
        " ".join(x + draw(colours) * (x in "xy") for x in sorted(option)) for option in options
    ]
    return ExactCover("\n".join([f"{items} | x y", *lines]))


@st.composite
def formulas(draw):
    literals = st.sampled_from([1, 2, 3, 4, -1, -2, -3, -4])
    clauses = draw(st.lists(st.lists(literals, min_size=1, max_size=3), max_size=6))
    shown = draw(st.none() | st.sets(st.integers(1, 5)))
    lines = [] if shown is None else [["c p show", *sorted(shown)]]
    text = "".join(" ".join(map(str, [*line, "0\n"])) for line in lines + clauses)
    return Cnf(f"p cnf 5 {len(clauses)}\n{text}")


@st.composite
def genre_boards(draw):
    """Of every built-in genre that can be tiny, with clues that may or may not leave a solution."""
    rule = draw(st.sampled_from(sorted(GENRE_BOARDS)))
    (rows, columns), marks, margins = GENRE_BOARDS[rule]

    def line(choices, length):
        return draw(st.lists(st.sampled_from(choices.split()), min_size=length, max_size=length))

    keys = {side: line(margins, columns) for side in ["top"] if margins}
    keys |= {side: line(margins, rows) for side in ["left"] if margins}
    keys |= {"regions": [line("A B C", columns) for _ in range(rows)]} if rule == "heyawake" else {}
    return Grid(rule, [line(marks, columns) for _ in range(rows)], scattered=True, **keys)


GENRE_BOARDS = {
    "akari": ((3, 3), ". . . . # 1", ""),
    "binairo": ((2, 2), ". . 0 1", ""),
    "fillomino": ((2, 2), ". . 1 2 3", ""),
    "heyawake": ((2, 3), ". . . . . 1", ""),
    "hitori": ((2, 3), "1 2 3", ""),
    "kuromasu": ((2, 3), ". . . . 2 3", ""),
    "lits": ((2, 3), "A", ""),
    "masyu": ((3, 3), ". . . . . . o *", ""),
    "nonogram": ((2, 3), ".", "1 1 2 ."),
    "norinori": ((2, 3), "A A B", ""),
    "nurikabe": ((2, 3), ". . . . 2 ?", ""),
    "shikaku": ((2, 3), ". . . 2 ?", ""),
    "skyscrapers": ((3, 3), ".", ". . . 1 2"),
    "slitherlink": ((2, 2), ". . 2 3", ""),
    "tents": ((2, 3), ". . . T", ". . 1"),
    "yajilin": ((2, 3), ". . . . . . ? 0>", ""),
}
STRATEGIES = {
    "grid": genre_boards() | on_any_lattice(lattice_genres),
    "cover": with_a_solution("cover") | matrices(),
    "cnf": with_a_solution("cnf") | formulas(),
    "chess": with_a_solution("chess") | chess_puzzles(),
    "tiling": with_a_solution("tiling") | tilings() | on_any_lattice(lattice_tilings),
    "clues": with_a_solution("clues") | clue_boards() | on_any_lattice(lattice_clues),
    "equations": systems(),
    "hanoi": towers(),
    "latin": st.builds(Latin, st.integers(1, 3)),
}


def with_horizon(kind):
    """Those that one formula states: a plan's number of moves is given."""
    planner = FAMILIES[kind].planner
    return STRATEGIES[kind].filter(lambda puzzle: not (planner and planner.wants_fewest(puzzle)))
