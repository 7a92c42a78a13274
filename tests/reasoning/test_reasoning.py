"""Every step is held to brute force: what it cites really forces its cells, and none is missed."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import STRATEGIES

import satpuzzle
from satpuzzle import Clues, Equations, PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.equations.unequal import as_bounds
from satpuzzle.watch import Watch

GRADES = ["easy", "medium", "hard", "expert"]


@st.composite
def sparse_boards(draw):
    """Larger than the shared strategy's, so that the harder techniques are needed."""
    chance = random.Random(draw(st.integers(0, 10**6)))
    cells = list(product(range(4), range(5)))
    rule = chance.choice(["minesweeper", "minesweeper", "mosaic"])
    objects = set(chance.sample(cells, chance.randint(2, 9)))
    blank = Clues("\n".join(["....."] * 4), rule=rule)
    shown = chance.sample([c for c in cells if rule == "mosaic" or c not in objects], 8)
    rows = blank.rows_with({c: str(len(objects.intersection(blank.seen_from(c)))) for c in shown})
    return Clues("\n".join(rows), chance.choice([None, len(objects), len(objects)]), rule)


SYSTEMS = STRATEGIES["equations"].filter(
    lambda system: not family_of(system).encode(system, Watch()).model.helpers
)
PUZZLES = st.one_of(sparse_boards(), sparse_boards(), STRATEGIES["clues"], SYSTEMS)


def clues_of(puzzle):
    """From the puzzle itself and not from its model: by key, the terms and their bounds."""
    if isinstance(puzzle, Equations):
        return {relation.line: as_bounds(relation) for relation in puzzle.parsed.relations}
    cells = puzzle.unknown + puzzle.known
    sums = {cell: (puzzle.counted[cell], clue) for cell, clue in puzzle.clues.items()}
    sums["total"] = cells, puzzle.total
    return {key: ({c: 1 for c in seen if c in cells}, n, n) for key, (seen, n) in sums.items()}


def can_hold(puzzle, keys, total, values, twins=()):
    """By the reference backtracker, on a system with only these clues."""
    name = defaultdict(lambda: f"u{len(name)}")
    lines = ["0 = 0", *(f"{name[key]} = {value}" for key, value in values.items())]
    lines += [f"{name[group[0]]} = {name[twin]}" for group in twins for twin in group]
    for key, (terms, low, high) in clues_of(puzzle).items():
        if key in keys or (total and key == "total"):
            written = "0" + "".join(f" + {c}{name[unknown]}" for unknown, c in terms.items())
            lines += [f"{written} >= {low}"] * (low is not None)
            lines += [f"{written} <= {high}"] * (high is not None)
    return bool(satpuzzle.solve(Equations("\n".join(lines)), engine="backtrack", check=False))


@given(PUZZLES, st.booleans())
def test_each_step_is_forced_by_what_it_cites(puzzle, assume_unique):
    result = satpuzzle.explain(puzzle, assume_unique=assume_unique)
    known = dict.fromkeys(getattr(puzzle, "known", []), 1)
    for step in result.steps:
        assert step.values and known.keys().isdisjoint(step.values)
        assert step.technique != "uniqueness" or (assume_unique and result.status == "solved")
        for cell, value in step.values.items():
            wrong = known | {cell: 1 - value}
            assert not can_hold(puzzle, step.clues, step.uses_total, wrong, step.twins)
        assert ("total" in step.text) == step.uses_total
        known |= step.values


@given(PUZZLES)
def test_nothing_forced_is_left_out(puzzle):
    result, chances = satpuzzle.explain(puzzle), satpuzzle.odds(puzzle, check=False).chances
    decided = {cell: value for step in result.steps for cell, value in step.values.items()}
    assert decided == {cell: chance for cell, chance in chances.items() if chance in (0, 1)}
    status = satpuzzle.unique(puzzle).status
    assert result.status == {"none": "none", "unique": "solved", "multiple": "open"}[status]
    assert satpuzzle.explain(puzzle, hint=True).steps == result.steps[:1]


@given(STRATEGIES["clues"] | STRATEGIES["equations"])
def test_odds_are_shares_of_the_solutions(puzzle):
    found = [s.choices for s in satpuzzle.solutions(puzzle, engine="backtrack", check=False)]
    result = satpuzzle.odds(puzzle, check=False)
    assert result.count == len(found)
    for cell, chance in result.chances.items():
        assert chance == Fraction(sum(cell in choices for choices in found), len(found))


@given(STRATEGIES["clues"].filter(lambda board: not satpuzzle.solve(board)))
def test_a_clash_is_minimal(board):
    clues, flags, total = satpuzzle.explain(board).clash
    given = dict.fromkeys(flags, 1)
    assert not can_hold(board, clues, total, given)
    assert not total or can_hold(board, clues, False, given)
    assert all(can_hold(board, set(clues) - {clue}, total, given) for clue in clues)
    assert all(can_hold(board, clues, total, dict.fromkeys(set(flags) - {f}, 1)) for f in flags)


