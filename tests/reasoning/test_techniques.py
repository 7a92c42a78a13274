"""Techniques by name, and those that a genre declares."""

import math
import random
import re

import pytest
from built_in import RULES, example
from conftest import ROOT

import satpuzzle
from satpuzzle import Genre, Grid, PuzzleError, catalogue
from satpuzzle.setting.boards import clueing_of

TEACHING = [rule for rule in RULES if "[[techniques]]" in catalogue.text_of(rule)]


def boards_of(name, chance):
    """With clues that fit some answer. Only those near one cell are kept, so that much is open."""
    clueing = clueing_of(satpuzzle.load(name))
    for _ in range(6):
        sketch = clueing.sketch(chance, lambda place: {place})
        drawn = satpuzzle.sample(sketch, approximate=True, seed=chance.randrange(999), check=False)
        for solution in drawn.solutions:
            full, _ = clueing.finished(sketch, solution.choices)
            middle, shown = chance.choice(full.board.cells), full.shown.items()
            yield full.with_clues({at: x for at, x in shown if math.dist(at, middle) < 2.3})


RARE = {
    "masyu": [
        "........./........./..*.oo.../........./.........",
        "....../....../..o.o./...*../....../......",
        "....../....../..**../....../......",
        "...../...../.ooo./...../.....",
    ],
    "slitherlink": ["33./...", "...../.33../...3./.....", "33.../....1"],
    "hashi": ["1.1/.../?.?", "2.2/.../?.?"],
}
"""Patterns that random boards seldom have."""


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [f"{rule}:6x6" for rule in TEACHING] + ["slitherlink:3x4,lattice=hexagon"]
)
def test_a_genres_techniques_follow_from_its_rules(name):
    rule, tried = name.partition(":")[0], set()
    rare = [Grid(rule, text.replace("/", "\n")) for text in RARE.get(rule, ())]
    for board in [example(rule), *rare, *boards_of(name, random.Random(1))]:
        for technique in board.genre.techniques:
            truths = [fact.truth for fact in board.grounding.instances(technique.rule)]
            tried.update([technique.name] * bool(truths))
            broken = satpuzzle.solve(board.breaking(truths), check=False, why=False)
            assert not broken, technique.name
    assert tried == {technique.name for technique in board.genre.techniques}


def with_pencil_marks(marks):
    """An empty Sudoku, in which these cells have only these candidates."""
    return satpuzzle.load("sudoku:9x9").changed(known=marks)


def all_but(digits, cells):
    return {cell: [x for x in range(1, 10) if x not in digits] for cell in cells}


def only_in(digit, rows, columns):
    return all_but([digit], [(r, c) for r in rows for c in range(9) if c not in columns])


