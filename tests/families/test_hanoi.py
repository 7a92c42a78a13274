import json
import tracemalloc
from itertools import islice

import pytest

import satpuzzle
from satpuzzle import Hanoi, LimitError, PuzzleError

FEWEST = {
    "hanoi:5": 31,
    "hanoi:5,pegs=4": 13,  # OEIS A007664
    "hanoi:3,rule=adjacent": 26,  # A024023
    "hanoi:3,rule=cyclic": 21,  # A005666
    "hanoi:3,start=ABA,goal=ABA": 0,
}


@pytest.mark.parametrize("name", FEWEST)
@pytest.mark.parametrize("engine", ["sat", "backtrack"])
def test_fewest_moves(name, engine):
    result = satpuzzle.best(name, engine=engine, check=True)
    assert result.optimum == len(result.solution.moves) == FEWEST[name]


def test_one_move_fewer_is_unsatisfiable():
    assert satpuzzle.solve("hanoi:4,moves=14", engine="sat").status == "none"
    assert satpuzzle.unique("hanoi:4,moves=15", engine="sat")


def test_a_question_with_moves_may_move_a_disk_twice():
    plans = [plan.moves for plan in satpuzzle.solutions("hanoi:1,moves=2", engine="sat")]
    assert sorted(plans) == [[(1, "A", "B"), (1, "B", "C")], [(1, "A", "C")]]


def test_plans_are_counted_without_being_listed():
    assert satpuzzle.count("hanoi:7,pegs=4").count == 2468  # A143807
    by_sweep = satpuzzle.count("hanoi:2,moves=40", check=True)
    assert (by_sweep.engine, by_sweep.count > 10**15) == ("sweep", True)


@pytest.mark.parametrize("solver", ["cadical195", "kissat404", "glucose4"])
def test_the_horizon_grows_in_any_solver(solver):
    assert satpuzzle.best("hanoi:3", solver=solver).optimum == 7


def test_sixty_four_disks():
    result = satpuzzle.best("hanoi:64")
    assert (result.optimum, result.solution) == (2**64 - 1, None)
    plan = satpuzzle.solve("hanoi:64").solution
    assert list(islice(plan.each_move(), 2)) == [(1, "A", "B"), (2, "A", "C")]
    with pytest.raises(LimitError):
        plan.to_json()


def test_a_long_plan_streams_in_constant_memory():
    tracemalloc.start()
    length = sum(map(len, satpuzzle.solve("hanoi:15").json_chunks()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < length / 4


@pytest.mark.parametrize("command", ["solve", "unique"])
def test_a_long_plan_is_whole_and_right(cli, command):
    line = cli(f"{command} hanoi:13 --json").out
    assert json.loads(line)["engine"] == "backtrack"
    assert cli("verify hanoi:13 -", line).status == 0


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("My plan\n1 a b\n2: A -> C\n3. Move disk 1 from B to C.\n", None),
        ("2 A C\n", "disk 2 is not on top of A"),
        ("1 A B\n2 A B\n", "disk 2 would lie on disk 1"),
        ("1 A B\n2 A C\n", "disk 1 ends on B, not on C"),
        ("1 A D\n", "no disk may go from A to D"),
        ("1 A C\n1 C B\n2 A C\n1 B C\n", "in 4 moves, and the fewest is 3"),
    ],
)
def test_verify(answer, reason):
    result = satpuzzle.verify(Hanoi(2), answer)
    assert reason in result.reason if reason else result


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: satpuzzle.load("hanoi:0"), "1 or more"),
        (lambda: satpuzzle.load("hanoi:3,pegs=2"), "3 or more"),
        (lambda: satpuzzle.load("hanoi:3,start=AD"), "3 letters from A to C"),
        (lambda: satpuzzle.load("hanoi:20,moves=1048575"), "limit"),
        (lambda: satpuzzle.solve("hanoi:20", engine="sat"), "horizon .* limit"),
        (lambda: satpuzzle.export("hanoi:3"), "needs a horizon"),
        (lambda: satpuzzle.count("hanoi:3", up_to_symmetry=True), "no symmetries"),
    ],
)
def test_refusals(ask, message):
    with pytest.raises(PuzzleError, match=message):
        ask()


def test_a_time_limit_says_how_far_the_horizon_got():
    result = satpuzzle.best("hanoi:10", engine="sat", timeout=1)
    assert (result.status, result.optimum) == ("unknown", None)
    assert 0 < result.lower_bound < 1023


def test_a_time_limit_covers_a_plan_too_long_to_print():
    assert satpuzzle.solve("hanoi:60", timeout=0.2).status == "unknown"
