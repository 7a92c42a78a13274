"""The first stage of reading a framed grid: each cell that is drawn as spaces gets a '.'.

A cell keeps its place on its line, and so do the bars and rulers that may draw boxes.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from satpuzzle import limits
from satpuzzle.board import corners
from satpuzzle.board.rows import BARS, has_blank, is_ruler
from satpuzzle.board.spaces import SPACES, filled, lines_up, slots_in
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.files import lines_of

_BAR = re.compile(f"([{BARS}])")
_FRAME = re.compile(r"\s*+(?=.*?(?:--|==|___|- - -))[-=_+*.:'`#!~ ]++")


def written_out(text: str, signs: str) -> str:
    """The same lines, of which those that only pad a frame's cells are left empty."""
    if not may_be_framed(text):
        return text
    return "".join(f"{line or ''}\n" for line in framed(lines_of(text), signs))


def framed(lines: Sequence[str], signs: str = "") -> Iterator[str | None]:
    """Each line again, or None if it only pads some cells. `signs` are those of the clues.

    An error's `row` is the index of its line.
    """
    lines = corners.with_bars(lines, signs)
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
    return bool(_BAR.search(text)) or "-!-" in text or bool(corners.SIGN.search(text))


def _table(run: list[str], signs: str) -> list[str | None]:
    bars = [sum(map(line.count, BARS)) for line in run]
    limits.TABLE_COLUMNS.enforce(max(bars), "a line of this table has")
    limits.CELLS.enforce(sum(bars) - len(run), "this table has")
    run = _with_plain_rulers(run)
    lines: list[str | None] = [*run]
    parts = {
        n: _BAR.split(x) for n, x in enumerate(run) if _BAR.search(x) and not is_ruler(x, True)
    }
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
        is_dotted = has_blank("".join(run[n] for n in parts), signs)
        padding = {n for n in parts if is_dotted and not run[n].strip(f" {BARS}")}
        written = _by_position(list(columns.values()), signs)
    for (number, own), fields in zip(parts.items(), zip(*written)):
        for index, field in zip(columns, fields):
            own[index] = field
        lines[number] = None if number in padding else "".join(own)
    return lines


def _with_plain_rulers(run: list[str]) -> list[str]:
    """Each starts with a +, whatever it was drawn with. "- - -" is one if it parts two rows."""
    floors = {n for n, x in enumerate(run) if "___" in x and not x.strip(f" _{BARS}")}
    is_floored = not any("_" in x for n, x in enumerate(run) if n not in floors)
    run = [
        re.sub(f"[{BARS}]", "+", x) if is_floored and n in floors else x for n, x in enumerate(run)
    ]
    rows = {n for n, line in enumerate(run) if _BAR.search(line)}
    inner = {run[n].strip() for n in range(len(run)) if n not in rows and {n - 1, n + 1} <= rows}
    for n in {n + step for n in rows for step in (-1, 1)} & set(range(len(run))) - rows:
        if re.search("--|==|___", run[n]) or run[n].strip() in inner:
            level = re.sub("[_~]|(?<=[-+]) (?=[-+])", "-", run[n])
            run[n] = re.sub(r"^(\s*+)[-=]|[*.:'`#!]", r"\1+", level)
    return run


def _are_single_cells(columns: list[list[str]]) -> bool:
    """Whether a bar stands between each two cells."""
    if any(len(field.split()) > 1 for fields in columns for field in fields):
        return False
    if not _is_aligned(columns):
        return True
    longest = max((len(field.strip()) for fields in columns for field in fields), default=0)
    is_only_a_frame = len(columns) == 1 and len(columns[0][0]) > longest + 2
    return not is_only_a_frame and all(map(lines_up, columns))


def _is_aligned(columns: list[list[str]]) -> bool:
    return all(len(set(map(len, fields))) == 1 for fields in columns)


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
    if is_full and (all(map(lines_up, columns)) or _are_numbers(fields)):
        return columns
    if (slots := slots_in(fields, is_bounded=True)) is None:
        refuse_doubt(SPACES)
        return columns
    return [[filled(field, slots) for field in own] for own in columns]


def _are_numbers(rows: Sequence[str]) -> bool:
    """Words of several characters, with spaces round them, are not laid out by their places."""
    return all(row[:1] == " " for row in rows) and any(re.search(r"\S\S", row) for row in rows)
