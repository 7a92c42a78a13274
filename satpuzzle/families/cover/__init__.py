"""Exact cover problems, as Knuth's DLX programs read them."""

from satpuzzle.families.contract import Family, TextFormat
from satpuzzle.families.cover import backtrack, draw, encode, rules, syntax
from satpuzzle.families.cover.puzzle import ExactCover
from satpuzzle.families.goal import Goal

FAMILY = Family(
    puzzle=ExactCover,
    solution=draw.CoverSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.CoverPosition,
    encode=encode.encode,
    label=encode.label,
    choices=encode.options_among,
    obstacle=encode.obstacle,
    read_answer=draw.read_answer,
    goal=lambda puzzle, maximise: Goal(puzzle, bool(maximise), ("option", "options")),
    exports={"dlx": lambda puzzle: syntax.written(puzzle.parsed) if puzzle.has_colours else None},
    text_format=TextFormat("matrix", ".dlx", syntax.looks_like, "DLX"),
)
