"""From anything that names puzzles to the puzzles: a file, "-", a short name, or pasted text."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from satpuzzle import catalogue, limits
from satpuzzle.errors import PuzzleError, as_whole_file, from_source
from satpuzzle.families import FAMILIES, puzzle_from
from satpuzzle.families.base import Puzzle
from satpuzzle.files import (
    STANDARD_INPUT,
    Location,
    exists,
    is_pasted,
    named_bytes,
    named_text,
    pasted_text,
)
from satpuzzle.formats import (
    genre_file,
    json_file,
    links,
    mine_file,
    opb,
    programs,
    sharing,
    short_name,
    toml_file,
)
from satpuzzle.formats.entry import Entry, numbered
from satpuzzle.words import counted, nearest, quoted

if TYPE_CHECKING:
    from satpuzzle.language.genre import Genre

Source = Puzzle | Location | Entry

_TAKERS = {"rule": "clue boards and genres", "lattice": "tilings, clue boards and genres"}


def load(
    source: Source,
    *,
    total: int | None = None,
    rule: "Location | Genre | None" = None,
    neighbours: str | None = None,
    lattice: str | None = None,
    ignore_drawings: bool = False,
) -> Puzzle:
    """The one puzzle that a file, a short name or a text of several lines states.

    The keywords set or override a board's keys. `rule` may name a genre or a genre file.
    `ignore_drawings` allows every verdict on a link that has drawings with no rule.
    """
    overrides = {"total": total, "rule": rule, "neighbours": neighbours, "lattice": lattice}
    return only(entries(source, overrides, ignore_drawings)).load()


def loads(text: str, **keys: Any) -> Puzzle:
    """As `load`, for a text that is never taken for a path or a short name."""
    overrides = _given(keys)
    with from_source("text"):
        return only(_from_text("text", pasted_text(text, limits.PUZZLE_FILE), overrides)).load()


def only(found: list[Entry]) -> Entry:
    if len(found) > 1:
        found[0].load()  # if it is bad too, that says more
        raise PuzzleError(f"this names {counted(len(found), 'puzzle')}, where one is needed")
    return found[0]


def load_all(
    source: Source,
    *,
    total: int | None = None,
    rule: "Location | Genre | None" = None,
    neighbours: str | None = None,
    lattice: str | None = None,
    ignore_drawings: bool = False,
) -> list[Puzzle]:
    """As `load`, for a file of several boards or a range of sizes."""
    overrides = {"total": total, "rule": rule, "neighbours": neighbours, "lattice": lattice}
    return [entry.load() for entry in entries(source, overrides, ignore_drawings)]


def entries(
    source: Source, overrides: Mapping[str, Any], ignore_drawings: bool = False
) -> list[Entry]:
    """An existing file wins over a short name. Overrides that are None are ignored."""
    overrides = _given(overrides)
    found = [source] if isinstance(source, Entry) else _entries(source, overrides)
    return [
        entry._replace(load=partial(_loaded, entry, overrides, ignore_drawings)) for entry in found
    ]


def _given(overrides: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: value for key, value in overrides.items() if value is not None}
    return given | ({"rule": genre_file.opened(given["rule"])} if "rule" in given else {})


def _loaded(entry: Entry, overrides: Mapping[str, Any], ignore_drawings: bool) -> Puzzle:
    """An override that the puzzle has no key for is no fault in its file."""
    try:
        puzzle = _as_clue_board(entry.load())
        return puzzle.remarked(ignores_drawings=True) if ignore_drawings else puzzle
    except PuzzleError as error:
        if error.key and error.key[0] in overrides and error.cause.startswith("unknown key"):
            _, bracket, guess = error.cause.partition(" (")
            fitting = _TAKERS.get(error.key[0], "clue boards")
            error.cause = f"--{error.key[0]} is for {fitting}, and this is none{bracket}{guess}"
            error.key, error.line = (), None
        raise


def _as_clue_board(puzzle: Any) -> Puzzle:
    """Minesweeper's genre is there to be included by others. By itself it is a clue board."""
    if puzzle.kind != "grid" or puzzle.genre.reference != "minesweeper":
        return cast(Puzzle, puzzle)
    from satpuzzle.board.clue_boards import clues_of

    board = puzzle.board
    safe = board.clues["safe"].keys() - board.clues["clue"].keys()
    board = replace(board, clues={**board.clues, "safe": dict.fromkeys(safe, True)})
    return clues_of(board, "minesweeper", "king", puzzle.name).remarked(**puzzle.remarks._asdict())


def _entries(source: Puzzle | Location, overrides: Mapping[str, Any]) -> list[Entry]:
    if isinstance(source, Puzzle):
        return [Entry(source.name, partial(genre_file.overridden, source, overrides))]
    if not isinstance(source, str | os.PathLike):
        raise PuzzleError(
            f"expected a puzzle, a path, a short name or a text, not {quoted(source)}"
        )
    if isinstance(source, str) and not is_pasted(source) and not exists(source):
        with from_source(source):
            if links.looks_like(source):
                return [Entry(source, partial(_link, source, overrides))]
            if (own := re.fullmatch(r"(?i)([\w -]+):example", source)) and catalogue.find(own[1]):
                return _from_text(source, catalogue.example_of(catalogue.named(own[1])), overrides)
            if short_name.looks_like(source):
                return short_name.read(source, overrides)
            if board := _as_board(source, overrides):
                return _from_text(source, board, overrides)
            if source != STANDARD_INPUT and (
                meant := nearest(source, short_name.known_names(), 0.9)
            ):
                raise PuzzleError(
                    f"there is no such file; a short name has a size, as in {meant}:8"
                )
    suffix = os.fspath(source).lower().rpartition(".")[2]
    if suffix == "xmpuzzle":
        return _burrtools(*named_bytes(source, limits.PUZZLE_FILE), overrides)
    limit = limits.FORMULA_FILE if suffix in ("cnf", "opb", "dlx") else limits.PUZZLE_FILE
    name, text = named_text(source, limit)
    with from_source(name):
        return _from_text(name, text, overrides)


