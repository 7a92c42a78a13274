"""First solutions, optima and forecasts of large puzzles."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import STRATEGIES

import satpuzzle
from satpuzzle import Chess, Tiling, best, solve
from satpuzzle.engines import covering, optimising
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.sweep.witness import Witness
from satpuzzle.families.tiling import boxes
from satpuzzle.groups import Equivalence
from satpuzzle.questions import forecasts, routes


def test_local_search_gives_first_solutions_and_then_hands_over(monkeypatch):
    result = satpuzzle.unique("queens:150")
    assert (result.status, result.engine) == ("multiple", "local")
    monkeypatch.setattr(listing, "LOCAL_FROM", 0)
    for name, count in ("queens:3", 0), ("queens:8", 92), ("rooks:4", 24), ("kings:4,count=4", 79):
        assert len(list(satpuzzle.solutions(name, check=True))) == count


@given(st.one_of(STRATEGIES["tiling"], STRATEGIES["chess"], STRATEGIES["cover"]))
def test_no_short_cut_loses_or_repeats_a_solution(puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listing, "LOCAL_FROM", 0)
        patch.setattr(listing, "HEAD_START", 0)
        patch.setattr(Witness, "start_seconds", lambda *_: -1)
        patch.setattr(boxes, "SMALLEST", 0)
        found = list(satpuzzle.solutions(puzzle, check=True))
    assert len(set(found)) == satpuzzle.count(puzzle, engine="backtrack").count


@pytest.mark.parametrize("name", ["y-pentomino:30x30", "l-tromino:71x72", "y-pentomino:10x10x10"])
def test_a_box_from_smaller_ones(name):
    said = []
    assert solve(name, log=said.append).status == "solved"
    assert any("smaller boards" in sentence for sentence in said)


@pytest.mark.slow
def test_a_block_that_is_hard_to_find_gets_more_time():
    said = []
    assert solve("y-pentomino:25x25", log=said.append).status == "solved"
    assert any("smaller boards" in sentence for sentence in said)


def test_an_assembled_solution_is_listed_once(monkeypatch):
    monkeypatch.setattr(boxes, "SMALLEST", 0)
    monkeypatch.setattr(routes, "SECONDS_A_LITERAL", 1)
    assert len(list(satpuzzle.solutions("domino:4x4", check=True))) == 36
    assert len(set(islice(satpuzzle.solutions("domino:20x20"), 5))) == 5


@pytest.mark.slow
def test_the_sweep_gives_a_solution_or_shows_that_there_is_none(monkeypatch):
    monkeypatch.setattr(Witness, "start_seconds", lambda *_: -100)
    results = [solve(name) for name in ("y-pentomino:13x15", "y-pentomino:14x15")]
    assert [(x.status, x.engine) for x in results] == [("none", "sweep"), ("solved", "sweep")]


@pytest.mark.parametrize(
    "puzzle", ["hexominoes:14x15", "tetrominoes:4x5", Tiling("6x6", {"t-tetromino": 9})]
)
def test_imbalances_that_cannot_cancel(puzzle):
    assert "however they lie" in solve(puzzle).reason


@pytest.mark.parametrize(
    "name", ["knights:5,torus=true", "kings:4x5,torus=true", "queens:5", "knights:4x5", "rooks:3x4"]
)
@pytest.mark.parametrize("goal", ["dominating", "independent", "both"])
def test_optima_by_orbits_and_by_covering(name, goal):
    expected = best(f"{name},goal={goal}", engine="backtrack").optimum
    assert best(f"{name},goal={goal}", check=False).optimum == expected
    if goal == "dominating":
        puzzle = satpuzzle.load(f"{name},goal={goal},count=any")
        route = satpuzzle.questions.question.Question(puzzle, {}).route
        group = route.encoding.group(
            route.family.symmetries_among(puzzle, Equivalence(True, True, True))
        )
        cubes = list(optimising._by_orbits(route.model.answers, group, (), 3))
        *_, (floor, found) = covering.floors(route.model, cubes)
        assert floor == len(found) == expected
        assert route.broken_rule(route.decoded(found)) is None


def test_a_tight_cover():
    result = best(Chess(8, "knight", goal="dominating", torus=True))
    assert result.optimum == 8


@pytest.mark.parametrize(
    ("name", "bound"), [("hanoi:14,pegs=4", "lower_bound"), ("knights:600", "upper_bound")]
)
def test_a_best_that_runs_out_of_time_has_a_bound(name, bound):
    result = best(name, timeout=0.3)
    assert (result.status, getattr(result, bound) > 1) == ("unknown", True)


TRUTHS = {
    "queens:15": 2279184,
    "queens:20": 39029188884,
    "knights:8": 379978716,
    "kings:10,count=25": 32572756,
    "bishops:8": 22522960,
    "rooks:14": 87178291200,
    "pentominoes:3x4x5": 31520,
    "domino:16x16": 2444888770250892795802079170816,
    "l-tromino:15x15": 458324092996867592192,
    "tetrominoes:10x10,copies=any": 72713560548906621,
}


@pytest.mark.slow
def test_an_interval_holds_the_truth_or_is_not_given(monkeypatch):
    """With no time for a trial count, which would settle most of these."""
    monkeypatch.setattr(forecasts, "TRY_COUNTING_FOR", 0)
    monkeypatch.setattr(forecasts, "PROBE_FOR", 1.5)
    estimates = {x: satpuzzle.count(x, estimate=True, engine="search").estimate for x in TRUTHS}
    given = {name: x for name, x in estimates.items() if x.high is not None}
    missed = [name for name, x in given.items() if not x.low <= TRUTHS[name] <= x.high]
    assert (len(given) >= 3, len(missed) <= 1) == (True, True), estimates


def test_an_estimate_is_of_the_engine_that_would_count(monkeypatch):
    monkeypatch.setattr(forecasts, "TRY_COUNTING_FOR", 0)
    monkeypatch.setattr(forecasts, "PROBE_FOR", 0)
    result = satpuzzle.count("domino:26x26", estimate=True)
    assert (result.engine, result.estimate.seconds < 3600) == ("sweep", True)
    assert "cannot tell how many" in result.headline
