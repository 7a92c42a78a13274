"""What each line of a plain grid file is: a row, a setting or a title; and the cells of a row."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from satpuzzle.errors import PuzzleError
from satpuzzle.families.clues.puzzle import LEGEND
from satpuzzle.words import nearest, quoted, unknown

KEYS = ("total", "rule", "neighbours")
TOTAL_WORDS = ("mines", "bombs", "objects", "stars", "count")

_CELLS = {*LEGEND, "#", "x", "X"}
_FILLER = ' \t,;"'
_UNKNOWN_MARKS = re.compile(r"[-._?]")
_SETTING = re.compile(r"([^\W\d][\w -]{0,40}?)\s*[:=](.*)")
_HINTS = {
    "rule": re.compile(r"\b(mosaic|tentaizu)\b", re.IGNORECASE),
    "neighbours": re.compile(r"\b(knight|edge)(?:$| neighbou?rs)", re.IGNORECASE),
    "total": re.compile(r"\b([0-9]{1,9}) +(?:mines|bombs|stars|objects)\b", re.IGNORECASE),
}
_COMMENT = re.compile(r"#(\s|$)")


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]
    """One string a field; "" for an empty one."""

    @property
    def bare(self) -> str:
        return self.text.strip(_FILLER)


@dataclass
class Block:
    """Rows with no blank line among them, and the settings above them, each with its line."""

    rows: list[Line] = field(default_factory=list)
    settings: dict[str, tuple[str, int]] = field(default_factory=dict)
    hints: dict[str, tuple[str, int]] = field(default_factory=dict)  # settings that a title names
    has_size: bool = False  # known from a blank line after it, so that it cannot be a row


def blocks(text: str) -> list[Block]:
    found = [Block()]
    lines = list(_lines(text))
    for line, following in zip(lines, [*lines[1:], None]):
        block = found[-1]
        if not line.cells:
            found += [Block()] if block.rows else []
        elif _is_comment(line, block, following):
            continue
        elif _is_row(line.text) or (block.rows and not _SETTING.fullmatch(line.bare)):
            block.rows.append(line)
        elif block.rows:
            raise PuzzleError("a setting goes above its grid, not below", line=line.number)
        else:
            _read_heading(line, block, following)
    if not found[-1].rows:
        for _, number in found.pop().settings.values():
            raise PuzzleError("there is no grid below this setting", line=number)
    return found


def _lines(text: str) -> Iterator[Line]:
    lines = [
        "" if line.startswith("```") else line for line in normalize("NFKC", text).splitlines()
    ]
    rows = "\n".join(filter(_is_row, lines)) if "\t" in text else ""
    # Where unknown cells are written out, a tab is white space. Elsewhere it ends a field.
    tabbed = re.search(r"\S\t\t+\S" if _UNKNOWN_MARKS.search(rows) else r"\S\t|\t\S", rows)
    for number, line in enumerate(lines, 1):
        separator = next(filter(line.__contains__, ",;\t" if tabbed else ",;"), None)
        yield Line(number, line, _fields(line, separator))


def _fields(line: str, separator: str | None) -> list[str]:
    if separator:
        short = len(line) <= csv.field_size_limit()
        fields = next(csv.reader([line], delimiter=separator)) if short else line.split(separator)
        return [cell.strip() for cell in fields]
    words = line.replace('"', "").split()
    return list(words[0]) if len(words) == 1 else words


def _is_row(text: str) -> bool:
    return set(text).difference(_FILLER) <= _CELLS


def _is_comment(line: Line, block: Block, following: Line | None) -> bool:
    """It starts with "#" and a space, and cannot be a row of the grid beside it."""
    if not _COMMENT.match(line.bare):
        return False
    beside = [*block.rows[-1:], *([following] if following and following.bare != "#" else [])]
    could_be_row = any(len(other.cells) == len(line.cells) for other in beside)
    could_be_row |= bool(block.rows) and block.rows[0].cells[1:2] == [str(len(line.cells))]
    return not (could_be_row and _is_row(line.text))


def _read_heading(line: Line, block: Block, following: Line | None) -> None:
    """A setting is kept and a title is skipped, unless it could be a mistyped setting or row."""
    setting = _SETTING.fullmatch(line.bare)
    key = setting[1].lower().replace("neighbors", "neighbours") if setting else ""
    if setting and key in KEYS:
        if key in block.settings:
            raise PuzzleError(f"{key} is set twice", line=line.number)
        block.settings[key] = setting[2].strip(_FILLER), line.number
    elif advice := _as_setting(line.bare, key):
        raise PuzzleError(advice, line=line.number)
    elif _could_be_row(line, following):
        block.rows.append(line)
    else:
        for key, pattern in _HINTS.items():
            if hint := pattern.search(line.bare):
                block.hints[key] = hint[1].lower(), line.number


def _as_setting(text: str, key: str) -> str | None:
    words = re.findall(r"[^\W\d_]+|[0-9]+", text.lower())
    numbers = [word for word in words if word.isdigit()]
    if len(words) <= 4 and len(numbers) == 1:
        for word in words:
            if nearest(word, ["total", *TOTAL_WORDS], 0.75):
                return f"{quoted(text)} looks like a total; write it as 'total: {numbers[0][:20]}'"
    if key and nearest(key, KEYS, 0.7):
        return unknown("key", key, KEYS)
    if len(words) == 2 and (meant := nearest(words[0], KEYS[1:], 0.75)):
        return f"{quoted(text)} looks like a setting; write it as '{meant}: {words[1][:20]}'"
    return None


def _could_be_row(line: Line, following: Line | None) -> bool:
    marks = [mark for mark in line.text if mark not in _FILLER]
    share = sum(mark in _CELLS for mark in marks) / len(marks)
    has_word = re.search(r"[^\W\d_oOfFxX]{3}", line.text)
    as_wide = following is not None and len(following.cells) == len(line.cells)
    is_repetitive = len(set(marks) - _CELLS) <= 2  # as "HHFH" is, in another program's marks
    if as_wide and (is_repetitive or not has_word):
        return True
    return not has_word and share >= 0.75 and len(marks) > 4
