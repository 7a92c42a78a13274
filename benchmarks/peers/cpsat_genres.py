"""CP-SAT on one worker, with each genre's usual model: cpsat_genres.py BOOK

It solves each board, blocks that solution, and solves again.
"""

import sys
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model


def sudoku(model, text):
    digit = {cell: model.new_int_var(1, 9, "") for cell in product(range(9), repeat=2)}
    for variable, mark in zip(digit.values(), text):
        if mark != ".":
            model.add(variable == int(mark))
    for n in range(9):
        model.add_all_different(digit[n, c] for c in range(9))
        model.add_all_different(digit[r, n] for r in range(9))
        model.add_all_different(x for (r, c), x in digit.items() if r // 3 * 3 + c // 3 == n)
    return list(digit.values())


def nonogram(model, text):
    rows, columns = (line.partition(":")[2].split(",") for line in text.splitlines())
    grid = [[model.new_bool_var("") for _ in columns] for _ in rows]
    for line, runs in zip([*grid, *zip(*grid)], rows + columns):
        pattern = [0, *(x for run in runs.split() if run != "0" for x in [1] * int(run) + [0])]
        steps = [(state, mark, state + 1) for state, mark in enumerate(pattern[1:])]
        steps += [(state, 0, state) for state, mark in enumerate(pattern) if not mark]
        model.add_automaton(line, 0, [max(len(pattern) - 2, 0), len(pattern) - 1], steps)
    return [cell for row in grid for cell in row]


def slitherlink(model, text):
    rows = text.split()
    corners = product(range(len(rows) + 1), range(len(rows[0]) + 1))
    number = {corner: n for n, corner in enumerate(corners)}
    arcs, line = [(n, n, model.new_bool_var("")) for n in number.values()], {}
    for r, c in number:
        for end in {(r + 1, c), (r, c + 1)} & number.keys():
            there, back, line[(r, c), end] = (model.new_bool_var("") for _ in range(3))
            arcs += [(number[r, c], number[end], there), (number[end], number[r, c], back)]
            model.add(there + back == line[(r, c), end])
    model.add_circuit(arcs)
    for r, c in product(range(len(rows)), range(len(rows[0]))):
        if rows[r][c] != ".":
            sides = product([(r, c), (r + 1, c + 1)], [(r, c + 1), (r + 1, c)])
            model.add(sum(line[min(side), max(side)] for side in sides) == int(rows[r][c]))
    return list(line.values())


def verdict(build, text):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    answers = build(model, text)
    if solver.solve(model) == cp_model.INFEASIBLE:
        return "none"
    differs = [model.new_bool_var("") for _ in answers]
    for variable, is_other in zip(answers, differs):
        model.add(variable != solver.value(variable)).only_enforce_if(is_other)
    model.add_bool_or(differs)
    return "unique" if solver.solve(model) == cp_model.INFEASIBLE else "multiple"


if __name__ == "__main__":
    heading, _, book = Path(sys.argv[1]).read_text().partition("\n")
    build = {"sudoku": sudoku, "nonogram": nonogram, "slitherlink": slitherlink}[heading.split()[1]]
    for text in book.split() if build is sudoku else book.split("\n\n"):
        print(verdict(build, text))
