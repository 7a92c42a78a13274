"""The rows of a drawn grid, split into cells however they are spaced, separated or ruled."""

import math
import re
from collections import Counter
from textwrap import dedent
from typing import NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.files import lines_of
from satpuzzle.words import counted

NO_CELL = " "
"""A place between or beside hexagons or triangles."""
BARS = "|¦\N{BOX DRAWINGS LIGHT VERTICAL}┃║┆┊╎"
_WRITTEN_BLANK = re.compile("[-._?\N{MIDDLE DOT}]")

_BARS = str.maketrans(dict.fromkeys(BARS, " "))
_RULER = re.compile(r"[-+=:|\s\u2500-\u257f]++")


class Row(NamedTuple):
    number: int
    """The line of the text, from 0."""
    cells: list[str]
    text: str = ""
    """That line, unless the cells are its fields."""
    skipped: int = 0
    """The cells of the line that come before these."""

    def part(self, start: int, end: int) -> "Row":
        start = range(len(self.cells) + 1)[start - (start < 0)]
        return Row(self.number, self.cells[start:end], self.text, self.skipped + start)

    @property
    def ends(self) -> list[int]:
        """Where each cell lies on the line: its last column, or the number of its field."""
        if not self.text:
            return list(range(self.skipped, self.skipped + len(self.cells)))
        pattern = r"\S" if len(self.text.translate(_BARS).split()) < len(self.cells) else r"\S+"
        ends = [found.end() for found in re.finditer(pattern, self.text.translate(_BARS))]
        return ends[self.skipped :][: len(self.cells)]


def is_ruler(line: str, has_bars: bool, signs: str = "") -> bool:
    """Dashes, and the `signs` of clues, may be a row of cells, unless bars rule the grid too."""
    if not _RULER.fullmatch(line):
        return False
    if has_bars and "|" not in line and re.search("--|==", line):
        return True
    if signs and set(line) <= {*signs, "-", " ", "|"} and not set(line).isdisjoint(signs):
        return False
    return bool(re.search(r"--[+|]|[+|]:?--|\+-|-\+|==|[─━═┄┈╌]", line))


def has_blank(text: str, signs: str) -> bool:
    """Whether some empty cell is written out."""
    return any(found[0] not in signs for found in _WRITTEN_BLANK.finditer(text))


def rows_in(text: str, is_compact: bool = False, signs: str = "") -> list[Row]:
    """Without spaces in any row, or if `is_compact`, each character is a cell."""
    has_bars, has_blanks = "|" in text, has_blank(text, signs)
    lines = [
        (number, line)
        for number, line in enumerate(
            lines_of(dedent(text) if has_blanks and "\t" in text else text)
        )
        if line.strip(' "') and not is_ruler(line, has_bars, signs)
    ]
    joined = "\n".join(line for _, line in lines)
    separator = next((sign for sign in ",;" if sign in joined), None)
    # Where empty cells are written out, a tab is white space. Elsewhere it ends a field.
    tabs = r"\S\t\t++\S|^\t\t|^\t.*\t" if has_blanks else r"\t\t|^\t|\t$"
    if separator or ("\t" in joined and re.search(tabs, joined, re.MULTILINE)):
        return _without_padding([_fields(n, line, separator or "\t") for n, line in lines])
    rows = [Row(n, x.translate(_BARS).split(), x) for n, x in lines if x.strip()]
    if is_compact or not any(len(row.text.split()) > 1 for row in rows):
        return [row._replace(cells=list("".join(row.cells))) for row in rows]
    width = max(len(row.cells) for row in rows)
    return [row._replace(cells=_spaced(row.cells, width)) for row in rows]


def _spaced(words: list[str], width: int) -> list[str]:
    """One row may be run together among others that are spaced, and so may all between bars."""
    if len(words) == 1 and (len(words[0]) == width or "." in words[0]):
        return list(words[0])
    return [word.strip('"') for word in words]


def _fields(number: int, line: str, separator: str) -> Row:
    if '"' in line:  # a quoted field may hold a list
        line = re.sub('"[^"]*+"', lambda quoted: quoted[0].replace(separator, " "), line)
    return Row(number, [field.strip(' \t"') for field in line.split(separator)])


def _without_padding(rows: list[Row]) -> list[Row]:
    """Where empty cells are all written as '.', an empty row or last column is no part of it."""
    used = [row for row in rows if any(row.cells)]
    is_written = any(not {*".-_"}.isdisjoint(row.cells) for row in used)
    if not is_written or any("" in row.cells[1:-1] for row in used):
        return rows
    return used if any(row.cells[-1] for row in used) else [row.part(0, -1) for row in used]


def as_square(rows: list[Row]) -> list[Row] | None:
    """The rows if they form a square, or the square that stands on one line."""
    if len(rows) > 1:
        return rows if all(len(row.cells) == len(rows) for row in rows) else None
    side = math.isqrt(len(rows[0].cells))
    return folded(rows[0], side) if side >= 4 and side * side == len(rows[0].cells) else None


def folded(row: Row, width: int) -> list[Row]:
    """The rows of a board that stands on one line."""
    return [Row(row.number, row.cells[at : at + width]) for at in range(0, len(row.cells), width)]


def as_pencil_marks(row: Row) -> Row:
    """A line with a character for each digit of each cell has a word for each cell instead."""
    side = round(len(row.cells) ** (1 / 3))
    if side not in (6, 9) or side**3 != len(row.cells):  # 64 characters are an 8x8 board
        return row
    words = ["".join(row.cells[at : at + side]) for at in range(0, side**3, side)]
    return Row(row.number, words)


def require_rectangle(rows: list[Row]) -> None:
    if not rows:
        raise PuzzleError("the drawing is empty")
    if len({len(row.cells) for row in rows}) > 1:
        ((width, _),) = Counter(len(row.cells) for row in rows).most_common(1)
        odd = next(row for row in rows if len(row.cells) != width)
        cause = f"this row has {counted(len(odd.cells), 'cell')} and the others have {width}"
        raise PuzzleError(cause, row=odd.number)
