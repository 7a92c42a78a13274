"""Every option is honoured, or refused by its name: for each kind of puzzle."""

import re

import pytest

import satpuzzle
from satpuzzle import Grid, InternalFault, PuzzleError
from satpuzzle.grid.setting.derivation import Derivation
from satpuzzle.questions.question import Question
from satpuzzle.setting.boards import clueing_of

FILES = {
    "clues.txt": "rule: minesweeper\n....\n.2..\n",
    "cover.dlx": "| items\na b\na\nb\na b\n",
    "cnf.cnf": "p cnf 2 1\n1 2 0\n",
    "equations.eq": "minimize: a + 2b\na + b + c + d + e + f + g = 3\n",
}
KINDS = {name.partition(".")[0]: name for name in FILES}
KINDS |= {"chess": "queens:5", "tiling": "domino:3x4", "grid": "akari:3x3", "hanoi": "hanoi:2"}
BOARDS = "chess tiling clues"

# A command, an option, and the kinds of puzzle that honour it.
TABLE = [
    ("count", "--total 2", "clues"),
    ("count", "--neighbours edge", "clues"),
    ("count", "--rule mosaic", "clues"),
    ("count", "--up-to-symmetry", f"{BOARDS} grid"),
    ("count", "--up-to-rotation", f"{BOARDS} grid"),
    ("count", "--up-to-shift", ""),
    ("count", "--by gaps", "tiling"),
    ("unique", "--redundant", f"{BOARDS} grid"),
    ("sample --seed 1 --picture a.svg", "--directions", "tiling"),
    ("sample --seed 1 --approximate", "--check", ""),
    ("explain", "--play", ""),
    ("export -o a.cnf", "--max", ""),
    ("export -o a.toml", "--min", ""),
    ("export -o a.toml", "--encoding ladder", ""),
    ("export -o a.opb", "--encoding ladder", ""),
    ("export -o a.opb", "--max", "equations"),
]


def said(outcome, folder):
    written = [path.read_text() for path in sorted(folder.glob("a.*"))]
    return re.sub(r"[0-9.]+ s\b", "", outcome.out), written


@pytest.mark.parametrize(("command", "option", "honouring"), TABLE)
def test_an_option_changes_the_answer_or_is_refused(cli, folder, command, option, honouring):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    for kind, puzzle in KINDS.items():
        outcome = cli(f"{command} {puzzle} {option}")
        if kind in honouring.split():
            assert outcome.status < 2, kind
            assert said(outcome, folder) != said(cli(f"{command} {puzzle}"), folder), kind
        else:
            assert (outcome.status, option.split()[0][2:] in outcome.err) == (2, True), kind


def share_with_clues(board):
    clueing = clueing_of(board)
    return len(set(clueing.shown) & set(clueing.places[0])) / len(clueing.places[0])


def longest_trial(board):
    steps = satpuzzle.explain(board).steps
    return max((x.size for x in steps if re.search("Otherwise|Supposing", x.text)), default=0)


ORDERS = "sudoku:4 skyscrapers:4 akari:4 nurikabe:4 minesweeper:4x4 mosaic:4x4 queens:6 domino:4x4"


@pytest.mark.parametrize(
    ("option", "honouring", "holds"),
    [
        (
            "--density 0.6",
            "sudoku skyscrapers minesweeper mosaic",
            lambda x: share_with_clues(x) >= 0.6,
        ),
        (
            "--objects 3",
            "minesweeper mosaic",
            lambda x: len(satpuzzle.solve(x).solution.objects) == 3,
        ),
        ("--neighbours edge", "minesweeper mosaic", lambda x: x.neighbours == "edge"),
        ("--no-total", "minesweeper mosaic", lambda x: x.total is None),
        (
            "--fewest --symmetry none",
            "sudoku skyscrapers akari minesweeper mosaic queens domino",
            lambda x: satpuzzle.unique(x, redundant=True).redundant == [],
        ),
    ],
)
def test_an_order_is_met_or_refused(cli, option, honouring, holds):
    for order in ORDERS.split():
        outcome = cli(f"generate {order} --seed 1 {option}")
        if order.partition(":")[0] in honouring.split():
            assert holds(satpuzzle.load(outcome.out)), order
        else:
            assert (outcome.status, option.split()[0] in outcome.err) == (2, True), order


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize("name", ["slitherlink:5", "sudoku:6", "queens:7"])
def test_no_trial_is_deeper_than_asked(name, depth):
    (result,) = satpuzzle.generate(name, trial_depth=depth, seed=2)
    assert longest_trial(result.puzzle) <= depth


def test_a_grade_that_needs_deeper_trials_is_refused():
    with pytest.raises(PuzzleError, match="--trial-depth of 5 or more"):
        satpuzzle.generate("slitherlink:5", grade="hard", trial_depth=4)


@pytest.mark.parametrize(
    ("name", "kind"), [("q.toml", "chess"), ("q.OPB", "equations"), ("q", "cnf")]
)
def test_an_export_takes_its_format_from_the_suffix(cli, name, kind):
    assert cli(f"export queens:4 -o {name}").status == 0
    assert [(x["kind"], x["count"]) for x in cli(f"count {name} --json").lines] == [(kind, "2")]


def test_an_export_is_no_picture(cli):
    assert "--format" in cli("export queens:4 -o q.svg").err


RISING = {
    "for": "t in thermo for a, b in windows(t, 2)",
    "say": "up",
    "holds": "digit[a] < digit[b]",
}
THERMO = {"clues": {"thermo": {"type": "paths"}}, "rules": [RISING]}


