"""Booklets, pictures for print, pages that step, and notebooks."""

import os
import pty
import re
import shutil
import struct
import termios
import time
from xml.etree import ElementTree

import pytest
from built_in import MOST_PLAYED
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from strategies import STRATEGIES

import satpuzzle
from satpuzzle import Clues, Equations, Grid

EXAMPLES = ROOT / "examples"
HOSTILE = '</script><img src=x onerror="document.title=1"> $x$ #panic() & *b*'


def pages(path):
    from pypdf import PdfReader

    return PdfReader(path).pages


def words_in(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (Clues("..1\n...", 2, neighbours="knight"), "2 mines in all; knight neighbours"),
        (Clues("1.\n..", rule="tentaizu"), "Tentaizu; 10 stars in all"),
        (Grid("star-battle", "AB\nAB", stars=2), "Star Battle; stars: 2"),
        ("rooks:4,count=3,torus=true", "3 rooks in all; none attacks another; opposite edges"),
        ("tetrominoes:4x5,flip=false", "pieces may be turned; pieces are not mirrored"),
        (EXAMPLES / "mines-apart.toml", "No two mines touch, not even at a corner."),
    ],
)
def test_every_picture_says_what_is_needed_to_solve_it(puzzle, words):
    puzzle = satpuzzle.load(puzzle)
    for thing in puzzle, satpuzzle.solve(puzzle), satpuzzle.unique(puzzle):
        assert words in words_in(satpuzzle.draw(thing))
    assert words in words_in(puzzle._repr_html_())


@pytest.mark.portable
def test_pictures_as_png_and_pdf(cli, folder):
    for suffix in "svg", "png", "PDF":
        assert cli(f"solve queens:4 --picture a.{suffix}").status == 0
    width = float(ElementTree.parse(folder / "a.svg").getroot().get("width"))
    kind, pixels = struct.unpack(">8s8xI", (folder / "a.png").read_bytes()[:20])
    assert kind == b"\x89PNG\r\n\x1a\n" and abs(pixels - 2 * width) <= 1
    assert (folder / "a.PDF").read_bytes().startswith(b"%PDF")
    assert cli("booklet queens:4 -o b.pdf").status == 0


def texts_of(path):
    return [" ".join(page.extract_text().split()) for page in pages(path)]


def test_a_booklet_of_many_genres(folder):
    results = satpuzzle.booklet([f"{x}:example" for x in MOST_PLAYED[::2]], "a.pdf", title=HOSTILE)
    texts = texts_of("a.pdf")
    assert HOSTILE in texts[0].replace("“", '"').replace("”", '"')
    for result in results:
        name, rules = result.puzzle.briefing[:2]
        text = next(x for x in texts if f"{result.number}. {name} {result.grade}" in x)
        assert rules[:40] in text and not result.warnings


def test_a_book_has_chapters_by_genre_and_grade(folder):
    boards = [
        next(satpuzzle.generate(name, grade=grade, seed=1))
        for name, grade in [("akari:6", "medium"), ("sudoku:4", "easy"), ("akari:6", "easy")]
    ]
    results = satpuzzle.booklet(boards, "a.pdf", paper="6x9", title="Rainy days", author="A Setter")
    assert [x.puzzle for x in results] == [boards[n].puzzle for n in (2, 0, 1)]
    assert [(x.number, x.warnings) for x in results] == [(1, []), (2, []), (3, [])]
    title, _, contents, _, akari, easy, medium, _, sudoku, _, answers = texts_of("a.pdf")
    assert title == "Rainy days 3 puzzles with answers A Setter"
    assert re.sub("[. ]+", " ", contents).startswith("Contents Akari 5 Easy 6 Medium 7 Sudoku 9")
    assert "An example" in akari and "How the example starts" in akari
    assert (easy[:6], medium[:8], answers[:7]) == ("Easy 1", "Medium 2", "Answers")
    assert "digits from 1 to 4," in sudoku
    assert tuple(map(round, pages("a.pdf")[0].mediabox[2:])) == (432, 648)


