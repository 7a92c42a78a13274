"""Lines of bare numbers above a grid. They give its size only where they cannot be a row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from satpuzzle.board.rows import rows_in
from satpuzzle.formats.plain.lines import FILLER, Line
from satpuzzle.geometry.drawing import TIMES
from satpuzzle.words import quoted

_NUMBERS = re.compile(
    rf"[1-9][0-9]{{0,6}}+(?:(?:\s*+(?:[,;]|{TIMES})\s*+|\s++)[0-9]{{1,7}}+){{0,2}}"
)


class SizeLine(NamedTuple):
    line: Line
    size: tuple[int, int]
    total: int | None = None
    lines: int = 1
    """2 if the columns have a line of their own."""
    needs_rows: bool = False
    """Bare numbers are no empty board."""

    def fits(self, rows: Sequence[Line]) -> bool:
        return len(rows) == self.size[0] and len(rows[-1].cells) == self.size[1]


def numbers_in(line: Line) -> list[int]:
    text = line.text.replace('"', "").rstrip(FILLER).lstrip(" ")
    return list(map(int, re.findall("[0-9]+", text))) if _NUMBERS.fullmatch(text) else []


def stated_size(line: Line) -> SizeLine | None:
    if not (numbers := numbers_in(line)):
        return None
    return SizeLine(line, (numbers[0], numbers[:2][-1]), numbers[2] if numbers[2:] else None)


def size_above(size: SizeLine, rows: Sequence[Line], may_be_row: bool) -> SizeLine | None:
    """`rows` stand right under the line, with no gap."""
    line, width = size.line, len(rows_in(size.line.text)[0].cells)
    is_as_wide = may_be_row and bool(rows) and all(len(row.cells) == width for row in rows)
    if re.search(TIMES, line.bare):  # but "1x2" is also a row of Akari
        return size if not is_as_wide or size.fits(rows) or " " in rows[0].bare else None
    if len(numbers_in(line)) == 1 and not size.fits(rows):
        second = numbers_in(rows[0]) if rows else []
        two_lines = SizeLine(line, (size.size[0], sum(second)), None, 2)
        under = rows[1 : size.size[0] + 1 + is_as_wide]
        if len(second) == 1 and (two_lines.fits(under) if under else not is_as_wide):
            size, rows, is_as_wide = two_lines, under, is_as_wide
        elif size.size[0] > 99 and not (rows and len(rows[0].cells) == size.size[0]):
            return None
    if is_as_wide and size.fits(rows):
        cause = f"{quoted(line.bare)} could be the size of the grid or its first row"
        raise line.refused(f"{cause}; put a line such as 'size: 3x2' above the rows")
    return None if is_as_wide else size._replace(needs_rows=True)
