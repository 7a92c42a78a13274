"""The page in a browser, worked as a setter would."""

import pytest
from selenium.webdriver import Keys
from studio_driver import Page, Server, chromium, until

import satpuzzle

pytestmark = pytest.mark.outside_solvers

HOSTILE = "<img src=x onerror=alert(1)>"
WATCH_VERDICTS = """
window.seen = [];
new MutationObserver(() => seen.push([
  document.querySelector("#picture").textContent, document.querySelector("#verdict").dataset.status,
])).observe(document.body, { subtree: true, childList: true, attributes: true });"""
UNNAMED = """
return [...document.querySelectorAll("button, input, select, textarea, [role=application]")]
  .filter((x) => x.checkVisibility({ visibilityProperty: true }))
  .filter((x) => !(x.ariaLabel || x.labels?.length || x.textContent.trim()))
  .map((x) => x.outerHTML);"""


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("studio") / "boards.db", "akari") as server:
        yield server


@pytest.fixture(scope="module")
def driver(downloads):
    with chromium(downloads=downloads) as driver:
        yield driver


@pytest.fixture
def page(server, driver):
    driver.get("about:blank")
    driver.get_log("browser")
    driver.get(server.address)
    until(lambda: Page(driver).serial)
    yield Page(driver)
    assert [x for x in driver.get_log("browser") if x["source"] != "network"] == []
    assert driver.execute_script(UNNAMED) == []


def saved(page, downloads):
    for old in downloads.iterdir():
        old.unlink()
    page.press("Share")
    page.press("Puzzle file")
    (path,) = until(lambda: [x for x in downloads.iterdir() if x.suffix in (".txt", ".toml")])
    page.keys(Keys.ESCAPE)
    return satpuzzle.load(path)


def test_a_shading_puzzle_is_typed_and_undone(page, downloads):
    page.start("nurikabe", size=(3, 3))
    page.drag((1, 1))
    page.keys("1")
    page.verdict("Exactly one")
    assert page.text("#subline").startswith("Grade: ") and page.text("#spoken").startswith("r2c2")
    page.keys(Keys.UP, "2")
    page.verdict("No solution")
    assert page.driver.find_elements("css selector", "#marks.clash path")
    page.keys("z", holding=Keys.CONTROL)
    page.verdict("Exactly one")
    assert saved(page, downloads) == satpuzzle.Grid("nurikabe", ". . .\n. 1 .\n. . .")


def test_a_loop_puzzle_is_repaired_and_explained(page, downloads):
    page.start("slitherlink", size=(3, 3))
    page.verdict("213 solutions")
    page.press("Another")
    assert page.driver.find_elements("css selector", "#marks.differs path")
    page["#repair"].click()
    page.verdict("Exactly one")
    page.press("Spare clues")
    page.shows("#legend", "Every clue is needed")
    page.press("Steps")
    page.shows("#step-words", "Step 1 of")
    page["#step-on"].click()
    page.shows("#step-words", "Step 2 of")
    assert satpuzzle.unique(saved(page, downloads))


def test_regions_are_painted_and_bordered(page, downloads):
    page.start("star battle", size=(4, 4))
    page.shows("#subline", "16 cells lie in no region")
    page.drag((0, 0), (0, 3))
    page.press("Border")
    page.drag((1.5, -0.5), (1.5, 3.5))
    page.drag((2.5, -0.5), (2.5, 1.5))
    page.shows("#subline", "does not close a region")
    page.drag((2.5, 1.5), (2.5, 3.5))
    page.verdict("2 solutions")
    assert saved(page, downloads) == satpuzzle.Grid("star-battle", "AAAA\nBBBB\nCCCC\nDDDD")


def test_a_variant_sudoku_is_drawn(page, downloads):
    page.start("sudoku", size=(4, 4))
    page.press("Constraints…")
    for name in "Cages", "White dots", "Thermometers":
        with page.new_board():
            page.press(name)
    page.press("Done")
    page.drag((0, 0), (0, 2), (1, 3))
    page.press("Cage")
    page.drag((3, 1), (3, 0))
    page.keys("7")
    page.press("White dot")
    page.drag((2, 0.5))
    page.drag((2, 2.5))
    with page.new_board():
        page.drag((2, 2.5), button=2)
    wanted = "thermo: r1c1-r1c2-r1c3-r2c4\ncage: r4c1-r4c2=7\nwhite_dot: r3c1-r3c2"
    assert saved(page, downloads) == satpuzzle.loads(f"rule: sudoku\nsize: 4x4\n{wanted}")


