"""What each line of a plain grid file is: a row, a heading or a comment; and the cells of a row."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import normalize

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.families.clues.puzzle import LEGEND
from satpuzzle.families.titles import is_credit
from satpuzzle.formats.headings import FILLER, Heading, is_setting
from satpuzzle.formats.markup import without_tables

_CELLS = {*LEGEND, "#", "x", "X"}
_ROW = re.compile(f"[{re.escape(''.join(_CELLS) + FILLER)}]*+")
_UNKNOWN_MARKS = re.compile(r"[-._?]")
_WORD = re.compile(r"[^\W\d_oOfFxX]{3}")
_COMMENT = re.compile(r"#(\s|$)|//")
_NOTE = re.compile(r"(?<=\S)[ \t]++(?:#[ \t]|//).*")
_RUN_OF_MARKS = re.compile(r"(?<![^\s,;:|])(?:[-._?*0-9]++[ \t,;]?+)++")
_DATE = re.compile(r"[0-9]{1,4}([-.])[0-9]{1,2}\1[0-9]{2,4}")
_SECTION = re.compile(r"[0-9]++(?:\.[0-9]++)++")
_PARAGRAPH = re.compile(rf"(?m)^(?:(?!.*?{_WORD.pattern})[ \t]*+[^\s:=][^\n:=]*+(?:\n|\Z))++")


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]
    """One string a field; "" for an empty one."""

    @property
    def bare(self) -> str:
        return self.text.strip(FILLER)


@dataclass(slots=True)
class Block:
    """Rows with no other line among them, and the heading above them."""

    rows: list[Line] = field(default_factory=list)
    heading: Heading = field(default_factory=Heading)
    has_size: bool = False  # known from a blank line after it, so that it cannot be a row
    comments: list[int] = field(default_factory=list)  # their lines


_END = Line(0, "", [])


def blocks(text: str) -> list[Block]:
    _refuse_too_many_cells(text)
    found = [Block()]
    for line, following in pairwise(chain(_lines(text), [_END])):
        block = found[-1]
        if not line.cells:
            found += [Block()] if block.rows else []
        elif is_comment(line.bare) and not _could_be_in_grid(line, block, following):
            block.comments.append(line.number)
        elif is_row(line.text) or (block.rows and not _starts_a_board(line, block)):
            block.rows.append(line)
        elif block.rows:
            if is_setting(line.bare) and not following.cells and not found[0].heading.settings:
                raise PuzzleError("a setting goes above its grid, not below", line=line.number)
            found.append(Block())
            _read_heading(line, found[-1], following)
        else:
            _read_heading(line, block, following)
    if not found[-1].rows:
        footer = found.pop().heading
        (found[-1].heading if found else Heading()).add_footer(footer)
    return found


def is_row(text: str) -> bool:
    return bool(_ROW.fullmatch(text))


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


def _refuse_too_many_cells(text: str) -> None:
    """From the text alone, since a line costs a hundred times its length once it is split."""
    slack = 1000  # for the marks in a size line
    for paragraph in _PARAGRAPH.finditer(text) if len(text) > limits.CELLS.most else ():
        rows = paragraph[0]
        if len(rows) > limits.CELLS.most:
            cells = max(sum(map(rows.count, marks)) for marks in (_CELLS, ",;", "\n"))
            limits.CELLS.enforce(cells - slack, "the grid has at least")


def _lines(text: str) -> Iterator[Line]:
    """Of several blank lines together, only the first."""
    written = normalize("NFKC", text).splitlines()
    lines = list(without_tables(written)) if "|" in text else written
    rows = "\n".join(filter(is_row, filter(None, lines))) if "\t" in text else ""
    # Where unknown cells are written out, a tab is white space. Elsewhere it ends a field.
    tabbed = re.search(r"\S\t\t++\S" if _UNKNOWN_MARKS.search(rows) else r"\S\t|\t\S", rows)
    previous = None
    for number, line in enumerate(lines, 1):
        if line or (line is not None and previous != ""):
            line = _without_note(line) if "#" in line or "//" in line else line
            separator = next(filter(line.__contains__, ",;\t" if tabbed else ",;"), None)
            yield Line(number, line, _fields(line, separator))
        previous = line


def _without_note(line: str) -> str:
    """A comment with a word in it may follow a row or a setting."""
    note = _NOTE.search(line)
    return line[: note.start()] if note and _WORD.search(note[0]) else line


def _fields(line: str, separator: str | None) -> list[str]:
    if separator:
        short = len(line) <= csv.field_size_limit()
        fields = next(csv.reader([line], delimiter=separator)) if short else line.split(separator)
        return [cell.strip() for cell in fields]
    words = line.replace('"', "").split()
    return list(words[0]) if len(words) == 1 else words


def _could_be_in_grid(line: Line, block: Block, following: Line) -> bool:
    """Whether what looks like a comment is rather a row that starts with "#"."""
    beside = [*block.rows[-1:], *([following] if following.bare != "#" else [])]
    fits = any(len(other.cells) == len(line.cells) for other in beside)
    fits |= bool(block.rows) and block.rows[0].cells[1:2] == [str(len(line.cells))]
    return fits and is_row(line.text)


def _starts_a_board(line: Line, block: Block) -> bool:
    """For a line right below a row, as where files were joined end to end."""
    if is_setting(line.bare):
        return True
    is_as_wide = len(line.cells) == len(block.rows[-1].cells) and not re.search(
        "[a-z]{3}", line.text
    )
    is_prose = re.search(r"[^\W\d_]{3}", line.text) and len(set(line.bare) - _CELLS) > 2
    return bool(is_prose) and not is_as_wide and not any(_rows_in(line, block.rows[-1]))


def _read_heading(line: Line, block: Block, following: Line) -> None:
    if block.heading.set(line.bare, line.number):
        return
    if _is_above_labelled_rows(line, following):
        cause = "this line names the columns, so each row may start with its number"
        raise PuzzleError(f"{cause}; remove the names and the numbers", line=line.number)
    rows = list(_rows_in(line, following))
    if _could_be_row(line, following) or not all(map(_SECTION.fullmatch, rows)):
        block.rows.append(line)
    else:
        block.heading.skip(line.bare, line.number, is_doubtful=bool(rows))


def _is_above_labelled_rows(line: Line, following: Line) -> bool:
    """As in "A B C" above "1 . 2 .", or in a table that pandas wrote with its index."""
    names = [cell for cell in line.cells if cell]
    is_heading = not line.cells[0] or all(len(name) == 1 for name in names)
    has_label = following.cells[:1] in (["0"], ["1"]) and len(following.cells) == len(names) + 1
    return is_heading and has_label and len(names) > 1


def _could_be_row(line: Line, following: Line) -> bool:
    marks = [mark for mark in line.text if mark not in FILLER]
    share = sum(mark in _CELLS for mark in marks) / len(marks)
    has_word = _WORD.search(line.text)
    long_cells = sum(len(cell) > 1 for cell in line.cells)
    as_wide = 2 * long_cells <= len(line.cells) == len(following.cells)
    is_repetitive = len(set(marks) - _CELLS) <= 2  # as "HHFH" is, in another program's marks
    if as_wide and (is_repetitive or not has_word):
        return True
    return not has_word and share >= 0.75 and len(marks) > 4


def _rows_in(line: Line, neighbour: Line) -> Iterator[str]:
    """What may be a row with a label or a note beside it, which must not pass for a title."""
    for run in _RUN_OF_MARKS.findall(line.text):
        marks = re.sub(r"[ \t,;]", "", run)
        is_a_name = _DATE.fullmatch(marks) or (_SECTION.fullmatch(marks) and is_credit(line.bare))
        is_as_wide = len(marks) == len(neighbour.cells) > 2 and not is_a_name
        if (is_as_wide and _UNKNOWN_MARKS.search(marks)) or (".." in marks and marks != "..."):
            yield marks
