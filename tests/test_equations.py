import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import STRATEGIES

import satpuzzle
from satpuzzle import Equations, PuzzleError, load


@pytest.mark.parametrize(
    ("system", "count"),
    [
        ("x + y + z <= 9", 8),
        ("a - a = 0", 2),
        ("a + a + b = 2", 1),
        ("1 <= a + b + c < 3", 6),
        ("2*a - b*3 + - 2 c ≥ \N{MINUS SIGN}2 + d", 9),
        ("A title\r\n\r\nराम + 数 == 1;  # a comment", 2),
        ("MINIMISE: a + A", 4),
        ("0 = 1", 0),
        ("1 = 1", 1),
        ("2a + 4b = 3", 0),
        (f"{10**30}a + {10**30 + 1}b + c = {10**30 + 1}", 2),
    ],
)
def test_counts(system, count):
    assert satpuzzle.count(load(system + "\n"), check=True).count == count


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ("a + b = 1\na * b = 1", "line 2, column 5: a product of 'a' and 'b' is not linear"),
        ("a = 1\na + b", "line 2, column 6: expected one of ="),
        ("a + = 1", "line 1, column 5: expected a number or a variable, not '='"),
        ("a =", "line 1, column 4: expected a number or a variable, not the end"),
        ("0.5a = 1", "line 1, column 1: '0.5' is not a whole number"),
        ("a + b <= 1e3", "'1e3' is not a whole number"),
        ("a <= 1_000", "'1_000' is not a whole number"),
        ("a != b", "line 1, column 3: expected +, - or a relation, not '!='"),
        ("(a + b) = 1", "line 1, column 1"),
        ("max: a\nmin: b", "line 2: a system has one objective"),
        ("maximize a\na <= 1", "line 1"),
        ("9" * 5000 + "a = 1", "past the limit"),
        ("# nothing", "there is no relation"),
    ],
    ids=lambda text: text[:20],
)
def test_errors_point_at_their_place(folder, system, message):
    (folder / "system.eq").write_text(system)
    with pytest.raises(PuzzleError) as caught:
        load("system.eq")
    assert message in str(caught.value)


def test_a_system_in_toml_is_located_in_its_file():
    with pytest.raises(PuzzleError, match="line 4, column 3"):
        load('kind = "equations"\nsystem = """\na = 1\nb ? 1\n"""\n')


@given(st.text("ab1 2+-*=<>:.#\nmax", max_size=20) | st.text())
def test_any_text_is_a_system_or_a_clear_error(text):
    try:
        system = Equations(text)
    except PuzzleError as error:
        assert error.cause
    else:
        assert satpuzzle.count(system).status == "counted"


@given(STRATEGIES["clues"])
def test_a_clue_board_as_equations_has_as_many_solutions(board):
    system = load(satpuzzle.export(board, format="equations").text)
    assert satpuzzle.count(system).count == satpuzzle.count(board).count


def test_best_needs_an_objective():
    with pytest.raises(PuzzleError, match="no objective"):
        satpuzzle.best(Equations("a + b = 1"))


def test_two_solutions_are_marked_where_they_differ(cli):
    lines = cli("unique -", "a = 1\nb <= 1\n").out.splitlines()
    assert [line.endswith("x") for line in lines[2:]] == [False, True]
