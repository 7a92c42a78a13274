"""Each cheap reason, on a puzzle where a solver alone would often take for ever."""

import pytest

import satpuzzle
from satpuzzle import Chess, Clues, Tiling

DOMINOES = {"domino": "any"}


def square(side, without=(), mark="."):
    rows = [["#"] * side for _ in range(side)]
    for row, column in without:
        rows[row][column] = mark
    return "\n".join(map("".join, rows))


def dumbbell():
    """Two rooms, each two cells of a colour over, and a door that lets one domino through."""
    left = square(20, [(0, 0), (19, 19)]).split()
    right = square(20, [(0, 0), (19, 19)]).split()
    doors = ["##" if row == 5 else ".." for row in range(20)]
    return "\n".join(a + door + b[::-1] for a, door, b in zip(left, doors, right))


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (Tiling("5x8", {"t-tetromino": 11}), "cover 44 cells and the board has 40"),
        (Tiling("5x8", {"t-tetromino": "2..9"}), "at most 36 cells and the board needs 40"),
        (Tiling("21x21", DOMINOES), "adds up to the board's 441"),
        (Tiling("..#\n..#\n###", {"domino": 2}), "its 4 '.' cells would match"),
        (Tiling("#.###\n.####", DOMINOES), "no piece can cover row 1, column 1"),
        (Tiling(square(30, [(0, 0), (29, 29)]), DOMINOES), "450 of one colour and 448"),
        (Tiling("##.##\n##.##\n##.##\n##.##\n#...#\n#....", {"l-tromino": "any"}), "adds up"),
        (Tiling("##.####\n##.####", {"l-tromino": "any"}), "region of 4 cells at row 1, column 1"),
        (Tiling(dumbbell(), DOMINOES), "can be matched with a neighbour"),
        (Chess(30, count=31), "a row holds only one"),
        (Chess("Q..\n...\n..Q"), "the queen at row 1, column 1 attacks"),
        (Chess("\n".join(["." * 14 + "#" * 16] * 15 + ["." * 30] * 15)), "at most 29 open"),
        (Clues("4.\n.."), "the clue 4 at row 1, column 1 sees only 3 cells"),
        (Clues("*1*"), "sees 2 known objects"),
        (Clues("1..", total=5), "the total is 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.kind,
)
def test_reason(puzzle, reason):
    result = satpuzzle.solve(puzzle, timeout=30)
    assert result.status == "none"
    assert reason in result.reason


def test_an_export_states_the_puzzle_even_where_a_reason_refutes_it():
    mutilated = Tiling(square(8, [(0, 0), (7, 7)]), DOMINOES)
    assert satpuzzle.export(mutilated).variables == 108