def test_a_large_board_gets_a_page_to_itself_or_a_warning(folder):
    results = satpuzzle.booklet(
        ["akari:20", "akari:20", "akari:45"], "a.pdf", answers=False, timeout=0
    )
    assert len(pages("a.pdf")) == 3
    assert [any("larger paper" in x for x in result.warnings) for result in results] == [0, 0, 1]


def test_a_sign_that_no_font_has_is_named(cli, folder):
    outcome = cli("booklet queens:4 -o a.pdf --title \N{TOTO LETTER PA}")
    assert (outcome.status, list(folder.iterdir())) == (2, []) and "Noto Sans Toto" in outcome.err


def test_a_booklets_options_and_warnings(cli, folder):
    (folder / "a.txt").write_text("total: 1\n.1.\n\ntotal: 1\n1.\n\n2.\n")
    outcome = cli("booklet a.txt -o a.pdf --paper letter --per-page 2 --no-answers --json")
    assert (outcome.status, outcome.statuses) == (0, ["multiple", "unique", "none"])
    assert "puzzle 1 is not unique" in outcome.err and "puzzle 3 has no solution" in outcome.err
    first, _ = pages("a.pdf")
    assert (first.mediabox.width, first.mediabox.height) == (612, 792)
    assert "1 mine in all" in first.extract_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("queens:4 missing.txt -o a.pdf", "missing.txt"),
        ("hanoi:3 -o a.pdf", "a booklet takes"),
        ("queens:4 -o a.svg", "ends in .pdf"),
        ("queens:4 -o a.pdf --per-page 0", "1 to 12"),
        ("queens:4 -o a.pdf --paper a3", "a3"),
        ("queens:200 -o a.pdf", "limit"),
    ],
)
def test_no_booklet_is_written_from_bad_input(cli, folder, arguments, message):
    outcome = cli(f"booklet {arguments}")
    assert (outcome.status, list(folder.iterdir())) == (2, []) and message in outcome.err


@pytest.mark.parametrize(
    ("places", "words", "warnings"),
    [("rows[0]", "r1c1 is small; r1c2 is small; r1c3 is small;", 0), ("cells", "of the form", 1)],
)
def test_a_rule_without_an_about_is_listed_or_warned_of(folder, places, words, warnings):
    rule = {"for": f"c in {places}", "say": "{c} is small", "holds": "digit[c] < 6"}
    (result,) = satpuzzle.booklet(Grid("sudoku", "6x6", rules=[rule]), "a.pdf")
    assert words in " ".join(pages("a.pdf")[0].extract_text().split())
    assert sum("`about`" in warning for warning in result.warnings) == warnings


def test_print_is_black_on_white():
    boards = ["tents:example", "region-queens:example"]
    for source in [*boards, EXAMPLES / "tentaizu.txt", "queens:4", "domino:2x3"]:
        for thing in satpuzzle.load(source), satpuzzle.solve(source).solution:
            elements = ElementTree.fromstring(thing.picture().in_black().svg()).iter()
            colours = {x.get(key, "") for x in elements for key in ("fill", "stroke")}
            assert all(x[1:3] == x[3:5] == x[5:] for x in colours if x.startswith("#")), source


@given(st.one_of(*STRATEGIES.values()))
def test_a_dead_end_says_why(puzzle):
    for event, _, text in satpuzzle.trace(puzzle, limit=40):
        if event == "dead end" and puzzle.kind != "latin":
            assert text.startswith("dead end: ") and "None" not in text


def test_a_trace_pictures_its_dead_ends_and_its_limit():
    frames = list(satpuzzle.trace("queens:4", limit=3).frames())
    assert frames[3].text.startswith("dead end")
    assert frames[3].picture.text().split() == ["Q...", "..Q.", "xxxx", "...."]
    assert "limit of 3 tries" in frames[-1].text


def test_pieces_keep_their_looks_in_a_trace():
    trace, before = satpuzzle.trace("tetrominoes:4x6,copies=any", limit=60), {}
    for _ in trace:
        marks = {cell: x for cell, x in trace.picture().marks.items() if x.letter != "#"}
        assert all(before.get(cell, mark) == mark for cell, mark in marks.items())
        before = marks


