"""Boards that are being drawn. A document is one as JSON, and an editor changes it."""

from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import CREDITS, Puzzle
from satpuzzle.questions.link_remarks import has_open_drawings
from satpuzzle.studio.editors.base import Editor, require_room
from satpuzzle.studio.editors.genre import GenreEditor
from satpuzzle.studio.editors.marked import ChessEditor, CluesEditor
from satpuzzle.studio.editors.tiling import TilingEditor
from satpuzzle.studio.places import Json

EDITORS: dict[str, type[GenreEditor | CluesEditor | ChessEditor | TilingEditor]] = {
    "grid": GenreEditor,
    "clues": CluesEditor,
    "chess": ChessEditor,
    "tiling": TilingEditor,
}


def editor_for(document: Json) -> Editor:
    return EDITORS[document["kind"]](document)


def document_of(puzzle: Puzzle) -> Json:
    if puzzle.kind not in EDITORS or len(size := getattr(puzzle, "size", ())) != 2:
        raise PuzzleError(f"the studio draws flat boards, and this is {puzzle.summary}")
    require_room(size)
    editor = editor_for(EDITORS[puzzle.kind].state_of(puzzle))  # type: ignore[arg-type]
    for key in *CREDITS, *["drawings"] * has_open_drawings(puzzle):
        editor.remark(key, getattr(puzzle.remarks, key))
    return editor.document()