@pytest.mark.parametrize(
    ("marks", "technique", "words"),
    [
        (only_in(5, [0], [0, 1]), "locked candidates", "In row 1, 5 can only go in r1c1 or r1c2."),
        ({(0, 0): [1, 2], (0, 4): [1, 2]}, "naked pair", "r1c1 and r1c5 can only be 1 or 2."),
        (all_but([1, 2], [(0, c) for c in range(1, 8)]), "hidden pair", "r1c1 and r1c9. They fill"),
        ({(0, 0): [1, 2], (0, 4): [2, 3], (0, 8): [1, 3]}, "naked triple", "be 1, 2 or 3."),
        (only_in(7, [0, 4], [1, 5]), "x-wing", "7 can only go in column 2 and column 6."),
        (only_in(7, [0, 4, 8], [1, 5, 6]), "swordfish", "In row 1, row 5 and row 9, 7 can"),
        ({(0, 0): [1, 2], (0, 4): [1, 3], (4, 0): [2, 3]}, "xy-wing", "r5c5 is not 3."),
        ({(0, 0): [1, 2, 3], (0, 4): [1, 3], (1, 1): [2, 3]}, "xyz-wing", "sees all three"),
        (only_in(7, [0], [1, 4]) | only_in(7, [4], [1, 5]), "x-chain", "is not 7. Otherwise:"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.islower() else "",
)
def test_a_technique_has_the_name_that_players_use(marks, technique, words):
    (step,) = satpuzzle.explain(with_pencil_marks(marks), hint=True).steps
    assert step.technique == technique and words in step.text


@pytest.mark.parametrize(
    ("rule", "technique"),
    [("nonogram", "overlap"), ("kakuro", "sum"), ("hitori", "sandwich"), ("slitherlink", "corner")],
)
def test_an_example_has_its_genres_usual_step(rule, technique):
    assert technique in satpuzzle.explain(example(rule)).techniques


def test_regions_that_use_up_their_rows():
    board = "AABBC\nAABBC\nCCCCC\nDDEEC\nDDEEC\n"
    steps = satpuzzle.explain(Grid("region-queens", board), hint=True).steps
    assert steps[0].technique in ("locked candidates", "locked set")


@pytest.mark.slow
def test_like_steps_are_told_together(cli):
    (made,) = satpuzzle.generate("slitherlink:7x7", technique="corner", seed=1)
    assert len(clueing_of(made.puzzle).shown) < 35
    lines = cli("explain -", made.text).out.splitlines()
    numbers = [x.partition(".")[0].split("-") for x in lines if re.match(r"[0-9-]+\. ", x)]
    told = [n for ends in numbers for n in range(int(ends[0]), int(ends[-1]) + 1)]
    assert len(lines) < 100
    assert told == list(range(1, len(satpuzzle.explain(made.puzzle).steps) + 1))


def lamps(holds, **keys):
    """One cell of each row is lit, and one of each column."""
    rule = {
        "for": "x in rows + columns",
        "say": "{x} has one",
        "holds": "count(lit[c] for c in x) == 1",
    }
    own = {
        "name": "Guess",
        "for": "c in cells[:1]",
        "say": "{c} comes first",
        "holds": holds,
    } | keys
    return Grid(Genre(answer={"lit": {}}, rules=[rule], techniques=[own]), "2x2")


@pytest.mark.parametrize("holds", ["lit[c]", "not lit[c]", "false"])
def test_a_technique_that_the_rules_do_not_force_decides_nothing(holds):
    result = satpuzzle.explain(lamps(holds))
    assert (result.status, result.steps) == ("open", ())
    assert "the technique 'guess' claims" in result.warnings[0]


def test_a_technique_needs_a_known_grade():
    with pytest.raises(PuzzleError, match=r"techniques\.1\.grade"):
        lamps("lit[c]", grade="tricky")


def test_a_stored_genre_with_techniques():
    genre = ROOT / "tests" / "stored" / "techniques.toml"
    board = satpuzzle.load("....\n....\n....\n...2\n", rule=genre)
    assert "Put 4 lamps" in board.briefing.rules
    assert satpuzzle.explain(board, hint=True).steps[0].technique == "corner two"


@pytest.mark.parametrize("rule", ["kuromasu", "nonogram"])
def test_hints_go_on_from_what_is_known(rule):
    known = {}
    for _ in range(4):
        (step,) = satpuzzle.explain(example(rule).changed(known=known), hint=True).steps
        decided = {place: [value] for (_, place, _), value in step.values.items()}
        assert known.keys().isdisjoint(decided)
        known |= decided


def test_a_single_names_the_variants_rule_that_it_rests_on():
    board = Grid("thermo-sudoku", "4x4", thermo="r1c1-r1c2-r1c3-r1c4")
    assert "thermometer" in next(satpuzzle.explain(board).prose())


@pytest.mark.parametrize(("board", "has_grade"), [("0..1.", False), ("0.1.", True)])
def test_only_the_steps_of_a_unique_board_show_a_grade(cli, board, has_grade):
    (line,) = cli("explain - --json", board + "\n").lines
    assert ("grade" in line["steps"][0]) == has_grade
