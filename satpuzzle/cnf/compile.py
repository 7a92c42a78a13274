"""A model as a formula. The model's variables keep their numbers; any others follow them."""

from satpuzzle import limits
from satpuzzle.cnf.cardinality import Formula, Style, add_between, clauses_for
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch


def estimate_clauses(model: Model, style: Style) -> int:
    return sum(clauses_for(len(c.variables), *_ends(c), style) for c in model.constraints)


def require_within_limit(model: Model, style: Style) -> None:
    subject = f"with {style.encoding} encodings, " if style.encoding else ""
    limits.CLAUSES.enforce(estimate_clauses(model, style), f"{subject}the formula would have about")


def compile_model(model: Model, style: Style, watch: Watch) -> Formula:
    formula = Formula(model.size)
    for constraint in model.constraints:
        watch.tick()
        if constraint.never_holds:
            _add_contradiction(formula)
        else:
            add_between(formula, constraint.variables, *_ends(constraint), style)
    return formula


def _ends(constraint: Constraint) -> tuple[int, int]:
    return max(constraint.low, 0), min(constraint.high, constraint.capacity)


def _add_contradiction(formula: Formula) -> None:
    """Two unit clauses, since not every solver or DIMACS reader takes an empty one."""
    (variable,) = formula.fresh(1)
    formula.clauses += [[variable], [-variable]]
