"""The sweep on loops, paths and connected shapes, against brute force and published counts."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_sweep import in_tiny_pieces

import satpuzzle
from satpuzzle import Grid, PuzzleError

CLUES = {"hole": {"marks": "#", "hole": True}, "dot": {"marks": "o"}, "clue": {"numbers": "0..9"}}
ENDS = "cells[0], cells[-1]"
ON_LINES = [
    "loop(x)",
    f"path(x, {ENDS})",
    "connected(x)",
    "connected(x, dot)",
    "connected(x, cells)",
    "acyclic(x)",
    f"linked(x, {ENDS})",
    f"not linked(x, {ENDS})",
    "all(degree(c, x) == clue[c] for c in clue)",
    "all(degree(c, x) <= 2 for c in cells)",
    "all(size(c, x) == clue[c] + 1 for c in clue)",
    "count(x) % 3 != 1",
]
RULES = {
    "links": ON_LINES,
    "edges": ["loop(x)", "acyclic(x)", "connected(x)", "count(x) <= 8"],
    "cells": [
        "connected(x)",
        "connected(cells - x)",
        "acyclic(x)",
        "anchored(x, dot)",
        f"linked(x, {ENDS})",
        "all(size(c, x) == clue[c] for c in clue)",
        "all(size(c, x) <= 3 for c in cells)",
        "all(size(c, x, dot) <= 1 for c in clue)",
        "count(x) >= 4",
    ],
    "parts": [
        "True",
        "all(size(c, x) == 3 for c in cells)",
        "all(2 <= size(c, x) <= 4 for c in cells)",
        "all(size(c, x) == clue[c] + 1 for c in clue)",
        "all(size(c, x, dot) == 1 for c in dot)",
        f"not linked(x, {ENDS})",
    ],
}
SIZES = {"links": (3, 3), "edges": (2, 2), "cells": (3, 4), "parts": (3, 3)}
FEWER = settings(max_examples=settings().max_examples // 3)


def genre(on, *rules, board, **keys):
    answer = {"parts": True} if on == "parts" else {"on": on}
    rules = [{"say": "so", "holds": rule} for rule in rules]
    return Grid(board=board, clues=CLUES, answer={"x": answer}, rules=rules, **keys)


def random_puzzle(seed):
    """Its first cell and its last are never holes."""
    chance = random.Random(seed)
    on, lattice = (
        chance.choice(list(RULES)),
        chance.choice(["square"] * 3 + ["hexagon", "triangle"]),
    )
    height, width = SIZES[on] if lattice != "hexagon" or on == "cells" else (2, SIZES[on][1])
    width += lattice == "triangle" and on != "edges"
    marks = chance.choices(".#o123", [14, 2, 2, 1, 1, 1], k=height * width - 2)
    cells = [".", *marks, "."]
    rows = [cells[row * width : (row + 1) * width] for row in range(height)]
    if lattice == "hexagon":
        rows = [[" " * number + " ".join(row)] for number, row in enumerate(rows)]
    board = "".join("".join(row) + "\n" for row in rows)
    keys = {"lattice": lattice} | ({"first": "up"} if lattice == "triangle" else {})
    return genre(on, *chance.sample(RULES[on], chance.randint(1, 3)), board=board, **keys)


def by_brute_force(puzzle):
    return [x.choices for x in satpuzzle.solutions(puzzle, engine="backtrack", check=False)]


def swept(puzzle, **options):
    return satpuzzle.count(puzzle, engine="sweep", check=False, **options).count


@FEWER
@given(st.integers(0, 10**6))
def test_python_and_the_kernel_agree_with_brute_force(seed):
    puzzle = random_puzzle(seed)
    found = by_brute_force(puzzle)
    assert swept(puzzle) == len(found)
    with pytest.MonkeyPatch.context() as patch:
        in_tiny_pieces(patch)
        assert swept(puzzle) == len(found)
        groups = satpuzzle.count_by(puzzle, "count(x) - 2", engine="sweep", check=False)
    if found:
        assert {x.group + 2: x.count for x in groups} == Counter(map(len, found))
        shares = Counter(choice for choices in found for choice in choices)
        chances = satpuzzle.odds(puzzle, engine="sweep", check=False).chances
        assert {x: c for x, c in chances.items() if c} == {
            x: Fraction(share, len(found)) for x, share in shares.items()
        }


@FEWER
@given(st.integers(0, 10**6))
def test_classes_are_the_orbits_of_the_solutions(seed):
    chance = random.Random(seed)
    on = chance.choice(list(RULES))
    rules = chance.sample([x for x in RULES[on] if ENDS not in x], chance.randint(1, 2))
    boards = ["...\n...\n", "...\n.#.\n...\n", "o.#\n.2.\n#.o\n", ".o.\n...\n", "#..\n..#\n"]
    puzzle = genre(on, *rules, board="..\n..\n" if on == "edges" else chance.choice(boards))
    classes = satpuzzle.count(puzzle, engine="backtrack", up_to_symmetry=True, check=False).count
    assert swept(puzzle, up_to_symmetry=True) == classes
    assert satpuzzle.count(puzzle, engine="sat", up_to_symmetry=True, check=False).count == classes


TOURS = "links", "loop(x)", "all(degree(c, x) == 2 for c in cells)"
PATHS = "links", f"path(x, {ENDS})"
TREES = "links", "connected(x, cells)", "acyclic(x)"
SETS = "cells", "connected(x)", "any(x)"
DISTRICTS = "parts", "all(size(c, x) == width for c in cells)"


@pytest.mark.parametrize(
    ("rules", "side", "count"),
    [
        (("edges", "loop(x)"), 7, 603841648931),  # OEIS A140517
        (PATHS, 8, 789360053252),  # OEIS A007764
        (TOURS, 8, 4638576),  # OEIS A003763
        (TREES, 6, 32565539635200),  # OEIS A007341
        (SETS, 6, 1732082741),  # OEIS A059525
        (DISTRICTS, 5, 4006),  # OEIS A172477
    ],
)
@pytest.mark.portable
def test_published_counts(rules, side, count):
    assert satpuzzle.count(genre(*rules, board=(side, side)), check=False).count == count


@pytest.mark.parametrize(("side", "classes"), [(4, 2), (6, 149), (8, 580717)])  # OEIS A209077
def test_tours_up_to_symmetry(side, classes):
    assert swept(genre(*TOURS, board=(side, side)), up_to_symmetry=True) == classes


@pytest.mark.parametrize(
    ("rule", "board", "classes"),
    [
        ("count(x) == 1", "...\n...\n...\n", 3),
        ("count(x) == 1", "o..\n...\n...\n", 6),
        ("count(x) == 1", "1.2\n...\n...\n", 9),
        ("count(x) == 1 and not x[cell(1, 2)]", "...\n...\n...\n", 5),
        ("count(x) == 1 and not any(x[c] for c in rows[0])", "...\n...\n...\n", 4),
        ("count(x) == 1 and sum(row(c) for c in x) >= 1", "...\n...\n...\n", 3),
    ],
)
def test_a_motion_counts_only_if_it_keeps_the_clues_and_the_rules(rule, board, classes):
    assert satpuzzle.count(genre("cells", rule, board=board), up_to_symmetry=True).count == classes


def test_an_answer_for_each_room_moves_with_its_room():
    puzzle = Grid("different-neighbours", "...\n...\n", regions="abb\naab\n")
    counts = [satpuzzle.count(puzzle, up_to_symmetry=x).count for x in (False, True)]
    assert counts == [12, 6]
    whole = Grid("different-neighbours", "...\n...\n", regions="aaa\naaa\n")
    assert satpuzzle.count(whole, up_to_symmetry=True).count == 4


def strip_genre(path, on, *rules):
    tables = "".join(f'[[rules]]\nsay = "so"\nholds = "{rule}"\n' for rule in rules)
    path.write_text(f'kind = "genre"\n[answer]\nx = {{ on = "{on}" }}\n{tables}')
    return path.name


@pytest.mark.parametrize(
    ("rules", "sizes", "is_shared"),
    [
        (TOURS, "4x5..12", True),
        (PATHS, "4..11x3", True),
        (("cells", "all(not (x[a] and x[b]) for a, b in links)"), "3x18..25", True),
        ((*SETS, "x[cell(1, 2)] == (width % 3 == 0)"), "3x4..11", False),
        ((*SETS, "count(x) == width"), "2x3..10", False),
    ],
)
def test_the_lengths_of_a_strip_share_only_the_steps_that_are_equal(
    folder, rules, sizes, is_shared
):
    name, said = strip_genre(folder / "own.toml", *rules), []
    table = list(satpuzzle.table(f"{name}:{sizes}", engine="sweep", check=False, log=said.append))
    assert [x.count for x in table] == [swept(x.puzzle) for x in table]
    assert not is_shared or sum("shares its first" in line for line in said) >= 4


def test_the_remainder_of_a_long_count_is_swept():
    puzzle = genre(*SETS, board=(3, 9))
    groups = {x.group: x.count for x in satpuzzle.count_by(puzzle, "count(x)")}
    odd = sum(count for size, count in groups.items() if size % 2)
    assert swept(genre(*SETS, "count(x) % 2 == 1", board=(3, 9))) == odd
    by_tens = [x.count for x in satpuzzle.count_by(puzzle, "(count(x) - 3) // 10", engine="sweep")]
    assert by_tens == [sum(groups[n] for n in groups if (n - 3) // 10 == k) for k in range(-1, 3)]


def test_samples_are_uniform():
    puzzle = genre(*PATHS, board=(3, 3))
    drawn = satpuzzle.sample(puzzle, 2400, seed=1, engine="sweep", check=False).solutions
    times = Counter(solution.choices for solution in drawn)
    assert times.keys() == set(by_brute_force(puzzle))
    assert sum((n - 200) ** 2 / 200 for n in times.values()) < 31  # chi-squared, 1 in 1,000


def test_a_checkpoint_resumes(folder):
    puzzle = genre(*PATHS, board=(7, 7))
    first, again = (satpuzzle.count(puzzle, checkpoint="run.db", check=False) for _ in range(2))
    assert (first.count, again.count, again.resumed) == (575780564, 575780564, True)
    with pytest.raises(PuzzleError, match="another"):
        satpuzzle.count(genre(*TREES, board=(7, 7)), checkpoint="run.db")


def test_past_its_memory_the_count_is_undecided():
    result = satpuzzle.count(genre(*TREES, board=(16, 16)), memory=5, timeout=2)
    assert (result.status, result.count) == ("unknown", None)
