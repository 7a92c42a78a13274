"""Each constraint of a Sudoku is counted against a brute force that knows only its plain rule."""

import json
from random import Random
from xml.etree import ElementTree

import pytest
from conftest import ROOT
from constraints import CLUES, SWITCHES, Square, holds, random_clue

import satpuzzle
from satpuzzle import PuzzleError, catalogue, export, load, loads, verify
from satpuzzle.formats.writing import puzzle_text


def puzzle_of(square, clues):
    return loads(json.dumps(square.as_json(clues)))


def brute_force(square, clues):
    return [grid for grid in square.grids() if holds(clues, square, grid)]


def compared(square, clues, **options):
    puzzle, wanted = puzzle_of(square, clues), brute_force(square, clues)
    assert satpuzzle.count(puzzle, why=False, **{"check": False} | options).count == len(wanted)
    return puzzle, wanted


def with_solutions(key, square, chance):
    """Clues of one kind that some grids keep, and others do not."""
    for _ in range(50):
        clues = {key: [random_clue(key, square, chance)]}
        if 0 < len(brute_force(square, clues)) < len(square.grids()):
            return clues
    raise AssertionError(key)


@pytest.mark.parametrize("key", CLUES)
def test_a_constraint_alone_and_in_every_form(key):
    square = Square("5x5")
    puzzle, wanted = compared(square, with_solutions(key, square, Random(key)))
    solution = satpuzzle.solve(puzzle, check=False).solution
    assert {(r, c): solution.cells[r][c] for r, c in square.cells} in wanted
    assert verify(puzzle, f"{solution}\n").status == "valid"
    wrong = next(grid for grid in square.grids() if grid not in wanted)
    assert not verify(puzzle, {"cells": [[wrong[r, c] for c in range(5)] for r in range(5)]})
    assert ElementTree.fromstring(satpuzzle.draw(puzzle))
    assert loads(puzzle_text(puzzle)) == puzzle
    for form in "toml", "json":
        assert loads(export(puzzle, format=form).text) == puzzle
    for form in "sudokupad", "penpa":
        again = load(export(puzzle, format=form).text.strip())
        assert again.board.clues == puzzle.board.clues


@pytest.mark.slow
@pytest.mark.parametrize("name", ["4x4", "5x5", "6x6"])
@pytest.mark.parametrize("key", CLUES)
def test_random_clues_by_every_route(key, name):
    square, chance = Square(name), Random(key + name)
    for number in range(2):
        clues = {key: [random_clue(key, square, chance)]}
        other = chance.choice([x for x in CLUES if x != key])
        clues |= {other: [random_clue(other, square, chance)]} if number % 2 else {}
        puzzle, wanted = compared(square, clues, check=name == "4x4")
        if name != "6x6":
            formula = export(puzzle)
            assert formula.keeps_count
            assert satpuzzle.count(formula.text, check=False, why=False).count == len(wanted)
        if wanted and number == 0:
            found = satpuzzle.candidates(puzzle, check=False).to_json()["candidates"]
            assert all(found[r][c] == sorted({x[r, c] for x in wanted}) for r, c in square.cells)


@pytest.mark.parametrize("name", ["4x4", "5x5"])
@pytest.mark.parametrize("key", SWITCHES)
def test_a_constraint_on_the_whole_board(key, name):
    compared(Square(name), {key: True})


@pytest.mark.parametrize(
    "rule", [{"nonconsecutive": True}, {"negative": ["ratio"]}, {"negative": ["xv"]}]
)
@pytest.mark.parametrize("seed", range(2))
def test_a_negative_constraint_spares_only_the_pairs_with_its_marks(rule, seed):
    square, chance = Square("5x5"), Random(seed)
    grid, clues = chance.choice(square.grids()), {"difference": [], "ratio": [], "xv": []}
    for pair in map(list, square.pairs):
        low, high = sorted(map(grid.get, pair))
        clues["difference"] += [{"cells": pair}] * (high - low == 1)
        clues["ratio"] += [{"cells": pair, "value": 2 + seed}] * (high == (2 + seed) * low)
        clues["xv"] += [{"cells": pair, "value": "V"}] * (high + low == 5)
    assert compared(square, clues | rule)[1]
    key = "difference" if "nonconsecutive" in rule else rule["negative"][0]
    compared(square, {key: clues[key]} | rule)
    compared(square, clues | {key: clues[key][1:]} | rule)


@pytest.mark.parametrize(
    "clues",
    [
        {
            "arrow": [
                {
                    "cells": [(0, 0), (0, 1)],
                    "lines": [[(0, 1), (1, 2), (2, 3), (3, 2), (2, 1), (3, 0)]],
                }
            ]
        },
        {"arrow": [{"cells": [(0, 0)], "lines": [[(0, 0), (1, 1), (2, 2)]]}]},
        {"quadruple": [{"cells": [(0, 1), (0, 2), (1, 1), (1, 2)], "values": [2, 2]}]},
        {"regionsumline": [{"lines": [[(0, 0), (1, 1), (1, 2), (0, 1)]]}]},
        {"regionsumline": [{"lines": [[(0, 1), (0, 2), (1, 1)]]}]},
        {"minimum": [{"cell": (1, 1)}, {"cell": (1, 2)}]},
        {"sandwichsum": [{"cell": (-1, 0), "value": 0}]},
        {"littlekillersum": [{"cell": (-1, -1), "direction": "DR", "value": 8}]},
        {
            "killercage": [
                {"cells": [(0, 0), (0, 1)], "value": 3},
                {"cells": [(0, 1), (1, 1)], "value": 5},
            ]
        },
        {
            "betweenline": [{"lines": [[(0, 0), (0, 1)]]}],
            "doublearrow": [{"lines": [[(1, 0), (1, 1)]]}],
        },
    ],
    ids=lambda clues: next(iter(clues)),
)
def test_corner_cases(clues):
    compared(Square("4x4"), clues, check=True)


