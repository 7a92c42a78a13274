"""The first stage of reading a grid: each cell that is drawn as spaces is written as '.'.

A cell keeps its place on its line, and so do the bars and rulers that may draw boxes.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import dedent

from satpuzzle.board.rows import BARS, has_blank, is_ruler
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.files import lines_of

SPACES = (
    "spaces may stand for empty cells here, and it is not clear for how many; write each as '.'"
)

_BAR = re.compile(f"([{BARS}])")
_FRAME = re.compile(r"\s*+(?=.*?(?:--|==|___))[-=_+*.:'`#!~ ]++")
_CORNERS = re.compile(r"\s*+\+(?: ++\+)++\s*+")
_WORD = re.compile(r"\S+")


def written_out(text: str, signs: str) -> str:
    """The same lines, of which those that only pad a frame's cells are left empty."""
    if not may_be_framed(text):
        return text
    return "".join(f"{line or ''}\n" for line in framed(lines_of(text), signs))


def without_spaces(text: str, signs: str, is_sized: bool) -> str:
    """For a grid with no frame."""
    if not has_spaces_as_cells(lines := lines_of(text), signs):
        return text
    if (rows := spaced_out(lines, is_sized)) is None:
        refuse_doubt(SPACES, row=0)
    return "".join(f"{row}\n" for row in rows or lines)


def framed(lines: Sequence[str], signs: str = "") -> Iterator[str | None]:
    """Each line again, or None if it only pads some cells. `signs` are those of the clues.

    An error's `row` is the index of its line.
    """
    lines = lines if "+" in signs else _with_bars_between_corners(lines)
    if any("-!-" in line for line in lines):  # as Simple Sudoku draws its bars
        lines = [line if re.search("[a-z]{2}", line) else line.replace("!", "|") for line in lines]
    top = 0
    for is_table, group in groupby(lines, lambda x: bool(_BAR.search(x) or _FRAME.fullmatch(x))):
        run = list(group)
        try:
            yield from _table(run, signs) if is_table and any(map(_BAR.search, run)) else run
        except PuzzleError as error:
            error.row = top
            raise
        top += len(run)


def may_be_framed(text: str) -> bool:
    return bool(_BAR.search(text)) or "+ " in text or "-!-" in text


def _with_bars_between_corners(lines: Sequence[str]) -> list[str]:
    """A Slitherlink is often drawn with only a + at each corner."""
    drawn, height, gaps = list(lines), 0, list[int]()
    for index, (above, row, below) in enumerate(zip(lines, lines[1:], lines[2:])):
        if _CORNERS.fullmatch(above) and above.rstrip() == below.rstrip():
            places = list(zip(above := above.rstrip(), row.ljust(len(above))))
            is_inside = row.rstrip() == row[: len(above)].rstrip()
            if is_inside and all(mark == " " for corner, mark in places if corner == "+"):
                ruler = above.lstrip().replace(" ", "-").rjust(len(above))
                cells = "".join("|" if corner == "+" else mark for corner, mark in places)
                drawn[index : index + 3] = ruler, cells, ruler
                height, gaps = (
                    height + 1,
                    gaps + [index + 1] * (len(row) < len(above) - 2 and not row.strip()),
                )
                if [x.rstrip() for x in lines[index + 4 : index + 5]] != [above]:
                    if gaps and height > max(above.count("+") - 1, 2):
                        cause = "this may be a row with no clue, or a gap between two boards"
                        refuse_doubt(f"{cause}; write '.' in a cell, or a title", row=gaps[0])
                    height, gaps = 0, []
    return drawn


def _table(run: list[str], signs: str) -> list[str | None]:
    parts = {n: _BAR.split(x) for n, x in enumerate(run) if _BAR.search(x)}
    edges = {n + step for n in parts for step in (-1, 1)} - parts.keys()
    lines: list[str | None] = [_as_ruler(x) if n in edges else x for n, x in enumerate(run)]
    parts = {n: own for n, own in parts.items() if not is_ruler(run[n], True)}
    usual = Counter(map(len, parts.values())).most_common(1)
    parts = {n: own for n, own in parts.items() if len(own) == usual[0][0] > 3}
    columns = {k: [x[k] for x in parts.values()] for k in range(2, usual[0][0] - 1, 2) if parts}
    if any(" " in field.strip() or len(field) > 2 for x in columns.values() for field in x):
        columns = {k: fields for k, fields in columns.items() if any(fields)}  # || is one bar
    if _are_single_cells(list(columns.values())):
        padding = _padding(run, {n: "".join(own[k] for k in columns) for n, own in parts.items()})
        written = [
            [x if x.strip() else ".".center(len(x)) for x in own] for own in columns.values()
        ]
    else:
        padding, written = set(), _by_position(list(columns.values()), signs)
    for (number, own), fields in zip(parts.items(), zip(*written)):
        for index, field in zip(columns, fields):
            own[index] = field
        lines[number] = None if number in padding else "".join(own)
    return lines


def _as_ruler(line: str) -> str:
    """Whatever its corners are drawn with."""
    return re.sub(r"^(\s*+)[-=]|[*.:'`#!]", r"\1+", re.sub("[_~]", "-", line))


