"""Damaged and outsize input, for every reader: a puzzle or a clear error, and never a stall."""

import contextlib
import random
import resource
import signal

import pytest
from burrtools_files import CUBE

import satpuzzle
from satpuzzle import PuzzleError, load_all
from satpuzzle.formats.sources import entries

PUZZLES = {
    "grid.txt": "A title\ntotal: 1\n2 3\n.1.\n...\n",
    "grid.csv": '1,.,"."\n.,.,.\n',
    "table.md": "> | 1 | . |\n> |---|---|\n> | . | . |\n",
    "links.txt": "total: 1\nhttps://puzz.link/p?mines/2/1/1g\n3x3:4a2c2a1\n4x2:0,0,u10\n",
    "a.mine": "2x1x1\nH1\n",
    "a.eq": "Title\nvariables: x1..x2\nmax: a\n2(a + b) != 1 # c\n",
    "system": "0 <= a - b < 1\n",
    "a.opb": "* #variable= 2 #constraint= 1\nmin: +1 x1;\n+1*x1 +2 ~x2 >= 1;\n",
    "a.cnf": "c ind 1 0\np cnf 2 2\nx1 2 0\n1 0\nc MUST MULTIPLY BY 2 0\n",
    "a.dlx": "| c\na | b\na b\n",
    "bits.dlx": "1 0 1\n0 1 0\n",
    "tiling": 'kind = "tiling"\nboard = [1, 2]\ngiven = [{piece = "a", cells = [[0, 0]]}]\n'
    "[pieces]\na = { shape = '#', copies = '1..2' }\n",
    "a.toml": 'kind = "cnf"\nformula = [[1, -2], [2]]\nshow = [1]\n',
    "a.xmpuzzle": CUBE,
    "sudoku.txt": "A title\nrule: sudoku\n4x4\n1.|..\n..|..\n--+--\n..|..\n..|.2\n",
    "rooms.txt": "rule: heyawake\n1 .\n. .\nregions:\nAB\nAB\n",
    "tents.csv": "rule: tents\n,1,0\n1,.,T\n",
    "nonogram.txt": "rule: nonogram\n  1 1\n2 . .\n",
    "genres.txt": "https://puzz.link/p?kakuro/2/2/n3434\nhttp://pzv.jp/p.html?starbattle/2/2/1/o0\n",
    "frame.txt": "Nurikabe\n+-------+\n| 1   2 |\n|   3 4 |\n+-------+\n\n"
    "┌───┬───┐\n│ 1 │   │\n└───┴───┘\n",
    "corners.txt": "rule: slitherlink\n+   +   +\n  3\n+   +   +\njoined: r1c1-r1c2\n",
    "spaces.txt": "rule: nurikabe\n1  \n   \n 12\n",
    "labels.csv": "rule: akari\n,A,B\n1,,#\n2,1,\nknown:\n*.\n.0\n",
    "arrays.txt": "rule: tents\nrows = [1, None];\ncols = {1, 0};\n"
    "board = [['', 'T'],\n['.', '.']]\n",
    "data.json": '[{"title": "a", "rows": [[1], []], "columns": [[1]], "width": 1}]',
    "a.sdm": "id,puzzle,solution\n1,1.....2..3.....4,1243342143122134,ED=1.2\n",
    "a.sdx": "1 u2 34 34\n. . 2 .\n. 3 . .\n. . . 4\n",
    "letters.txt": "rule: sudoku\nA...\n..B.\n.C..\n...D\n",
    "a.non": 'title "a"\nwidth 2\nheight 1\nrows\n1\n\ncolumns\n1\n0\n'
    'goal "10"\n====\nwidth 1\ngoal 1\n',
    "a.xml": '<puzzleset><puzzle><color name="white" char="."/><clues type="rows"><line><count>1'
    "</count></line></clues><solution><image>|X.|</image></solution></puzzle></puzzleset>",
    "a.sav": "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Pearl\n"
    "CPARAMS :3:3x1\nDESC    :3:BaW\n",
    "ids.txt": "2x2kx:p,aa_____aaaaaa_a_,6a7a5a4_6a9d3a\n"
    "2x1t0:3a\n2x1:a_,1,0,1\n2x1:1//1,ba\n2x2u:Bba\n",
    "codes.txt": f":0000:x:+1{'.' * 80}:212::\n3x3:d:k:{'768:' * 2}{'0:' * 79}\n"
    f"SumoCueV1=3+0{'=0' * 79}\n.Shape~4x4.~R1C1_1_2.Cage~3~R1C1~R1C2.Thermo~R2C1~R2C2\n"
    f"https://sudoku.example/?s=1{'o' * 13}A&d=1\n",
    "variant.toml": 'rule = "akari"\nboard = "2"\n[define]\n"f(c)" = "bulb[c]"\n'
    '[[rules]]\nfor = "c in rows[0]"\nsay = "{c}"\nholds = "not f(c) or 1 < 2"\n',
}
NAMES = ["queens:4,count=1", "domino:2x1..3", "2x1:1a", "https://puzz.link/p?mines/2/1/1g"]
ANSWERED = ["queens:4", "domino:2x2", "hanoi:2", "a + b = 1\n", "p cnf 2 0\n", "|\na\na\n", ".1\n"]
PIECES = [*"019-~x;:|,/\"'<=> \t\n\n\r#%m.*([{})]\\\0\x1b\x85é\u2028\ufeff²", "999999999", "a."]
PIECES += ["+", "│", "--", "[1,", "| "]
LONG_RUN = 100_000
HANG = 20


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(text))
        insert = "".join(chance.choices(PIECES, k=chance.randint(0, 3)))
        text = text[:start] + insert + text[start + chance.randint(0, 4) :]
    return text


