"""What each line of a genre's plain file is, and which lines make up one board."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.families import titles
from satpuzzle.families.grid.clue_kinds import SIDES
from satpuzzle.families.grid.genre import KEYS, Genre
from satpuzzle.families.grid.margins import ALIASES
from satpuzzle.families.grid.rows import is_ruler, rows_in
from satpuzzle.formats.genre_file import genre_named, is_clue_rule
from satpuzzle.formats.headings import FILLER, key_and_value
from satpuzzle.words import nearest, quoted, unknown

_WORD = re.compile(r"[^\W\d_]{3,}")
_NOTE = re.compile(r"(?:^|[ \t])(?://|#(?=.*?[^\W\d_oOxX]{3})(?:[ \t#]|[^\W\d_]{3})).*")
_SIZE = re.compile(r"([0-9]{1,4})(?:(?:\s*+[,;xX\u00d7]\s*+|\s++)([0-9]{1,4}))?")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def bare(self) -> str:
        return self.text.strip(FILLER)


@dataclass
class Record:
    """The lines of one board."""

    genre: Genre
    parts: dict[str, list[Line]] = field(default_factory=dict)
    """The value of each of the puzzle's keys."""
    starts: dict[str, int] = field(default_factory=dict)
    """The line of each key."""
    titles: list[Line] = field(default_factory=list)
    size: tuple[tuple[int, int], Line] | None = None
    """What a size line promises."""

    @property
    def is_drawn(self) -> bool:
        return bool(self.parts.keys() - self.genre.settings.keys())


def records(text: str, rule: Any, source: str) -> list[Record]:
    """A `rule` wins over the lines that name one. Each of those holds until the next."""
    lines = [
        Line(n, _NOTE.sub("", x) if "#" in x or "/" in x else x)
        for n, x in enumerate(text.split("\n"), 1)
    ]
    kept = [line for line, was in zip(lines, text.split("\n")) if line.bare or line.text == was]
    reader = _Reader(kept, rule, source)
    return [board for record in reader.records for board in _one_a_line(record)]


