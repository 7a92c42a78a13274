"""Plain text boards of a genre: drawn grids, under `rule:` and other keys."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from satpuzzle.board.rows import rows_in
from satpuzzle.errors import PuzzleError, from_source, refuse_doubt
from satpuzzle.families import titles
from satpuzzle.formats import markup, staggered
from satpuzzle.formats.entry import Entry, numbered
from satpuzzle.formats.genre_lines import Line
from satpuzzle.formats.genre_records import Record, genres_in, records
from satpuzzle.formats.grid import DOUBLE_SPACED
from satpuzzle.geometry.cells import size_text
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.genre import Genre
from satpuzzle.language.notation import SCATTERED

_VARIANTS = re.compile(
    r"\b(?:anti\w*|knight|king|killer|jigsaw|irregular|thermo\w*|arrow|sandwich|kropki|windoku"
    r"|hyper|(?:non-?)?consecutive|variant|x|xv|renban|whisper|palindrome|disjoint|miracle|clone"
    r"|quadruple|entropic|modular|zipper|lockout|nabner|skyscraper|parity|greater|samurai|asterisk"
    r"|girandola|argyle|chaos|fog|cage|region|room|area|sudokux|futoshiki|latin|queen|digit|double"
    r"|triple|cent(?:re|er)[ -]?dot)s?\b",
    re.IGNORECASE,
)


def read(text: str, name: str, overrides: Mapping[str, Any]) -> list[Entry]:
    genres = genres_in(markup.unquoted(text), overrides.get("rule"), name)
    has_arrows = any(genre.reads(">") for genre in genres.values())
    is_staggered = staggered.is_named(text, overrides)
    found = records(markup.unquoted(text, rows_may_start_so=has_arrows), genres, is_staggered)
    _refuse_double_spacing(found)
    for line, genre in {line: x.genre for x in found for line in x.titles}.items():
        _refuse_a_rule_in_a_title(line, genre)  # for the whole file, since it may head it all
    firsts = {record.genre: record for record in reversed(found)}
    return [
        Entry(title, partial(_load, record, firsts[record.genre], overrides, title, name))
        for title, record in zip(numbered(name, len(found)), found)
    ]


def _load(
    record: Record, first: Record, overrides: Mapping[str, Any], title: str, source: str
) -> Grid:
    genre = record.genre
    keys = {key: "".join(f"{x.text}\n" for x in lines) for key, lines in record.parts.items()}
    if record.size:
        keys.setdefault("board", size_text(record.size[0]))
    with from_source(source):
        _require_same_keys(record, first)
        _refuse_padding(record)
        try:
            puzzle = Grid.from_keys({**keys, **overrides, "rule": genre}, title)
        except PuzzleError as error:
            if error.source is None:
                _locate(error, record)
            raise
        if record.size and (lattice := puzzle.board.lattice) != SQUARE:
            if record.parts.keys() & genre.grids:
                raise record.size[1].refused(f"a drawing of {lattice.name}s takes no size line")
        elif record.size and record.size[0] != puzzle.size:
            sizes = map(size_text, (record.size[0], puzzle.size))
            cause = "this gives the size {}, and the board is {}".format(*sizes)
            raise PuzzleError(cause, line=record.size[1].number)
        _require_titles_met(record, puzzle, [*record.titles, *first.titles])
        return puzzle


def _require_same_keys(record: Record, first: Record) -> None:
    """Or else a key may have been meant for every board, or a grid for the board after it."""
    for key in sorted(first.parts.keys() - record.parts.keys() - {"board", SCATTERED}):
        cause = f"the first board has its {key} and this one has not; give it here too"
        raise PuzzleError(
            f"{cause}, or put this board first", line=min(record.starts.values(), default=None)
        )


def _locate(error: PuzzleError, record: Record) -> None:
    key = error.key[0] if error.key else "board"
    lines = record.parts.get(key, [])
    if error.row is not None and error.row < len(lines):
        error.line = lines[error.row].number
    else:
        error.line = record.starts.get(key, min(record.starts.values(), default=None))
    error.key, error.row = () if key == "board" else error.key, None


def _refuse_a_rule_in_a_title(line: Line, genre: Genre) -> None:
    own = " ".join([genre.name, *genre.clues, *genre.abouts[1:]]).lower()
    words = _VARIANTS.findall(re.sub("[0-9] ?x ?[0-9]", "", line.bare.lower()))
    is_variant = any(not re.search(rf"\b{word.removesuffix('s')}s?\b", own) for word in words)
    if is_variant or titles.sounds_like_a_rule(line.bare):
        titles.refuse(line.number, line.bare)


def _require_titles_met(record: Record, puzzle: Grid, lines: list[Line]) -> None:
    """A title sets nothing. One that names a setting is refused unless that is made."""
    for line in lines:
        rest = re.sub(re.escape(puzzle.genre.name), "", line.bare, flags=re.IGNORECASE)
        for key, value in puzzle.board.settings.items():
            word = re.escape(key.removesuffix("s")) + ("|[*★]" if key == "stars" else "")
            number = "([0-9]{1,9}|two|three|four)"
            said = re.search(rf"(?i)\b{number}[ -]?(?:{word})|(?:{word})s? {number}\b", rest)
            if said and key not in record.parts and (said[1] or said[2]) != str(value):
                advice = f"write '{key}: N' on a line of its own"
                raise PuzzleError(f"a title sets nothing; {advice}", line=line.number)


def _refuse_padding(record: Record) -> None:
    """A spreadsheet's empty row or column may be part of the board, or only lie beside it."""
    lines = record.parts.get("board", [])
    text = "\n".join(line.text for line in lines)
    if record.size or record.genre.is_square or not re.search("[,;\t]", text):
        return
    rows = rows_in(text)
    empty = [row for row in rows if not any(row.cells)]
    size = size_text((len(rows), len(rows[0].cells))) if rows else ""
    advice = f"if it is part of the board, write 'size: {size}' above it, or else remove it"
    is_square = rows and len(rows) == len(rows[0].cells)
    for row in empty if not is_square else [x for x in empty if x in (rows[0], rows[-1])]:
        cause = "this line may be a row of empty cells, or a gap"
        refuse_doubt(f"{cause}; {advice}", line=lines[row.number].number)
    if rows and not any(row.cells[-1] for row in rows):
        cause = "each row ends in a separator, which may stand before an empty cell or none"
        refuse_doubt(f"{cause}; {advice}", line=lines[0].number)


def _refuse_double_spacing(found: list[Record]) -> None:
    boards = [record.parts.get("board", []) for record in found]
    is_flat = not found[0].genre.is_square and all(len(rows) == 1 for rows in boards)
    is_headed = any(record.size or record.has_rule_line or record.titles for record in found[1:2])
    if is_flat and len(boards) >= DOUBLE_SPACED - 1 and not is_headed:
        raise PuzzleError(
            "a blank line separates boards, and here one follows every row; "
            "remove them, or put a size line above each board",
            line=boards[0][0].number + 1,
        )