@pytest.mark.parametrize(("key", "count"), [("renban", 288), ("whispers", 0), ("entropic", 0)])
def test_a_closed_line_has_its_first_cell_once(key, count):
    text = f"rule: sudoku\nsize: 4x4\n{key}: r1c1-r1c2-r2c2-r2c1-r1c1\n"
    assert satpuzzle.count(loads(text), why=False).count == count


def test_sums_that_follow_from_cages_lose_no_solution():
    square, chance = Square("6x6"), Random(1)
    grid = chance.choice(square.grids())
    cages = [
        [(r, c), (r, c + 1), (r + 1, c + 1)] for r, c in [(2, 0), (2, 2), (2, 4), (4, 0), (4, 3)]
    ]
    clues = {"killercage": [{"cells": x, "value": sum(map(grid.get, x))} for x in cages]}
    assert compared(square, clues)[1]


def test_each_constraint_has_a_name_of_its_own():
    assert [catalogue.find(name) for name in catalogue.constraints()] == catalogue.constraints()
    assert all(genre.about for genre in satpuzzle.constraints().values())


BOARD = "rule: sudoku\nsize: 4x4\n"


@pytest.mark.parametrize(
    "text",
    [
        BOARD + "cage: r1c1-r1c2=3 r3c3-r3c4\nanti_king: true\n",
        BOARD + "Anti-King: yes\nKiller Cages: R1C2 - R1C1 = 3, R3C3-R3C4\n",
        "rule: sudoku, anti-king\ncage:\nr1c1-r1c2=3\nr3c3-r3c4\n....\n....\n....\n....\n",
        "Anti-king Killer Sudoku\nsize: 4x4\ncage: r1c1-r1c2=3\ncage: r3c3-r3c4\nantiking: true\n",
        "size: 4x4\r\ncage: r1c1-r1c2=3; r3c3-r3c4\r\nanti_king: true\r\nanti_knight: false\r\n",
        'rule = "sudoku"\nboard = "4x4"\ncage = ["r1c1-r1c2=3", "r3c3-r3c4"]\nanti-king = true\n',
    ],
)
def test_ways_to_write_constraints(text):
    assert loads(text) == satpuzzle.Grid(
        "sudoku", "4x4", cage="r1c1-r1c2=3 r3c3-r3c4", anti_king=True
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cage: r1c1 r1c2=3", "r1c1 is alone"),
        ("cage: r1c1-r1c3=3", "in pieces"),
        ("cage: r1c1-r1c2=3 r1c2-r1c1=4", "two values"),
        ("cage: r1c1-r1c2=0", "1 or more"),
        ("thermo: r1c1-r1c2=3", "such as r1c1-r1c2-r2c2"),
        ("thermo: r4c4-r4c5", "no cell r4c5"),
        ("white_dot: r1c1-r2c2", "share no side"),
        ("odd: r1c1-r1c3", "such as r2c3"),
        ("sandwich: r1c1=3", "not in the margin"),
        ("sandwich: r0c1", "such as r0c3=4"),
        ("little_killer: r1c1-r2c2=5", "a place in the margin"),
        ("region_sum: r1c1-r1c2-r2c2-r1c1", "a cell twice"),
        ("anti_knight: r1c1", "true or false"),
        ("antinight: true", "did you mean 'anti_knight'"),
        ("renbam: r1c1-r1c2", "did you mean 'renban'"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, cause):
    with pytest.raises(PuzzleError, match=f"line 3.*{cause}"):
        loads(f"{BOARD}{line}\n")


def test_a_setter_adds_rules_and_may_use_the_name_of_a_constraint():
    rule = '[[rules]]\nfor = "t in {0}"\nsay = "it ends in 3"\nholds = "digit[t[-1]] == 3"\n'
    start = 'rule = "sudoku"\nboard = "4x4"\n{0} = "r1c1-r1c2"\n'
    assert satpuzzle.count(loads((start + rule).format("thermo"))).count == 48
    own = start + '[clues.{0}]\ntype = "paths"\n' + rule
    assert satpuzzle.count(loads(own.format("arrow"))).count == 72


def test_a_switch_above_several_boards_is_not_left_to_the_first():
    with pytest.raises(PuzzleError, match="first board sets its anti_king"):
        satpuzzle.load_all(
            "rule: sudoku\nanti_king: true\n1...\n....\n....\n....\n\n2...\n....\n....\n....\n"
        )


def test_spare_clues_and_explanations():
    puzzle = load(ROOT / "examples" / "variant-sudoku.txt")
    assert satpuzzle.explain(puzzle).status == "solved"
    spare = satpuzzle.unique(puzzle, redundant=True).redundant
    assert list(map(str, spare)) == ["the odd at r6c6"]
