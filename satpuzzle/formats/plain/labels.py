"""The numbers or letters that head a grid's columns and rows, as in a spreadsheet."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

from satpuzzle.board.rows import BARS
from satpuzzle.formats.plain.lines import Line
from satpuzzle.geometry.cells import Size
from satpuzzle.language.notation import Notation

SURE = 4  # so many numbers in order are hardly clues

_NUMBERED = re.compile(r"([^\W\d]{0,10}+ ?)([0-9]{1,4})")
_LABEL = re.compile(
    rf'\s*+(?:[{BARS}]\s*+)?"?((?:[A-Za-z]{{1,10}}+ ?)?[0-9]{{1,4}}+|[A-Za-z])[:)]?"?'
    rf"(?: *+[,;\t]|(?=[\s{BARS}]))"
)
_APART = re.compile(
    rf"\s*+\w++\s*+[{BARS}]\s*+(?:[^\s{BARS}]++ ++[^\s{BARS}]|[^\s{BARS}]{{3}}|.*[{BARS}]\s*+$)"
)
_AFTER = re.compile(rf"[{BARS}] *+(\w{{1,2}}) *+$")


def counts_up(marks: Sequence[str], least: int = 3) -> bool:
    """From 0, 1 or A, and there are at least so many."""
    if len(marks) < least:
        return False
    if marks[0] in ("a", "A"):
        letters = "".join(marks).upper()  # I is often left out, as it looks like 1
        usual = ascii_uppercase, ascii_uppercase.replace("I", "")
        return len(letters) == len(marks) and any(x.startswith(letters) for x in usual)
    found = [x.groups() for x in map(_NUMBERED.fullmatch, marks) if x]
    numbers = [int(number) for _, number in found]
    if len(found) < len(marks) or len({word for word, _ in found}) > 1:
        return False
    return numbers[0] <= 1 and all(b == a + 1 for a, b in pairwise(numbers))


def counting_sides(rows: Sequence[Sequence[str]], least: int = 3) -> tuple[bool, bool]:
    """Whether the first row, and the first column, count up after any empty corner."""
    top, left = (
        counts_up(x[not x[0].isalnum() or x[0] == "x" :], least)
        for x in (rows[0], [x[0] for x in rows])
    )
    return top, left


def is_numbering(marks: Sequence[str]) -> bool:
    return counts_up(marks, 2) or counts_up(marks[::-1], 2)


def has_word_by_a_bar(row: Line) -> bool:
    """At either end, where a label would stand."""
    return bool(re.search(rf"\w *+[{BARS}]", row.text[:9]) or _AFTER.search(row.text[-20:]))


def are_set_apart(rows: Sequence[Line]) -> bool:
    """Whether a bar parts each row's first word from the others, as none does those."""
    texts = [row.text for row in rows]
    return all(_APART.match(x) for x in texts) and is_numbering(list(map(label_of, rows)))


def without_right_labels(rows: Sequence[Line]) -> list[str] | None:
    """They stand after a row's last bar, and so outside its cells."""
    ends = [
        _AFTER.search(row.text[-20:]) if row.text.lstrip()[:1] in BARS or label_of(row) else None
        for row in rows
    ]
    body = [n for n, end in enumerate(ends) if end]
    is_all = len(body) > 1 and body == list(range(body[0], len(rows))) and body[0] < 2
    if not (is_all and is_numbering([end[1] for end in ends if end])):
        return None
    return [x.text.rstrip().removesuffix(end[1]) if end else x.text for x, end in zip(rows, ends)]


def label_of(line: Line) -> str:
    return found[1] if (found := _LABEL.match(line.text)) else ""


def follows(one: Line, other: Line) -> bool:
    """Whether the two rows have labels, one after the other."""
    first, second = label_of(one), label_of(other)
    return bool(first and second) and abs(ord(first[-1]) - ord(second[-1])) in (1, 9)


def names_in(line: Line) -> list[str]:
    """Those of the columns, if it has them, without the corner."""
    cells = [] if line.text.count(".") > 1 else line.cells
    cells = cells[:-1] if cells[-1:] == [""] else cells
    return next((x for x in (cells, cells[1:]) if counts_up(x, 2)), [])


def without_labels(
    rows: Sequence[Line], notation: Notation, grid: str, size: Size | None
) -> list[str | None] | None:
    """What is left of each line. None unless they have labels that are surely no cells."""
    names, whole = names_in(rows[0]), (len(rows), len(rows[-1].cells))
    names = names if rows[1:] and whole[1] - len(names) in (0, 1) else []
    labels = [label_of(row) for row in rows[bool(names) :]]
    is_chess = names[:1] in (["a"], ["A"]) and counts_up(labels[::-1], 2)
    is_apart = are_set_apart(rows[bool(names) :])
    labels = labels if is_chess or is_apart or counts_up(labels, 2 if names else 3) else []
    labels = [] if names and len(names) == whole[1] else labels
    if names and len(names) != whole[1] - bool(labels):
        return None
    inner = whole[0] - bool(names), whole[1] - bool(labels)
    corner = rows[0].cells[: -len(names)] if names else []
    if size == whole or inner == whole or (corner and _is_clue(corner[0], notation, grid)):
        return None
    if size != inner and not is_apart and not _are_no_cells(names, labels, rows, notation, grid):
        return None
    left = [_rest_of(row, bool(labels)) for row in rows]
    return [None, *left[1:]] if names else [*left]


def _rest_of(row: Line, has_label: bool) -> str:
    """The labels show how far a spreadsheet goes, so each of its empty fields is a cell."""
    if re.search("[,;\t]", text := row.text):
        return ",".join(cell or "." for cell in row.cells[has_label:])
    label = _LABEL.match(text) if has_label else None
    rest = text[label.end() :] if label else text
    is_in_frame = label and text.lstrip()[0] in BARS and rest.lstrip()[:1] not in BARS
    return "|" + rest if is_in_frame else rest


def _are_no_cells(
    names: list[str], labels: list[str], rows: Sequence[Line], notation: Notation, grid: str
) -> bool:
    if labels and (len(names) >= SURE or (labels[0][1:] and not labels[0].isdecimal())):
        return True
    if notation.is_square and bool(names) != bool(labels):
        return len(rows) - bool(names) == len(rows[-1].cells) - bool(labels)
    if notation.regions_in(grid) or notation.symbols_in(grid):  # where letters are cells too
        others = (x for row in rows[bool(names) :] for x in row.cells[bool(labels) :])
        return set(map(_form, names or labels)).isdisjoint(map(_form, others))
    return not all(_is_clue(mark, notation, grid) for mark in names + labels)


def _form(mark: str) -> tuple[bool, bool]:
    """Tells "A", "1" and "c1" apart."""
    return mark[:1].isalpha(), mark[-1:].isdecimal()


def _is_clue(mark: str, notation: Notation, grid: str) -> bool:
    legend = notation.legends[grid]
    if notation.regions_in(grid) or (notation.finds_numbers and mark.isdecimal()):
        return mark.isalnum() and len(mark) < 3
    return legend.can_read(mark) and bool(legend.read(mark))