def with_marks(board, marks):
    return Clues("\n".join(board.rows_with(marks)), board.total, board.rule, board.neighbours)


@given(sparse_boards())
def test_repair_is_minimal_and_redundant_clues_can_go(board):
    intended = satpuzzle.solve(board).solution
    result = satpuzzle.unique(board, repair=intended)
    if result.status == "multiple" and not result.repair:
        places = (
            c
            for c in board.drawing.cells(".")
            if board.rule == "mosaic" or c not in intended.choices
        )
        counts = {c: str(len(intended.choices.intersection(board.seen_from(c)))) for c in places}
        assert not satpuzzle.unique(with_marks(board, counts))
        return
    mended = result.repair.board if result.repair else board
    spare = [cell for cell in mended.clues if satpuzzle.unique(with_marks(mended, {cell: "."}))]
    assert satpuzzle.unique(mended, redundant=True).redundant == spare
    assert not result.repair or result.repair.clues.keys().isdisjoint(spare)


@pytest.mark.parametrize(
    ("puzzle", "options", "technique"),
    [
        (Clues(".1...", 1), {}, "partition"),
        (Clues("....\n11.."), {}, "subtract"),
        (Equations("i + j + m = 2\nj + m <= 1"), {}, "subtract"),
        (Equations("a + b = 1\nb + c = 1\na + c + d = 1"), {}, "trial"),
        (Clues("....\n.1..\n...1\n.22.", 3), {"assume_unique": True}, "uniqueness"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_first_techniques(puzzle, options, technique):
    assert satpuzzle.explain(puzzle, **options).steps[0].technique == technique


def test_uniqueness_is_not_assumed_where_it_is_false():
    result = satpuzzle.explain(Clues(".1."), assume_unique=True)
    assert (result.status, result.steps) == ("open", ())
    assert "more than one solution" in result.reason


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("name", ["minesweeper:7x7", "tentaizu:7x7", "mosaic:7x7"])
def test_a_generated_board_is_unique_and_of_its_grade(name, grade):
    (result,) = satpuzzle.generate(name, grade=grade, seed=1)
    board = satpuzzle.load(result.text)
    assert board == result.puzzle
    assert satpuzzle.unique(board, check=True)
    assert satpuzzle.explain(board).grade == result.grade == grade


def test_a_seed_repeats_a_run_on_any_number_of_cores(cli):
    one, many = (
        cli(f"generate minesweeper:5x5 -n 3 --seed 7 --jobs {jobs}").out for jobs in (1, 2)
    )
    assert one == many
    assert cli("unique - --json", one).statuses == ["unique"] * 3


@pytest.mark.parametrize("size", ["1x1", "1x6", "3x2", "2x2"])
def test_a_tiny_board_reads_back(size):
    for result in satpuzzle.generate(f"minesweeper:{size}", n=5, seed=1, density=0.6, jobs=1):
        assert not result or satpuzzle.load(result.text) == result.puzzle


def test_density_and_trial_depth_are_kept():
    (dense,) = satpuzzle.generate("minesweeper:7x7", density=0.6, seed=1)
    assert len(dense.puzzle.clues) >= 0.6 * 49
    (shallow,) = satpuzzle.generate("mosaic:7x7", grade="hard", trial_depth=3, seed=1)
    assert max(len(step.workings) for step in satpuzzle.explain(shallow.puzzle).steps) == 3


def test_a_picture_is_the_solution():
    (result,) = satpuzzle.generate("mosaic", layout="....\n.##.\n.#..\n", seed=1)
    assert satpuzzle.unique(result.puzzle).solutions[0].rows == ["....", ".**.", ".*.."]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("minesweeper:5x5", {"objects": 99}, "99 objects do not fit"),
        ("minesweeper:5x5", {"objects": 10, "density": 0.9}, "only 15 cells"),
        ("minesweeper:5x5", {"objects": 0, "grade": "hard"}, "only be easy"),
        ("mosaic:2x2", {"layout": "#.\n..\n"}, "several solutions"),
        ("mosaic:3x3", {"layout": "#.\n..\n"}, "the picture is 2x2"),
        ("mosaic:500x500", {}, "limit"),
        ("mosaic:2x2", {}, "no layout of 2 objects"),
    ],
)
def test_impossible_requests(name, options, message):
    with pytest.raises(PuzzleError, match=message):
        satpuzzle.generate(name, **options)


def test_a_grade_that_is_not_found_is_reported(cli):
    outcome = cli("generate minesweeper:1x3 --grade expert --timeout 0.2")
    assert (outcome.status, outcome.out) == (3, "")
    assert "no expert board" in outcome.err


def test_a_relation_that_the_model_simplifies_is_also_shown_as_written():
    (step,) = satpuzzle.explain("3a + 3c >= 4  # heavy\n").steps
    assert step.workings == ['"heavy" (line 1): 3a + 3c >= 4, which leaves a + c = 2']
