"""Which lines of a genre's plain file make up one board."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from satpuzzle.board.groups import NONE
from satpuzzle.board.margins import ALIASES
from satpuzzle.board.rows import is_ruler
from satpuzzle.errors import PuzzleError
from satpuzzle.families import titles
from satpuzzle.formats.genre_file import genre_named, is_clue_rule
from satpuzzle.formats.genre_lines import CELL_NAME, Line, is_title, lines_in
from satpuzzle.formats.headings import key_and_value
from satpuzzle.geometry.drawing import TIMES
from satpuzzle.language.clue_kinds import BLANKS, SIDES
from satpuzzle.language.genre import Genre
from satpuzzle.language.notation import GENRE_KEYS
from satpuzzle.words import nearest, quoted, unknown

_OTHER_GENRES_KEYS = ("regions", "rooms", "areas", "cages", "givens", "stars", *SIDES, *ALIASES)
_TITLES_KEYS = ("name", "about", "link", "version")
_LATTICE_WORDS = re.compile(r"(?i)[:=]\s*(?:up|down|box|hexagon|triangle|true|false)$")
_CLUES = re.compile(r"[:=]\s*+[0-9.]++(?:[\s,;]++[0-9.]++){2,}+$")


@dataclass
class Record:
    """The lines of one board."""

    genre: Genre
    parts: dict[str, list[Line]] = field(default_factory=dict)
    """The value of each of the puzzle's keys."""
    starts: dict[str, int] = field(default_factory=dict)
    """The line of each key."""
    titles: list[Line] = field(default_factory=list)
    has_rule_line: bool = False
    size: tuple[tuple[int, int], Line] | None = None
    """What a size line promises."""

    @property
    def is_drawn(self) -> bool:
        return bool(self.parts.keys() - self.genre.settings.keys() - set(self.genre.layout_keys))


def records(text: str, genres: dict[int, Genre], is_staggered: bool) -> list[Record]:
    """Each of the genres holds from its line until the next."""
    found = _Reader(list(lines_in(text)), genres, is_staggered).records
    return [board for record in found for board in _one_a_line(record)]


def genres_in(text: str, rule: Any, source: str) -> dict[int, Genre]:
    """By line, the genre that each `rule:` line stands for; a given `rule` is on line 0."""
    named: dict[str, Genre] = {}
    genres = {} if rule is None else {0: genre_named(rule)}
    for line in lines_in(text):
        key, name = key_and_value(line.bare)
        if key == "rule" and name not in named:
            named[name] = genres.get(0) or _genre_at(line, name.strip("'"), source)
        genres |= {line.number: named[name]} if key == "rule" else {}
    return genres


def _genre_at(line: Line, name: str, source: str) -> Genre:
    if is_clue_rule(name):
        raise line.refused("a clue board and a genre's board need files of their own")
    try:
        return genre_named(name, source)
    except PuzzleError as error:
        error.line = error.line if error.source else line.number
        raise


