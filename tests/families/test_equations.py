from itertools import compress, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
        ("a ≠ b\na + b = 2", 0),
        ("a != b\na + b + c >= 0", 4),
        ("a + b <> 1", 2),
        ("a + b + c != 1", 5),
        ("3a - 2b + c ≠ 1", 6),
        ("a - a != 0", 0),
        ("a ⩽ b\nb ≦ c\nc ⩾ d\nd ≧ 0", 7),
        ("(a + b) + (c) = 1\n(c) + (d + e) = 2", 4),
        ("2(a - (b - 1)) = [c + 1] * 2", 3),
        ("-(a + b)*(2) = -(2) // a comment", 2),
        ("variables: x1..x3\nx2 = 1", 4),
        ("Knights & knaves, 0/1 (one-sided), 2024-01-05!\na + b = 1", 2),
        ("1 = 1", 1),
        ("(2)*a + (-1)b = 2 (c + d)", 3),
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
        ("a xor b\na + b = 1", "line 1: this line has the variable 'a', and no relation"),
        ("Title\n\nx ⊕ y\na = 1", "line 3: this line has the symbol '⊕'"),
        ("x-y\na = 1", "line 1: this line has the symbol '-'"),
        ("a ≡ b\nb = 1", "line 1: this line has the"),
        ("a + b = 1 (2)", "line 1, column 11: this could be a label"),
        ("a + b = 1 [first]", "line 1, column 11: this could be a label"),
        ("(1) a + b = 1", "line 1, column 1: this could be a label"),
        ("(1) -a + b = 1", "line 1, column 1: this could be a label"),
        ("variables: a1..a9\nvariables: b1..b1999999", "past the limit"),
        ("a != b != c", "line 1, column 8: a chain with != could be read in two ways"),
        ("a(1) + a(2) = 1", "line 1, column 2: a bracket cannot follow 'a'"),
        ("x[1] = 1", "a bracket cannot follow 'x'"),
        ("(a + b)(c + 1) = 1", "a product of 'a' and 'c' is not linear"),
        ("(a + b = 1", "line 1, column 8: expected +, - or ')', not '='"),
        ("(" * 5000 + "a = 1", "nested past the limit"),
        ("max: a = 1", "line 1, column 8: expected + or -"),
        ("variables: x9..x1", "expected a range"),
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


def test_best_needs_an_objective():
    with pytest.raises(PuzzleError, match="no objective"):
        satpuzzle.best(Equations("a + b = 1"))


def test_two_solutions_are_marked_where_they_differ(cli):
    lines = cli("unique -", "a = 1\nb <= 1\n").out.splitlines()
    assert [line.endswith("x") for line in lines[2:]] == [False, True]


@pytest.mark.parametrize(
    "title", ["Either X or Y", "variables: p, q", "total: 1", "A beats B", "sum(x) is 2"]
)
def test_a_title_that_sounds_like_a_rule_is_refused(title):
    with pytest.raises(PuzzleError, match=r"line 1: .* start it with '#'"):
        load(f"{title}\na + b = 1\n")
    assert load(f"# {title}\na + b = 1\n").names == ["a", "b"]


@pytest.mark.parametrize(
    "title", ["A packing list", "Source: my notes", "Packing\n-------", "Packing\n=====", "```eq"]
)
def test_an_ordinary_title_is_skipped(title):
    puzzle = load(f"{title}\na + b = 1\n")
    assert (puzzle.names, puzzle.warnings) == (["a", "b"], [])


def test_a_relation_inside_backticks_is_read():
    assert satpuzzle.count("```a != b```\n```a + b = 2\n```\n").count == 0


def test_explain_takes_two_unequal_variables_and_refuses_two_sums():
    assert satpuzzle.explain("a != b\nb = 1\n").values == {"a": 0, "b": 1}
    with pytest.raises(PuzzleError, match="line 1, which is more than bounds"):
        satpuzzle.explain("a + b + c != 1\n")


@pytest.mark.parametrize("weights", [(1, 1), (1, -1), (-2, -2), (1, 2), (1, 1, 1), (3, -2, -1)])
def test_a_sum_avoids_any_one_value(weights):
    sums = [sum(compress(weights, bits)) for bits in product((0, 1), repeat=len(weights))]
    left = " + ".join(f"{weight}{name}" for weight, name in zip(weights, "abc"))
    for avoided in range(min(sums) - 1, max(sums) + 2):
        found = satpuzzle.solutions(Equations(f"{left} != {avoided}"), check=False)
        values = [sum(compress(weights, solution.values.values())) for solution in found]
        assert sorted(values) == sorted(value for value in sums if value != avoided)
