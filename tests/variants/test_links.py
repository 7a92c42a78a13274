"""f-puzzles, SudokuPad and Penpa+ links, read and written."""

import base64
import json
import zlib
from urllib.parse import quote

import pytest
from built_in import example, many_genres
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

import satpuzzle
from satpuzzle import Grid, LimitError, PuzzleError, export, load, loads, unique
from satpuzzle.formats.sharing import lz_string
from satpuzzle.formats.sharing.penpa.page import Item, _coloured, page_in

EXAMPLES = ROOT / "examples"
SOLVED = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
LINE = {"lines": [["R1C1", "R1C2"]], "outlineC": "#00FF00"}


def packed(givens=(), **keys):
    cells = [{"value": x, "given": True} if n in givens else {} for n, x in enumerate(SOLVED)]
    grid = [cells[n : n + 4] for n in range(0, 16, 4)]
    return lz_string.packed(json.dumps({"size": 4, "grid": grid, **keys}, ensure_ascii=False))


def link(givens=(), **keys):
    return f"https://www.f-puzzles.com/?load={packed(givens, **keys)}"


def with_signs(signs, **keys):
    titles = ("ab" * n + "\uffff\u7ffe" for n in range(99))
    return next(x for title in titles if signs in (x := packed([0], title=title, **keys)))


