"""Boards made to order: themes, lessons, batches and variants; and repairs that add no clue."""

import pytest

import satpuzzle
from satpuzzle import Grid, PuzzleError
from satpuzzle.setting.likeness import likeness


@pytest.mark.parametrize(
    ("rule", "theme"),
    [
        ("sudoku", "?..?\n..3.\n.?..\n?..?\n"),
        ("slitherlink", "?.?.\n.?.?\n3??.\n.?.?\n"),
        ("masyu", ".?..\n...?\n.?..\n..?.\n"),
        ("nurikabe", "?..?\n....\n..2.\n?...\n"),
    ],
)
def test_a_theme_has_its_clues_just_where_the_setter_put_them(rule, theme):
    (result,) = satpuzzle.generate(rule, theme=theme, seed=1, timeout=10)
    assert satpuzzle.unique(result.puzzle, check=True)
    made = "".join(result.text.split(f"rule: {rule}\n")[1].split())
    for sign, wanted in zip(made, "".join(theme.split()), strict=True):
        assert sign != "." if wanted == "?" else sign == wanted


@pytest.mark.parametrize(
    ("name", "technique"), [("sudoku:9", "Locked Candidates"), ("slitherlink:5", "adjacent-threes")]
)
def test_a_lesson_needs_its_technique_and_nothing_harder(name, technique):
    (result,) = satpuzzle.generate(name, technique=technique, seed=1)
    steps = satpuzzle.explain(result.puzzle).steps
    grades = {step.technique: step.grade for step in steps}
    assert grades[technique.lower().replace("-", " ")] == result.grade


def test_a_theme_cannot_ask_for_a_listed_clue():
    with pytest.raises(PuzzleError, match="give the cage its value"):
        satpuzzle.generate("sudoku", theme="cage: r1c1-r1c2=?\n?...\n....\n....\n....\n")


def test_a_batch_has_no_two_boards_alike():
    results = list(
        satpuzzle.generate("sudoku:4", n=3, density=0.93, symmetry="none", seed=1, jobs=1)
    )
    assert all(results)
    assert len({likeness(x.puzzle, x.solution.choices) for x in results}) == 3
    first, again = satpuzzle.generate("queens:4", n=2, seed=1, jobs=1)
    assert first and "differs from the earlier" in again.reason


def test_likeness_sees_through_motions_and_renaming():
    def of(rule, text):
        return likeness(board := Grid(rule, text), satpuzzle.solve(board).solution.choices)

    assert of("sudoku", "12..\n..1.\n...3\n4...") == of("sudoku", "..34\n.4..\n1...\n...2")
    assert of("sudoku", "12..\n..1.\n...3\n4...") != of("sudoku", "12..\n..1.\n...3\n4..1")
    assert of("slitherlink", "33.\n..0") == of("slitherlink", ".3\n.3\n0.")


@pytest.mark.parametrize(
    "name",
    ["arrow+white-dot:4", "thermo+cage+sandwich+even:6"]
    + [
        pytest.param(name, marks=pytest.mark.slow)
        for name in [
            "whispers+renban+palindrome+x+x-sum+odd:6",
            "between+modular+entropic+black-dot+v:6",
            "slow-thermo+dutch-whispers+nabner+double-arrow+anti-king:6",
        ]
    ],
)
def test_a_variant_sudoku_gets_its_own_lines(name):
    (result,) = satpuzzle.generate(name, seed=1)
    assert satpuzzle.load(result.text) == result.puzzle
    assert satpuzzle.unique(result.puzzle, check=True)
    assert sum(map(bool, result.puzzle.board.clues.values())) >= name.count("+")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("yajilin:4x4,lattice=hexagon", {}, "hexagons"),
        ("lockout:6", {}, "--theme"),
        ("shikaku:8", {"grade": "hard"}, "medium or expert"),
        ("sudoku:6", {"technique": "overlap"}, "never needs 'overlap'"),
        ("sudoku:6", {"technique": "x-wing", "grade": "easy"}, "makes a board hard"),
        ("sudoku", {"theme": "11?.\n....\n....\n....\n"}, "no answer keeps the clues"),
        ("lits", {"theme": "A?\nAB\n"}, "takes no theme"),
    ],
)
def test_what_cannot_be_generated_says_why(name, options, cause):
    with pytest.raises(PuzzleError, match=f"cannot be generated: .*{cause}"):
        list(satpuzzle.generate(name, **options))


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (Grid("nonogram", "3x3", top="1, 1, 1", left="1, 1, 1"), "add a known"),
        (Grid("region-queens", "AAABB\nACBBB\nCCCDD\nEEEDD\nEEEED"), "into the region of"),
    ],
    ids=["nonogram", "regions"],
)
def test_a_board_with_no_clue_to_add_is_repaired_another_way(board, words):
    for intended in satpuzzle.unique(board).solutions:
        result = satpuzzle.unique(board, repair=intended)
        mended = satpuzzle.unique(satpuzzle.load(result.text), check=True)
        assert [x.choices for x in mended.solutions] == [intended.choices]
        assert words in " ".join(result.prose())
