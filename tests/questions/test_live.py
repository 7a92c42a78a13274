"""Nothing that one board taught a kept solver changes the answer for another."""

import gc
import random
import tracemalloc

import pytest
from built_in import MOST_PLAYED, example, many_genres
from edits import edited

import satpuzzle
from satpuzzle import Deadline, Grid, LiveSolver
from satpuzzle.formats.writing import puzzle_text
from satpuzzle.grid.encode import live
from satpuzzle.questions import kept


def walk(start, chance, steps):
    """Most changes spoil a board, so they are often taken back."""
    puzzle = start
    for _ in range(steps):
        yield (changed := edited(puzzle, chance))
        puzzle = chance.choice([changed, changed, puzzle, start])
        yield from [puzzle] * (chance.random() < 0.3)


def agree(name, seed, steps):
    solver = LiveSolver()
    for puzzle in walk(example(name), random.Random(seed), steps):
        again = solver.count(puzzle, limit=4, check=False, deadline=(deadline := Deadline(None)))
        deadline.cancel()  # which no later question may notice
        fresh = satpuzzle.count(puzzle.changed(), limit=4, check=False, why=False)
        assert (again.status, again.count) == (fresh.status, fresh.count), puzzle_text(puzzle, name)


@many_genres
def test_random_edits_get_the_answers_of_fresh_runs(rule):
    agree(rule, 0, 15)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*MOST_PLAYED, "futoshiki", "hashi", "kenken"])
def test_many_more_random_edits(name):
    agree(name, 1, 35)


@pytest.mark.parametrize("rule", ["sudoku", "killer-sudoku", "slitherlink", "nurikabe"])
def test_a_changed_number_is_not_encoded_from_nothing(rule, monkeypatch):
    solver, puzzle = LiveSolver(), example(rule)
    assert solver.unique(puzzle)
    monkeypatch.setattr(live._Encoder, "__init__", None)
    name = next(
        x.name
        for x in puzzle.genre.clues.values()
        if x.type == "numbers" and puzzle.board.clues[x.name]
    )
    for place, value in puzzle.board.clues[name].items():
        changed = puzzle.changed(**{name: {place: value + 1 if value < 2 else value - 1}})
        assert solver.unique(changed, check=False).status in ("none", "unique", "multiple")
    assert solver.unique(puzzle).solutions == satpuzzle.unique(puzzle).solutions


def test_other_sizes_genres_and_kinds_may_come_between():
    solver = LiveSolver()
    names = [
        "sudoku:4x4",
        "queens:6",
        "slitherlink:2x2",
        "slitherlink:2x3",
        "hanoi:2",
        "sudoku:4x4",
    ]
    assert [solver.count(name).count for name in names] == [288, 4, 13, 40, 1, 288]


def test_a_question_that_is_cut_short_leaves_the_solver_sound():
    solver, puzzle = LiveSolver(), example("killer-sudoku")
    for number, changed in enumerate(walk(puzzle, random.Random(3), 40)):
        solver.unique(changed, timeout=number % 8 * 0.0004)
        assert solver.unique(puzzle, check=False).status == "unique"


def test_a_board_that_is_too_hard_goes_the_usual_way(monkeypatch):
    monkeypatch.setattr(kept, "EFFORT", 1)
    assert LiveSolver().count("slitherlink:3x3").count == 213
    assert LiveSolver().unique(example("masyu")).status == "unique"


@pytest.mark.slow
def test_a_book_prints_what_its_boards_print_alone(cli, folder):
    boards = list(walk(example("sudoku"), random.Random(5), 30))
    (folder / "book.txt").write_text("\n".join(map(puzzle_text, boards)))
    lines = cli("unique book.txt --json --jobs 1").lines
    assert {line["status"] for line in lines} == {"none", "unique", "multiple"}
    for line, board in zip(lines, boards, strict=True):
        alone = satpuzzle.unique(board, solver="minicard").to_json()
        assert (line["status"], line["solutions"]) == (alone["status"], alone["solutions"])


def test_a_list_replaces_all_the_clues_of_its_kind():
    rows = [[(row, column) for column in range(3)] for row in range(3)]
    latin = Grid("sudoku", "3x3", regions="AAB\nABB\nCCC").changed(box=rows)
    assert LiveSolver().count(latin).count == 12
    assert satpuzzle.count(latin.changed(given=[((0, 0), 1)])).count == 4


@pytest.mark.slow
def test_memory_stays_flat():
    solver, chance, empty, peaks = LiveSolver(), random.Random(0), Grid("killer-sudoku", "4x4"), []
    tracemalloc.start()
    for _ in range(4):
        tracemalloc.reset_peak()
        for _ in range(1000):
            cells = chance.sample(empty.board.cells, 3)
            board = empty.changed(
                cage=dict.fromkeys(cells, 0), total={cells[0]: chance.randint(6, 9)}
            )
            assert solver.solve(board, check=False).status in ("solved", "none")
        gc.collect()
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert max(peaks[2:]) < 1.3 * max(peaks[:2])  # the solver starts afresh every second round


@pytest.mark.parametrize(
    "holds",
    [
        "n[c] == clue[c] + len(clue) % 2",
        "n[c] == clue[c] + others(c)",
        "n[c] == min(clue[c] for c in clue)",
        "n[c] <= clue[c] + sum(clue[d] for d in beside(c) if d in clue) % 2",
    ],
)
def test_a_rule_that_reads_other_places_is_worked_out_again(holds):
    keys = {"clues": {"clue": {"numbers": "0..3"}}, "answer": {"n": {"numbers": "0..3"}}}
    rules, define = (
        [{"for": "c in clue", "say": "", "holds": holds}],
        {"others(c)": "len(clue) % 2"},
    )
    solver, start = LiveSolver(), Grid(board="1 2\n0 1\n", rules=rules, define=define, **keys)
    for puzzle in walk(start, random.Random(0), 40):
        fresh = satpuzzle.candidates(puzzle.changed(), check=False, why=False)
        assert solver.candidates(puzzle, check=False).candidates == fresh.candidates


def test_a_large_board_whose_groups_outgrow_their_encoding(monkeypatch):
    monkeypatch.setattr("satpuzzle.grid.encode.sizes.WHOLE_UP_TO", 0)
    agree("nurikabe", 2, 60)
