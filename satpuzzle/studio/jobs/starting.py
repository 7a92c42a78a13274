"""The ways to a new document: an empty board, an example, a generated one, or the user's own."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from satpuzzle import catalogue
from satpuzzle.board.board import Board
from satpuzzle.errors import PuzzleError
from satpuzzle.families import settings
from satpuzzle.families.base import Puzzle
from satpuzzle.file_use import in_memory
from satpuzzle.files import is_pasted, text_of
from satpuzzle.formats import genre_file
from satpuzzle.formats.sources import entries, load, only
from satpuzzle.geometry.cells import size_text
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.genre import Genre
from satpuzzle.language.notation import setting_text
from satpuzzle.questions.generate import generate
from satpuzzle.setting.boards import clueing_of
from satpuzzle.studio.editors import document_of, editor_for, rules
from satpuzzle.studio.editors.base import require_room
from satpuzzle.studio.jobs import Errand
from satpuzzle.studio.places import Json, drawn
from satpuzzle.toml_text import parsed

OWN_GENRE_SIZE = "6x6"


class Starter(NamedTuple):
    """A puzzle that is no genre of the catalogue."""

    name: str
    group: str
    aliases: list[str]
    size: str


OTHERS = {
    "mosaic": Starter("Mosaic", "shading", ["Fill-a-Pix"], "6x6"),
    "tentaizu": Starter("Tentaizu", "object", [], "7x7"),
    "queens": Starter("Chess pieces", "piece", ["queens", "rooks", "knights", "kings"], "8x8"),
    "pentominoes": Starter("Tiling", "piece", ["pentominoes", "polyominoes", "dominoes"], "6x10"),
    "tetrahexes": Starter("Tiling of hexagons", "piece", ["polyhexes"], "4x7"),
    "hexiamonds": Starter("Tiling of triangles", "piece", ["polyiamonds"], "6x6"),
}
"""By their short names."""


def listed() -> list[Json]:
    own = {rule: catalogue.index()[rule] for rule in catalogue.names()}
    every: dict[str, Any] = {**own, **OTHERS}
    return [
        {"key": key, "name": x.name, "group": x.group, "aliases": x.aliases}
        for group in (*catalogue.GROUPS, "piece")
        for key, x in sorted(every.items(), key=lambda entry: entry[1].name.lower())
        if x.group == group
    ]


def preview(errand: Errand, key: str) -> Json:
    puzzle = load(_usual(key)) if _has_pieces(key) else _example(errand, key)
    editor, size = editor_for(document_of(puzzle)), _usual(key).partition(":")[2].split(",")[0]
    solution = errand.solver.solve(puzzle, deadline=errand.deadline).solution
    return {
        "about": editor.about(),
        "puzzle": drawn(puzzle.picture()),
        "answer": solution and drawn(solution.picture()),
        "size": list(map(int, size.split("x"))),
        "isSquare": editor.is_square,
        "canGenerate": key in OTHERS or rules.stored_genre(key).generate is not None,
    }


def example(errand: Errand, key: str) -> Json:
    return {"document": document_of(_example(errand, key))}


def blank(errand: Errand, key: str, size: list[int] | None = None) -> Json:
    return {"document": blank_document(key, size)}


def blank_document(key: str, size: list[int] | None = None) -> Json:
    """An empty board may be refused as a puzzle, so a genre's is its example, cleared."""
    if _has_pieces(key):
        return document_of(load(_sized(key, size)))
    puzzle = next(generate(_usual(key), seed=1)).puzzle if key in OTHERS else load(f"{key}:example")
    (editor := editor_for(document_of(puzzle))).clear()
    if size and (wanted := _size(size)) != editor.places.size:
        editor.resize(wanted)
        for field in editor.fields():  # such as a fleet, which suited the example's size
            editor.set(field.name, field.value if field.choices else "")
    elif puzzle.kind == "clues":
        editor.set("total", "")
    return editor.document()


def generated(errand: Errand, key: str, size: list[int], grade: str | None) -> Json:
    try:
        result = next(
            generate(_sized(key, size), grade=grade, timeout=None, deadline=errand.deadline)
        )
    except PuzzleError as error:
        raise PuzzleError(error.cause) from None  # without the short name, which nobody typed
    if not result:
        raise PuzzleError(f"{result.reason}; try again, or another size or grade")
    return {"document": document_of(result.puzzle)}