def stretched(text, chance):
    """With a long run, on which a pattern that backtracks would take hours."""
    start, piece = chance.randint(0, len(text)), chance.choice([*PIECES, "1 ", "1\n\n", "9 9\n\n"])
    return text[:start] + piece * (LONG_RUN // len(piece)) + text[start:]


DAMAGE = pytest.mark.parametrize(
    ("damage", "times"),
    [(damaged, 200), (stretched, 2), pytest.param(stretched, 6, marks=pytest.mark.slow)],
)


@contextlib.contextmanager
def clear_or_accepted():
    def stalled(*_):
        pytest.fail("the reader stalled")

    before = signal.signal(signal.SIGVTALRM, stalled)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
    try:
        yield
    except PuzzleError as error:
        assert 0 < len(error.cause) < 400
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@DAMAGE
@pytest.mark.parametrize("name", PUZZLES)
def test_puzzle_files(folder, name, damage, times):
    chance = random.Random(name)
    (folder / name).write_text(PUZZLES[name])
    assert load_all(name)
    for _ in range(times):
        (folder / name).write_text(damage(PUZZLES[name], chance))
        with clear_or_accepted():
            assert all(entry.load().summary for entry in entries(name, {})[:20])


@DAMAGE
@pytest.mark.parametrize("name", NAMES)
def test_names(folder, name, damage, times):
    chance = random.Random(name)
    for _ in range(times):
        with clear_or_accepted():
            assert entries(damage(name, chance), {})[0].load().summary


@DAMAGE
@pytest.mark.parametrize("puzzle", ANSWERED)
def test_answers(puzzle, damage, times):
    chance, result = random.Random(puzzle), satpuzzle.solve(puzzle)
    answers = [str(result.solution), "".join(result.solution.json_chunks())]
    for _ in range(times):
        with clear_or_accepted():
            answer = damage(chance.choice(answers), chance) + "\n"
            assert satpuzzle.verify(result.puzzle, answer).status in ("valid", "invalid")


@DAMAGE
def test_formulas_and_solver_output(damage, times):
    chance = random.Random(1)
    texts = [satpuzzle.export("queens:1x2").text, "c a solver\ns SATISFIABLE\nv 1 -2 0\n"]
    for which in [0, 1] * times:
        with clear_or_accepted():
            pair = [damage(text, chance) if n == which else text for n, text in enumerate(texts)]
            assert satpuzzle.decode(*(text + "\n" for text in pair)).status


OUTSIZE = {
    "dots.toml": lambda: "kind = 'chess'\n" + "a." * 20_000 + "a = 1\n",
    "quoted.toml": lambda: "kind = 'chess'\n[" + "'a'." * 20_000 + "a]\n",
    "number.toml": lambda: "kind = 'chess'\nboard = 0x" + "f" * 5000,
    "deep.toml": lambda: "kind = 'chess'\nboard = " + "[" * 400 + "]" * 400,
    "rows.txt": lambda: "1\n" * 3_900_000,
    "thanks.txt": lambda: "1\n" * 3_900_000 + "Thanks\n",
    "rows.toml": lambda: "kind = 'chess'\nboard = '''\n" + ".\n" * 3_900_000 + "'''",
    "list.toml": lambda: "kind = 'chess'\nboard = [" + "'.'," * 1_900_000 + "]",
    "many.opb": lambda: "* #variable= 2000001\n",
    "long.cnf": lambda: "p cnf 9 3000000\n" + "1 2 3 4 5 6 7 8 0\n" * 3_000_000,
    "long.dlx": lambda: "1111111111\n" * 2_100_000,
}


@pytest.mark.slow
def test_outsize_files_are_refused_in_little_memory_and_the_batch_goes_on(spawn, folder):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))

    for name, text in OUTSIZE.items():
        (folder / name).write_text(text())
    process = spawn(f"count {' '.join(OUTSIZE)} queens:4", preexec_fn=cap_memory)
    out, errors = process.communicate()
    assert (process.returncode, out[:21]) == (2, "queens:4: 2 solutions")
    assert ["limit" in line for line in errors.splitlines()] == [True] * len(OUTSIZE)


@pytest.mark.slow
def test_two_million_unused_variables_are_counted():
    assert satpuzzle.count("* #variable= 2000000\n+1 x1 >= 1;\n").count == 1 << 1_999_999


def test_a_list_of_boards_may_have_more_cells_than_one_board(folder):
    (folder / "list.txt").write_text("rule: sudoku\n" + ("1" + "." * 80 + "\n") * 13_000)
    found = entries("list.txt", {})
    assert (len(found), found[-1].load().size) == (13_000, (9, 9))
