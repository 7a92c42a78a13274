"""`auto` answers when one of its engines cannot."""

import sys

import pytest

import satpuzzle
from satpuzzle import limits
from satpuzzle.engines import native
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.contract import Tally
from satpuzzle.engines.session import Session
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.families.hanoi import distances

HEAVY = "1000003a + 2000029b + 3000017c + 4000037d <= 5000050\n"


def test_without_the_search(folder, monkeypatch):
    monkeypatch.setattr(native, "_loaded", {})
    monkeypatch.setattr(native, "_failures", {})
    monkeypatch.setitem(sys.modules, "llvmlite.binding", None)
    monkeypatch.setattr(listing, "LONG_LIST", 5)
    assert satpuzzle.count("queens:10", memory=1).count == 724
    assert len(list(satpuzzle.solutions("queens:8"))) == 92
    assert satpuzzle.count("queens:7", checkpoint="run.db", memory=1).count == 40
    with pytest.raises(satpuzzle.LimitError, match="cannot be compiled or loaded here"):
        satpuzzle.count("queens:8", engine="search")


def test_weights_too_heavy_for_the_search_with_a_checkpoint(folder):
    assert satpuzzle.count(HEAVY, checkpoint="run.db").count == 9
    with pytest.raises(satpuzzle.LimitError, match="weights"):
        satpuzzle.count(HEAVY, checkpoint="other.db", engine="search")


def test_a_formula_too_large_for_sat(monkeypatch):
    monkeypatch.setattr(limits, "CLAUSES", limits.Limit(10, "clauses"))
    assert satpuzzle.count(HEAVY).count == 9
    assert satpuzzle.count(HEAVY + "900x + 901y <= 1000\n").count == 27


def test_odds_past_the_sweeps_memory(monkeypatch):
    monkeypatch.setattr("satpuzzle.engines.sweep.layers.ENTRY_BYTES", 10**10)
    result = satpuzzle.odds(".1.1.\n")
    assert (result.engine, result.count) == ("sat", 2)


def test_too_many_positions_for_hanois_reference(monkeypatch):
    monkeypatch.setattr(distances, "POSITIONS", limits.Limit(5, "positions"))
    puzzle = satpuzzle.Hanoi(6, start="AAAAAA", goal="CCAAAA")
    assert satpuzzle.best(puzzle).optimum == 3
    assert (satpuzzle.count(puzzle).count, len(list(satpuzzle.solutions(puzzle)))) == (1, 1)


@pytest.mark.usefixtures("no_first_try")
def test_sat_wins_the_race_where_solutions_are_scarce(monkeypatch):
    """The sweep leads for ever, with a forecast that never comes true."""

    def stall(*_):
        while True:
            yield Tally(forecast=0)

    monkeypatch.setattr(Sweep, "count", stall)
    results = [satpuzzle.count(puzzle, check=False) for puzzle in ("queens:8", "queens:3")]
    assert [(result.count, result.engine) for result in results] == [(92, "sat"), (0, "sat")]


@pytest.mark.parametrize("stalled", [{"minisat22"}, {"minisat22", "minicard"}])
def test_a_stalled_solver_gives_way_to_a_rival(stalled, monkeypatch):
    def solve(session, original=Session.solve):
        while session.method.solver in stalled:
            yield 0.01
        return (yield from original(session))

    monkeypatch.setattr(Session, "solve", solve)
    result = satpuzzle.unique(".2.1\n.211\n")
    assert (result.status, result.solver in stalled) == ("multiple", False)


@pytest.mark.usefixtures("no_first_try")
def test_a_count_below_what_a_rival_has_found_is_a_fault(monkeypatch):
    monkeypatch.setattr(Sweep, "count", lambda *_: (tally for tally in [Tally(93, 0, 1e9)] * 99))
    with pytest.raises(satpuzzle.InternalFault, match="fewer solutions than were found"):
        satpuzzle.count("queens:8", check=False)


@pytest.mark.slow
@pytest.mark.portable
def test_numbas_settings_do_not_reach_the_compile(spawn, folder, monkeypatch):
    for name, value in {"XDG_CACHE_HOME": folder, "NUMBA_DISABLE_JIT": 1, "NUMBA_OPT": 0}.items():
        monkeypatch.setenv(name, str(value))
    assert "92 solutions" in spawn("count queens:8 --engine search").communicate()[0]
