"""What one line of a plain file is: a comment, a title, a setting or a row."""

import math
import re
from collections.abc import Collection, Container
from typing import NamedTuple
from unicodedata import normalize

from satpuzzle.board import tables
from satpuzzle.board.rows import is_ruler, rows_in
from satpuzzle.errors import PuzzleError
from satpuzzle.families import titles
from satpuzzle.formats.markup import without_tables
from satpuzzle.formats.plain import arrays
from satpuzzle.language.notation import Notation
from satpuzzle.words import quoted

CELL_NAME = re.compile(r"r[0-9]{1,9}c[0-9]", re.IGNORECASE)
FILLER = ' \t,;"'
HEADING = re.compile(r"(?>.*?[A-Za-z][a-z]{2}).*[\s:=]|.*?[A-Z][a-z]{2}")

_WORD = re.compile(r"[^\W\d_]{3,}+")
_SETTING = re.compile(r"([^\W\d][\w -]{0,40}?)\s{0,40}[:=](.*)")
_NOTE = re.compile(
    r"(?<!\S)(?://|#++[ \t]*+(?:[^\s#.,;]{1,20}+[ \t]++)??[^\s#.,;]{0,3}?[^\W\d_]{2}).*"
)
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,6}[!?]")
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
        is_grouped &= not re.search(r"[0-9]\.0(?:[,;\t]|$)", self.text) or not re.search(
            "[,;\t]", self.text
        )
        is_grouped |= len(cells) > 1 and all(len(cell) > 2 and cell.isdecimal() for cell in cells)
        return list("".join(cells)) if is_grouped else cells

    @property
    def setting(self) -> tuple[str, str]:
        """Its key and value, if it has the form of one."""
        if not (setting := _SETTING.fullmatch(self.bare)):
            return "", ""
        return setting[1].lower().replace("neighbors", "neighbours"), setting[2].strip(FILLER)

    @property
    def is_whole_square(self) -> bool:
        """Whether it is one word, with a character for each cell of a square board."""
        side = math.isqrt(len(self.bare))
        is_word = not re.search(r"[\s,;|]", self.bare) and not is_ruler(self.bare, False)
        return side >= 4 and side * side == len(self.bare) and is_word

    @property
    def may_be_row(self) -> bool:
        return bool(self.bare) and not (self.setting[0] or HEADING.match(self.text))

    def refused(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, line=self.number)


def lines_in(
    text: str, notations: Collection[Notation], naming: Container[int]
) -> tuple[list[Line], set[int]]:
    """Those that are no comments, and the numbers of those that are.

    If "#" is among the signs of clues, it starts a comment only before a word. It starts none on
    the lines that are `naming` a genre.
    """
    signs = "".join(notation.signs for notation in set(notations))
    is_square = bool(notations) and all(notation.is_square for notation in notations)
    written = _written_out(normalize("NFKC", text), signs, is_square)
    lines, comments = list[Line](), set[int]()
    for index, (number, line) in enumerate(written):
        if number in naming:
            line = line.lstrip("#/ ")
        if "#" in line or "//" in line:
            rest = Line(number, _without_note(line))
            near = [*lines[-1:], *map(Line._make, written[index + 1 : index + 2])]
            if not rest.text or ("#" not in signs and _is_hashed(rest, near)):
                comments.add(number)
                continue
            line = rest.text
        if line or not lines or lines[-1].text:
            lines.append(Line(number, line))
    return lines, comments


def _written_out(text: str, signs: str, is_square: bool) -> list[tuple[int, str]]:
    """Each row of a table or an array is a line, with a mark for each of its cells."""
    lines = text.split("\n")
    kept = [
        (n, x)
        for n, x in enumerate(
            without_tables(lines, is_square=is_square) if "|" in text else lines, 1
        )
        if x is not None
    ]
    if tables.may_be_framed(text):
        try:
            framed = tables.framed([line for _, line in kept], signs)
            kept = [(number, x) for (number, _), x in zip(kept, framed) if x is not None]
        except PuzzleError as error:
            error.line, error.row = kept[error.row or 0][0], None
            raise
    has_arrays = set("[{(").isdisjoint(signs) and re.search(r"[\[{]|\(\s*+\(", text)
    return list(arrays.as_rows(kept)) if has_arrays else kept


def _without_note(line: str) -> str:
    note = _NOTE.search(line)
    is_note = note and (note[0].startswith("//") or _has_words(note[0]))
    is_note = is_note and note and not _SPREADSHEET_ERROR.match(note[0])
    return line[: note.start()].rstrip() if note and is_note else line


def _is_hashed(line: Line, near: list[Line]) -> bool:
    """Whether it starts with "# " and could not be a row, as the lines beside it show."""
    if not re.match(r"#(\s|$|[A-Z][\w ])", line.bare):
        return False
    cells = line.cells
    fits = (len(x.cells) == len(cells) or x.cells[1:2] == [str(len(cells))] for x in near)
    return len(cells) == 1 or max(map(len, cells)) > 1 or not any(fits)


