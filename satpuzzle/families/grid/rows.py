"""The rows of a drawn grid, split into cells however they are spaced, separated or ruled."""

import math
import re
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.files import lines_of
from satpuzzle.words import counted

NO_CELL = " "
"""A place between or beside hexagons or triangles."""

_BARS = str.maketrans(dict.fromkeys("|\N{BOX DRAWINGS LIGHT VERTICAL}┃║", " "))
_RULER = re.compile(r"[-+=:|\s\u2500-\u257f]++")
_WORD = re.compile(r"\S+")


class Row(NamedTuple):
    number: int
    """The line of the text, from 0."""
    cells: list[str]
    ends: list[int]
    """Where each cell lies on the line: its last column, or the number of its field."""

    def part(self, start: int, end: int) -> "Row":
        return Row(self.number, self.cells[start:end], self.ends[start:end])


def is_ruler(line: str, has_bars: bool) -> bool:
    """A line of dashes alone may be a row of empty cells, unless bars rule the grid too."""
    if not _RULER.fullmatch(line):
        return False
    return bool(re.search(r"--[+|]|[+|]:?--|\+-|-\+|==|[\u2500\u2501\u2550]", line)) or (
        has_bars and "|" not in line and "---" in line
    )


def rows_in(text: str, is_compact: bool = False) -> list[Row]:
    """Without spaces in any row, or if `is_compact`, each character is a cell."""
    limits.GENRE_CELLS.enforce(len(text) // 40, "this drawing is as long as one of")
    has_bars = "|" in text
    lines = [
        (number, line)
        for number, line in enumerate(lines_of(text))
        if line.strip(' "') and not is_ruler(line, has_bars)
    ]
    if "." in text:  # then empty cells are written out, and a line of separators is only a gap
        lines = [(number, line) for number, line in lines if line.strip(' \t,;"')]
    joined = "\n".join(line for _, line in lines)
    separator = next((sign for sign in ",;" if sign in joined), None)
    if separator or re.search(r"\t\t|^\t.*\t", joined, re.MULTILINE):
        return list(_without_padding([_fields(n, line, separator or "\t") for n, line in lines]))
    lines = [(number, line) for number, line in lines if line.strip()]
    is_compact = is_compact or not any(len(line.split()) > 1 for _, line in lines)
    pattern = re.compile(r"\S") if is_compact else _WORD
    found = [(n, list(pattern.finditer(line.translate(_BARS)))) for n, line in lines]
    return [Row(n, [x[0].strip('"') for x in row], [x.end() for x in row]) for n, row in found]


def _fields(number: int, line: str, separator: str) -> Row:
    cells = [field.strip(' \t"') for field in line.split(separator)]
    return Row(number, cells, list(range(len(cells))))


def _without_padding(rows: list[Row]) -> Iterator[Row]:
    """Where empty cells are written as '.', a last column of empty fields is no column."""
    is_padded = any("." in row.cells for row in rows) and not any(row.cells[-1] for row in rows)
    return (row.part(0, -1) if is_padded else row for row in rows)


def as_square(rows: list[Row]) -> list[Row] | None:
    """The rows if they form a square, or the square that stands on one line."""
    if len(rows) > 1:
        return rows if all(len(row.cells) == len(rows) for row in rows) else None
    side = math.isqrt(len(rows[0].cells))
    if side < 4 or side * side != len(rows[0].cells):
        return None
    return [rows[0].part(start, start + side) for start in range(0, side * side, side)]


def require_rectangle(rows: list[Row]) -> None:
    if not rows:
        raise PuzzleError("the drawing is empty")
    lengths = [len(row.cells) for row in rows]
    width = max(dict.fromkeys(lengths), key=lengths.count)
    for row in rows:
        if len(row.cells) != width:
            cause = f"this row has {counted(len(row.cells), 'cell')} and the others have {width}"
            raise PuzzleError(cause, row=row.number)


def refuse_drawn_walls(text: str, has_margins: bool) -> None:
    """Bars and rulers are skipped, so they must not be all that shows some regions."""
    lines = [(number, line) for number, line in enumerate(lines_of(text)) if line.strip()]
    rulers = [(n, line) for n, line in lines if is_ruler(line, "|" in text)]
    barred = [(n, line) for n, line in lines if (n, line) not in rulers]
    odd = [n for n, line in rulers if re.search(r"\+ {2,}|(?<=\S) {2,}\+", line.strip())]
    bars = [(n, line.count("|")) for n, line in barred]
    first, *_, last = [n for n, number in bars if number] * 2 or [0, 0]  # a margin has no bars
    within = [(n, number) for n, number in bars if first <= n <= last or not has_margins]
    odd += [n for n, number in within if number != within[0][1]]
    if odd:
        cause = "the lines between cells are not read; give regions as a grid of letters"
        raise PuzzleError(cause, row=min(odd))


def boxes_in(text: str, rows: list[Row]) -> tuple[int, int]:
    """The height and width of the boxes that rulers, bars or gaps set apart; 0 for none."""
    lines = lines_of(text)
    if len({row.number for row in rows}) < len(rows) or rows[0].ends[:2] == [0, 1]:
        return 0, 0  # one line, or a spreadsheet's fields
    gaps = [
        [
            lines[row.number][end : later - len(cell)]
            for end, later, cell in zip(row.ends, row.ends[1:], row.cells[1:])
        ]
        for row in rows
    ]
    bars = [{gap.strip(' \t"') for gap in column} for column in zip(*gaps)]
    spaces = [set(map(len, column)) for column in zip(*gaps)]
    between = ["".join(lines[a.number + 1 : b.number]) for a, b in pairwise(rows)]
    rulers = [
        {(b.number - a.number > 1, frozenset(x) - set(" \t"))}
        for (a, b), x in zip(pairwise(rows), between)
    ]
    has_bars = any(map(any, bars))
    height, width = _period(rulers), _period(bars) if has_bars else _period(spaces)
    is_table = all(map(str.strip, between)) or not any(map(str.strip, between[1:]))
    if (has_bars and not width and not all(map(all, bars))) or not (height or is_table):
        refuse_doubt(
            "the lines in this grid draw no boxes; remove them, and give any regions", row=0
        )
    return height, width


def _period(separators: Sequence[Set[object]]) -> int:
    """The first n for which every nth separator is unlike all the others."""
    side = len(separators) + 1
    for period in (n for n in range(2, side) if side % n == 0):
        marked = set().union(*separators[period - 1 :: period])
        if all(marked.isdisjoint(x) for n, x in enumerate(separators, 1) if n % period):
            return period
    return 0
