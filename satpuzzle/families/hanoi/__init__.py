"""The Towers of Hanoi, as a planning problem."""

from dataclasses import replace
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.contract import Family, Planner
from satpuzzle.families.goal import Goal
from satpuzzle.families.hanoi import backtrack, draw, encode, recursion, rules
from satpuzzle.families.hanoi.puzzle import Hanoi, Step


def _short_name(size: str, keys: dict[str, str]) -> dict[str, Any]:
    if "disks" in keys:
        raise PuzzleError("'disks' is already set")
    return {"disks": size, **keys}


def _goal(puzzle: Hanoi, maximise: bool | None) -> Goal:
    if maximise and puzzle.moves is None:
        raise PuzzleError("a plan can be as long as you like; to maximise, give moves")
    return Goal(puzzle, bool(maximise), ("move", "moves"), worth=lambda m: isinstance(m, Step))


def _suits_sat(puzzle: Hanoi) -> bool:
    most_positions = 256 if puzzle.rule == "classic" else 27
    return puzzle.positions <= most_positions and (puzzle.moves or 0) <= 40


FAMILY = Family(
    puzzle=Hanoi,
    solution=draw.HanoiSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.start,
    encode=encode.encode,
    label=encode.label,
    obstacle=lambda puzzle, watch: None,
    read_answer=draw.read_answer,
    goal=_goal,
    choices=encode.steps_among,
    short_names=lambda: {"hanoi": _short_name},
    planner=Planner(
        wants_fewest=lambda puzzle: puzzle.moves is None,
        with_horizon=lambda puzzle, moves: replace(puzzle, moves=moves),
        stages=encode.stages,
        suits_sat=_suits_sat,
        fewest=backtrack.fewest_moves,
        count=backtrack.count_plans,
        long_plan=recursion.long_plan,
        floors=backtrack.floors,
    ),
)