class _Reader:
    def __init__(self, lines: list[Line], genres: dict[int, Genre], is_staggered: bool) -> None:
        self._lines, self._genres, self._is_staggered = lines, genres, is_staggered
        self.records = [Record(genres[min(genres)])]
        self._titles: list[Line] = []
        self._key = ""
        self._open: list[Line] | None = None  # the part that a next row would belong to
        self._has_empty_fields = _has_empty_fields(lines)
        for index, line in enumerate(lines):
            self._read(line, index)
        self._finish()

    @property
    def _record(self) -> Record:
        return self.records[-1]

    def _read(self, line: Line, index: int) -> None:
        genre, (key, value) = self._record.genre, key_and_value(line.bare)
        grid = self._key if self._open is not None and self._key in genre.grids else "board"
        if not line.bare and not (self._has_empty_fields and re.search("[,;\t]", line.text)):
            self._open = None if self._open else self._open
        elif key == "rule":
            self._start(line)
        elif key and (known := self._known_key(key, line)):
            if known in genre.layout_keys and self._heads_a_board(index):
                self.records.append(Record(genre))
            self._add(known, line, value)
        elif self._goes_on(line):
            self._record.parts[self._key].append(line)
        elif key or is_title(
            line, self._open[-1] if self._open else self._following(index), genre, grid
        ):
            self._skip(line, index)
        elif self._open is None and self._is_size(line, index):
            self._promise(line)
        else:
            self._add_row(line)

    def _start(self, line: Line) -> None:
        is_first = line.number == min(self._genres.keys() - {0})
        if not is_first and not (self._record.is_drawn or self._record.size):
            raise line.refused("rule is set twice")
        if is_first and self._record.is_drawn and 0 not in self._genres:
            raise line.refused("the rule goes above the first board")
        if self._record.is_drawn or not is_first:
            self.records.append(Record(self._genres[line.number], has_rule_line=True))
        self._key, self._open = "", None

    def _known_key(self, key: str, line: Line) -> str | None:
        """None for a title. A line that looks like a mistyped key is refused."""
        genre, key = self._record.genre, re.sub("[ -]", "_", key)
        key = ALIASES[key] if ALIASES.get(key) in genre.margins else key
        if key in (known := [*genre.puzzle_keys, "size", "rule"]):
            return key
        if key == "lattice" or (key in genre.layout_keys and _LATTICE_WORDS.search(line.bare)):
            return key
        if key in GENRE_KEYS and key not in _TITLES_KEYS:
            raise line.refused(f"{key} can be given only in a TOML file; a title starts with '# '")
        is_near = nearest(key, known, 0.7) and not titles.is_credit(line.bare)
        has_clues = _CLUES.search(line.bare) and not titles.is_credit(line.bare)
        if is_near or has_clues or key in _OTHER_GENRES_KEYS or CELL_NAME.search(line.text):
            raise line.refused(unknown("key", key, known))
        return None

    def _add(self, key: str, line: Line, value: str = "") -> None:
        """A setting heads a board. A grid or a margin belongs to the board before it, if it can."""
        record, lines = self._record, [Line(line.number, value)] * bool(value)
        if key == "size" or (key == "board" and lines and lines[0].size):
            self._promise(Line(line.number, value))
            return
        if key in record.parts and key in record.genre.paths:
            record.parts[key] += lines
            self._key, self._open = key, None
            return
        if record.is_drawn if key in record.genre.settings else key in record.parts:
            self.records.append(record := Record(record.genre))
        elif key in record.parts:
            raise line.refused(f"{key} is set twice")
        record.parts[key], record.starts[key] = lines, line.number
        record.titles += self._titles
        self._titles, self._key, self._open = (
            [],
            "" if value.lower() == NONE else key,
            None if lines else lines,
        )

    def _heads_a_board(self, index: int) -> bool:
        """Whether the line is set apart from the board above it, and not from one below."""
        above, below = self._lines[index - 1], self._lines[index + 1 : index + 2]
        return self._record.is_drawn and not above.bare and any(x.bare for x in below)

    def _goes_on(self, line: Line) -> bool:
        """Whether it continues a list of paths."""
        return self._key in self._record.genre.paths and bool(CELL_NAME.match(line.bare))

    def _skip(self, line: Line, index: int) -> None:
        """Right below a row, it may be one more: unless the board is whole, or each has a title."""
        record, rows = self._record, self._open
        if rows and not titles.is_credit(line.bare):
            is_whole = (record.genre.is_square or record.size) and not self._is_unfinished(rows)
            is_last = not any(x.bare for x in self._lines[index + 1 : index + 2])
            is_footer = is_last and not record.genre.regions_in(self._key)
            if not (is_whole or is_footer or record.titles):
                titles.refuse(line.number, line.bare)
        self._titles.append(line)
        self._open = None if self._open else self._open

    def _add_row(self, line: Line) -> None:
        if self._open is None or self._key in self._record.genre.paths:
            rows = self._record.parts.get(self._key, [])
            if self._titles or not self._is_unfinished(rows):
                self._add("board", line)
            elif rows and self._key in self._record.genre.grids:
                rows.append(Line(line.number - 1, ""))  # the gap may set off a band of boxes
            self._open = self._record.parts[self._key]
        self._open.append(line)

    def _is_unfinished(self, rows: list[Line]) -> bool:
        """Whether a grid goes on after a blank line, as a Sudoku may after each band of boxes."""
        record, drawn = self._record, [x for x in rows if x.text and not is_ruler(x.text, True)]
        if self._key not in record.genre.grids or not drawn:
            return self._key in record.genre.grids
        if record.genre.is_square:
            return len(drawn) < len(drawn[-1].cells) and not _is_list(record, drawn)
        return record.size is not None and len(drawn) < record.size[0][0]

    def _following(self, index: int) -> Line | None:
        after = self._lines[index + 1 : index + 6]
        return next((line for line in after if line.bare and not is_ruler(line.text, True)), None)

    def _is_size(self, line: Line, index: int) -> bool:
        """Bare numbers are a size only where they cannot be a row."""
        size, below = line.size, self._following(index)
        if not size or (self._record.size and not self._record.is_drawn):
            return False
        is_as_wide = below is not None and len(below.cells) == len(line.cells)
        rows = takewhile(lambda x: x.bare, self._lines[index + 1 : index + size[0] + 2])
        fits = size == (len(list(rows)), len(line.cells))
        if re.search(TIMES, line.bare):  # but "1x2" is also a row of Akari
            return not is_as_wide or fits or bool(below and " " in below.bare)
        if self._is_staggered or self._record.genre.lattice != "square":  # rows differ in length
            return False
        if not below or key_and_value(below.bare)[0] or self._record.genre.margins:
            return False
        if is_as_wide and fits:
            cause = f"{quoted(line.bare)} could be the size of the grid or its first row"
            raise line.refused(f"{cause}; put a line such as 'size: 3x2' above the rows")
        return not is_as_wide

    def _promise(self, line: Line) -> None:
        if not (size := line.size):
            raise line.refused(f"expected a size such as 9x9, not {quoted(line.bare)}")
        if self._record.size or "board" in self._record.parts:
            self.records.append(Record(self._record.genre))
        self._record.size, self._key, self._open = (size, line), "", None
        self._record.starts["board"] = line.number

    def _finish(self) -> None:
        record = self._record
        if not (record.is_drawn or record.size):
            if len(self.records) == 1:
                raise PuzzleError(
                    f"there is no {record.genre.name} board here; draw one, or give 'size: 9x9'"
                )
            last = max([*self._genres, *record.starts.values()])
            raise PuzzleError("a setting goes above its board, and none is below it", line=last)
        record.titles += self._titles


def _has_empty_fields(lines: list[Line]) -> bool:
    """Whether empty cells are left empty, so that a line of separators is a row and no gap."""
    rows = [
        x.cells
        for x in lines
        if re.search("[,;\t]", x.text) and not re.search("[a-z]{3}|:", x.text)
    ]
    return (
        bool(rows)
        and {cell for row in rows for cell in row} & set(BLANKS) == {""}
        and any("" in row and any(row) for row in rows)
    )


def _is_list(record: Record, rows: list[Line]) -> bool:
    """Whether each line is a board. A line of 16 or 25 characters may also be a row of one."""
    length = len(rows[0].bare)
    may_be_row = length <= 25 and (record.genre.regions_in("board") or len(rows) == length)
    return record.genre.is_square and any(x.is_whole_square for x in rows[:2]) and not may_be_row


def _one_a_line(record: Record) -> Iterator[Record]:
    rows = [row for row in record.parts.get("board", []) if row.text]
    if len(rows) > 1 and _is_list(record, rows):
        yield from (replace(record, parts=record.parts | {"board": [row]}) for row in rows)
    else:
        yield record
