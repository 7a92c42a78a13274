"""A SAT-based puzzle compiler: export DIMACS, count solutions and verify uniqueness.

>>> import satpuzzle
>>> satpuzzle.count("queens:8").count
92
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from satpuzzle.errors import InternalFault, LimitError, OutOfTime, PuzzleError
    from satpuzzle.families.base import Puzzle
    from satpuzzle.families.chess.puzzle import Chess
    from satpuzzle.families.clues.puzzle import Clues
    from satpuzzle.families.cnf.puzzle import Cnf
    from satpuzzle.families.cover.puzzle import ExactCover
    from satpuzzle.families.equations.puzzle import Equations
    from satpuzzle.families.hanoi.puzzle import Hanoi
    from satpuzzle.families.solution import Solution
    from satpuzzle.families.tiling.puzzle import Tiling
    from satpuzzle.formats.genre_file import (
        constraints,
        genre_example,
        genre_text,
        genres,
        load_genre,
    )
    from satpuzzle.formats.sources import load, load_all, loads
    from satpuzzle.grid.puzzle import Grid
    from satpuzzle.language.genre import Genre
    from satpuzzle.questions.best import best
    from satpuzzle.questions.booklet import booklet
    from satpuzzle.questions.candidates import candidates
    from satpuzzle.questions.compare import compare
    from satpuzzle.questions.count import count
    from satpuzzle.questions.decode import decode
    from satpuzzle.questions.explain import explain
    from satpuzzle.questions.export import export
    from satpuzzle.questions.generate import generate
    from satpuzzle.questions.groups import count_by
    from satpuzzle.questions.listing import solutions
    from satpuzzle.questions.live import LiveSolver
    from satpuzzle.questions.odds import odds
    from satpuzzle.questions.pictures import draw
    from satpuzzle.questions.recurrence import recurrence
    from satpuzzle.questions.results import Result
    from satpuzzle.questions.sample import sample
    from satpuzzle.questions.solve import solve
    from satpuzzle.questions.tables import table
    from satpuzzle.questions.trace import trace
    from satpuzzle.questions.unique import unique
    from satpuzzle.questions.verify import verify
    from satpuzzle.studio.server import serve_studio
    from satpuzzle.watch import Deadline

__all__ = [
    "Chess",
    "Clues",
    "Cnf",
    "Deadline",
    "Equations",
    "ExactCover",
    "Genre",
    "Grid",
    "Hanoi",
    "InternalFault",
    "LimitError",
    "LiveSolver",
    "OutOfTime",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Solution",
    "Tiling",
    "best",
    "booklet",
    "candidates",
    "compare",
    "constraints",
    "count",
    "count_by",
    "decode",
    "draw",
    "explain",
    "export",
    "generate",
    "genre_example",
    "genre_text",
    "genres",
    "load",
    "load_all",
    "load_genre",
    "loads",
    "odds",
    "recurrence",
    "sample",
    "serve_studio",
    "solutions",
    "solve",
    "table",
    "trace",
    "unique",
    "verify",
]

_HOMES = {
    "errors": "InternalFault LimitError OutOfTime PuzzleError",
    "families.base": "Puzzle",
    "families.chess.puzzle": "Chess",
    "families.clues.puzzle": "Clues",
    "families.cnf.puzzle": "Cnf",
    "families.cover.puzzle": "ExactCover",
    "families.equations.puzzle": "Equations",
    "language.genre": "Genre",
    "grid.puzzle": "Grid",
    "families.hanoi.puzzle": "Hanoi",
    "families.solution": "Solution",
    "families.tiling.puzzle": "Tiling",
    "formats.genre_file": "constraints genre_example genre_text genres load_genre",
    "formats.sources": "load load_all loads",
    "questions.best": "best",
    "questions.booklet": "booklet",
    "questions.candidates": "candidates",
    "questions.live": "LiveSolver",
    "questions.compare": "compare",
    "questions.count": "count",
    "questions.decode": "decode",
    "questions.explain": "explain",
    "questions.export": "export",
    "questions.generate": "generate",
    "questions.groups": "count_by",
    "questions.listing": "solutions",
    "questions.odds": "odds",
    "questions.pictures": "draw",
    "questions.recurrence": "recurrence",
    "questions.results": "Result",
    "questions.sample": "sample",
    "questions.solve": "solve",
    "questions.tables": "table",
    "questions.trace": "trace",
    "questions.unique": "unique",
    "questions.verify": "verify",
    "studio.server": "serve_studio",
    "watch": "Deadline",
}


def __getattr__(name: str) -> object:
    """Imported on first use, since the command line and its workers need only a part."""
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
