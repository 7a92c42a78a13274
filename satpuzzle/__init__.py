"""A SAT-based puzzle compiler: export DIMACS, count solutions and verify uniqueness.

>>> import satpuzzle
>>> satpuzzle.count("queens:8").count
92
"""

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
