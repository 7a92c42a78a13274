"""No run loses a file that it reads, writes one twice, or works for an output it cannot write."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import satpuzzle
from satpuzzle import PuzzleError

FILES = {
    "own.toml": satpuzzle.genre_text("akari"),
    "board.txt": "rule: own.toml\n..\n..\n",
    "board.toml": 'rule = "own.toml"\nboard = "2x2"\n',
    "links.txt": "rule: own.toml\nhttps://puzz.link/p?akari/2/2/j\n",
    "a.svg": "1.\n",
    "a.pdf": "1.\n",
    "a": "2.\n",
    "a.cnf": "p cnf 1 2\n1 0\n-1 0\n",
}


@pytest.fixture
def files(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder / "soft.cnf").symlink_to("board.txt")
    os.link("board.txt", "hard.cnf")
    yield
    assert {name: (folder / name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize(
    "arguments",
    [
        "export board.txt -o board.txt",
        "export board.txt -o own.toml",
        "export board.toml -o own.toml",
        "export links.txt -o own.toml",
        "export own.toml:2x2 -o own.toml",
        "export sudoku:4 --rule own.toml -o ./own.toml",
        "export board.txt -o soft.cnf",
        "export board.txt -o hard.cnf",
        "solve a.svg --picture a.svg",
        "solve queens:4 a.svg --picture a.svg",
        "unique a.pdf --repair --answer a.svg --picture a.svg",
        "generate mosaic --from a.svg --picture a.svg",
        "booklet a.pdf -o a.pdf",
        "solve a a.cnf --proof .",
        "count board.txt --checkpoint own.toml",
    ],
)
def test_a_file_that_is_read_is_not_written(cli, files, arguments):
    outcome = cli(arguments)
    assert (outcome.status, outcome.out, "would be lost" in outcome.err) == (2, "", True)


def test_nor_from_python(files):
    with pytest.raises(PuzzleError, match="would be lost"):
        satpuzzle.export("board.txt", "own.toml")
    with pytest.raises(PuzzleError, match="would be lost"):
        satpuzzle.booklet(["a.pdf"], "a.pdf")


def test_nor_the_file_behind_standard_input(spawn, files):
    with Path("a").open() as source:
        process = spawn("export - -o a", stdin=source)
    assert ("as standard input" in process.communicate()[1], process.returncode) == (True, 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve queens:4 --picture missing/a.svg", "its folder is missing"),
        ("generate sudoku:4 --picture missing/a.svg", "its folder is missing"),
        ("export queens:4 -o missing/a.cnf", "its folder is missing"),
        ("booklet queens:4 -o missing/a.pdf", "its folder is missing"),
        ("count queens:4 --checkpoint missing/a.db", "its folder is missing"),
        ("solve queens:4 queens:3 --proof a/proofs", "is no folder"),
        ("solve queens:3 queens:3 --proof proofs", "named twice"),
        ("export queens:4..5 -o both.cnf", "need -o FOLDER"),
    ],
)
def test_an_output_is_checked_before_the_work(cli, files, arguments, words):
    outcome = cli(arguments)
    assert (outcome.status, outcome.out, words in outcome.err) == (2, "", True)


def test_puzzles_of_one_name_get_files_of_their_own(cli, folder):
    for name, text in ("one", "1.\n"), ("two", ".1\n"), ("TWO/more", ".\n1\n"):
        (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / name / "board").write_text(text)
    names = "one/board two/board TWO/more/board"
    proofs = [line["proof"]["cnf"] for line in cli(f"unique {names} --proof out --json").lines]
    assert len({Path(path).read_text() for path in proofs}) == 3
    assert cli(f"count {names} --checkpoint runs").status == 0
    assert len(list(Path("runs").glob("*.db"))) == 3


@pytest.mark.parametrize(
    ("arguments", "closed", "status", "words"),
    [
        ("count -", 0, 2, "standard input: cannot be read"),
        ("count queens:4", 1, 2, "the output cannot be written"),
        ("count queens:4 missing", 2, 2, "2 solutions"),
    ],
)
def test_a_closed_stream(folder, arguments, closed, status, words):
    command = f'"{sys.executable}" -m satpuzzle {arguments} {closed}>&-'
    run = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (run.returncode, words in run.stdout + run.stderr) == (status, True)
    assert "error" not in run.stdout
