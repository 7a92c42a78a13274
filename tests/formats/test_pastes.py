"""Boards as they are pasted from pages, spreadsheets and programs."""

import contextlib
import json
import random

import pytest
from built_in import MOST_PLAYED
from styles import pasted, random_board

import satpuzzle
from satpuzzle import Clues, Genre, Grid, LimitError, PuzzleError, count, load, load_all
from satpuzzle.formats.sources import entries
from satpuzzle.formats.writing import puzzle_text

LINE = "1.....2..3.....4"
SUDOKU = Grid("sudoku", LINE)
SOLVED = "1243342143122134"
NINE = "4..2789.59153..7..7..............384.6..34........716...39.264..9....8736417...92"
LOOP = Grid("slitherlink", "3.2.\n..1.\n0..3\n")
NONOGRAM = Grid("nonogram", rows=[[1, 1], [3], []], columns=[[2], [1], [2]])
TOWERS = Grid("skyscrapers", "3x3", top="1 . .", bottom=". . 3", left=". 1 .", right="2 . .")
TENTS = Grid("tents", ".T.\n...\n", top="1 0 0", left="1 0")
ROWS = "[[1,0,0,0], [0,0,2,0], [0,3,0,0], [0,0,0,4]]"
BRACED = "{1,0,0,0},\n{0,0,2,0},\n{0,3,0,0},\n{0,0,0,4}\n"
REGIONS = Grid("norinori", "AAB\nACB\n")


def outcomes(text, keywords):
    """Each board of the text, or None where it is refused."""

    def attempt(step):
        with contextlib.suppress(PuzzleError):
            return step()

    found = attempt(lambda: entries(text, keywords))
    return [attempt(entry.load) for entry in found] if found else [None]


