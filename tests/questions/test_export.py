import subprocess

import pytest
from conftest import BUILT_IN_KINDS, ROOT

import satpuzzle
from satpuzzle import Clues, PuzzleError, Tiling, decode, export

RANGES = Tiling("2x4", {"domino": "1..3", "monomino": "0..4"}, gaps=True)
PUZZLES = ["queens:6", "queens:3", "y-pentomino:5x10", RANGES, Clues("1..\n...\n..2", 4)]
PUZZLES += [Clues("1..\n..."), "hanoi:2,moves=5", "hanoi:3,moves=6", "90a + 70b - 33c + d <= 99\n"]
MADE = (".cnf", ".out")
STORED = sorted(out.with_suffix(".cnf") for out in (ROOT / "tests" / "stored").rglob("*.out"))


@pytest.mark.outside_solvers
@pytest.mark.parametrize("puzzle", PUZZLES, ids=range(len(PUZZLES)))
class TestOutsideSolvers:
    @pytest.fixture(autouse=True)
    def exported(self, folder, puzzle):
        export(puzzle, "f.cnf")

    def test_cadical(self, puzzle):
        output = subprocess.run(["cadical", "f.cnf"], capture_output=True, text=True).stdout
        assert decode("f.cnf", output).status == satpuzzle.solve(puzzle).status

    def test_minisat(self, puzzle):
        subprocess.run(["minisat", "f.cnf", "result"], capture_output=True)
        assert decode("f.cnf", "result").status == satpuzzle.solve(puzzle).status

    def test_picosat_counts_the_models(self, puzzle):
        output = subprocess.run(["picosat", "--all", "-n", "f.cnf"], capture_output=True, text=True)
        assert output.stdout.split()[-2:] == ["SOLUTIONS", str(satpuzzle.count(puzzle).count)]


@pytest.mark.parametrize("kind", BUILT_IN_KINDS)
def test_the_specified_formula_is_todays(kind):
    assert (ROOT / "encodings" / f"{kind}.md").exists()
    tiny = ROOT / "encodings" / f"{kind}.toml"
    assert export(tiny).text == tiny.with_suffix(".cnf").read_text()


@pytest.mark.parametrize("formula", STORED, ids=lambda path: path.name)
def test_formulas_of_every_released_format_still_decode(formula):
    """These files are never regenerated."""
    assert decode(formula, formula.with_suffix(".out")).status == "solved"


@pytest.mark.parametrize(
    "formula", [path for path in STORED if path.parent.name == "lattices"], ids=lambda x: x.stem
)
def test_a_stored_puzzle_file_still_has_the_solutions_of_its_formula(formula):
    (source,) = [x for x in formula.parent.glob(f"{formula.stem}.*") if x.suffix not in MADE]
    assert satpuzzle.count(source).count == satpuzzle.count(formula).count > 0


def test_the_header_says_when_the_plain_count_is_lost():
    result = export("queens:8", encoding="totalizer")
    assert not result.keeps_count
    assert "c plain-count not kept" in result.text


def test_one_encoding_that_loses_the_count_is_enough():
    """The first relation's counter is not determined, although the second's is."""
    system = "a + b + c + d + e <= 2\na + b + c + d + e + f = 3\n"
    assert not export(system, encoding="seqcounter").keeps_count


def test_a_projected_formula_never_claims_to_keep_the_count():
    assert not export("p cnf 2 1\nc p show 1 0\n1 2 0\n").keeps_count
    assert export("p cnf 2 1\n1 2 0\n").keeps_count


def test_a_piece_name_cannot_end_its_comment():
    text = export(Tiling("1x2", {"a\n1 -1 0\r\u2028": "##"})).text
    assert [line for line in text.splitlines() if line[0] != "c"] == ["p cnf 1 2", "1 0", "1 0"]


@pytest.mark.parametrize(
    ("output", "status"),
    [
        ("c hello\r\ns SATISFIABLE\r\nv -1\r\nc wrapped\r\nv 2 0\r\n", "solved"),
        ("SAT\n1 -2 0\n", "solved"),
        ("s UNSATISFIABLE\n", "none"),
        ("UNSAT\n", "none"),
        ("c UNKNOWN\n", "unknown"),
        ("INDET\n", "unknown"),
    ],
)
def test_solver_output(output, status):
    assert decode(export("queens:1x2").text, output).status == status


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("s SATISFIABLE\nv 1 2 0\n", "not a solution"),
        ("s SATISFIABLE\nv 1\n", "cut short"),
        ("s SATISFIABLE\nv 1 -1 0\n", "line 2: variable 1 is both"),
        ("s SATISFIABLE\nv 9 0\n", "no variable 9"),
        ("s SATISFIABLE\nv one 0\n", "not a literal"),
        ("s SATISFIABLE\ns UNSATISFIABLE\n", "not a solver's result"),
        ("Segmentation fault\n", "not a solver's result"),
    ],
)
def test_bad_solver_output(output, message):
    with pytest.raises(PuzzleError, match=message):
        decode(export("queens:1x2").text, output)


def test_a_foreign_or_newer_formula_is_refused():
    with pytest.raises(PuzzleError, match="header is missing"):
        decode("p cnf 1 1\n1 0\n", "UNSAT\n")
    with pytest.raises(PuzzleError, match="newer satpuzzle"):
        decode(export("queens:1").text.replace("format 1", "format 99"), "UNSAT\n")


def test_a_formula_past_the_limit_is_refused():
    with pytest.raises(satpuzzle.LimitError, match="clauses"):
        export("queens:300", encoding="pairwise")


def test_a_failed_write_leaves_the_old_file(folder, monkeypatch):
    def lines(*_):
        yield from ["1 0\n"] * 100_000
        raise OSError(28, "No space left on device")

    (folder / "f.cnf").write_text("old")
    monkeypatch.setattr("satpuzzle.questions.export.dimacs_lines", lines)
    with pytest.raises(PuzzleError, match="No space left"):
        export("queens:4", "f.cnf")
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("f.cnf", "old")]
