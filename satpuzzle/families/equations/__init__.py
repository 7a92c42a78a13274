"""Systems of linear equations and inequalities over 0/1 variables."""

import re
from collections.abc import Iterator

from satpuzzle.errors import PuzzleError
from satpuzzle.families.contract import Family, TextFormat, Wording
from satpuzzle.families.equations import backtrack, draw, encode, rules, syntax
from satpuzzle.families.equations.puzzle import Equations
from satpuzzle.families.equations.upgrade import upgraded
from satpuzzle.families.goal import Goal
from satpuzzle.model import Label
from satpuzzle.words import printable


def _goal(puzzle: Equations, maximise: bool | None) -> Goal:
    objective = puzzle.parsed.objective
    if objective is None:
        raise PuzzleError("the system has no objective; add a line such as 'maximize: a + 2b'")
    return Goal(
        puzzle,
        puzzle.parsed.maximise if maximise is None else maximise,
        ("", ""),
        value=objective.value,
        worth=lambda name: objective.coefficients.get(str(name), 0),
        offset=objective.constant,
    )


def _wording(puzzle: Equations) -> Wording:
    texts = {relation.line: relation.text.strip() for relation in puzzle.parsed.relations}
    comments = syntax.comments(puzzle.system)

    def name(label: Label) -> str:
        comment = comments.get(label.place)
        return f'"{comment}" ({label})' if comment else str(label)

    return Wording(str, name, as_written=lambda label: texts[label.place])


def _lines(puzzle: Equations) -> Iterator[str]:
    """Odd white space becomes plain, and a control character in a comment is spelt out."""
    for line in puzzle.system.strip("\n").splitlines():
        yield printable(re.sub(r"\s", " ", line)) + "\n"


FAMILY = Family(
    puzzle=Equations,
    solution=draw.EquationSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.EquationPosition,
    encode=encode.encode,
    label=encode.label,
    obstacle=encode.obstacle,
    read_answer=draw.read_answer,
    goal=_goal,
    pencil=draw.EquationsPencil,
    wording=_wording,
    obstacle_first=False,
    text_format=TextFormat("system", ".eq", syntax.looks_like),
    choices=lambda meanings: frozenset(name for name in meanings if isinstance(name, str)),
    exports={"equations": _lines},
    upgraded=upgraded,
)
