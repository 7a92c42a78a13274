"""The built-in genres: their examples, counts, links, answers and pictures."""

import json
import pickle
import re
from xml.etree import ElementTree

import pytest
from built_in import MOST_PLAYED, RULES, each_genre, example, many_genres
from conftest import ROOT

import satpuzzle
from satpuzzle import Grid, PuzzleError, catalogue, export, load, verify
from satpuzzle.grid.solution import GridSolution
from satpuzzle.language.notation import setting_text


@each_genre
def test_the_example_is_unique_lazily_and_in_full(rule):
    puzzle = example(rule)
    assert satpuzzle.unique(puzzle, check=False).status == "unique"
    assert satpuzzle.count(export(puzzle).text, check=False).count == 1
    assert export(puzzle).keeps_count == (rule != "tents")


@pytest.mark.slow
@pytest.mark.parametrize("rule", MOST_PLAYED)
def test_the_backtracker_agrees_about_the_example(rule):
    assert satpuzzle.unique(example(rule), check=True).checked_by == "backtrack"


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("slitherlink:3x3", 213),  # OEIS A140517
        ("masyu:4x4", 213),
        ("sudoku:4x4", 288),  # OEIS A107739
        ("skyscrapers:4x4", 576),  # OEIS A002860
        ("binairo:4x4", 72),  # OEIS A253316
        ("star-battle:6x6", 90),  # OEIS A002464
        ("star-battle:8x8,stars=2", 2),
        ("akari:3x3", 6),
    ],
)
@pytest.mark.portable
def test_published_counts_of_empty_boards(name, count):
    assert satpuzzle.count(name, check=False).count == count


@each_genre
def test_the_puzzle_survives_toml_a_link_a_formula_and_pickling(rule):
    puzzle = example(rule)
    assert load(export(puzzle, format="toml").text) == puzzle
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    if puzzle.genre.link:
        assert load(export(puzzle, format="url").text.strip()) == puzzle
    else:
        with pytest.raises(PuzzleError, match="cannot hold"):
            export(puzzle, format="url")


@each_genre
def test_an_answer_verifies_in_every_form_and_no_longer_once_it_is_changed(rule):
    puzzle = example(rule)
    result = satpuzzle.solve(puzzle, check=False)
    solution = result.solution
    for answer in (
        solution,
        f"{result.headline}\n{solution}\n",
        f"{solution}\n".replace("\n", "\r\n"),
        json.dumps(result.to_json()) + "\n",
        {"rows": solution.rows},
    ):
        assert verify(puzzle, answer).status == "valid"
    shown = {place for clues in puzzle.board.clues.values() for place in clues}
    first = min(solution.choices, key=lambda choice: (choice.place in shown, choice))
    other = [first._replace(value=first.value % 2 + 1)] * bool(
        puzzle.genre.answers[first.answer].bounds
    )
    changed = GridSolution(puzzle, solution.choices - {first} | set(other))
    if not puzzle.genre.answers[first.answer].is_partition or rule == "shikaku":
        assert verify(puzzle, f"{changed}\n").status == "invalid"


@many_genres
def test_pictures_are_well_formed(rule):
    assert ElementTree.fromstring(satpuzzle.draw([example(rule), satpuzzle.solve(example(rule))]))


@pytest.mark.parametrize(
    ("link", "keys"),
    [
        ("sudoku/4/4/1t4", {"board": "1...\n....\n....\n...4\n"}),
        ("akari_edit/3/2/b.h", {"board": "1..\n#..\n"}),
        ("slither/3/1/73", {"board": "2.3\n"}),
        ("mashu/3/1/b", {"board": "o.*\n"}),
        ("yajilin/b/3/1/41a0.", {"board": "1> . ?\n"}),
        ("starbattle/2/2/3/o0", {"board": "AB\nAB\n", "stars": 3}),
        ("nonogram/2/3/11h1g1", {"columns": "1 1, 0", "rows": "1, 0, 1"}),
        ("tents/2/1/101i0", {"board": ".T\n", "top": [1, 0], "left": [1]}),
        ("kakuro/2/2/n343A", {"top": ["3\\", "4\\"], "left": ["\\3", "\\20"]}),
        ("shikaku/2/1/-10.", {"board": "16 ?\n"}),
    ],
)
def test_links(link, keys):
    puzzle = load(f"https://puzz.link/p?{link}")
    assert (puzzle, puzzle.warnings) == (Grid(puzzle.rule, **keys), [])


