"""What a setter leaves with: files, pictures and links."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import partial

from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.families import settings
from satpuzzle.families.base import CREDITS, Puzzle
from satpuzzle.file_use import in_memory
from satpuzzle.files import write_whole
from satpuzzle.formats.writing import puzzle_text
from satpuzzle.limits import STUDIO_DOWNLOAD
from satpuzzle.questions.booklet import booklet
from satpuzzle.questions.export import export
from satpuzzle.questions.pictures import draw
from satpuzzle.studio.editors import editor_for
from satpuzzle.studio.jobs import Errand
from satpuzzle.studio.places import Json

SITES = {"url": "puzz.link", "sudokupad": "SudokuPad", "fpuzzles": "f-puzzles", "penpa": "Penpa+"}
"""By the format of an export."""


def links(errand: Errand, document: Json) -> Json:
    """For each site an `address`, or a `remark` on why there is none; or both."""
    puzzle, found = editor_for(document).puzzle(), []
    for format, site in SITES.items():
        try:
            result = export(puzzle, format=format, timeout=errand.deadline.seconds_left / 4)
            remark = result.reason if result else "it took too long"
            found.append({"site": site, "address": result.text.strip(), "remark": remark})
        except PuzzleError as error:
            found.append({"site": site, "address": "", "remark": error.cause.partition(";")[0]})
        errand.deadline.check(0)
    return {"links": found}


def download(errand: Errand, document: Json, what: str) -> Json:
    """A file's `name`, and its `data` in Base64."""
    editor = editor_for(document)
    puzzle, title = editor.puzzle(), editor.remarks.get("title") or editor.name
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "puzzle"
    with in_memory({}) as files:
        remark = _WRITERS[settings.one_of("file", what, _WRITERS)](errand, puzzle, stem)
    ((name, data),) = files.items()
    STUDIO_DOWNLOAD.enforce(len(data), "the studio cannot hand over a file of")
    return {"name": name, "data": b64encode(data).decode(), "remark": remark}


def _puzzle_file(errand: Errand, puzzle: Puzzle, stem: str) -> str:
    """A plain grid, unless that would lose something."""
    text = puzzle_text(puzzle)
    if text.startswith("kind = ") or any(getattr(puzzle.remarks, key) for key in CREDITS):
        return _exported(".toml", errand, puzzle, stem)
    write_whole(f"{stem}.txt", [text.encode()])
    return ""


def _exported(suffix: str, errand: Errand, puzzle: Puzzle, stem: str) -> str:
    if not (result := export(puzzle, stem + suffix, deadline=errand.deadline)):
        raise OutOfTime
    return f"It has {result.verdict}." if result.variables else ""


def _picture(suffix: str, errand: Errand, puzzle: Puzzle, stem: str) -> str:
    draw(puzzle, stem + suffix)
    return ""


def _answer(errand: Errand, puzzle: Puzzle, stem: str) -> str:
    result = errand.solver.unique(puzzle, deadline=errand.deadline)
    if not result.solutions:
        raise PuzzleError(f"there is no answer to draw: {result.verdict}")
    draw(result.solutions[0], f"{stem}-answer.png")
    return "" if result else "This answer is not proved to be the only one."


def _booklet(errand: Errand, puzzle: Puzzle, stem: str) -> str:
    title, seconds = puzzle.remarks.title or "Puzzle", errand.deadline.seconds_left / 2
    (result,) = booklet(puzzle, f"{stem}.pdf", title=title, per_page=1, timeout=seconds)
    return " ".join(f"{x.replace('puzzle 1', 'The puzzle')}." for x in result.doubts)


_WRITERS: dict[str, Callable[[Errand, Puzzle, str], str]] = {
    "puzzle": _puzzle_file,
    "json": partial(_exported, ".json"),
    "dimacs": partial(_exported, ".cnf"),
    "svg": partial(_picture, ".svg"),
    "png": partial(_picture, ".png"),
    "answer": _answer,
    "pdf": _booklet,
}
"""Each writes one file, and returns any remark on it."""