def _as_board(word: str, overrides: Mapping[str, Any]) -> str | None:
    """The text of a board that is given as the argument, with any "/" between its rows."""
    if len(word) < 5 or re.search(r"\.[a-z]{2,8}$", word):
        return None
    from satpuzzle.formats import plain

    rows = word if word.lstrip().startswith(("[", "{")) else word.replace("/", "\n")
    return pasted_text(rows, limits.PUZZLE_FILE) if plain.is_board(word, overrides) else None


class Reader(NamedTuple):
    """Of the text of one puzzle."""

    noun: str
    suffix: str
    recognises: Callable[[str], bool]
    read: Callable[[str, str, Mapping[str, Any]], Puzzle]


def _readers() -> Iterator[Reader]:
    """Those with a telling first line come first, and equations, which have none, last."""
    yield Reader("OPB", ".opb", opb.looks_like, opb.read)
    yield Reader("a JSMinesweeper position", ".mine", mine_file.looks_like, mine_file.read)
    yield Reader("TOML", ".toml", toml_file.looks_like, toml_file.read)
    for kind in reversed([kind for kind in FAMILIES if kind != "grid"]):  # it is slow to import
        if form := FAMILIES[kind].text_format:
            read = partial(_whole_text, kind, form.key)
            yield Reader(form.noun or kind, form.suffix, form.recognises, read)


def _from_text(name: str, text: str, overrides: Mapping[str, Any]) -> list[Entry]:
    """A file's suffix decides its format, or else its text does. What is left is a plain grid."""
    is_array = text.lstrip().startswith("[")
    if (name.lower().endswith(".json") and not is_array) or json_file.looks_like(text):
        return json_file.read(text, name, overrides)
    readers = () if name.lower().endswith(".txt") else _readers()  # which import their families
    if reader := next((r for r in readers if name.lower().endswith(r.suffix)), None):
        return _each(_read, reader, text, name, overrides)
    from satpuzzle.formats import markup, plain

    text = markup.unquoted(raw := programs.unwrapped(text))
    if (whole := sharing.unwrapped(text)) != text:
        text = raw = whole
    if json_file.looks_like(text):
        return json_file.read(text, name, overrides)
    if file := programs.file_for(name, text):
        loads = file.read(text)
        names = numbered(name, len(loads))
        return [
            Entry(x, partial(_sourced, load, name, x, overrides)) for load, x in zip(loads, names)
        ]
    if text.lstrip().startswith(("<?xml", "<puzzle")):
        return _burrtools(name, text.encode(errors="replace"), overrides)
    if plain.has_links(text):
        is_plain = links.looks_like(text.rstrip().rpartition("\n")[2])
    else:
        is_named = plain.has_arrays(text) or plain.names_its_board(text, name, overrides)
        is_plain = is_named and not toml_file.looks_like(text)
    if not is_plain and (reader := next((r for r in _readers() if r.recognises(text)), None)):
        is_toml = reader.suffix == ".toml"  # whose boards may have arrows
        return _each(_guess, reader, markup.unquoted(raw, is_toml), name, overrides)
    return plain.read(raw, name, overrides)


def _sourced(load: programs.Load, source: str, name: str, overrides: Mapping[str, Any]) -> Puzzle:
    with from_source(source):
        return load(name, overrides)


def _each(
    read: Callable[..., Puzzle], reader: Reader, text: str, name: str, overrides: Mapping[str, Any]
) -> list[Entry]:
    parts = toml_file.documents(text) if reader.suffix == ".toml" else [(0, text)]

    def load(above: int, part: str, own_name: str) -> Puzzle:
        puzzle = read(reader, "\n" * above + part, name, overrides)  # errors keep their lines
        return puzzle if own_name == name else puzzle.named(own_name)

    return [Entry(x, partial(load, *part, x)) for part, x in zip(parts, numbered(name, len(parts)))]


def _read(reader: Reader, text: str, name: str, overrides: Mapping[str, Any]) -> Puzzle:
    with from_source(name):
        return reader.read(text, name, overrides)


def _guess(reader: Reader, text: str, name: str, overrides: Mapping[str, Any]) -> Puzzle:
    try:
        puzzle = _read(reader, text, name, overrides)
    except PuzzleError as error:
        error.cause += f" (the text was taken for {reader.noun})"
        raise
    return puzzle.with_remarks(is_guessed=reader.suffix != ".toml")  # TOML names its kind


def _whole_text(kind: str, key: str, text: str, name: str, overrides: Mapping[str, Any]) -> Puzzle:
    with as_whole_file(key):
        return puzzle_from({"kind": kind, key: text, **overrides}, name)


def _link(text: str, overrides: Mapping[str, Any]) -> Puzzle:
    with from_source(text):
        return links.read(text, text, **overrides)


def _burrtools(name: str, data: bytes, overrides: Mapping[str, Any]) -> list[Entry]:
    from satpuzzle.formats import burrtools

    with from_source(name):
        return burrtools.read(data, name, overrides)
