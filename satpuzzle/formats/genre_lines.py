"""What one line of a genre's plain file is: a comment, a title, a size or a row."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from satpuzzle.board.rows import is_ruler, rows_in
from satpuzzle.errors import PuzzleError
from satpuzzle.families import titles
from satpuzzle.formats.headings import FILLER
from satpuzzle.geometry.drawing import TIMES
from satpuzzle.language.genre import Genre
from satpuzzle.words import quoted

CELL_NAME = re.compile(r"r[0-9]{1,9}c[0-9]", re.IGNORECASE)

_WORD = re.compile(r"[^\W\d_]{3,}+")
_NOTE = re.compile(
    r"(?<!\S)(?://|#++[ \t]*+(?:[^\s#.,;]{1,20}+[ \t]++)??[^\s#.,;]{0,3}?[^\W\d_]{2}).*"
)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,6}[!?]")
_SIZE = re.compile(rf"([1-9][0-9]?[0-9]?)(?:(?:\s*+(?:[,;]|{TIMES})\s*+|\s++)([0-9]{{1,3}}))?")
_DATE = re.compile(r"[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{2,4}")
_NUMBERED = re.compile(r"(?:No\.? ?|#)[0-9]{2,9}|No\.? ?[0-9]")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def bare(self) -> str:
        return self.text.strip(FILLER)

    @property
    def cells(self) -> list[str]:
        """If it is a row. Groups such as "53. .7. ..." are taken apart."""
        cells = [cell for row in rows_in(self.text) for cell in row.cells]
        is_grouped = any(len(cell) > 1 and re.search(r"^0[0-9]|\.", cell) for cell in cells)
        is_grouped |= len(cells) > 1 and all(len(cell) > 2 and cell.isdecimal() for cell in cells)
        return list("".join(cells)) if is_grouped else cells

    @property
    def size(self) -> tuple[int, int] | None:
        """If it is a size line."""
        size = _SIZE.fullmatch(self.bare)
        is_size = size and (size[2] or len(size[1]) < 3)
        return (int(size[1]), int(size[2] or size[1])) if size and is_size else None

    @property
    def is_whole_square(self) -> bool:
        """Whether it is one word, with a character for each cell of a square board."""
        side = math.isqrt(len(self.bare))
        is_word = not re.search(r"[\s,;|]", self.bare) and not is_ruler(self.bare, False)
        return side >= 4 and side * side == len(self.bare) and is_word

    def refused(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, line=self.number)


def lines_in(text: str) -> Iterator[Line]:
    """Without comments. A "#" may be a wall, so it starts a comment only before a word."""
    for number, line in enumerate(normalize("NFKC", text).split("\n"), 1):
        note = _NOTE.search(line) if "#" in line or "//" in line else None
        is_note = note and (note[0].startswith("//") or _has_words(note[0]))
        if not (note and is_note) or _SPREADSHEET_ERROR.match(note[0]):
            yield Line(number, line)
        elif rest := line[: note.start()].rstrip():
            yield Line(number, rest)


def is_title(line: Line, neighbour: Line | None, genre: Genre, grid: str) -> bool:
    """A line that could be a row of the grid, even a mistyped one, is a row."""
    if not _is_prose(line, genre, grid):
        return False
    first_word = re.split(r"\W", line.bare.lower())[0]
    if CELL_NAME.search(line.text) or (
        first_word in genre.puzzle_keys
        and len(_WORD.findall(line.text)) == 1
        and first_word != "board"
    ):
        raise line.refused(f"{quoted(line.bare)} looks like a key; write it as 'key: value'")
    row = [] if neighbour is None or _is_prose(neighbour, genre, grid) else neighbour.cells
    if _holds_a_row(line, row):
        raise line.refused("this is a row with a word beside it; start a remark with '# '")
    if len(row) != len(line.cells) or set(line.cells[1:]) == {""}:  # a spreadsheet pads a title
        return True
    if set(row).isdisjoint(line.cells) or re.search("[A-Z][a-z]{2}", line.text):
        raise line.refused(
            f"{quoted(line.bare)} could be a row or a title; start a title with '# '"
        )
    return False


def _has_words(text: str) -> bool:
    return any(len(set(word.lower())) > 1 for word in re.findall(r"[^\W\d_]{2,}+", text))


def _is_prose(line: Line, genre: Genre, grid: str) -> bool:
    words = _WORD.findall(line.text)
    if _SPREADSHEET_ERROR.search(line.text):
        return False
    if _NUMBERED.fullmatch(line.bare) and not genre.legends[grid].can_read(line.bare):
        return True
    if not genre.regions_in(grid):
        can_read = genre.legends[grid].can_read
        return any(len({x for x in word if not can_read(x)}) > 1 for word in words)
    fields = re.findall(r"[^\s,;]+", line.bare)  # the rows of such a grid are letters too
    if len(fields) == 1:
        return bool(re.fullmatch(r"[A-Z][a-z]{2,}+[\W0-9]*+", line.bare))
    return not any(map(str.__eq__, fields, fields[1:])) and any(len(set(x)) > 2 for x in words)


def _holds_a_row(line: Line, row: list[str]) -> bool:
    """Whether it has the length of a row, or empty cells, once its words are left out."""
    fields = re.findall(r"[^\s,;]+", _DATE.sub("", line.bare))
    if any(len(field) == len(row) > 2 and len(set(field) & set(row)) > 1 for field in fields):
        return not titles.is_credit(line.bare)
    rest = [field for field in fields if not _WORD.search(field)]
    has_blanks = rest.count(".") > 1 or any(".." in x and x != "..." for x in rest)
    return has_blanks or len(rest) >= len(row) > 3 or max(map(len, rest), default=0) >= 16