class _Reader:
    def __init__(self, lines: list[Line], rule: Any, source: str) -> None:
        self._lines, self._rule, self._source = lines, rule, source
        self._rules = [line for line in lines if key_and_value(line.bare)[0] == "rule"]
        self._genres: dict[str, Genre] = {}
        self.records = [Record(self._genre_at(self._rules[0] if self._rules else lines[0]))]
        self._titles: list[Line] = []
        self._open: list[Line] | None = None  # the part that a next row would belong to
        self._last_key = ""
        for index, line in enumerate(lines):
            self._read(line, index)
        self._finish()

    @property
    def _record(self) -> Record:
        return self.records[-1]

    def _genre_at(self, line: Line) -> Genre:
        if self._rule is not None:
            return genre_named(self._rule)
        name = key_and_value(line.bare)[1].strip("'")
        try:
            if is_clue_rule(name):
                raise PuzzleError("a clue board and a genre's board need files of their own")
            if name not in self._genres:
                self._genres[name] = genre_named(name, self._source)
        except PuzzleError as error:
            error.line = error.line if error.source else line.number
            raise
        return self._genres[name]

    def _read(self, line: Line, index: int) -> None:
        key, value = key_and_value(line.bare)
        if not line.bare:
            is_empty_row = self._open and re.search("[,;]", line.text)
            self._open = self._open if is_empty_row or self._open == [] else None
            if is_empty_row and self._open:
                self._open.append(line)
        elif key == "rule":
            self._start(line)
        elif key and (known := self._known_key(key, value, line)):
            self._add(known, [Line(line.number, value)] if value else [], line)
        elif key or self._is_title(line, index):
            self._titles.append(line)
            self._open = None if self._open else self._open
        elif self._open is not None:
            self._open.append(line)
        elif not self._is_size(line, index):
            self._add_row(line)

    def _start(self, line: Line) -> None:
        genre, self._open = self._genre_at(line), None
        if line != self._rules[0] and not self._record.is_drawn:
            raise PuzzleError("rule is set twice", line=line.number)
        if line == self._rules[0] and self._record.is_drawn and self._rule is None:
            raise PuzzleError("the rule goes above the first board", line=line.number)
        if self._record.is_drawn:
            self.records.append(Record(genre))

    def _known_key(self, key: str, value: str, line: Line) -> str | None:
        genre, key = self._record.genre, re.sub("[ -]", "_", key)
        key = ALIASES[key] if ALIASES.get(key) in genre.margins else key
        known = [*genre.puzzle_keys, "size", "rule"]
        if key in known:
            return key
        if key in KEYS and key not in ("name", "about", "link", "version"):
            raise PuzzleError(
                f"{key} can be given only in a TOML file; a title starts with '# '",
                line=line.number,
            )
        is_of_another_genre = key in ("regions", "cages", "givens", "stars", *SIDES, *ALIASES)
        if is_of_another_genre or (nearest(key, known, 0.7) and not titles.is_credit(line.bare)):
            raise PuzzleError(unknown("key", key, known), line=line.number)
        return None

    def _add(self, key: str, lines: list[Line], line: Line) -> None:
        """A setting heads a board. A grid or a margin belongs to the board before it, if it can."""
        record = self._record
        if key == "size" or (key == "board" and lines and _size_in(lines[0])):
            self._promise(Line(line.number, lines[0].text if lines else ""))
            return
        is_setting = key in record.genre.settings
        if record.is_drawn if is_setting else key in record.parts:
            self.records.append(record := Record(record.genre))
        elif key in record.parts:
            raise PuzzleError(f"{key} is set twice", line=line.number)
        record.parts[key], self._last_key = lines, key
        record.titles += self._titles
        self._titles, self._open = [], None if lines else lines
        record.starts[key] = line.number

    def _add_row(self, line: Line) -> None:
        """The first of a paragraph. A square may go on after a blank line."""
        rows = self._record.parts.get(self._last_key, [])
        is_grid = self._last_key in self._record.genre.grids
        if is_grid and not self._titles and self._is_unfinished(rows, line):
            self._open = rows
        else:
            self._add("board", [], line)
        assert self._open is not None
        self._open.append(line)

    def _is_unfinished(self, rows: list[Line], line: Line) -> bool:
        drawn, genre = [row for row in rows if not is_ruler(row.text, True)], self._record.genre
        if size := self._record.size:
            return len(drawn) < size[0][0] and not _is_whole_square(
                drawn[0] if drawn else line, size[0][0]
            )
        if not genre.is_square or not drawn:
            return not drawn
        return len(drawn) < _width(drawn[-1]) and not _is_whole_square(drawn[0])

    def _following(self, index: int) -> Line | None:
        after = self._lines[index + 1 : index + 6]
        return next((x for x in after if x.bare and not is_ruler(x.text, True)), None)

    def _is_size(self, line: Line, index: int) -> bool:
        """Whether it is a size line, which is then noted."""
        size, following = _size_in(line), self._following(index)
        if not size:
            return False
        if not re.fullmatch(r"[0-9]+ ?[xX\u00d7] ?[0-9]+", line.bare):
            if following is None or key_and_value(following.bare)[0]:
                return False
            is_apart = following.number > line.number + 1
            if _width(following) == _width(line) and not (is_apart and _width(line) == size[1]):
                return False
            if not is_apart and _width(following) < size[1] and self._record.genre.margins:
                return False
        self._promise(line)
        return True

    def _promise(self, line: Line) -> None:
        if not (size := _size_in(line)):
            raise PuzzleError(
                f"expected a size such as 9x9, not {quoted(line.bare)}", line=line.number
            )
        if self._record.size or "board" in self._record.parts:
            self.records.append(Record(self._record.genre))
        self._record.size, self._open, self._last_key = (size, line), None, ""

    def _is_title(self, line: Line, index: int) -> bool:
        """A line that could be a row, even a mistyped one, is a row."""
        if not self._is_prose(line):
            return False
        neighbour = self._open[-1] if self._open else self._following(index)
        if neighbour is None or self._is_prose(neighbour) or _width(neighbour) != _width(line):
            return True
        if re.search("[A-Z][a-z]{2}", line.text) and not re.search("[a-z]", neighbour.text):
            cause = f"{quoted(line.bare)} could be a row or a title; start a title with '# '"
            raise PuzzleError(cause, line=line.number)
        return False

    def _is_prose(self, line: Line) -> bool:
        genre, words = self._record.genre, line.bare.replace(",", " ").split()
        grid = (
            self._last_key if self._open is not None and self._last_key in genre.grids else "board"
        )
        if genre.regions_in(grid):  # whose rows are letters too
            is_row = any(map(str.__eq__, words, words[1:]))
            is_phrase = len(words) > 1 and any(len(set(x)) > 2 for x in _WORD.findall(line.text))
            is_named = re.fullmatch(r"[A-Z][a-z]{2,}\W*[0-9]*", line.bare) and not re.search(
                r"(.)\1\1", line.bare
            )
            return not is_row and bool(is_phrase or is_named or _is_numbered(line))
        can_read = genre.legends[grid].can_read
        strange = [{x for x in word if not can_read(x)} for word in _WORD.findall(line.text)]
        return any(len(letters) > 1 for letters in strange) or _is_numbered(line)

    def _finish(self) -> None:
        record = self._record
        if not record.is_drawn and not record.size:
            if len(self.records) > 1:
                last = max(self._rules[-1:] + [x for lines in record.parts.values() for x in lines])
                raise PuzzleError(
                    "a setting goes above its board, and none is below it", line=last.number
                )
            raise PuzzleError(
                f"there is no {record.genre.name} board here; draw one, or give 'size: 9x9'"
            )
        record.titles += self._titles


