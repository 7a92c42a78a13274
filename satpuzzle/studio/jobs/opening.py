"""A document from the user's own puzzle or genre."""

from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from satpuzzle import catalogue, limits
from satpuzzle.board.board import Board
from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.file_use import in_memory
from satpuzzle.files import exists, is_pasted, named_bytes, text_of
from satpuzzle.formats import genre_file
from satpuzzle.formats.sources import Source, entries, load
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.genre import Genre
from satpuzzle.questions.unique import unique
from satpuzzle.studio.editors import document_of, editor_for, rules
from satpuzzle.studio.jobs import Errand, starting
from satpuzzle.studio.places import Json
from satpuzzle.toml_text import parsed
from satpuzzle.words import listed

SIDE = 6  # of the first board for a genre of the user's own
LINK_SECONDS = 5  # to compare the solution that a link holds


class Folder(dict[str, bytes]):
    """It notes which of its files are read."""

    def __init__(self, files: dict[str, bytes]) -> None:
        super().__init__(files)
        self.unread = set(files)

    def __getitem__(self, name: str) -> bytes:
        self.unread.discard(name)
        return super().__getitem__(name)


def opened(errand: Errand, text: str, files: dict[str, str], rule: str, number: int) -> Json:
    """From pasted text, and files in Base64: a puzzle, a genre, or a puzzle with its genres.

    If there are several puzzles and `number` is none of theirs, it says only how many they are.
    """
    given = {name: b64decode(data) for name, data in files.items()}
    if _is_genre(data := text.encode(errors="replace")):
        given["rules.toml"], text = data, ""
    genres = {name: text_of(data) for name, data in given.items() if _is_genre(data)}
    pasted = text if is_pasted(text.strip()) else text.strip()
    sources = [source for source in (pasted, *given) if source and source not in genres]
    if sources[1:] or not (sources or genres):
        raise PuzzleError("give one puzzle, and any genre files that it needs")
    if not sources:
        return {"document": _of_genre(_outermost(given), genres.values())}
    with in_memory(folder := Folder(given)):
        try:
            found = entries(sources[0], {"rule": rule or None})
            if found[1:] and not 0 < number <= len(found):
                return {"several": len(found)}
            puzzle = found[number - 1 if found[1:] else 0].load()
        except PuzzleError as error:
            error.cause = error.cause.replace("--rule", '"Read it as"')
            raise
    if unused := sorted(folder.unread):
        raise PuzzleError(f"the puzzle does not use {listed(unused)}; name that as its `rule`")
    return {"document": _of_puzzle(puzzle, genres.values())}


def first_document(source: Source) -> Json:
    """For the command line, where a source may also be a genre's name or its file."""
    if isinstance(source, str) and not exists(source):
        if key := source.lower() if source.lower() in starting.OTHERS else catalogue.find(source):
            return starting.blank_document(key if key not in catalogue.constraints() else "sudoku")
    elif isinstance(source, str | Path) and genre_file.is_path(str(source)):
        data = named_bytes(source, limits.PUZZLE_FILE)[1]
        if _is_genre(data):
            return _of_genre(genre_file.load_genre(source), [text_of(data)])
    return _of_puzzle(load(source), [])


def _outermost(files: dict[str, bytes]) -> Genre:
    for name in files:
        with in_memory(folder := Folder(files)):
            genre = genre_file.load_genre(name)
        if not folder.unread:
            return genre
    raise PuzzleError("none of these genres includes all the others; give one")


def _of_genre(genre: Genre, texts: Iterable[str]) -> Json:
    if genre.lattice != "square":
        return _of_puzzle(Grid(genre, f"{SIDE}x{SIDE}"), texts)
    return _of_puzzle(Grid.of(genre, Board.empty(genre, (SIDE, SIDE))), texts)


def _of_puzzle(puzzle: Puzzle, texts: Iterable[str]) -> Json:
    """Rules of the user's own are shown as their file, if that needs no other."""
    editor = editor_for(document_of(puzzle))
    editor.remark("notes", "\n".join(_notes_on(puzzle)))
    if isinstance(puzzle, Grid) and not isinstance(
        (base := rules.base_of(puzzle.genre)).reference, str
    ):
        own = (text for text in texts if _states(text, base))
        editor.set_rules(next(own, rules.text_of(base)))
    return editor.document()


def _notes_on(puzzle: Puzzle) -> list[str]:
    """What the command line would say of the input, which the board alone no longer shows."""
    remarks, notes = puzzle.remarks, puzzle.remarked(drawings="").warnings
    if remarks.is_guessed:
        notes.insert(0, f"it was read as {puzzle.summary}")
    if remarks.fault_in_link:
        result = unique(puzzle.remarked(ignores_drawings=True), timeout=LINK_SECONDS, why=False)
        notes.append(remarks.fault_in_link(result.solutions[0].choices if result else None) or "")
    return list(filter(None, notes))


def _states(text: str, genre: Genre) -> bool:
    with suppress(PuzzleError), in_memory({}):
        return rules.typed_genre(text).reference == genre.reference
    return False


def _is_genre(data: bytes) -> bool:
    try:
        return b"genre" in data and str(parsed(text_of(data)).get("kind")).lower() == "genre"
    except PuzzleError:
        return False
