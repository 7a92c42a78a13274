"""Another tool's answer to a model that is already built: solve_with.py TOOL MODELS.json

Each tool is used as its own documentation shows, and imports nothing of satpuzzle.
A model is `[size, [[variables, low, high], ...]]`.
"""

import json
import sys
from pathlib import Path


def exact_cover(size, constraints):
    options = [[] for _ in range(size)]
    for item, (variables, _, high) in enumerate(constraints):
        assert high == 1
        for variable in variables:
            options[variable - 1].append(item)
    primary = [item for item, (_, low, _) in enumerate(constraints) if low]
    secondary = [item for item, (_, low, _) in enumerate(constraints) if not low]
    return options, primary, secondary


def xcover(size, constraints):
    from xcover import covers

    return sum(1 for _ in covers(*exact_cover(size, constraints)))


def miniexact(size, constraints):
    from miniexact import miniexacts_x

    options, primary, secondary = exact_cover(size, constraints)
    solver = miniexacts_x()
    numbers = {item: solver.primary(f"i{item}") for item in primary}
    numbers |= {item: solver.secondary(f"i{item}") for item in secondary}
    for option in options:
        solver.add([numbers[item] for item in option])
    count = 0
    while solver.solve() == 10:
        count += 1
    return count


def textbook(size, constraints):
    """CaDiCaL, sequential counters, and a clause against each whole model."""
    from pysat.card import CardEnc
    from pysat.formula import IDPool
    from pysat.solvers import Cadical195

    pool, solver = IDPool(start_from=size + 1), Cadical195()
    for variables, low, high in constraints:
        encode = CardEnc.equals if low == high else CardEnc.atmost
        solver.append_formula(encode(variables, high, vpool=pool).clauses)
    count = 0
    while solver.solve():
        count += 1
        solver.add_clause([-literal for literal in solver.get_model()[:size]])
    return count


def clingo(size, constraints):
    from clingo import Control

    rules = [f"{{ x(1..{size}) }}."]
    for variables, low, high in constraints:
        rules.append(f":- not {low} {{ {'; '.join(f'x({v})' for v in variables)} }} {high}.")
    control = Control(["0"])
    control.add("\n".join(rules))
    control.ground([("base", [])])
    control.solve()
    return int(control.statistics["summary"]["models"]["enumerated"])


def cp_model(size, constraints):
    from ortools.sat.python.cp_model import CpModel, CpSolver

    model = CpModel()
    x = [None, *(model.new_bool_var("") for _ in range(size))]
    for variables, low, high in constraints:
        model.add_linear_constraint(sum(x[v] for v in variables), low, high)
    return model, x[1:], CpSolver()


def cpsat(size, constraints):
    from ortools.sat.python.cp_model import CpSolverSolutionCallback

    class Counter(CpSolverSolutionCallback):
        count = 0

        def on_solution_callback(self):
            self.count += 1

    model, _, solver = cp_model(size, constraints)
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter := Counter())
    return counter.count


def cpsat_unique(size, constraints):
    from ortools.sat.python.cp_model import INFEASIBLE

    model, x, solver = cp_model(size, constraints)
    solver.parameters.num_workers = 1  # on boards this small, more workers are slower
    if solver.solve(model) == INFEASIBLE:
        return "none"
    model.add_bool_or([~v if solver.value(v) else v for v in x])
    return "unique" if solver.solve(model) == INFEASIBLE else "multiple"


def cpsat_most(size, constraints, sign=1):
    model, x, solver = cp_model(size, constraints)
    solver.parameters.num_workers = 8  # its full portfolio, which is far faster even on 2 cores
    model.maximize(sign * sum(x))
    solver.solve(model)
    return sign * round(solver.objective_value)


def cpsat_fewest(size, constraints):
    return cpsat_most(size, constraints, -1)


if __name__ == "__main__":
    tool, path = sys.argv[1:]
    for model in json.loads(Path(path).read_text()):
        print(globals()[tool](*model))
