"""A model as a formula. The model's variables keep their numbers; any others follow them."""

from satpuzzle import limits
from satpuzzle.cnf.cardinality import Formula, Style, add_between, add_native, clauses_for
from satpuzzle.cnf.weighted import add_weighted, adder_clauses
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

CLAUSE = clauses_for(2, 1, 2, Style())  # what the estimate gives any plain clause
MOST_TWINS = 64  # in one constraint; past that, its weights are added in binary


def estimate_clauses(model: Model, style: Style) -> int:
    others = [c for c in model.constraints if c.low != 1 or c.high != len(c.literals) or c.weights]
    return CLAUSE * (len(model.constraints) - len(others)) + sum(
        adder_clauses(c.weights) if _is_heavy(c) else clauses_for(c.capacity, c.low, c.high, style)
        for c in others
    )


def require_within_limit(model: Model, style: Style) -> None:
    subject = f"with {style.encoding} encodings, " if style.encoding else ""
    limits.CLAUSES.enforce(estimate_clauses(model, style), f"{subject}the formula would have about")


def compile_model(model: Model, style: Style, watch: Watch) -> Formula:
    formula = Formula(model.size, keeps_count=not model.is_projected)
    for constraint in watch.through(model.constraints, 16):
        add_constraint(formula, constraint, style, watch)
    return formula


def add_constraint(formula: Formula, constraint: Constraint, style: Style, watch: Watch) -> None:
    literals, low, high, _, weights = constraint
    if low > high:
        _add_contradiction(formula)
    elif not weights and style.encoding == "native":  # by far the most common, so the shortest way
        add_native(formula, literals, low, high)
    elif weights and _is_heavy(constraint):
        formula.encodings.add("adder")
        add_weighted(formula, literals, weights, low, high, watch)
    else:
        literals = _unweighted(formula, constraint) if weights else literals
        add_between(formula, literals, low, high, style, watch)


def _is_heavy(constraint: Constraint) -> bool:
    return constraint.capacity > 2 * len(constraint.literals) + MOST_TWINS


def _unweighted(formula: Formula, constraint: Constraint) -> tuple[int, ...]:
    """A variable of weight w, and w - 1 others that equal it."""
    literals = list(constraint.literals)
    for variable, weight in constraint.terms:
        for twin in formula.fresh(weight - 1):
            formula.clauses += [[variable, -twin], [-variable, twin]]
            literals.append(twin)
    return tuple(literals)


def _add_contradiction(formula: Formula) -> None:
    """Two unit clauses, since not every solver or DIMACS reader takes an empty one."""
    (variable,) = formula.fresh(1)
    formula.clauses += [[variable], [-variable]]
