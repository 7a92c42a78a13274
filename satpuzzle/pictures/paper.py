"""Sizes of paper, and how many boards fit on a page. Lengths are in millimetres."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

INCH = 25.4
SHEETS = {"a4": (210, 297), "letter": (8.5 * INCH, 11 * INCH)}
TRIMS = {
    f"{width:g}x{height:g}": (width * INCH, height * INCH)
    for width, height in ((5, 8), (5.5, 8.5), (6, 9), (7, 10), (8, 10), (8.5, 11))
} | {"a5": (148, 210)}
"""Those that print-on-demand services offer."""

GUTTER = 20  # the inner margin of a bound page, which is enough for 700 pages
GAP, CAPTION, HEADING, RULES = 6, 7, 12, 30  # between boards, above one, and above them all
WRITABLE, READABLE = 6.5, 2.4  # the side of a cell in a puzzle, and in an answer
TINY = 4.5  # a cell that gets a warning
LARGEST, LARGEST_ANSWER = 24, 7  # a cell
NARROW = 170  # a page that usually has two puzzles, and not four
MOST_A_PAGE = 12


class Page(NamedTuple):
    width: float
    height: float
    inside: float
    outside: float
    top: float
    bottom: float

    @classmethod
    def of(cls, paper: str, is_bound: bool) -> "Page":
        (width, height), sides = (SHEETS | TRIMS)[paper], (GUTTER, 13) if is_bound else (16, 16)
        return cls(width, height, *sides, 16, 19)


class Extent(NamedTuple):
    """Of a board with its margins, in cells."""

    width: float
    height: float


class Layout(NamedTuple):
    columns: int
    rows: int
    cell: float
    """The side of the smallest one."""


def layout(boards: Sequence[Extent], places: int, page: Page, above: float) -> Layout:
    """The grid of so many places in which the boards come out largest."""
    across, down = page.width - page.inside - page.outside, page.height - page.top - page.bottom

    def of(columns: int) -> Layout:
        rows = math.ceil(places / columns)
        width, height = (across + GAP) / columns - GAP, (down - above + GAP) / rows - GAP - CAPTION
        return Layout(columns, rows, min(min(width / x.width, height / x.height) for x in boards))

    return max(map(of, range(1, places + 1)), key=lambda x: (round(x.cell, 3), -x.columns * x.rows))


def paginated(
    boards: Sequence[Extent], most: int, least_cell: float, page: Page, above: float
) -> Iterator[tuple[int, Layout]]:
    """How many boards each page takes, with their layout. It takes fewer if they would be small."""
    start = 0
    while start < len(boards):
        for places in range(most, 0, -1):
            found = layout(boards[start : start + places], places, page, above)
            is_full = places in (most, found.columns * found.rows)
            if found.cell >= least_cell and is_full:
                break
        yield places, found
        start += places
