"""A puzzle and its goal in the terms of a formula, for exports, optima and proofs."""

from typing import Any

from satpuzzle.cnf.cardinality import Style, clauses_for
from satpuzzle.cnf.compile import compile_model, require_within_limit
from satpuzzle.cnf.dimacs import Described
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.goal import Goal
from satpuzzle.limits import CLAUSES
from satpuzzle.model import Encoding
from satpuzzle.watch import Watch


def compiled(puzzle: Puzzle, style: Style, watch: Watch) -> tuple[Described, Encoding[Any]]:
    cells, total = puzzle.total_over
    CLAUSES.enforce(clauses_for(cells, total, total, style), "its total alone would need about")
    family = family_of(puzzle)
    encoding = family.in_full(puzzle, watch)
    model = encoding.model
    require_within_limit(model, style)
    labels = list(map(family.label, watch.through(encoding.meanings)))
    formula = compile_model(model, style, watch)
    return Described(formula, puzzle.settings(), labels, model.answers), encoding


def costs_of(goal: Goal, encoding: Encoding[Any]) -> tuple[dict[int, int], int]:
    """Positive costs on literals, and the value at no cost. Each unit of cost worsens that by 1."""
    sign = -1 if goal.maximise else 1
    if encoding.objective:
        weights, least = encoding.objective
        costs = {sign * literal: weight for literal, weight in weights.items()}
        return costs, least + goal.maximise * sum(weights.values())
    costs, least = encoding.positive_terms({m: sign * goal.worth(m) for m in encoding.answers})
    return costs, goal.offset + sign * least