def test_all_is_done_by_keyboard(page, downloads):
    def tab_to(selector):
        for _ in range(40):
            if page.driver.switch_to.active_element == page[selector]:
                return
            page.keys(Keys.TAB)
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#new")
    page.keys(Keys.ENTER)
    until(lambda: page.text("#genre"))
    with page.new_board():
        page.keys("killer", Keys.ENTER)
    page.keys(Keys.RIGHT, Keys.DOWN, holding=Keys.SHIFT)
    page.keys("12", Keys.PAGE_DOWN, Keys.DOWN, Keys.DOWN, "5")
    page.shows("#spoken", "r3c1, given 5")
    tab_to("#share-button")
    clues = saved(page, downloads).board.clues
    assert (clues["total"], list(clues["cage"])) == ({(0, 0): 12}, [(0, 0), (0, 1), (1, 1)])


def test_no_verdict_is_shown_for_another_board(page):
    page.start("sudoku", size=(4, 4))
    page.keys("1", Keys.RIGHT)
    page.verdict("72 solutions")
    page.driver.execute_script(WATCH_VERDICTS)
    page.keys("12" * 20 + "1")
    until(lambda: page.serial and page.text("#subline") == "The marked clues clash")
    seen = set(map(tuple, page.driver.execute_script("return seen")))
    assert ("11", "none") in seen and not seen & {("11", "multiple"), ("12", "none")}


def test_the_rules_are_edited_beside_the_board(page):
    page.start("akari", "Example")
    page.verdict("Exactly one")
    page.press("Rules")
    page["#rules-text"].send_keys(f'\n[[rules]]\nsay = "{HOSTILE}"\nholds = "count(blub) == 0"')
    page.verdict("A mistake")
    lines = page["#rules-text"].get_attribute("value").count("\n") + 1
    assert page.text("#gutter .wrong") == str(lines) and "'bulb'" in page.text("#mistake")
    page["#rules-text"].send_keys(Keys.BACKSPACE * 11, 'bulb) == 0"')
    page.verdict("No solution")
    page["#rules-text"].send_keys("x", Keys.BACKSPACE)
    page.verdict("No solution")
    page.press("Go back to the usual rules")
    page.verdict("Exactly one")


def test_pasted_words_stay_text(page):
    text = f"""name = "{HOSTILE}"\nabout = "{HOSTILE}"\ntitle = "{HOSTILE}"\nboard = "< .\\n. ."
[clues]\nsign = {{ marks = "<", draw = [{{ item = "text", text = "{HOSTILE[:7]}" }}] }}
[answer]\nlamp = {{}}
[[rules]]\nfor = "c in sign"\nsay = "{HOSTILE}"\nholds = "lamp[c] and not lamp[c]"
"""
    page.press("New")
    page.press("Paste or open")
    page["#pasted"].send_keys(text)
    page.press("Open")
    page.verdict("No solution")
    assert all(HOSTILE in page.text(x) for x in ("#name", "#about", "#reason"))
    assert HOSTILE[:7] in page.text("#picture")
    page.press("New")
    page.shows("#saved", HOSTILE)
    assert len(page.driver.find_elements("tag name", "img")) == 1


def test_a_file_opens_and_a_bad_one_says_why(page, tmp_path):
    page.press("New")
    page.press("Paste or open")
    (path := tmp_path / "board.txt").write_text("rule: slitherlink\n3 .\n. 7\n")
    page["#files"].send_keys(str(path))
    page.shows("#start-status", "line 3")
    path.write_text("rule: slitherlink\n4 . .\n. . .\n. . .\n")
    page["#files"].send_keys(str(path))
    page.shows("#name", "Slitherlink 3x3")
    page.verdict("Exactly one")


def test_work_survives_a_reload_a_second_tab_and_a_restart(driver, tmp_path):
    page, store = Page(driver), tmp_path / "boards.db"
    with Server(store, "sudoku:4x4") as server:
        driver.get(server.address)
        page.verdict("288")
        page.keys("1")
        page.verdict("72")
        driver.refresh()
        page.verdict("72")
        first, address = driver.current_window_handle, driver.current_url
        driver.switch_to.new_window("tab")
        driver.get(address)
        page.verdict("72")
        page.keys(Keys.RIGHT, "2")
        page.verdict("24")
        driver.close()
        driver.switch_to.window(first)
        page.verdict("24")
    page.shows("#offline", "connection to the studio is lost")
    with Server(store, port=server.port):
        until(lambda: not page["#offline"].is_displayed())
        page["#undo"].click()
        page.verdict("72")
    assert "token" not in address


def test_a_phone_draws_by_touch(server):
    with chromium(360, 700, is_phone=True) as driver:
        driver.get(server.address)
        until(lambda: Page(driver).serial)
        page = Page(driver, "touch")
        page.start("killer", size=(4, 4))
        page.drag((0, 0), (0, 1))
        page.press("3")
        page.verdict("48 solutions")
        assert driver.execute_script("return document.documentElement.scrollWidth") <= 360
        assert page["#board"].size["width"] > 300