def test_paths_and_a_variants_own_clues_can_be_redundant():
    board = ["....", "..2.", "....", ".4.3"]
    puzzle = Grid("sudoku", board, thermo="r1c1-r1c2-r1c3-r1c4 r1c1-r1c2", **THERMO)
    result = satpuzzle.unique(puzzle, redundant=True)
    assert "the thermo at r1c1-r1c2" in map(str, result.redundant)
    assert {"clue": "thermo", "at": "r1c1-r1c2", "cells": ((0, 0), (0, 1))} in result.to_json()[
        "redundant"
    ]
    rule = {"for": "m in first", "say": "it is first", "holds": "digit[facing(m)[0]] == first[m]"}
    keys = {"clues": {"first": {"numbers": "1..", "on": "top"}}, "rules": [rule], "top": "1 . . ."}
    result = satpuzzle.unique(Grid("sudoku", "1.....2..3.....4\n", **keys), redundant=True)
    assert result.redundant == [(-1, 0), (0, 0)]


def test_a_clue_is_needed_if_the_answer_goes_with_it():
    rule = {"for": "c in cells", "say": "all are given", "holds": "(digit[c] == 1) == one[c]"}
    keys = {"clues": {"one": {"marks": "a", "grid": "ones"}}, "rules": [rule]}
    board = Grid("sudoku", "1.....2..3.....4\n", ones=["a...", "...a", "..a.", ".a.."], **keys)
    assert all("the one" not in str(x) for x in satpuzzle.unique(board, redundant=True).redundant)


def test_clues_that_were_not_tried_are_named():
    cages = {"cages": ["AB..", "....", "....", "...."], "givens": "......2..3.....4\n"}
    result = satpuzzle.unique(
        Grid("killer-sudoku", ["12..", *["...."] * 3], **cages), redundant=True
    )
    assert result.untried == ["total", "cage"]
    assert "were not tried: total and cage" in " ".join(result.prose())


@pytest.mark.parametrize(
    ("board", "answer"),
    [(".1.1.\n.....\n", "*101*\n1....\n"), ("rule: akari\n...\n.#.\n...\n", ".*.\n*4*\n.*.\n")],
)
def test_a_repair_takes_an_answer_that_shows_clues_since_removed(board, answer):
    assert satpuzzle.unique(board, repair=answer).repair
    assert satpuzzle.verify(board, answer).status == "invalid"


@pytest.mark.parametrize("board", ["rule: sudoku\n1234\n34..\n2...\n....\n", "1..\n"])
def test_a_board_with_several_solutions_has_no_grade(board):
    result = satpuzzle.explain(board)
    assert (result.status, result.grade, result.difficulty) == ("open", None, None)
    assert "Grade" not in " ".join(result.prose())


@pytest.mark.parametrize("rule", ["sudoku", "own.toml"])
def test_who_is_blamed_for_a_new_board_that_breaks_its_rules(folder, monkeypatch, rule):
    (folder / "own.toml").write_text(satpuzzle.genre_text("sudoku"))
    monkeypatch.setattr(Derivation, "_value", lambda *_: 1)
    with pytest.raises(InternalFault if rule == "sudoku" else PuzzleError):
        next(satpuzzle.generate(f"{rule}:4", seed=1))


@pytest.mark.parametrize("approximate", [False, True])
def test_a_sample_keeps_what_it_drew_in_time(monkeypatch, approximate):
    deadline, checked = satpuzzle.Deadline(), Question.checked
    drawn = []

    def until_the_deadline(question, choices):
        drawn.append(checked(question, choices))
        if len(drawn) == 16:
            deadline.cancel()
        return drawn[-1]

    monkeypatch.setattr(Question, "checked", until_the_deadline)
    result = satpuzzle.sample("domino:8x8", 5000, approximate=approximate, deadline=deadline)
    assert (result.status, list(result.solutions)) == ("unknown", drawn)
    assert (result.reason, result.count) == (
        "16 of 5000 were drawn in time",
        None if approximate else 12988816,
    )


def test_time_limits_cover_working_out_the_rules(folder):
    rule = {"for": "a, b in pairs(cells)", "say": "{a} differs", "holds": "digit[a] + digit[b] > 1"}
    heavy, deadline = Grid("sudoku", "36x36", rules=[rule]), satpuzzle.Deadline(0)
    (result,) = satpuzzle.booklet(heavy, "a.pdf", timeout=0)
    assert result.status == "unknown" and "`about`" in result.warnings[-1]
    assert satpuzzle.verify(heavy, [[1] * 36] * 36, deadline=deadline).status == "unknown"
    assert heavy.grounding._facts[-1] is None


def test_a_model_past_the_limit_is_refused_before_its_variables_are_made(monkeypatch):
    monkeypatch.setattr("satpuzzle.grid.encode.terms.TermEncoder.__init__", None)
    with pytest.raises(satpuzzle.LimitError, match="literals"):
        satpuzzle.solve("sudoku:180")


@pytest.mark.parametrize("command", ["solve queens:6", "unique hanoi:2", "generate sudoku:4x4"])
def test_a_page_with_no_steps_is_refused_before_the_work(cli, command):
    outcome = cli(f"{command} --picture steps.html")
    assert (outcome.status, outcome.out) == (2, "") and "steps through" in outcome.err


def test_clues_can_be_redundant_in_a_genre_that_cannot_be_generated():
    keys = {"clues": {"given": {"numbers": "1.."}}, "answer": {"n": {"numbers": "1..2"}}}
    keeps = {"for": "c in given", "say": "", "holds": "n[c] == given[c]"}
    differ = {"say": "", "holds": "different(n[c] for c in cells)"}
    puzzle = satpuzzle.Grid(board="1 2\n", rules=[keeps, differ], **keys)
    assert satpuzzle.unique(puzzle, redundant=True).redundant == [(0, 0), (0, 1)]
