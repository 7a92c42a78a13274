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
    from satpuzzle.formats.sources import load, load_all
    from satpuzzle.questions.best import best
    from satpuzzle.questions.compare import compare
    from satpuzzle.questions.count import count
    from satpuzzle.questions.decode import decode
    from satpuzzle.questions.explain import explain
    from satpuzzle.questions.export import export
    from satpuzzle.questions.generate import generate
    from satpuzzle.questions.listing import solutions
    from satpuzzle.questions.odds import odds
    from satpuzzle.questions.pictures import draw
    from satpuzzle.questions.results import Result
    from satpuzzle.questions.solve import solve
    from satpuzzle.questions.trace import trace
    from satpuzzle.questions.unique import unique
    from satpuzzle.questions.verify import verify

__all__ = [
    "Chess",
    "Clues",
    "Cnf",
    "Equations",
    "ExactCover",
    "Hanoi",
    "InternalFault",
    "LimitError",
    "OutOfTime",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Solution",
    "Tiling",
    "best",
    "compare",
    "count",
    "decode",
    "draw",
    "explain",
    "export",
    "generate",
    "load",
    "load_all",
    "odds",
    "solutions",
    "solve",
    "trace",
    "unique",
    "verify",
]

_HOMES = {
    "Chess": "families.chess.puzzle",
    "Clues": "families.clues.puzzle",
    "Cnf": "families.cnf.puzzle",
    "Equations": "families.equations.puzzle",
    "ExactCover": "families.cover.puzzle",
    "Hanoi": "families.hanoi.puzzle",
    "InternalFault": "errors",
    "LimitError": "errors",
    "OutOfTime": "errors",
    "Puzzle": "families.base",
    "PuzzleError": "errors",
    "Result": "questions.results",
    "Solution": "families.solution",
    "Tiling": "families.tiling.puzzle",
    "best": "questions.best",
    "compare": "questions.compare",
    "count": "questions.count",
    "decode": "questions.decode",
    "draw": "questions.pictures",
    "explain": "questions.explain",
    "export": "questions.export",
    "generate": "questions.generate",
    "load": "formats.sources",
    "load_all": "formats.sources",
    "odds": "questions.odds",
    "solutions": "questions.listing",
    "solve": "questions.solve",
    "trace": "questions.trace",
    "unique": "questions.unique",
    "verify": "questions.verify",
}


def __getattr__(name: str) -> object:
    """Imported on first use, since the command line and its workers need only a part."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
