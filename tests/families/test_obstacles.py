"""Each cheap reason, on a puzzle where a solver alone would often take for ever."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from planted import MAKERS
from strategies import STRATEGIES

import satpuzzle
from satpuzzle import Chess, Clues, Tiling
from satpuzzle.families import family_of
from satpuzzle.watch import Watch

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


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (Tiling("##+", DOMINOES), 1),  # the area
        (Tiling("##.+", DOMINOES), 1),  # a cell that nothing covers
        (Tiling("+#+\n.+.", DOMINOES), 3),  # the colours
        (Tiling("##+.##+", DOMINOES), 1),  # the regions
        (Tiling("+#+.\n.+..", DOMINOES), 3),  # the matching
        (Tiling("###\n###\n##.", DOMINOES), 4),  # the matching, with a cell far from the rim
        (Tiling("#+#+", DOMINOES, max_gaps=0), 1),
        (Tiling("#.#", {"bridge": "#.#"}), 1),
    ],
)
def test_no_reason_refutes_a_puzzle_that_has_a_solution(puzzle, count):
    assert satpuzzle.count(puzzle, check=False).count == count


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (Tiling("1x4", {"domino": 2, "monomino": "any"}), 1),
        (Tiling("1x4", {"domino": "1..2"}, gaps=True), 4),
        (Tiling("1x4", {"domino": 2}, gaps=True), 1),
        (Tiling("1x6", {"domino": "1..3"}, gaps=True), 12),
        (Tiling("1x6", {"domino": "2..3", "monomino": "0..1"}, gaps=True), 19),
    ],
)
def test_no_bound_on_copies_or_gaps_is_left_out_or_made_up(puzzle, count):
    assert satpuzzle.count(puzzle, check=False).count == count


@pytest.mark.parametrize(
    ("board", "advice"),
    [
        (Clues("....\n.1..\n...1\n.22.", 1), "the total is wrong, and 3 or 4 would work"),
        (Clues("1.....", 0), "1 to 5 would work"),
        (Clues(".1.1.", 3), "1 or 2 would work"),
        (Clues("1.*", 0), "only 2 would work"),
        (Clues(".1.", rule="tentaizu"), "only 1 would work"),
        (Clues("0.1", 1), "the clues cannot hold with any total"),
    ],
)
@pytest.mark.parametrize("question", ["unique", "count", "explain", "odds"])
def test_a_wrong_total_is_the_reason(question, board, advice):
    assert getattr(satpuzzle, question)(board).reason.endswith(advice)


@given(STRATEGIES["clues"])
def test_the_totals_that_are_named_are_those_of_the_solutions(board):
    free = replace(board, total=None)
    totals = {len(found.choices) for found in satpuzzle.solutions(free, engine="backtrack")}
    advice = satpuzzle.solve(replace(board, total=99)).reason.rpartition(";")[2]
    runs = re.findall("([0-9]+)(?: to ([0-9]+))?", advice)
    assert {n for low, high in runs for n in range(int(low), int(high or low) + 1)} == totals


@pytest.mark.parametrize("kind", ["tiling", "chess", "clues", "cover"])
def test_no_reason_refutes_a_puzzle_with_a_hidden_solution(kind):
    chance = random.Random(1)
    for _ in range(400 if kind == "tiling" else 100):
        puzzle = satpuzzle.load(text := MAKERS[kind](chance).text)
        assert family_of(puzzle).obstacle(puzzle, Watch()) is None, text
