"""A board as a value: changed, half made, and stored as JSON."""

import json
import pickle

import pytest
from conftest import ROOT

import satpuzzle
from satpuzzle import Grid, PuzzleError, export, load, load_all, loads

EXAMPLES = sorted(
    path
    for path in (ROOT / "examples").rglob("*.*")
    if 'kind = "genre"' not in path.read_text(errors="replace")
)


def data_of(puzzle):
    return json.loads(export(puzzle, format="json").text)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_every_example_comes_back_from_json_and_from_a_pickle(path):
    for puzzle in load_all(path):
        again = loads(export(puzzle, format="json").text)
        assert again.settings() == puzzle.settings() and again == puzzle
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_a_change_gives_a_new_board_and_leaves_the_old_one():
    empty = Grid("sudoku", "4x4")
    changed = empty.changed(given={(0, 1): 2, (3, 3): 1}).changed(given={(3, 3): None})
    assert changed == Grid("sudoku", ".2..\n....\n....\n....\n") != empty == Grid("sudoku", "4x4")
    assert len({changed, empty, empty.changed()}) == 2
    with pytest.raises(TypeError):
        changed.board.clues["given"][0, 0] = 1


def test_a_clue_brings_the_mark_that_it_implies():
    assert Grid("akari", "2x2").changed(clue={(0, 0): 1}) == Grid("akari", "1.\n..\n")


@pytest.mark.parametrize(
    ("rule", "changes", "problem"),
    [
        ("star-battle", {"region": {(0, 0): "a"}}, "r1c2 lies in no region"),
        ("sudoku", {"given": {(4, 0): 1}}, "no given can stand"),
        ("sudoku", {"given": {(0, 0): 0}}, "cannot be 0"),
        ("sudoku", {"given": {(0, 0): True}}, "cannot be True"),
        ("sudoku", {"box_height": 3}, "no such boxes"),
        ("yajilin", {"clue": {(0, 0): 1}}, "lacks its"),
    ],
)
def test_a_half_made_board_names_its_problems_and_gets_no_verdict(rule, changes, problem):
    puzzle = Grid(rule, "4x4").changed(**changes)
    assert problem in puzzle.problems[0]
    with pytest.raises(PuzzleError, match=problem):
        satpuzzle.unique(puzzle)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"version": 2}, "newer satpuzzle"),
        ({"format": "other"}, "not a board"),
        ({"size": [4]}, "pair"),
        ({"size": [4, 5]}, "square"),
        ({"size": [10**6, 10**6]}, "limit"),
        ({"colour": 1}, "unknown key"),
        ({"clues": {"gvien": []}}, "given"),
        ({"clues": {"given": [[[0, 0], 1], [[0, 0], 2]]}}, "twice"),
        ({"clues": {"given": [[[0, 0], 1.5]]}}, "cannot be"),
        ({"clues": {"given": [[[0, 0], {}]]}}, "cannot be"),
        ({"clues": {"given": [[[-1, 0], 1]]}}, "can stand"),
        ({"clues": {"box": [[[0, 0]]]}}, "in no box"),
        ({"settings": {"stars": 2}}, "unknown key"),
    ],
)
def test_damaged_json_is_refused(damage, words):
    with pytest.raises(PuzzleError, match=words):
        loads(json.dumps(data_of("sudoku:4x4") | damage))


def test_the_lines_of_generate_are_a_file_of_boards_with_their_solutions(cli, folder):
    outcome = cli("generate akari:4x4 -n 2 --seed 1 --json")
    (folder / "book.json").write_text(outcome.out)
    for puzzle, line in zip(load_all("book.json"), outcome.lines, strict=True):
        assert puzzle == loads(line["text"]) and satpuzzle.verify(puzzle, line["solution"])


def test_a_kind_may_be_typed_in_any_case():
    puzzle = Grid("sudoku", "4x4")
    assert loads(json.dumps(data_of(puzzle) | {"kind": "Grid"})) == puzzle


def test_stored_boards_open():
    stored = ROOT / "tests" / "stored" / "boards"
    assert [satpuzzle.count(x).count for x in load_all(stored / "format-1.json")] == [
        1,
        1,
        1,
        1,
        1,
        1,
        6,
        92,
    ]
    assert satpuzzle.count(load(stored / "included.txt")).count == 6


def test_there_is_one_minesweeper():
    board = satpuzzle.Clues("1.o\n.*.", total=2)
    assert load(Grid("minesweeper", "1.o\n.*.\n", total=2)) == board
    assert load("minesweeper:2x3") == load('kind = "grid"\nrule = "minesweeper"\nboard = "2x3"\n')
    assert load("minesweeper:2x3") == satpuzzle.Clues("...\n...")
    included = Grid({"rule": "minesweeper"}, "1.o\n.*.\n", total=2)
    assert satpuzzle.count(included).count == satpuzzle.count(board).count == 1
