import pytest

import satpuzzle

OPTIMA = {
    "queens:7,goal=dominating": 4,  # OEIS A075458
    "queens:6,goal=both": 4,
    "knights:8": 32,  # A030978
    "bishops:8": 14,
    "kings:7": 16,
    "y-pentomino:5x5": 20,
    "latin:4": 16,
}


@pytest.mark.parametrize("name", OPTIMA)
def test_published_optimum(name):
    assert satpuzzle.best(name).optimum == OPTIMA[name]


def test_a_time_limit_gives_the_best_so_far_and_both_bounds():
    result = satpuzzle.best("queens:20,goal=dominating", timeout=4)
    assert (result.status, result.optimum) == ("unknown", None)
    assert result.lower_bound <= 11 <= result.upper_bound == len(result.solution.squares)


@pytest.mark.parametrize(
    ("arguments", "headline"),
    [
        ("queens:4", "the maximum is 4 queens"),
        ("queens:4 --min", "the minimum is 0 queens"),
        ("domino:1x3 --solver cadical195", "the maximum is 2 cells covered"),
        ("queens:4 --engine backtrack", "(backtrack, checked by sat"),
    ],
)
def test_headlines(cli, arguments, headline):
    assert headline in cli(f"best {arguments}").out


@pytest.mark.parametrize("options", ["--min --max", "--engine search"])
def test_refusals(cli, options):
    assert cli(f"best queens:4 {options}").status == 2


def test_a_trace_of_four_queens(cli):
    lines = cli("trace queens:4").out.splitlines()
    assert lines[:4] == [
        "try queen at row 1, column 1",
        "  try queen at row 2, column 3",
        "    dead end: no square of row 3 is safe",
        "  take back queen at row 2, column 3",
    ]
    assert lines[-1].startswith("queens:4: 16 tries, 16 retreats, 2 solutions")


def test_a_trace_stops_at_its_limit(cli):
    outcome = cli("trace hanoi:64 --limit 3 --json")
    assert (outcome.status, outcome.statuses) == (0, ["step"] * 3 + ["stopped"])


def test_the_guides_family_has_every_command(cli):
    assert cli("count latin:4 --check --json").lines[0]["count"] == "576"
    assert cli("verify latin:3 -", cli("solve latin:3").out).status == 0
    assert cli("export latin:2 -o f.cnf").status == 0


def test_a_cover_that_runs_out_of_time_is_at_least_greedy():
    deadline, seen = satpuzzle.Deadline(), []

    def stop_soon(progress):
        seen.append(progress)
        if len(seen) > 10:
            deadline.cancel()

    result = satpuzzle.best("queens:14,goal=dominating", deadline=deadline, progress=stop_soon)
    assert (result.status, len(result.solution.squares) <= 10) == ("unknown", True)
