"""The studio in Chromium: from a key to the frame that shows its outcome."""

import random
import statistics
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from edits import BOARDS, SEEDS
from measure import once, verdict

import satpuzzle

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from studio_driver import Page, Server, chromium, until

EDITS = 12  # of each board; half of them put a clue back
THINKING = 0.2  # seconds before each edit
UP, DOWN, LEFT, RIGHT, DELETE = "\ue013\ue015\ue012\ue014\ue017"  # as WebDriver has them
LARGE = {"slitherlink:30x30": "123", "nurikabe:30x30": "345", "heyawake:30x30": "012"}

STOPWATCH = """
const verdict = document.querySelector("#verdict");
const isDue = (serial) => verdict.dataset.serial !== serial
  && (!arguments[0] || verdict.dataset.status !== "checking");
window.timing = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
  const serial = verdict.dataset.serial;
  const observer = new MutationObserver(() => {
    if (!isDue(serial)) return;
    observer.disconnect();
    const status = verdict.dataset.status;
    // A task that is queued in a frame runs when that has been painted.
    requestAnimationFrame(() => setTimeout(() => resolve([performance.now() - timeStamp, status])));
  });
  observer.observe(verdict, { attributes: true });
}, { once: true, capture: true }));"""
FRAMES = """
window.longest = 0;
let last = performance.now();
const frame = (now) => {
  [window.longest, last] = [Math.max(window.longest, now - last), now];
  requestAnimationFrame(frame);
};
requestAnimationFrame(frame);"""


@contextmanager
def opened(source):
    with Server("boards.db", source) as server, chromium() as driver:
        driver.get(server.address)
        until(lambda: Page(driver).serial)
        yield server, Page(driver)


def timed(page, key, to_verdict=True):
    """Milliseconds, and the status that is then on the screen."""
    page.driver.execute_script(STOPWATCH, to_verdict)
    page.keys(key)
    return page.driver.execute_async_script("timing.then(arguments[0])")


def spread(times):
    return f"{statistics.median(times):.0f} ms", f"{statistics.quantiles(times, n=10)[-1]:.0f} ms"


def verdicts(command):
    """A clue is changed and put back, while the details of the last verdict are being sought."""
    for name, kind in BOARDS.items():
        chance, ours, theirs = random.Random(1), [], []
        for seed in range(1, SEEDS + 1):
            puzzle = next(satpuzzle.generate(name, seed=seed)).puzzle
            satpuzzle.export(puzzle, "board.json")
            clues = [x for x in sorted(puzzle.board.clues[kind].items()) if x[1] < 10]
            boards = []
            with opened("board.json") as (_, page):
                page.verdict("Exactly one")
                for place, value in chance.sample(clues, min(EDITS // 2, len(clues))):
                    for number in value + 1 if value < 3 else value - 1, value:
                        page.drag(((place[0] + 1) % puzzle.size[0], place[1]))
                        page.drag(place)  # from elsewhere, so that a new number starts
                        time.sleep(THINKING)
                        boards.append(
                            (puzzle.changed(**{kind: {place: number}}), *timed(page, str(number)))
                        )
            for board, milliseconds, status in boards:
                satpuzzle.export(board, "edited.json")
                timing = once([command, "unique", "edited.json", "--json"], 60)
                if f'"status": "{status}"' not in timing.output:
                    raise SystemExit(f"{name}: the verdicts differ")
                ours.append(milliseconds)
                theirs.append(1000 * timing.seconds)
        ratio = statistics.median(theirs) / statistics.median(ours)
        beside = f"{statistics.median(theirs):.0f} ms ({ratio:.1f}x)"
        yield [f"`{name}`", *spread(ours), beside, f"5: {verdict(ratio >= 5)}"]


def large_boards():
    """Numbers are typed along the rows, so that a question is always under way."""
    for name, digits in LARGE.items():
        chance, times = random.Random(1), []
        with opened(name) as (_, page):
            page.driver.execute_script(FRAMES)
            for number in range(300):
                page.keys(DOWN + LEFT * 30 if number % 15 == 0 else RIGHT * 2)
                times.append(timed(page, chance.choice(digits), False)[0])
            longest = page.driver.execute_script("return longest")
        yield [f"`{name}`", *spread(times), f"{longest:.0f} ms"]


def memory(edits=5000):
    """A digit is put in an empty cell of a Sudoku and taken out, each time with its verdict."""
    import psutil

    puzzle = next(satpuzzle.generate("sudoku:9x9", seed=1)).puzzle
    satpuzzle.export(puzzle, "board.json")
    empty = [cell for cell in puzzle.board.cells if cell not in puzzle.board.clues["given"]]
    chance, cell = random.Random(1), (0, 0)
    with opened("board.json") as (server, page):
        page.keys(UP + LEFT)
        for number in range(1, edits + 1):
            if number % 2:
                before, cell = cell, chance.choice(empty)
                down, right = cell[0] - before[0], cell[1] - before[1]
                page.keys(DOWN * down + UP * -down + RIGHT * right + LEFT * -right)
            timed(page, chance.choice("123456789") if number % 2 else DELETE)
            if number % 50 == 0:
                page.verdict("")
            if number in (edits // 10, edits // 2, edits):
                process = psutil.Process(server.process.pid)
                workers = sum(child.memory_info().rss for child in process.children())
                page.driver.execute_cdp_cmd("HeapProfiler.collectGarbage", {})
                heap = page.driver.execute_cdp_cmd("Runtime.getHeapUsage", {})["usedSize"]
                yield [
                    f"{number:,}",
                    *(f"{x / 2**20:.1f} MB" for x in (process.memory_info().rss, workers, heap)),
                ]
