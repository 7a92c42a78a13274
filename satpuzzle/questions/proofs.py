"""A claim as an unsatisfiable formula, and a DRAT proof of that."""

from collections.abc import Iterable, Set
from itertools import chain
from typing import Any

from satpuzzle.cnf.cardinality import Style
from satpuzzle.cnf.compile import add_constraint, require_within_limit
from satpuzzle.cnf.dimacs import Described, dimacs_lines
from satpuzzle.errors import InternalFault
from satpuzzle.families.goal import Goal
from satpuzzle.file_use import in_use
from satpuzzle.files import Location, make_folder, write_together
from satpuzzle.model import Constraint, Model
from satpuzzle.questions.formulas import compiled, costs_of
from satpuzzle.questions.question import Question

SUFFIXES = ".cnf", ".drat"


def prepare(folder: Location | None, puzzles: Iterable[str]) -> None:
    """Before any work: the proofs of these puzzles each get files that can be written."""
    if folder is not None:
        with in_use() as use:
            use.writes_into(folder, puzzles, SUFFIXES, "a proof")


def prove_no_other(
    question: Question, found: Iterable[Set[Any]], folder: Location
) -> dict[str, str]:
    """That there is no solution but these, which are none or one."""
    found = list(found)
    puzzle = question.route.in_full(max(map(len, found), default=0))
    described, encoding = compiled(puzzle, Style(), question.watch)
    choosing = [
        (encoding.variable_of[m], m) for m in encoding.answers if question.family.choices([m])
    ]
    for solution in (image for choices in found for image in question.route.alike(choices)):
        blocking = Constraint.clause(tuple(-v if m in solution else v for v, m in choosing))
        add_constraint(described.formula, blocking, Style(), question.watch)
    claim = "the last clauses block the one solution" if found else "the puzzle has no solution"
    return _written(question, described._replace(claim=claim), folder)


def prove_none_better(
    question: Question, goal: Goal, optimum: int, folder: Location
) -> dict[str, str]:
    described, encoding = compiled(question.route.in_full(optimum), Style(), question.watch)
    costs, ideal = costs_of(goal, encoding)
    better = Constraint.over(costs, 0, abs(optimum - ideal) - 1)
    require_within_limit(Model(described.formula.size, [better]), Style())
    add_constraint(described.formula, better, Style(), question.watch)
    claim = f"the last clauses ask for {'more' if goal.maximise else 'less'} than {optimum}"
    return _written(question, described._replace(claim=claim), folder)


def _written(question: Question, described: Described, folder: Location) -> dict[str, str]:
    from satpuzzle.cnf.experiments import Prover
    from satpuzzle.worker import Worker

    question.watch.post("proof")
    make_folder(folder)
    with in_use() as use:
        paths = {x[1:]: str(use.path_for(question.puzzle.name, folder, x)) for x in SUFFIXES}
    with Worker(Prover, described.formula) as worker:
        proof = worker.stream(question.watch, "refutation")
        if (first := next(proof, None)) is None:
            raise InternalFault("the formula that states the claim has a model")
        lines = {
            "drat": chain([first], proof),
            "cnf": question.watch.through(dimacs_lines(described)),
        }
        write_together({paths[kind]: map(str.encode, lines[kind]) for kind in lines})
    return paths