def is_title(line: Line, neighbour: Line | None, notation: Notation, grid: str) -> bool:
    """A line that could be a row of the grid, even a mistyped one, is a row."""
    if _is_lettered_row(line, neighbour, notation, grid):
        return False
    if neighbour and _names_columns(line, neighbour) and not notation.regions_in(grid):
        cause = "this line names the columns, so each row may start with its number"
        raise line.refused(f"{cause}; remove the names and the numbers")
    is_above = not neighbour or neighbour.number > line.number
    is_apart = neighbour and (neighbour.number > line.number + 1 or neighbour.setting[0])
    if is_apart and not notation.regions_in(grid):
        neighbour = None
    if not _is_prose(line, notation, grid):
        is_as_wide = neighbour and len(neighbour.cells) == len(line.cells)
        return is_above and not is_as_wide and _is_label(line, notation, grid)
    first_word = re.split(r"\W", line.bare.lower())[0]
    is_key = first_word in notation.puzzle_keys and first_word != "board"
    if CELL_NAME.search(line.text) or (is_key and len(_WORD.findall(line.text)) == 1):
        raise line.refused(f"{quoted(line.bare)} looks like a key; write it as 'key: value'")
    row = [] if neighbour is None or _is_prose(neighbour, notation, grid) else neighbour.cells
    if _holds_a_row(line, row):
        raise line.refused("this is a row with a word beside it; start a remark with '# '")
    if len(row) != len(line.cells) or set(line.cells[1:]) == {""}:  # a spreadsheet pads a title
        return True
    if not (set(row).isdisjoint(line.cells) or re.search("[A-Z][a-z]{2}", line.text)):
        return False
    if notation.regions_in(grid) or not re.search("[a-z]{2}", line.text):
        raise line.refused(
            f"{quoted(line.bare)} could be a row or a title; start a title with '# '"
        )
    return True


def _is_lettered_row(line: Line, neighbour: Line | None, notation: Notation, grid: str) -> bool:
    """Where letters may stand for numbers, a row is told by its length and its one letter case."""
    if not notation.symbols_in(grid) or not (line.text.isupper() or line.text.islower()):
        return False
    if notation.is_square and line.is_whole_square and (len(line.bare) > 25 or "." in line.bare):
        return True
    cells, others = line.cells, neighbour.cells if neighbour else []
    is_alike = len(cells) == len(others) and any(map(str.isalpha, others))
    is_mixed = len(cells) == len(others) and not all(map(str.isalpha, cells))
    return (is_alike or is_mixed) and all(len(cell) <= 1 for cell in cells)


def _names_columns(line: Line, below: Line) -> bool:
    """As in "A B C" above "1 . 2 .", or in a table that pandas wrote with its index."""
    if not re.match(r"[\s,;]*+[^\W\d_]", line.text) or line.number > below.number:
        return False
    names = [cell for cell in line.cells if cell]
    is_heading = not line.cells[0] or all(len(x) == 1 and x.isalpha() for x in names)
    has_label = below.cells[:1] in (["0"], ["1"]) and len(below.cells) == len(names) + 1
    return is_heading and has_label and len(set(names)) == len(names) > 1


def _has_words(text: str) -> bool:
    return any(len(set(word.lower())) > 1 for word in re.findall(r"[^\W\d_]{2,}+", text))


def _is_prose(line: Line, notation: Notation, grid: str) -> bool:
    words, can_read = _WORD.findall(line.text), notation.legends[grid].can_read
    if _SPREADSHEET_ERROR.search(line.text):
        return False
    if _NUMBERED.fullmatch(line.bare) and not (
        can_read(line.bare) or all(map(can_read, line.cells))
    ):
        return True
    if not notation.regions_in(grid):
        return any(len({x for x in word if not can_read(x)}) > 1 for word in words)
    fields = re.findall(r"[^\s,;]+", line.bare)  # the rows of such a grid are letters too
    if len(fields) == 1:
        return bool(re.fullmatch(r"[A-Z][a-z]{2,}+[\W0-9]*+", line.bare))
    return not any(map(str.__eq__, fields, fields[1:])) and any(len(set(x)) > 2 for x in words)


def _is_label(line: Line, notation: Notation, grid: str) -> bool:
    """As "P1" and "(c) 2020" are, which have no word."""
    letters, can_read = re.findall(r"[^\W\d_]", line.bare), notation.legends[grid].can_read
    has_cells = re.search(r"[-._?*#,;\t]|[0-9] [0-9]", line.bare) or notation.regions_in(grid)
    return not (has_cells or all(map(can_read, letters))) and len(set(letters)) == len(letters)


def _holds_a_row(line: Line, row: list[str]) -> bool:
    """Whether it has the length of a row, or empty cells, once its words are left out."""
    fields = re.findall(r"[^\s,;]+", _DATE.sub("", line.bare))
    if any(len(field) == len(row) > 2 and len(set(field) & set(row)) > 1 for field in fields):
        return not titles.is_credit(line.bare)
    rest = [field for field in fields if not _WORD.search(field)]
    runs = re.findall(r"[-.?*0-9]++", line.bare)
    has_blanks = rest.count(".") > 1 or any(".." in x and x != "..." for x in rest)
    has_blanks |= any(len(x) == len(row) > 2 and x.count(".") > 1 and x[0] == "." for x in runs)
    return has_blanks or len(rest) >= len(row) > 3 or max(map(len, rest), default=0) >= 16