def test_a_flag_that_changes_the_rules_is_refused():
    with pytest.raises(PuzzleError, match="flag 'f'"):
        load("https://puzz.link/p?mashu/f/3/1/b")


def test_a_link_is_refused_for_what_it_would_lose():
    with pytest.raises(PuzzleError, match="cannot hold this puzzle's box"):
        export(ROOT / "examples" / "jigsaw-sudoku.txt", format="url")


@pytest.mark.parametrize(
    ("puzzle", "answer", "reason"),
    [
        ("akari:2x2", "**\n..\n", "no two bulbs in row 1 light each other"),
        ("hitori:2x2", "#.\n.#\n", '"the unshaded cells are connected" at r'),
        ("slitherlink:1x3", "+-+ +-+\n| | | |\n+-+ +-+\n", '"the lines form one loop" at the'),
        ("sudoku:4x4", "123\n231\n312\n", "the answer is 3x3 and the board is 4x4"),
        ("sudoku:4x4", "1234\n3412\n2143\n432.\n", "the digit at r4c4 is missing"),
        ("rule: shikaku\n2.\n.2\n", "AA\nAB\n", "each part is a rectangle"),
    ],
)
def test_verify_quotes_the_rule_with_its_place(puzzle, answer, reason):
    assert reason in verify(puzzle, answer).reason


def test_unique_marks_the_lines_that_differ(cli):
    out = cli("unique slitherlink:1x2").out
    assert ("they differ:" in out, out.count("x") - out.count("1x2")) in [(True, 4), (True, 6)]


def test_a_board_in_colour_has_the_shape_of_the_plain_one(spawn, monkeypatch):
    plain = spawn("solve tents:example").stdout.read().splitlines()[1:]
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    painted = spawn("solve tents:example").stdout.read()
    bare = re.sub("\x1b\\[[0-9;]*m", "", painted).splitlines()[1:]
    assert "▲" in painted
    assert [len(line.rstrip()) for line in bare] == list(map(len, plain))


def test_a_proof_and_a_checkpoint_state_the_loop_in_full(folder):
    assert satpuzzle.unique(example("slitherlink"), proof="proofs").proof
    assert satpuzzle.count("slitherlink:2x3", checkpoint="run.db").count == 40


@pytest.mark.parametrize("name", ["lamps.txt", "lamps.json", "lamps.cnf", "board.toml"])
def test_a_stored_genre_with_holes_lists_and_signs(name):
    assert satpuzzle.count(ROOT / "tests" / "stored" / "catalogue" / name).count == 99


@pytest.mark.parametrize("rule", ["battleships", "colour-nonogram", "samurai-sudoku"])
def test_a_stored_board_in_json(rule):
    path = ROOT / "tests" / "stored" / "catalogue" / f"{rule}.json"
    assert satpuzzle.unique(path, check=False).status == "unique"


GENERATED = [x for x in RULES if x not in MOST_PLAYED and "[generate" in catalogue.text_of(x)]


@pytest.mark.slow
@pytest.mark.parametrize("rule", GENERATED[::2])
def test_a_board_like_the_example_is_generated(rule):
    puzzle = example(rule)
    keys = [f"{key}={setting_text(x)}" for key, x in puzzle.board.settings.items() if x]
    name = ",".join([f"{rule}:{puzzle.size[0]}x{puzzle.size[1]}", *keys])
    (result,) = satpuzzle.generate(name, seed=2, jobs=1)
    assert load(result.text) == result.puzzle