def _are_single_cells(columns: list[list[str]]) -> bool:
    """Whether a bar stands between each two cells."""
    if any(len(field.split()) > 1 for fields in columns for field in fields):
        return False
    if not _is_aligned(columns):
        return True
    longest = max((len(field.strip()) for fields in columns for field in fields), default=0)
    is_only_a_frame = len(columns) == 1 and len(columns[0][0]) > longest + 2
    return not is_only_a_frame and all(map(_lines_up, columns))


def _is_aligned(columns: list[list[str]]) -> bool:
    return all(len(set(map(len, fields))) == 1 for fields in columns)


def _lines_up(rows: Sequence[str]) -> bool:
    """Whether the words of all rows that have any line up, by their starts, ends or middles."""
    spans = {tuple(x.span() for x in _WORD.finditer(row)) for row in rows} - {()}
    places = [[(a, b, (a + b) // 2, (a + b - 1) // 2) for a, b in row] for row in spans]
    return any(len({tuple(x[way] for x in row) for row in places}) < 2 for way in range(4))


def _padding(run: list[str], rows: dict[int, str]) -> set[int]:
    """The empty lines of cells that are each drawn several lines high."""
    bands = [list(x) for is_row, x in groupby(range(len(run)), rows.__contains__) if is_row]
    used = {index for band in bands for index, n in enumerate(band) if rows[n].strip()}
    if len(bands) < 2 or len(used) != 1 or len(set(map(len, bands))) > 1:
        return set()
    return {n for band in bands for index, n in enumerate(band) if index not in used}


def _by_position(columns: list[list[str]], signs: str) -> list[list[str]]:
    """Between two bars stand several cells."""
    fields = [field for own in columns for field in own]
    counts = {(index, len(x.split())) for index, own in enumerate(columns) for x in own}
    is_full = len(counts) == len(columns) and any(map(str.strip, fields))
    if has_blank("".join(fields), signs) or not _is_aligned(columns):
        return columns
    if is_full and (all(map(_lines_up, columns)) or _are_numbers(fields)):
        return columns
    if (slots := _slots(fields, is_bounded=True)) is None:
        refuse_doubt(SPACES)
        return columns
    return [[_filled(field, slots) for field in own] for own in columns]


def _are_numbers(rows: Sequence[str]) -> bool:
    """Words of several characters, with spaces round them, are not laid out by their places."""
    return all(row[:1] == " " for row in rows) and any(re.search(r"\S\S", row) for row in rows)


def has_spaces_as_cells(lines: Sequence[str], signs: str) -> bool:
    """In a grid with no frame: no cell is written as empty, and the others do not line up."""
    text = "\n".join(lines)
    if has_blank(text, signs) or re.search(f"[,;\t{BARS}]", text) or " " not in text:
        return False
    words, indents = text.split(), {len(x) - len(x.lstrip()) for x in lines if x.strip()}
    is_even = len({len(x.split()) for x in lines if x.strip()}) == 1 and len(words) > len(lines)
    if (
        is_even
        and not re.search(r"\S  +\S", text)
        and 3 * sum(word in ("0", "x", "X", "*") for word in words) > len(words)
    ):
        return False  # that is the mark of an empty cell
    is_padded = len(set(map(len, lines))) == 1 and any(x.endswith(" ") for x in lines)
    has_gaps = is_padded or len(indents) > 1 or bool(re.search(r"\S  +\S", text))
    has_empty_row = (
        is_padded and not all(map(str.strip, lines)) and max(map(len, words), default=9) < 3
    )
    return (has_gaps and not _lines_up(lines)) or has_empty_row


def spaced_out(lines: Sequence[str], is_sized: bool) -> list[str] | None:
    """None if that is in doubt. `is_sized` if the board's size will be checked."""
    lines = dedent("\n".join(lines)).split("\n") if is_sized else lines
    width = max(map(len, lines))
    if not is_sized and any(len(line) != width for line in lines):
        return None  # an editor may have taken spaces off the ends
    rows = [line.ljust(width) for line in lines]
    slots = _slots(rows, is_bounded=False)
    return None if slots is None else [_filled(row, slots) for row in rows]


def _slots(rows: Sequence[str], is_bounded: bool) -> range | None:
    """Where the cells end, if the marks show that. `is_bounded` if there is a bar at each end."""
    words = [word for row in rows for word in _WORD.finditer(row)]
    if not words:
        return None
    places, width = {word.end() - 1 for word in words}, max(map(len, rows))
    step = math.gcd(*(place - min(places) for place in places))
    if step <= max(len(word[0]) for word in words):  # then each character is a cell
        places, step = {place for word in words for place in range(*word.span())}, 1
    slots = range(min(places) % step, width, step)
    is_spanned = {slots[0], slots[-1]} <= places and (step < 4 or len(places) > 2)
    is_usual = is_bounded and step in (2, 3) and slots[0] == 1 and len(words) > 3
    return slots if is_spanned or is_usual else None


def _filled(row: str, slots: range) -> str:
    return "".join("." if mark == " " and at in slots else mark for at, mark in enumerate(row))
