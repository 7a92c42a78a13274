"""A model as a formula. The model's variables keep their numbers; any others follow them."""

from collections.abc import Sequence

from satpuzzle import limits
from satpuzzle.cnf.cardinality import Formula, Style, add_between, clauses_for
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


def estimate_clauses(model: Model, style: Style) -> int:
    return sum(clauses_for(c.capacity, c.low, c.high, style) for c in model.constraints)


def require_within_limit(model: Model, style: Style) -> None:
    subject = f"with {style.encoding} encodings, " if style.encoding else ""
    limits.CLAUSES.enforce(estimate_clauses(model, style), f"{subject}the formula would have about")


def compile_model(model: Model, style: Style, watch: Watch) -> Formula:
    formula = Formula(model.size)
    for constraint in watch.through(model.constraints, 16):
        if constraint.never_holds:
            _add_contradiction(formula)
        else:
            add_between(
                formula, _unweighted(formula, constraint), constraint.low, constraint.high, style
            )
    return formula


def _unweighted(formula: Formula, constraint: Constraint) -> Sequence[int]:
    """A variable of weight w, and w - 1 others that equal it."""
    if not constraint.weights:
        return constraint.variables
    literals = list(constraint.variables)
    for variable, weight in constraint.terms:
        for twin in formula.fresh(weight - 1):
            formula.clauses += [[variable, -twin], [-variable, twin]]
            literals.append(twin)
    return literals


def _add_contradiction(formula: Formula) -> None:
    """Two unit clauses, since not every solver or DIMACS reader takes an empty one."""
    (variable,) = formula.fresh(1)
    formula.clauses += [[variable], [-variable]]
