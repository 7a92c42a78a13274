"""The ways to a new document: an empty board, an example, or a generated one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from satpuzzle import catalogue
from satpuzzle.errors import PuzzleError
from satpuzzle.families import settings
from satpuzzle.families.base import Puzzle
from satpuzzle.formats.sources import load
from satpuzzle.geometry.cells import size_text
from satpuzzle.language.notation import setting_text
from satpuzzle.questions.generate import generate
from satpuzzle.setting.boards import clueing_of
from satpuzzle.studio.editors import document_of, editor_for, rules
from satpuzzle.studio.editors.base import require_room
from satpuzzle.studio.jobs import Errand
from satpuzzle.studio.places import Json, drawn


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