def opened(errand: Errand, text: str, files: dict[str, str], rule: str, number: int) -> Json:
    """From pasted text, or from files in Base64: a puzzle, a genre, or both.

    `number` picks one of several puzzles. With 0, the answer is how many there are.
    """
    given = {name: b64decode(data) for name, data in files.items()}
    genres = [name for name, data in given.items() if is_genre(data)]
    if is_genre(text.encode(errors="replace")):
        given["rules.toml"], text, genres = text.encode(errors="replace"), "", ["rules.toml"]
    sources = [x for x in (text if is_pasted(text.strip()) else text.strip(), *given) if x]
    sources = [source for source in sources if source not in genres]
    if sources[1:] or not (sources or genres):
        raise PuzzleError("give one puzzle, and any genre files that it needs")
    with in_memory(given):
        if not sources:
            own = max(map(genre_file.load_genre, genres), key=lambda genre: len(genre.rules))
            return {"document": with_text(of_genre(own), [text_of(given[x]) for x in genres])}
        try:
            found = entries(sources[0], {"rule": rule or None}, True)
            if found[1:] and not 0 < number <= len(found):
                return {"several": len(found)}
            puzzle = (found[number - 1] if found[1:] else only(found)).load()
        except PuzzleError as error:
            error.cause = error.cause.replace("--rule", '"Read it as"')
            raise
    return {"document": with_text(document_of(puzzle), [text_of(given[x]) for x in genres])}


def of_genre(genre: Genre) -> Json:
    """An empty board."""
    if genre.lattice != "square":
        return document_of(Grid(genre, OWN_GENRE_SIZE))
    return document_of(Grid.of(genre, Board.empty(genre, _size(OWN_GENRE_SIZE.split("x")))))


def with_text(document: Json, texts: list[str]) -> Json:
    """The setter's own file, with its comments, if it states these rules without any other."""
    for text in texts:
        with suppress(PuzzleError), in_memory({}):
            if rules.typed_genre(text).reference == document.get("rule"):
                return document | {"text": text}
    if isinstance(document.get("rule"), dict):
        editor = editor_for(document)
        if not isinstance(rules.base_of(rules.stored_genre(document["rule"])).reference, str):
            editor.set_rules((editor.rules() or {})["text"])  # so that a mistake has a line
        return editor.document()
    return document


def is_genre(data: bytes) -> bool:
    try:
        return b"genre" in data and str(parsed(text_of(data)).get("kind")).lower() == "genre"
    except PuzzleError:
        return False


def _example(errand: Errand, key: str) -> Puzzle:
    if key not in OTHERS:
        return load(f"{catalogue.named(key)}:example")
    if not _has_pieces(key):
        return next(generate(_usual(key), seed=1)).puzzle
    clueing = clueing_of(load(_usual(key)))  # pieces are given one by one, as `generate` is slow
    answer = errand.solver.unique(clueing.puzzle).solutions[0].choices
    pieces = list(clueing.implied(answer).items())
    boards: Iterator[Puzzle] = (
        clueing.with_clues(dict(pieces[:given])) for given in range(len(pieces) + 1)
    )
    return next(filter(errand.solver.unique, boards))


def _usual(key: str) -> str:
    """The short name of an empty board that has the size and the settings of the example."""
    if key in OTHERS:
        return f"{key}:{OTHERS[key].size}"
    puzzle: Any = load(f"{catalogue.named(key)}:example")
    own = puzzle.board.settings if puzzle.kind == "grid" else {}
    keys = (f",{name}={setting_text(x).replace(' ', '/')}" for name, x in own.items() if x)
    return f"{key}:{size_text(puzzle.size)}{''.join(keys)}"


def _sized(key: str, size: list[int] | None) -> str:
    usual = _usual(key)
    name = f"{key}:{size_text(_size(size))}" if size else usual
    return usual if usual.split(",")[0] == name else name


def _size(given: list[Any]) -> tuple[int, int]:
    rows, columns = (settings.whole("size", side) for side in given)
    require_room((rows, columns))
    return rows, columns


def _has_pieces(key: str) -> bool:
    return key in OTHERS and OTHERS[key].group == "piece"
