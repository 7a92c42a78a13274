import pytest
from conftest import counted

import satpuzzle
from satpuzzle.cnf.solvers import SOLVERS, solver_named
from satpuzzle.engines.chooser import listing
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch
from satpuzzle.worker import Worker

EVERY_SOLVER = [
    pytest.param(
        name, marks=pytest.mark.outside_solvers if name == "cryptosat" else pytest.mark.portable
    )
    for name in SOLVERS
]


@pytest.mark.parametrize("solver", EVERY_SOLVER)
def test_every_solver_counts(solver):
    untouched_cells = satpuzzle.Clues(".1..\n....")
    assert satpuzzle.count(untouched_cells, solver=solver, check=True).count == 20


@pytest.mark.parametrize("solver", EVERY_SOLVER)
def test_every_solver_counts_by_cubes(solver, no_first_try):
    model = Model(6, [Constraint((1, 2, 3), 1, 1), Constraint((3, 4, 5), 1, 2)])
    assert counted(model, "sat", solver, jobs=1) == 18


@pytest.mark.parametrize("solver", ["minicard", "cadical195", "kissat404", "lingeling"])
def test_formulas_with_nothing_to_decide(solver):
    assert satpuzzle.count(satpuzzle.Clues("0"), solver=solver).count == 1
    assert satpuzzle.count("queens:3", solver=solver).count == 0


@pytest.mark.parametrize("engine", ["sat", "search"])
@pytest.mark.parametrize("jobs", [1, 3])
def test_a_long_count_is_the_same_on_any_number_of_cores(engine, jobs):
    assert satpuzzle.count("queens:10", engine=engine, jobs=jobs).count == 724


@pytest.mark.parametrize("engine", ["auto", "sat", "search", "sweep"])
def test_independent_parts_multiply(engine, monkeypatch):
    monkeypatch.setattr(listing, "FEW", 40)
    rooms = satpuzzle.Tiling("\n".join([".".join(["####"] * 12)] * 4), {"domino": "any"})
    assert satpuzzle.count(rooms, engine=engine, jobs=1).count == 36**12


def test_a_long_list_passes_from_sat_to_the_search_without_loss():
    found = satpuzzle.solutions("queens:11")
    assert len({solution.choices for solution in found}) == found.result.count == 2680
    assert found.result.engine == "search"


def test_solvers_go_by_any_of_their_names():
    assert solver_named("CD19") == "cadical195"
    with pytest.raises(satpuzzle.PuzzleError, match="did you mean 'glucose4'"):
        solver_named("glucos4")


def test_a_worker_that_dies_is_a_fault_and_not_an_answer():
    import os

    with Worker(os._exit, 9) as worker, pytest.raises(satpuzzle.InternalFault, match="status 9"):
        list(worker.stream(Watch(), "anything"))


def test_a_worker_that_crashes_shows_its_last_words():
    crash = "import os; os.write(2, b'first\\nout of luck\\n'); os._exit(1)"
    with Worker(exec, crash) as worker, pytest.raises(satpuzzle.InternalFault, match="out of luck"):
        list(worker.stream(Watch(), "anything"))
