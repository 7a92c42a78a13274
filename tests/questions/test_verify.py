import contextlib

import pytest

from satpuzzle import Chess, Clues, PuzzleError, Tiling, solve, verify

TWINS = Tiling("2x3", {"domino": "0..2", "twin": {"shape": "##", "copies": "2..3"}})


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (Chess(4), "My answer\r\n\r\n. q . .\r\n. . . q\r\nq . . .\r\n. . q .\r\n"),
        (Chess(4), ",Q,,\n,,,Q\nQ,,,\n,,Q,\n"),
        (Clues(".1.1.", 2), "F1o1F\n"),
        (Clues(".1.1.", 1), "..*..\n"),
        (Tiling("2x3", {"domino": 3}), "a b a\na b a\n"),
        (Tiling("2x3", {"domino": 3}), "Dominoes\n122\n133\n"),
        (Tiling("1x4", {"bridge": {"shape": "#.#", "copies": 2}}), "ABAB\n"),
        (Tiling("1x2x2", {"domino": 2}), "AB\n\nAB\n"),
        (TWINS, "ABC\nABC\n"),
        (Chess(4), "Ann wrote:\n> ```\n> .Q..\n> ...Q\n> Q...\n> ..Q.\n> ```\n"),
        (Tiling("2x3", {"domino": 3}), "|A|B|C|\n|---|---|---|\n|A|B|C|\n"),
        ("a + b = 1\n", "a: 1\nb: 0\n"),
    ],
)
def test_right_answers(puzzle, answer):
    assert verify(puzzle, answer).status == "valid"


@pytest.mark.parametrize(
    ("puzzle", "answer", "reason"),
    [
        (
            Chess(4),
            "Q...\n..Q.\n...Q\n.Q..\n",
            "row 2, column 3 attacks the one at row 3, column 4",
        ),
        (Chess(4), ".Q..\n...Q\nQ...\n....\n", "holds 3 queens, not 4"),
        (Chess(4), "Q\n", "the answer is 1x1 and the board is 4x4"),
        (Chess("#."), "Q.\n", "no queen may stand at row 1, column 1"),
        (Chess("Q."), ".Q\n", "the given queen at row 1, column 1 is missing"),
        (Clues(".1.1."), "*1*1.\n", "the clue 1 at row 1, column 2 sees 2 objects"),
        (Clues(".1.1."), ".2*1.\n", "no clue 2 at row 1, column 2"),
        (Clues(".1.1.", 2), ".1*1.\n", "holds 1 object, not 2"),
        (Tiling("2x2", {"domino": 2}), "AA\n..\n", "row 2, column 1 is not covered"),
        (Tiling("2x2", {"domino": 2}), "AA\nAB\n", "no piece may lie like 'A' (3 cells)"),
        (Tiling("2x2", {"domino": 2}, rotate=False), "AB\nAB\n", "no piece may lie like"),
        (Tiling("2x2", {"domino": 1}, gaps=True), "AA\nBB\n", "used 2 times, not 1"),
        (Tiling("1x2", {"domino": "any"}), "AA\nBB\n", "not on the board"),
    ],
)
def test_wrong_answers(puzzle, answer, reason):
    result = verify(puzzle, answer)
    assert not result
    assert reason in result.reason


def test_json_is_checked_in_full():
    puzzle = Tiling("2x2", {"domino": 2})
    answer = solve(puzzle).solution.to_json()
    assert verify(puzzle, answer)
    assert not verify(puzzle, answer | {"rows": ["AB", "BA"]})
    assert not verify(puzzle, answer | {"placements": answer["placements"] * 2})


@pytest.mark.parametrize(
    "answer", ["{\n", '{"status": "none"}\n', '{"rows": 3}\n', '{"solution": []}\n', "Q?\n"]
)
def test_an_unreadable_answer_is_bad_input(answer):
    with pytest.raises(PuzzleError):
        verify(Chess(2), answer)


def test_no_letter_is_on_two_placements_that_touch():
    comb = {"bar": "#" * 70, "monomino": 70}
    solution = solve(Tiling("2x70", comb, rotate=False)).solution
    assert verify(solution.puzzle, f"{solution}\n")


@pytest.mark.parametrize(
    ("puzzle", "answer", "verdict"),
    [
        ("|\na b\na\nb\na b\n", "My answer\n1, 2\n", "valid"),
        ("|\na b\na\nb\na b\n", "3\n1 2\n", "invalid"),
        ("p cnf 1 1\n1 0\n", "s SATISFIABLE\nv 1 0\nc done\n", "valid"),
        ("p cnf 1 1\n1 0\n", "v 1 2 0\n", "invalid"),
    ],
)
def test_every_number_of_an_answer_is_read(puzzle, answer, verdict):
    assert verify(puzzle, answer).status == verdict
    with pytest.raises(PuzzleError, match=r"line [0-9]: expected"):
        verify(puzzle, answer + "and also 1\n")


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (Tiling("2x3", {"domino": 3}), "UVWXYZ\nABC\nABC\n"),
        (Chess(4), ".Q..\n...Q\nQ...\n..Q.\nQQQQ :)\n"),
        ("a + b = 1\n", "a = 1\nb = 0\na: 0\n"),
    ],
)
def test_a_stray_row_is_not_taken_for_prose(puzzle, answer):
    with contextlib.suppress(PuzzleError):
        assert verify(puzzle, answer).status == "invalid"