def deflated(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def penpa(layers, tags=(), entries=None, header="square,4,4,38,0,1,1", rules="", cells=None):
    """A board of 4x4, whose cells are the points 18 to 21, 26 to 29, and so on."""
    lines = [
        f"{header},190,190,91,91,0,0,0,0,Title: ,Author: ,,{rules},OFF,false",
        "[0,0,0,0]",
        "{}",
    ]
    lines += [
        json.dumps(layers),
        json.dumps(entries or {}),
        json.dumps(cells or [18, *[1, 1, 1, 5] * 3, 1, 1, 1]),
    ]
    text = "\n".join([*lines, *[""] * 11, json.dumps(list(tags))])
    return f"https://swaroopg92.github.io/penpa-edit/#m=edit&p={deflated(text)}"


BOXES = {
    "lineE": dict.fromkeys(
        [*(f"{n},{n + 8}" for n in range(75, 100, 8)), *(f"{n},{n + 1}" for n in range(89, 93))], 2
    )
}


def test_lz_string_agrees_with_the_sites():
    assert lz_string.packed('{"size":4}') == "N4IgzglgXgpiBcAWAvkA"
    assert lz_string.unpacked("N4IgzglgXgpiBcAWAvkA") == '{"size":4}'


@given(st.text(st.sampled_from("ab\N{SNOWMAN}\N{GRINNING FACE}\0"), max_size=80))
def test_lz_string_keeps_any_text(text):
    assert lz_string.unpacked(lz_string.packed(text)) == text


@pytest.mark.parametrize(
    "form",
    [
        "f-puzzles.com/?load={}",
        "https://sudokupad.app/fpuzzles{}?setting-nogrid=1",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{}",
        "fpuzzles{}",
        "A title\nhttps://f-puzzles.com/?load={}\n",
    ],
)
@pytest.mark.parametrize("spoil", [str, quote, lambda x: x.replace("+", " ")])
def test_the_forms_of_a_link(form, spoil):
    data = with_signs("+", antiking=True)
    assert load(form.format(spoil(data))) == Grid("sudoku", "1...\n" + "....\n" * 3, anti_king=True)


def test_two_slashes_that_became_one():
    data = with_signs("//")
    assert load(f"fpuzzles{data.replace('//', '/', 1)}") == load(link([0]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://sudokupad.app/abc123xyz", "key to a server.*paste"),
        ("https://f-puzzles.com/?id=abc123", "key to a server.*paste"),
        ("https://tinyurl.com/abc123", "nothing is fetched"),
        ("https://sudokupad.app/scl" + "N4Ig" * 20, "only drawings and prose"),
        (link()[:-20], "cut short"),
        (link(chaos=True), "chaos: this key is not understood"),
        (link(negative=["difference"]), "negative: unknown value"),
        (link(renban=[{"lines": [["R1C1", "R1C2"]], "value": "3"}]), "renban.value: this key"),
        (link(killercage=[{"cells": ["R1C1", "R1C2"], "value": "<5"}]), "a whole number"),
        (link(difference=[{"cells": ["R1C1", "R1C2"], "value": "0"}]), "1 or more"),
        (link(odd=[{"cell": "R5C1"}]), "no cell r5c1"),
        (link(arrow=[{"cells": ["R1C1"], "lines": [["R2C2", "R3C3"]]}]), "not start in its circle"),
        (link(size=5), "5 rows of 5"),
        (penpa({}), "name its genre"),
        (penpa({}, ["yagit"]), "'yagit' names no built-in genre"),
        (penpa({}, ["classic"]), "no boxes"),
        (penpa({}, ["akari"], header="hex,4,4,38,0,1,1"), "only grids of squares"),
        (penpa({}, ["akari"], header="square,4,4,38,90,1,1"), "turned"),
        (penpa({}, ["akari"], cells=[18, 2, 1]), "holes"),
        (penpa({}, ["akari"])[:-9], "cut short"),
        (penpa({"symbol": {"19": [1, "dice", 2]}}, ["akari"]), "1 'dice' symbol.*r1c2"),
        (penpa({"number": {"19": ["7", 1, "1"]}}, ["masyu"]), "1 number"),
        (penpa(BOXES | {"line": {"18,19": 3}}, ["classic"]), "1 line.*--rule sudoku,renban"),
        (penpa(BOXES, ["starbattle"]), "one number for its stars"),
    ],
    ids=lambda x: x[-20:],
)
def test_what_is_not_understood_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        load(text)


def test_a_link_is_not_unpacked_past_the_limit():
    repeats = "".join(f"{n:0{n.bit_length()}b}"[::-1] for n in range(4, 5000))
    bits = "00" + f"{97:08b}"[::-1] + repeats + "0" * 6
    data = "".join(lz_string.ALPHABET[int(bits[n : n + 6], 2)] for n in range(0, len(bits) - 6, 6))
    for text in (
        f"https://f-puzzles.com/?load={data}",
        f"penpa-edit/#m=edit&p={deflated('a' * 10**7)}",
    ):
        with pytest.raises(LimitError, match="unpacks to"):
            load(text)


def test_drawings_with_no_rule_allow_no_verdict_that_a_rule_could_mend(cli):
    several, one = link(line=[LINE]), link(range(15), line=[LINE])
    for ask in (
        unique,
        satpuzzle.count,
        satpuzzle.solve,
        satpuzzle.candidates,
        export,
        lambda x: list(satpuzzle.solutions(x)),
    ):
        with pytest.raises(PuzzleError, match=r"its 1 line.*--ignore-drawings"):
            ask(several)
    assert "exactly one solution: this takes no account of its 1 line" in unique(one).headline
    assert "288 solutions" in cli(f"count {several} --ignore-drawings").out


def test_drawings_that_need_no_rule():
    own = LINE | {"fromConstraint": "Renban"}
    cages = [{"value": "title: Fog"}, {"cells": ["R1C1"], "value": "FOW"}]
    puzzle = load(link(renban=[{"lines": LINE["lines"]}], line=[own], cage=cages))
    assert (puzzle.remarks.drawings, puzzle.remarks.title) == ("", "Fog")
    assert load(link(line=[own])).remarks.drawings == "1 line"


def test_a_links_own_solution_is_compared():
    assert unique(link(range(15), solution=SOLVED)).reason is None
    assert "own solution is wrong" in unique(link(range(15), solution=[2, *SOLVED[1:]])).reason


def test_a_penpa_answer_check_is_compared():
    start, _ = export("akari:example", format="penpa").text.split("&a=")
    other = deflated(json.dumps([[], [], [], [], [], ["22,3H"]]))
    assert "answer check has another" in unique(f"{start}&a={other}").reason


def test_a_penpa_answer_layer_is_no_clue():
    entries = {"number": {"18": ["1", 2, "1"]}}
    result = satpuzzle.count(penpa(BOXES, ["classic"], entries))
    assert (result.count, len(result.warnings)) == (288, 1)


@pytest.mark.parametrize(
    ("layers", "rule", "keys"),
    [
        ({"thermo": [[18, 19, 27]]}, "sudoku", {"thermo": "r1c1-r1c2-r2c2"}),
        ({"thermo": [[18, 19]]}, "slow-thermo", {"slow_thermo": "r1c1-r1c2"}),
        ({"line": {"18,19": 3, "19,27": 3}}, "sudoku,renban", {"renban": "r1c1-r1c2-r2c2"}),
        (
            {"killercages": [[], [19, 18]], "numberS": {"328": [" 3", 1]}},
            "sudoku",
            {"cage": "r1c1-r1c2=3"},
        ),
        ({"symbol": {"210": [2, "circle_SS", 2]}}, "sudoku", {"black_dot": "r1c1-r1c2"}),
        ({"number": {"146": ["V", 5, "6"]}}, "sudoku", {"v": "r1c1-r2c1"}),
        ({"number": {"82": ["12", 6, "4"]}}, "sudoku", {"quadruple": "r1c1-r1c2-r2c1-r2c2=1/2"}),
        ({"freelineE": {"73,109": 2}}, "sudoku", {"falling_diagonal": True}),
    ],
)
def test_a_sudoku_as_setters_draw_it_in_penpa(layers, rule, keys):
    assert load(penpa(BOXES | layers), rule=rule) == Grid("sudoku", "4x4", **keys)


def test_lines_of_two_colours_are_not_one_constraint():
    with pytest.raises(PuzzleError, match="2 lines"):
        load(penpa(BOXES | {"line": {"18,19": 3, "26,27": 8}}), rule="renban")


def test_a_setting_comes_from_the_prose():
    assert load(
        penpa(BOXES, ["starbattle"], rules="Place 2 stars in each row.")
    ).board.settings == {"stars": 2}


@many_genres
def test_every_genre_is_played_on_penpa(rule):
    puzzle = example(rule)
    if rule in ("bricks", "colour-nonogram", "samurai-sudoku"):
        with pytest.raises(PuzzleError, match="the link would"):
            export(puzzle, format="penpa")
        return
    text = export(puzzle, format="penpa").text.strip()
    result = unique(text, check=False)
    assert ("&a=" in text, result.status, result.reason, result.puzzle.rule) == (
        True,
        "unique",
        None,
        rule,
    )


@pytest.mark.parametrize("name", ["hashi", "kenken", "numberlink", "slant"])
def test_a_setters_own_genre_is_played_on_penpa(name):
    puzzle = load(ROOT / "tests" / "stored" / "own-genres" / f"{name}.txt")
    text = export(puzzle, format="penpa").text.strip()
    assert load(text, rule=puzzle.genre).board == puzzle.board
    with pytest.raises(PuzzleError, match="--rule"):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        "rule: sudoku\n1 . . .\n. . 23 .\n. . . .\n. . . .\n",
        "rule: slitherlink\n3 .\n. .\njoined: r1c1-r1c2\napart: r2c2-r3c2\n",
        "rule: masyu\nsize: 3x3\njoined: r1c1-r2c1\napart: r2c2-r2c3\n",
        "rule: shikaku\n2 .\n. 2\napart: r1c1-r1c2\n",
        "rule: hitori\n1 1 2\n2 3 3\n3 2 1\nknown:\n1 . .\n0 . .\n. . .\n",
        "total: 1\n1..\n*..\n...\n",
    ],
)
def test_known_cells_survive_penpa(text):
    assert load(export(loads(text), format="penpa").text.strip()) == loads(text)


