"""Spaces that stand for empty cells. Where the other marks line up shows how many there are."""

import math
import re
from collections.abc import Container, Sequence
from itertools import pairwise
from textwrap import dedent

from satpuzzle.board.rows import BARS, has_blank, is_ruler
from satpuzzle.errors import refuse_doubt
from satpuzzle.files import lines_of

SPACES = (
    "spaces may stand for empty cells here, and it is not clear for how many; write each as '.'"
)

_WORD = re.compile(rf"[^\s{BARS}]+")


def without_spaces(text: str, signs: str, width: int | None) -> str:
    """For a grid with no frame, whose number of columns may be known."""
    if not has_spaces_as_cells(lines := lines_of(text), signs):
        return text
    if (rows := spaced_out(lines, width)) is None:
        refuse_doubt(SPACES, row=0)
    return "".join(f"{row}\n" for row in rows or lines)


def has_spaces_as_cells(lines: Sequence[str], signs: str) -> bool:
    """In a grid with no frame: no cell is written as empty, and the others do not line up."""
    text = "\n".join(lines)
    if has_blank(text, signs) or re.search(f"[,;\t{BARS}]", text) or " " not in text:
        return False
    words, used = text.split(), [line for line in lines if line.strip()]
    has_gaps = bool(re.search(r"\S  +\S", text))
    is_even = len({len(line.split()) for line in used}) == 1 and len(words) > len(lines)
    if is_even and not has_gaps and 3 * sum(x in ("0", "x", "X", "*") for x in words) > len(words):
        return False  # that is the mark of an empty cell
    is_padded = len(set(map(len, lines))) == 1 and any(line.endswith(" ") for line in lines)
    if is_padded and 0 < len(used) < len(lines) and max(map(len, words)) < 3:
        return True
    is_indented = len({len(line) - len(line.lstrip()) for line in used}) > 1
    return (has_gaps or is_padded or is_indented) and not lines_up(lines)


def spaced_out(lines: Sequence[str], width: int | None) -> list[str] | None:
    """None if that is in doubt."""
    if not width and len(set(map(len, lines))) > 1:
        return None  # an editor may have taken spaces off the ends
    is_flush = any(line[:1].strip() for line in lines)
    rows = dedent("\n".join(lines)).split("\n") if width else lines
    slots = slots_in(rows, is_bounded=False)
    if slots and width and is_flush and len(slots) < width and (slots.step > 1 or slots[2:]):
        slots = range(slots.start, slots.start + width * slots.step, slots.step)
    return [filled(row.ljust(slots[-1] + 1), slots) for row in rows] if slots else None


def slots_in(rows: Sequence[str], is_bounded: bool) -> range | None:
    """Where the cells end, if the marks show that. `is_bounded` if there is a bar at each end."""
    if not (words := [word for row in rows for word in _WORD.finditer(row)]):
        return None
    places = {word.end() - 1 for word in words}
    first = min(places)
    step = math.gcd(*(place - first for place in places))
    if step <= max(len(word[0]) for word in words):  # then each character is a cell
        places, step = {place for word in words for place in range(*word.span())}, 1
    slots = range(first % step, max(map(len, rows)), step)
    is_spanned = {slots[0], slots[-1]} <= places and (step < 4 or len(places) > 2)
    is_usual = is_bounded and step in (2, 3) and slots[0] == 1 and len(words) > 3
    return slots if is_spanned or is_usual else None


def filled(row: str, slots: Container[int]) -> str:
    return "".join("." if mark == " " and at in slots else mark for at, mark in enumerate(row))


def lines_up(rows: Sequence[str]) -> bool:
    """Whether the words of all rows that have any line up, by their starts, ends or middles."""
    spans = {tuple(x.span() for x in _WORD.finditer(row)) for row in rows} - {()}
    places = [[(a, b, (a + b) // 2, (a + b - 1) // 2) for a, b in row] for row in spans]
    return any(len({tuple(x[way] for x in row) for row in places}) < 2 for way in range(4))


def with_whole_margins(text: str, sides: Sequence[str]) -> str:
    """A margin may have spaces where it has no clue, if its clues line up with whole rows."""
    lines = lines_of(text)
    used = [n for n, x in enumerate(lines) if x.strip() and not is_ruler(x, "|" in text)]
    words = {n: {x.end() - 1: x[0] for x in _WORD.finditer(lines[n])} for n in used}
    slots = sorted({at for own in words.values() for at in own})
    inner = set(slots["left" in sides : len(slots) - ("right" in sides)])
    rows = set(used["top" in sides : len(used) - ("bottom" in sides)])
    if re.search("[,;\t]", text) or any(b - a < 2 for a, b in pairwise(slots)) or not inner:
        return text
    outer = [
        x for n, own in words.items() for at, x in own.items() if n not in rows or at not in inner
    ]
    if has_blank("".join(outer), "") or not all(words[n].keys() >= inner for n in rows):
        return text
    every = set(slots)
    for n in used:
        lines[n] = filled(lines[n].ljust(slots[-1] + 1), every if n in rows else inner)
    return "".join(f"{line}\n" for line in lines)