@pytest.mark.parametrize(
    "seeds", [range(20), pytest.param(range(20, 120), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize("rule", MOST_PLAYED)
def test_a_board_in_any_style_comes_back_the_same_or_is_refused(rule, seeds):
    whole = 0
    for seed in seeds:
        chance = random.Random(f"{rule} {seed}")
        puzzles = [random_board(rule, chance) for _ in range(chance.choice([1, 1, 2]))]
        text, keywords = pasted(puzzles, chance)
        read = outcomes(text, keywords)
        assert all(x in (None, *puzzles) for x in read) if None in read else read == puzzles, text
        whole += None not in read
    assert whole > 0.7 * len(seeds)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (LOOP, "| 3 |   | 2 |   |\n|   |   | 1 |   |\n| 0 |   |   | 3 |"),
        (LOOP, "+---------+\n| 3   2   |\n|     1   |\n| 0     3 |\n+---------+"),
        (LOOP, "+ + + + +\n 3   2\n+ + + + +\n     1\n+ + + + +\n 0     3\n+ + + + +"),
        (LOOP, "3 2 \n  1 \n0  3"),
        (LOOP, "size: 3x4\n3   2\n    1\n0     3"),
        (LOOP, "size: 3x4\n3.2...1.0..3"),
        (LOOP, "3x2x\nxx1x\n0xx3"),
        (LOOP, ",A,B,C,D\n1,3,,2,\n2,,,1,\n3,0,,,3"),
        (LOOP, ",0,1,2,3\n0,3.0,,2.0,\n1,,,1.0,\n2,0.0,,,3.0"),
        (LOOP, "Sunday,,,,,\n,,,,,\n,A,B,C,D,\n1,3,,2,,\n2,,,1,,\n3,0,,,3,"),
        (LOOP, "col1;col2;col3;col4\n3;;2;\n;;1;\n0;;;3"),
        (LOOP, "  a b c d\n3 3 . 2 .\n2 . . 1 .\n1 0 . . 3"),
        (LOOP, "size: 3x4\n1 3 . 2 .\n2 . . 1 .\n3 0 . . 3"),
        (LOOP, "board = [[3, -1, 2, -1],\n  [-1, -1, 1, -1],  # the middle\n  [0, -1, -1, 3]]"),
        (
            LOOP,
            "array([[3., nan, 2., nan], [nan, nan, 1., nan], [0., nan, nan, 3.]], dtype=f4)",
        ),
        (LOOP, 'char grid[3][4] = {"3.2.", "..1.", "0..3"};'),
        (LOOP, "int[][] puzzle = new int[][] {\n{3,-1,2,-1},\n{-1,-1,1,-1},\n{0,-1,-1,3}\n};"),
        (LOOP, '{"title": "A loop", "grid": ["3.2.", "..1.", "0..3"], "width": 4, "height": 3}'),
        (LOOP, "-" * 25 + "\n\n3.2.\n..1.\n0..3\n" + "~" * 9),
        (LOOP, "+---------+\n| 3 . 2 . | 1\n| . . 1 . | 2\n| 0 . . 3 | 3\n+---------+"),
        (LOOP, "3 | 3 . 2 .\n2 | . . 1 .\n1 | 0 . . 3\n  +--------\n    a b c d"),
        (LOOP, ". . . . .\n 3   2\n. . . . .\n     1\n. . . . .\n 0     3\n. . . . ."),
        (Grid("slitherlink", "3.2.\n21..\n"), "size: 2x4\n3   2\n2 1"),
        (SUDOKU, f"vector<vector<int>> grid{{\n{BRACED}}};"),
        (SUDOKU, f"int[,] grid = new int[4, 4] {{ /* 0 is empty */\n{BRACED}}};"),
        (SUDOKU, f"board := [4][4]int{{\n{BRACED}}}"),
        (SUDOKU, f"let board: [[u8; 4]; 4] = {ROWS};"),
        (SUDOKU, f"Input: board =\n{ROWS}\nOutput: {ROWS}"),
        (SUDOKU, "[[np.int64(1),0,0,0], # 1\n[0,0,2,0], # 2\n[0,3,0,0],\n[0,0,0,4]]"),
        (SUDOKU, "[,1] [,2] [,3] [,4]\n[1,] 1 0 0 0\n[2,] 0 0 2 0\n[3,] 0 3 0 0\n[4,] 0 0 0 4"),
        (SUDOKU, "[1][ ][ ][ ]\n[ ][ ][2][ ]\n[ ][3][ ][ ]\n[ ][ ][ ][4]"),
        (SUDOKU, "1 0 | 0 0\n0 0 | 2 0\n- - - - -\n0 3 | 0 0\n0 0 | 0 4"),
        (SUDOKU, " _________\n| 1. | .. |\n| .. | 2. |\n|____|____|\n| .3 | .. |\n| .. | .4 |"),
        (SUDOKU, "Code: Select all\n+----+\n\n|1...|\n\n|..2.|\n\n|.3..|\n\n|...4|\n\n+----+"),
        (SUDOKU, "| | | | |\n|-|-|-|-|\n|1| | | |\n| | |2| |\n| |3| | |\n| | | |4|"),
        (SUDOKU, f"puzzle = '{LINE}'"),
        (Grid("sudoku", NINE), NINE.replace(".", " ")),
        (Grid("sudoku", "6x6", box_height=3), "[" + "\n".join(["[0,0,0,0,0,0],\n" * 3] * 2) + "]"),
        (
            Grid("sudoku", "4x4").changed(known={(0, 0): [1, 2]}),
            "[[[1,2],0,0,0]" + ",[0,0,0,0]" * 3 + "]",
        ),
        (
            TOWERS,
            "    1\n  +-------+\n  | . . . | 2\n1 | . . . |\n  | . . . |\n  +-------+\n        3",
        ),
        (TOWERS, "  1\n  . . . 2\n1 . . .\n  . . .\n      3"),
        (TENTS, ". T . 1\n. . . 0\n1 0 0"),
        (TENTS, "1 . T .\n0 . . .\n  1 0 0"),
        (Grid("kakuro", "# 3\\ #\n\\3 . #\n"), "\\ 3\\ \\\n\\3 . \\"),
        (NONOGRAM, ',2,1,2\n"1,1",,,\n3,,,\n0,,,'),
        (NONOGRAM, "rows = [[1, 1], [0, 3], [0, 0]]\ncols = [[0, 2], [0, 1], [0, 2]]"),
        (SUDOKU, "[[1 0 0 0]\n [0 0 2 0]\n [0 3 0 0]\n [0 0 0 4]]"),
        (SUDOKU, "((1, 0, 0, 0), (0, 0, 2, 0), (0, 3, 0, 0), (0, 0, 0, 4))"),
        (SUDOKU, json.dumps([int(x) for x in LINE.replace(".", "0")])),
        (SUDOKU, json.dumps([{"val": None if x == "." else int(x)} for x in LINE])),
        (SUDOKU, json.dumps({"puzzle": LINE, "solution": SOLVED, "id": 7})),
        (
            SUDOKU,
            "|| 1 |   ||   |   ||\n||   |   || 2 |   ||\n"
            "||   | 3 ||   |   ||\n||   |   ||   | 4 ||",
        ),
        (SUDOKU, ".---.---.\n|1  |   |\n|   |2  |\n:---+---:\n|  3|   |\n|   |  4|\n'---'---'"),
        (SUDOKU, "1.!..\n..!2.\n--!--\n.3!..\n..!.4"),
        (SUDOKU, "1 . . .\n. . 2 .\n-------\n. 3 . .\n. . . 4"),
        (
            SUDOKU,
            "    1 2   3 4\nA | 1 . | . .\nB | . . | 2 .\n  +-----+----\n"
            "C | . 3 | . .\nD | . . | . 4",
        ),
        (SUDOKU, "1 2 3 4\n1 . . .\n. . 2 .\n. 3 . .\n. . . 4"),
        (SUDOKU, f"17 {LINE} ED=1.5/1.2/1.2 hard"),
        (SUDOKU, f"solution,puzzle\n{SOLVED},{LINE}"),
        (SUDOKU, "#AAnn\n#B01-02-2020\n1...\n..2.\n.3..\n...4"),
        (SUDOKU, "1 1234 . .\n. . 2 .\n. 3 . .\n. . . ...4"),
        (Grid("sudoku", LINE, regions="AAAB\nCABB\nCCDB\nCDDD"), f"{LINE} 1112312233423444"),
        (NONOGRAM, "rows = [[1, 1], [3], []];\ncols = [\n[2],\n[1],\n[2]\n];"),
        (NONOGRAM, "row_clues:\n[[1, 1], [3], [0]]\ncolumn_clues: ['2', '1', '2']"),
        (NONOGRAM, '{"rows": [[1, 1], [3], []], "columns": [[2], [1], [2]]}'),
        (NONOGRAM, "| | 2 | 1 | 2 |\n|---|---|---|---|\n| 1 1 | | | |\n| 3 | | | |\n| 0 | | | |"),
        (REGIONS, '["A", "A", "B"],\n["A", "C", "B"]'),
        (REGIONS, "regions:\n- [A, A, B]\n- [A, C, B]"),
        (REGIONS, "`A A B\nA C B`"),
        (REGIONS, '{"colors": [[0, 0, 1], [0, 2, 1]]}'),
        (REGIONS, "\u2b1c\ufe0f\u2b1c\ufe0f🟥\n\u2b1c\ufe0f🟩🟥"),
        (SUDOKU, "Row 1: 1 . . .\nRow 2: . . 2 .\nRow 3: . 3 . .\nRow 4: . . . 4"),
        (SUDOKU, f'"{LINE}",'),
        (LOOP, "[3 . 2 .; . . 1 .; 0 . . 3]"),
        (Clues("1.\n1."), "board = [[1, None], [1, None]]"),
        (TOWERS, "0 1 0 0 0\n0 0 0 0 2\n1 0 0 0 0\n0 0 0 0 0\n0 0 0 3 0"),
        (Grid("kakuro", "# 3\\\n\\3 .\n"), "# 3\\0\n-\\3 ."),
        (Grid("hitori", "122\n231\n332\n"), "size: 3x3\n1 2 3\n-----\n1 2 2\n2 3 1\n3 3 2"),
        (NONOGRAM, "rows:\n1,1\n3\n0\ncolumns:\n2\n1\n2"),
        (REGIONS, "1 2 3\nA A B\nA C B"),
        (Grid("hitori", "1 2 1\n3 3 2"), "aba\nccb"),
        (
            Grid("skyscrapers", "3x3", top=[1, None, None], left=[1, 2, None]),
            "top: 1 0 0\nleft: 1 2 0\n000\n000\n000",
        ),
    ],
)
def test_the_same_board(puzzle, text):
    assert load(f"{text}\n", rule=puzzle.rule) == puzzle


def test_cells_that_are_several_lines_high():
    ruler, empty = "+-----+-----+\n", "|     |     |\n"
    text = "".join(f"{ruler}{empty}{row}\n{empty}" for row in ("|  3  |     |", "|     |  2  |"))
    assert load(text + ruler, rule="slitherlink") == Grid("slitherlink", "3.\n.2\n")


@pytest.mark.parametrize(
    ("text", "puzzles"),
    [
        ("Sudoku\n" + "1...\n..2.\n.3..\n...4\n" * 3, [SUDOKU] * 3),
        ("Sudoku\n" + ("1...\n..2.\n.3..\n...4\n" + "-" * 16 + "\n") * 2, [SUDOKU] * 2),
        ("Sudoku\n" + f"{LINE}\n{'-' * 16}\n" * 2, [SUDOKU] * 2),
        ("Sudoku\n" + f"{LINE} 1.2\n" * 16, [SUDOKU] * 16),
        ("Slitherlink\n" + "+----+\n|3.2.|\n|..1.|\n|0..3|\n+----+\n" * 2, [LOOP] * 2),
        (
            "Slitherlink\n"
            + json.dumps([[[3, None, 2, None], ["", "", 1, ""], [0, ".", ".", 3]]] * 2),
            [LOOP] * 2,
        ),
        (
            f"# Sudoku 1\n{LINE}\n\nSlitherlink\n3.2.\n..1.\n0..3\n\nMinesweeper\n1..\n",
            [SUDOKU, LOOP, Clues("1..")],
        ),
        (json.dumps([{"genre": "sudoku", "board": LINE}] * 2) + "\n", [SUDOKU] * 2),
        (f"Sudoku\n{NINE}\n{Grid('sudoku', NINE)}\n", [Grid("sudoku", NINE)] * 2),
        ("rows = [[1, 1], [3], []]\ncols = [[2], [1], [2]]\n", [NONOGRAM]),
        ("Picross\nrows: 1 1, 3, 0\ncolumns: 2, 1, 2\n", [NONOGRAM]),
        (f"id,puzzle\n1,{NINE}\n", [Grid("sudoku", NINE)]),
    ],
)
def test_several_boards_and_titles(text, puzzles):
    assert load_all(text) == puzzles


def test_paths_under_a_title_belong_to_the_board_below():
    text = "Fillomino\nborders: r1c1-r1c2\n1..\n\nPuzzle 2\nborders: r1c2-r1c3\n..1\n"
    assert [x.settings()["borders"] for x in load_all(text)] == ["r1c1-r1c2", "r1c2-r1c3"]


SANDWICH = Genre(rule="sudoku", clues={"outer": {"numbers": "0..", "on": "top left"}})
MATS = Genre(clues={"plus": {"marks": "+"}, "wide": {"marks": "="}}, answer={"dot": {}})


@pytest.mark.parametrize(
    ("rule", "text", "words"),
    [
        ("slitherlink", "3 2 1\n  1\n0  3", "spaces may stand for empty cells"),
        ("slitherlink", "0   2\n\n  1\n0   3", "spaces may stand for empty cells"),
        ("slitherlink", "|   3   |\n|       |\n|   2   |", "spaces may stand for empty cells"),
        ("slitherlink", "3.\n..\n======\n..\n.3", "a new board may start"),
        ("slitherlink", "0,1,2,3\n3,,2,\n,,1,", "counts up like a heading"),
        ("slitherlink", ",1,2,3\n1,3,,2\n2,,,1\n3,0,,", "counts up like a heading"),
        ("slitherlink", "[[3, 1],\n [2, 1]", "line 1: this list is not closed"),
        ("slitherlink", "[[3, 1], 2]", "both lists and single values"),
        ("slitherlink", "[[3, , 1], [2, 1]]", "a value is missing"),
        ("slitherlink", "[[3, 1], [2, 1]] * 2", "follows the list's end"),
        ("slitherlink", '{"grid": ["3."], "walls": []}', "unknown key 'walls'"),
        ("slitherlink", '{"grid": ["3."], "width": 3}', "its width is 3"),
        ("slitherlink", "+-----+\n| 3 . | 2\n| . 2 | 2\n+-----+", "outside the frame"),
        ("slitherlink", "+-------+\n| 3   3 |\n| 2   2 |\n+-------+", "spaces may stand"),
        ("nurikabe", "1 2 . .\n2 . . .\n3 . . 2\n4 . . .", "counts up like a heading"),
        ("akari", "x 1 2 3\n1 2 . .\n2 . . 1\n3 . . .", "counts up like a heading"),
        ("minesweeper", '[[" ", "1"], ["?", "?"]]', "one may be an opened 0"),
        ("sudoku", f"size: 9x9\n{NINE} Sudoku X", "may be part of the puzzle"),
        (None, "Slitherlink\n3 3\n. .\n\nLiar's\n2 . 3\n. . .", "may name another genre"),
        (None, "Slitherlink by Tom (Liar)\n3 3\n. .", "if its rules are the usual ones"),
        (None, "Tango No. 2\n2 . .\n. . .", "tango is not Minesweeper"),
        ("norinori", "A A* B\nA A B", "a stray mark"),
        (None, "Star Battle 2x2/2\nAB\nAB", "'stars: 2'"),
        ("minesweeper", "3x2/1\n1..\n1..", "'total: 1'"),
        ("sudoku", json.dumps({"title": "Sudoku X", "grid": LINE}), "may be part of the puzzle"),
        ("star-battle", '{"title": "2 stars", "grid": ["ABB", "ABB", "CCC"]}', "'stars: 2'"),
        ("minesweeper", "_1.\n_1.", "one may be an opened 0"),
        ("minesweeper", "2 3\n01#\n01#", "'#' may be unknown"),
        ("nonogram", "rows: 3 1,1 3\ncols: 3 1,1 3", "within lists or between them"),
        ("kakuro", "- 3\\ -\n\\3 . -", "one may be a wall"),
        ("kakuro", "# 3\\\n\\3 .\n=====\n# 3\\\n\\3 .", "a new board may start"),
        ("skyscrapers", "top: 1 . . .\nleft: . . .", "not square"),
        ("sudoku", f"{LINE} {LINE[1:]}", "stands beside a board"),
        ("sudoku", f"{LINE}\n{LINE}\nknown:\n{LINE}", "one of the boards above or to all"),
        ("sudoku", "|" * 20_000, "past the limit"),
        (None, "rule: tents\nT.\n..\nrows\n1\n0\ncolumns\n0\n1", "line 4"),
        ("binairo", "1..0" * 4, "'size: 4x4' or 'size: 1x16'"),
        ("sudoku", "-" * 16, "no Sudoku board"),
        ("sudoku", f"{LINE}\n" * 16, "only the digits up to 4"),
        ("sudoku", f"{LINE} {SOLVED[::-1]}", "neither this board's solution nor its regions"),
        ("sudoku", f"{LINE} {LINE}", "put one board on a line"),
        ("sudoku", f"{LINE} diagonal", "may be part of the puzzle"),
        ("sudoku", "0..0\n..2.\n.3..\n....", "0 may be a digit or an empty cell"),
        ("sudoku", "1 . . .\n. 25 . .\n. . . .\n. . . .", "line 2: '25' is no digit"),
        ("sudoku-x", "0...\n..2.\n.3..\n....", "0 may be a digit or an empty cell"),
        ("tents", ". 1 0\n1 . T .\n0 . . .", "the top margin is one clue short"),
        ("nonogram", "rows: 1 1\ncolumns: 1, 1", "put commas between lists"),
        ("skyscrapers", ". 1 . . .\n. . . . .\n2 . . . .\n. . . . .", "'size: 2x3'"),
        ("skyscrapers", ". 4 . .\n. . . 2\n. . . .\n. . 1 .", "margins or part of the board"),
        (SANDWICH, ". 2 . .\n. . . 1\n3 . . .\n. . . .", "'size: 3x3' or 'size: 4x4'"),
    ],
)
def test_what_could_be_misread_is_refused(rule, text, words):
    with pytest.raises(PuzzleError, match=words):
        load_all(f"{text}\n", rule=rule)


def test_a_size_says_whether_a_drawing_has_its_margins():
    text = "size: 4x4\n. 2 . .\n. . . 1\n3 . . .\n. . . .\n"
    assert len(load(text, rule=SANDWICH).board.clues["given"]) == 3


def test_a_row_of_the_genres_own_marks_is_no_ruler():
    assert load("=--\n-+-\n===\n", rule=MATS) == Grid(MATS, "=..\n.+.\n= = =\n")


def test_a_title_may_not_name_another_genre_than_the_rule():
    with pytest.raises(PuzzleError, match="this title names nurikabe"):
        load_all("rule: slitherlink\n3.\n\nNurikabe 2\n2.\n")


def test_a_region_too_many_is_named():
    assert "5 regions" in count(load("AQBB\nAABB\nCCDD\nCCDD\n", rule="region-queens")).reason


def test_brackets_have_a_depth():
    with pytest.raises(LimitError):
        load("[" * 50 + "1" + "]" * 50 + "\n", rule="slitherlink")


def test_a_board_that_looks_labelled_is_read_as_it_is_written():
    for board in Grid("hitori", "1234\n2341\n"), Grid("fillomino", ".123\n1...\n2...\n3...\n"):
        assert load(puzzle_text(board)) == board


@pytest.mark.parametrize("symbols", ["0123", "ABCD", "abcd", "AENT"])
def test_other_symbols_are_told_and_an_answer_may_have_them(symbols):
    spelt = str.maketrans("1234", symbols)
    puzzle = load(LINE.translate(spelt) + "\n", rule="sudoku")
    assert puzzle == SUDOKU and "shown, as 1 2 3 4" in puzzle.warnings[0]
    assert satpuzzle.verify(puzzle, SOLVED.translate(spelt) + "\n").status == "valid"
    assert satpuzzle.verify(puzzle, SOLVED[::-1].translate(spelt) + "\n").status == "invalid"


@pytest.mark.parametrize(
    ("symbols", "blank"),
    [("123456789ABCDEFG", "0"), ("0123456789ABCDEF", "."), ("ABCDEFGHIJKLMNOP", "-")],
)
@pytest.mark.parametrize("between", ["", " "])
def test_sixteen_symbols(symbols, blank, between):
    rows = [
        [(4 * r + r // 4 + c) % 16 if (r + c) % 3 else None for c in range(16)] for r in range(16)
    ]
    text = "\n".join(between.join(blank if x is None else symbols[x] for x in row) for row in rows)
    clean = Grid("sudoku", [[None if x is None else x + 1 for x in row] for row in rows])
    assert load(text, rule="sudoku") == load("".join(text.split()) + "\n", rule="sudoku") == clean


def test_an_answer_to_a_hitori_may_keep_its_letters():
    assert satpuzzle.verify(load("QQ\nRS\n", rule="hitori"), "#Q\nRS\n").status == "valid"


def test_pencil_marks_in_729_characters_and_in_a_frame():
    words = [x if x != "." else "123456789" for x in NINE]
    words[1:3] = "23", "68"
    line = "".join(d if d in word else "." for word in words for d in "123456789")
    bands = [
        " | ".join(" ".join(words[at : at + 3]) for at in range(n, n + 9, 3))
        for n in range(0, 81, 9)
    ]
    puzzle = Grid("sudoku", NINE).changed(known={(0, 1): [2, 3], (0, 2): [6, 8]})
    assert load(f"{line}\n") == load("\n".join(bands), rule="sudoku") == puzzle
    assert count(puzzle).count == 1 and count(puzzle.changed(known={(0, 1): [2, 6]})).count == 0


@pytest.mark.parametrize(
    ("name", "text", "boards"),
    [
        ("a.sdm", f"{LINE}\n" * 16, 16),
        ("a.sdk", "[Puzzle]\n1...\n..2.\n.3..\n...4\n", 1),
        ("a.SS", "*-----*\n|1.|..|\n|..|2.|\n|--+--|\n|X3|..|\n|..|.4|\n*-----*\n\nI0102\n", 1),
    ],
)
def test_a_sudokus_suffix_names_the_genre(folder, name, text, boards):
    (folder / name).write_text(text)
    assert load_all(name) == [SUDOKU] * boards


def test_a_players_digit_is_known_and_not_given(folder):
    (folder / "a.sdx").write_text("1 u2 34 34\n. . 2 .\n. 3 . .\n. . . 4\n")
    assert load("a.sdx") == SUDOKU.changed(known={(0, 1): 2, (0, 2): [3, 4], (0, 3): [3, 4]})


def test_a_board_as_the_argument(folder):
    assert load(NINE) == load(NINE.replace(".", "0")) == Grid("sudoku", NINE)
    assert load(LINE, rule="sudoku") == SUDOKU
    assert load("3.2./..1./0..3", rule="slitherlink") == LOOP
    assert load('["3.2.", "..1.", "0..3"]', rule="slitherlink") == LOOP
    for name in "1234", "boards/sunday", "2024-01-01-120000.txt", "../..", "ab/cd":
        with pytest.raises(PuzzleError, match=r"No such file|directory"):
            load(name, rule="hitori")


def test_text_after_a_position_of_jsminesweeper():
    assert load("2x1x1\nH1\nSaved by a program\n") == Clues(".1", total=1)