@pytest.mark.parametrize("form", ["fpuzzles", "sudokupad", "penpa"])
def test_a_link_has_the_title_the_author_the_rules_and_the_answer(form):
    title = "<b>zOo, 100%2C & \N{GRINNING FACE}</b>"
    text = export(
        EXAMPLES / "variant-sudoku.txt", format=form, title=title, author="A, B"
    ).text.strip()
    remarks = load(text).remarks
    assert (remarks.title, remarks.author, remarks.drawings) == (title, "A, B", "")
    assert "purple line" in remarks.prose
    assert remarks.fault_in_link
    assert unique(text).reason is None


def test_penpa_is_given_no_markup_and_the_answer_in_its_own_spelling():
    text = export(
        Grid("sudoku", "12..\n3412\n2143\n4321\n"), format="penpa", title="<img>"
    ).text.strip()
    fields = dict(x.partition("=")[::2] for x in text.partition("#")[2].split("&"))
    page, answer = (zlib.decompress(base64.b64decode(fields[x]), -15).decode() for x in "pa")
    assert ("<" in page, answer) == (False, '[[],[],[],[],["20,3","21,4"],[]]')
    assert page_in(fields).size == (4, 4)


def test_a_killer_sudoku_and_a_sudoku_x_are_written_as_their_constraints():
    for name in "killer-sudoku", "sudoku-x":
        puzzle = example(name)
        again = load(export(puzzle, format="fpuzzles").text.strip())
        assert unique(again).solutions[0].cells == unique(puzzle).solutions[0].cells


def test_a_link_that_would_lose_a_rule_is_refused():
    rule = {"say": "the first digit is large", "holds": "digit[cell(1, 1)] > 2"}
    with pytest.raises(PuzzleError, match='lose the rule "the first digit is large"'):
        export(Grid("sudoku", "4x4", rules=[rule]), format="sudokupad")
    with pytest.raises(PuzzleError, match="lose the rule"):
        export(Grid("sudoku", "4x4", odd="r1c1", even="r1c1"), format="penpa")


