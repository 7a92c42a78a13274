"""Plain DIMACS formulas, perhaps projected on some of their variables."""

from satpuzzle.families.cnf import backtrack, draw, encode, rules, syntax
from satpuzzle.families.cnf.puzzle import Cnf
from satpuzzle.families.contract import Family, TextFormat
from satpuzzle.families.goal import Goal

FAMILY = Family(
    puzzle=Cnf,
    solution=draw.CnfSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.CnfPosition,
    encode=encode.encode,
    label=encode.label,
    obstacle=lambda puzzle, watch: "a clause is empty" if () in puzzle.parsed.clauses else None,
    read_answer=draw.read_answer,
    goal=lambda puzzle, maximise: Goal(
        puzzle,
        bool(maximise),
        ("true variable", "true variables"),
        worth=lambda meaning: isinstance(meaning, int),
    ),
    choices=lambda meanings: frozenset(m for m in meanings if isinstance(m, int)),
    text_format=TextFormat("formula", ".cnf", syntax.looks_like, "DIMACS"),
)