def test_hanoi_shows_its_recursion(cli):
    assert cli("trace hanoi:3").out.splitlines()[:8] == [
        "to move disks 1 to 3 from A to C",
        "  to move disks 1 to 2 from A to B",
        "    try disk 1 from A to C",
        "    try disk 2 from A to B",
        "    try disk 1 from C to B",
        "  try disk 3 from A to C",
        "  to move disks 1 to 2 from B to C",
        "    try disk 1 from B to A",
    ]


def test_a_trace_steps_by_key(spawn):
    ours, theirs = pty.openpty()
    process = spawn("trace queens:4 --step", stdin=theirs, stdout=theirs, start_new_session=True)
    for shown, key in [
        (b"the start", b" "),
        (b"tries 1", b" "),
        (b"tries 2", b"b"),
        (b"tries 1", b"q"),
    ]:
        screen = b""
        while b"q: quit" not in screen.partition(shown)[2]:
            screen += os.read(ours, 4096)
        while termios.tcgetattr(theirs)[3] & termios.ICANON:  # until it waits for a key
            time.sleep(0.01)
        os.write(ours, key)
    assert process.wait(10) == 0
    assert b"stopped after 2 tries" in os.read(ours, 4096)


def test_a_notebook_words_results_as_the_terminal_does():
    class Printer(list):
        text = list.append

    result, printer = satpuzzle.explain(Equations(f"a = 1  # {HOSTILE}")), Printer()
    satpuzzle.count("queens:4")._repr_pretty_(printer, False)
    assert printer[0].startswith("queens:4: 2 solutions")
    assert "so a = 1" in result._repr_html_() and "<img" not in result._repr_html_()


def test_only_steps_make_a_page(cli):
    assert "explain, trace or Hanoi" in cli("solve queens:4 --picture a.html").err


@pytest.fixture(scope="module")
def browser():
    """With the screen of a small phone."""
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "disable-gpu",
        "disable-background-networking",
        "disable-component-update",
    ):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option(
        "mobileEmulation", {"deviceMetrics": {"width": 360, "height": 640}}
    )
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.mark.outside_solvers
@pytest.mark.parametrize(
    ("command", "first", "last"),
    [
        ("explain akari:example", "1. (single) By", "Grade: "),
        (f"explain {EXAMPLES}/tentaizu.txt", "1. (", "Grade: "),
        ("trace queens:4", "try queen at row 1, column 1", "solutions 2"),
        ("solve hanoi:3", "1. disk 1 from A to C", "to move disks 1 to 2 from B to C"),
    ],
)
def test_a_page_steps_in_a_browser(cli, folder, browser, command, first, last):
    from selenium.webdriver import ActionChains, Keys

    def press(key):
        ActionChains(browser).send_keys(key).perform()
        return browser.find_element("tag name", "main")

    assert cli(f"{command} --picture a.html").status == 0
    browser.get((folder / "a.html").as_uri())
    start = press(Keys.LEFT).get_attribute("innerHTML")
    assert first in press(Keys.RIGHT).text
    assert last in press(Keys.END).text
    browser.find_element("id", "first").click()
    browser.find_element("id", "next").click()
    assert press(Keys.LEFT).get_attribute("innerHTML") == start
    browser.get((folder / "a.html").as_uri() + "#1")
    assert first in browser.find_element("tag name", "main").text
    browser.find_element("id", "number").send_keys(Keys.BACKSPACE, "2", Keys.ENTER)
    assert browser.current_url.endswith("#2")
    assert browser.execute_script("return document.documentElement.scrollHeight") <= 640
    assert browser.find_element("tag name", "svg").size["width"] > 300
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert browser.get_log("browser") == []


@pytest.mark.outside_solvers
def test_users_text_stays_text_in_a_page(folder, browser):
    satpuzzle.draw(satpuzzle.explain(Equations(f"a = 1  # {HOSTILE}", name=HOSTILE)), "a.html")
    browser.get((folder / "a.html").as_uri())
    browser.find_element("id", "next").click()
    assert browser.title == HOSTILE and HOSTILE in browser.find_element("id", "text").text
    assert browser.find_elements("tag name", "img") == []