def test_a_board_that_is_not_unique_gets_no_answer_check(cli):
    ran = cli("export sudoku:4x4 --format sudokupad")
    assert "no answer check" in ran.err
    assert load(ran.out.strip()).remarks.fault_in_link is None


@pytest.mark.parametrize("name", ["listed.txt", "listed.toml", "listed.json", "listed.cnf"])
def test_stored_boards_with_listed_clues(name):
    assert satpuzzle.count(ROOT / "tests" / "stored" / "variants" / name, check=False).count == 1


def test_an_unknown_key_that_is_false_is_refused_too():
    with pytest.raises(PuzzleError, match="not understood"):
        load(link(killercage=[{"cells": ["R2C2", "R3C3"], "value": "4", "unique": False}]))


def test_a_cage_with_words_is_a_drawing_unless_they_are_known():
    assert load(link(cage=[{"cells": ["R1C1"], "value": "sum: 3"}])).remarks.drawings


def test_prose_survives_a_puzzle_file_and_every_verdict_speaks_of_it():
    again = loads(export(link(range(15), ruleset="No knights.\nOr kings."), format="toml").text)
    assert again.remarks.prose == "No knights.\nOr kings."
    assert "prose" in unique(again).reason
    assert satpuzzle.count(export("sudoku:4x4", format="penpa").text.strip()).reason is None


@pytest.mark.parametrize("rules", ["No 2 stars touch.", "Place two stars per row. Level: 1 star"])
def test_a_number_of_stars_is_not_guessed(rules):
    with pytest.raises(PuzzleError, match="stars: 1"):
        load(penpa(BOXES, ["starbattle"], rules=rules))


@pytest.mark.parametrize(
    ("layers", "rule", "cause"),
    [
        (BOXES | {"number": {"18": ["1", 1, "5"]}}, "sudoku", "'1', near r1c1"),
        ({"number": {"18": ["1", 9, "1"]}}, "nurikabe", "'1' in colour"),
        ({"number": {"18": ["1", 4, "1"]}}, "nurikabe", "1 number"),
        ({"line": {"18,19": 12}}, "masyu", "in the style 12"),
        ({"number": {"10": ["1", 1, "1"]}}, "nonogram", "top of column 2 has no clue"),
    ],
)
def test_what_only_looks_like_a_clue_is_refused(layers, rule, cause):
    with pytest.raises(PuzzleError, match=cause):
        load(penpa(layers), rule=rule)


def test_a_white_circle_has_the_colour_that_fills_it():
    def filled(colour):
        item = _coloured(Item("symbol", (0, 0), "circle_L", 1), colour)
        return item.style

    assert list(map(filled, [None, (255, 255, 255), (0, 0, 0), (255, 0, 0)])) == [1, 1, 2, None]


@pytest.mark.parametrize("quote_mark", ["", "> "])
@pytest.mark.parametrize("form", ["penpa", "fpuzzles"])
def test_a_link_that_mail_has_wrapped(form, quote_mark):
    puzzle = load(EXAMPLES / "variant-sudoku.txt")
    text = export(puzzle, format=form).text.strip()
    lines = [f"{quote_mark}{text[n : n + 72]}\n" for n in range(0, len(text), 72)]
    assert loads("".join(lines)) == load(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rule: sudoku\nAll dots are given\nwhite_dot: r1c1-r1c2\nsize: 4x4\n", "may be part"),
        ("rule: sudoku\nNegative constraint\nsize: 4x4\n", "may be part"),
        ("rule: sudoku\nkropki: r1c1-r1c2\nsize: 4x4\n", "white_dot or black_dot"),
        (
            'rule = "sudoku"\nboard = "4x4"\nanti_knight = true\nantiknight = false\n',
            "another name",
        ),
        (
            'rule = "sudoku"\nboard = "4x4"\nrenban = "r1c1-r1c2"\n'
            '[clues.renban]\ntype = "paths"\n',
            "hides the built-in",
        ),
    ],
)
def test_a_rule_is_not_dropped(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text)


def test_clues_as_lists_and_values_with_commas():
    cells = "r1c1-r1c2-r2c1-r2c2"
    typed = Grid("sudoku", "4x4", thermo=[["r1c1", "r1c2"]], quadruple=f"{cells}=1, 2")
    assert typed == Grid("sudoku", "4x4", thermo="r1c1-r1c2", quadruple=f"{cells}=1/2")
