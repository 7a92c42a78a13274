"""Takes the manual's picture of the studio. It needs Chromium."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

DOCS = Path(__file__).parent
BOARD = """rule: sudoku
thermo: r1c1-r2c2-r3c2-r3c1 r9c9-r8c9-r7c8-r7c7
arrow: r5c5-r4c4-r5c3
cage: r1c7-r1c8-r2c8=10 r8c2-r9c2-r9c3=11
. . . . 4 . . . .
. . . 8 . 1 7 . .
. . . . . 3 . . 9
. . . . 3 . 8 . 5
8 . . . . . . 6 .
. . 2 . . . 4 3 .
. . . 9 . 2 . . .
4 . . . . . . . .
. . . . . . 9 . .
"""

if __name__ == "__main__":
    sys.path.append(str(DOCS.parent / "tests"))
    studio = import_module("studio_driver")
    with tempfile.TemporaryDirectory() as folder:
        (board := Path(folder, "board.txt")).write_text(BOARD)
        with studio.Server(Path(folder, "boards.db"), board) as server, studio.chromium() as driver:
            driver.get(server.address)
            (page := studio.Page(driver)).verdict("solutions")
            page.drag((5, 6))
            driver.save_screenshot(DOCS / "studio.png")
