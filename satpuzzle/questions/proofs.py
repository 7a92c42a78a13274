"""A claim as an unsatisfiable formula, and a DRAT proof of that."""

from collections.abc import Iterable, Set
from itertools import chain
from pathlib import Path
from typing import Any

from satpuzzle.cnf.cardinality import Style
from satpuzzle.cnf.compile import add_constraint, require_within_limit
from satpuzzle.cnf.dimacs import Described, dimacs_lines
from satpuzzle.errors import InternalFault
from satpuzzle.families.base import Puzzle
from satpuzzle.families.goal import Goal
from satpuzzle.files import Location, file_name, make_folder, write_together
from satpuzzle.groups import orbit
from satpuzzle.model import Constraint, Model
from satpuzzle.questions.formulas import compiled, costs_of
from satpuzzle.questions.inquiry import Inquiry


def prove_no_other(inquiry: Inquiry, found: Iterable[Set[Any]], folder: Location) -> dict[str, str]:
    """That there is no solution but these, which are none or one."""
    found = list(found)
    puzzle = _with_horizon(inquiry, max(map(len, found), default=0))
    described, encoding = compiled(puzzle, Style(), inquiry.watch)
    symmetries = inquiry.route.symmetries if inquiry.plan.up_to_symmetry else []
    moves = [lambda choices, move=move: frozenset(map(move, choices)) for move in symmetries]
    choosing = [(v, m) for m, v in encoding.variable_of.items() if inquiry.family.choices([m])]
    for solution in (image for choices in found for image in orbit(frozenset(choices), moves)):
        clause = tuple(
            -variable if meaning in solution else variable for variable, meaning in choosing
        )
        add_constraint(
            described.formula, Constraint(clause, 1, len(clause)), Style(), inquiry.watch
        )
    claim = "the last clauses block the one solution" if found else "the puzzle has no solution"
    return _written(inquiry, described._replace(claim=claim), folder)


def prove_none_better(
    inquiry: Inquiry, goal: Goal, optimum: int, folder: Location
) -> dict[str, str]:
    described, encoding = compiled(_with_horizon(inquiry, optimum), Style(), inquiry.watch)
    costs, ideal = costs_of(goal, encoding)
    better = Constraint.over(costs, 0, abs(optimum - ideal) - 1)
    require_within_limit(Model(described.formula.size, [better]), Style())
    add_constraint(described.formula, better, Style(), inquiry.watch)
    claim = f"the last clauses ask for {'more' if goal.maximise else 'less'} than {optimum}"
    return _written(inquiry, described._replace(claim=claim), folder)


def _with_horizon(inquiry: Inquiry, moves: int) -> Puzzle:
    """A plan's proof is about the plain rules up to its length, without the search's pruning."""
    planner = inquiry.family.planner_of(inquiry.puzzle)
    return planner.with_horizon(inquiry.puzzle, moves) if planner else inquiry.puzzle


def _written(inquiry: Inquiry, described: Described, folder: Location) -> dict[str, str]:
    from satpuzzle.cnf.experiments import Prover
    from satpuzzle.worker import Worker

    inquiry.engine = inquiry.engine or inquiry.watch.engine
    inquiry.watch.begin("proof")
    make_folder(folder)
    paths = {
        kind: str(Path(folder, file_name(inquiry.puzzle.name, f".{kind}")))
        for kind in ("cnf", "drat")
    }
    with Worker(Prover, described.formula) as worker:
        proof = worker.stream(inquiry.watch, "refutation")
        if (first := next(proof, None)) is None:
            raise InternalFault("the formula that states the claim has a model")
        lines = {
            "drat": chain([first], proof),
            "cnf": inquiry.watch.through(dimacs_lines(described)),
        }
        write_together({paths[kind]: map(str.encode, lines[kind]) for kind in lines})
    return paths