def _is_numbered(line: Line) -> bool:
    return bool(re.fullmatch(r"No\.? ?[0-9]+", line.bare))


def _size_in(line: Line) -> tuple[int, int] | None:
    size = _SIZE.fullmatch(line.bare)
    if not size or size[1].startswith("0") or (not size[2] and len(size[1]) > 2):
        return None
    return int(size[1]), int(size[2] or size[1])


def _width(line: Line) -> int:
    rows = rows_in(line.text)
    if rows and re.search(r"\||^\S{3,}(?: +\S{3,})+$", line.bare) and "\\" not in line.text:
        return max(
            len(rows[0].cells), len(re.findall(r"[^\s|]", line.text)) * (len(rows[0].cells[0]) > 2)
        )
    return len(rows[0].cells) if rows else 0


def _is_whole_square(line: Line, side: int | None = None) -> bool:
    """Whether it is one word, with a character for each cell of a board."""
    root = math.isqrt(length := len(line.bare))
    is_word = not re.search(r"[\s,;|]", line.bare)
    return is_word and root >= 4 and root * root == length and side in (None, root)


def _one_a_line(record: Record) -> Iterator[Record]:
    rows = record.parts.get("board", [])
    is_list = record.genre.is_square and len(rows) > 1 and any(map(_is_whole_square, rows[:2]))
    if (
        is_list
        and (len(rows[0].bare) > 25 or len(rows) != len(rows[0].bare))
        and not _has_regions(record, rows)
    ):
        yield from (replace(record, parts=record.parts | {"board": [row]}) for row in rows)
    else:
        yield record


def _has_regions(record: Record, rows: list[Line]) -> bool:
    """A row of 16 or 25 letters is more likely part of a large board than a small one."""
    return bool(record.genre.regions_in("board")) and len(rows[0].bare) <= 25
