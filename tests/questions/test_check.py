"""The checks catch encodings that are broken on purpose."""

from dataclasses import replace
from unittest.mock import patch

import pytest
from pysat.card import CardEnc

import satpuzzle
from satpuzzle.engines.chooser import listing
from satpuzzle.families import FAMILIES
from satpuzzle.families.chess.backtrack import ChessPosition
from satpuzzle.questions import batch


@pytest.fixture
def break_chess(monkeypatch):
    def install(damage):
        family = FAMILIES["chess"]

        def encode(puzzle, watch):
            encoding = family.encode(puzzle, watch)
            damage(encoding)
            return encoding

        monkeypatch.setitem(FAMILIES, "chess", replace(family, encode=encode))

    return install


def lose_a_solution(encoding):
    encoding.exactly(0, [(0, 1)], "a rule that the puzzle does not have")


def forget_a_diagonal(encoding):
    constraints = encoding.model.constraints
    constraints[:] = [c for c in constraints if c.label[:2] != ("diagonal", 0)]


@pytest.mark.parametrize("command", ["count", "list", "unique"])
@pytest.mark.parametrize("option", ["--check", "", "--engine backtrack"])
def test_a_lost_solution_is_our_fault(cli, break_chess, command, option):
    break_chess(lose_a_solution)
    outcome = cli(f"{command} queens:4 {option} --json")
    assert outcome.status == 4
    assert outcome.statuses[-1] == "error"
    assert "the check failed" in outcome.err


def test_without_the_check_the_same_fault_goes_unseen(break_chess):
    break_chess(lose_a_solution)
    assert satpuzzle.count("queens:4", check=False).count == 1


def test_check_insists_past_the_unasked_budget(break_chess, monkeypatch):
    monkeypatch.setattr(batch, "UNASKED_SECONDS", 0)
    break_chess(lose_a_solution)
    said = []
    assert satpuzzle.count("queens:8", log=said.append).checked_by is None
    assert "--check insists" in said[-1]
    with pytest.raises(satpuzzle.InternalFault):
        satpuzzle.count("queens:8", check=True)


def test_a_wrong_solution_is_never_shown(cli, break_chess):
    break_chess(forget_a_diagonal)
    outcome = cli("list queens:3x2 --no-check --engine search")
    assert (outcome.status, "attacks" in outcome.err) == (4, True)


def test_a_crash_is_our_fault_and_not_a_no(cli, break_chess):
    break_chess(lambda encoding: 1 / 0)
    outcome = cli("solve queens:4 domino:2x2 --json")
    assert (outcome.status, outcome.statuses) == (4, ["error", "solved"])


def test_a_check_that_runs_out_of_time_is_undecided():
    result = satpuzzle.solve("queens:60", check=True, timeout=1)
    assert (result.status, result.checked_by) == ("unknown", None)


def test_as_many_solutions_are_not_enough(monkeypatch):
    """The reference is made to find a mirror image of each."""
    original = ChessPosition.solution

    def mirrored(position):
        found = original(position)
        return found and frozenset((row, 2 - column) for row, column in found)

    monkeypatch.setattr(ChessPosition, "solution", mirrored)
    for ask in satpuzzle.unique, lambda puzzle: list(satpuzzle.solutions(puzzle)):
        with pytest.raises(satpuzzle.InternalFault, match="finds other solutions"):
            ask(satpuzzle.Chess(".##"))


def test_a_solution_that_comes_twice_is_caught(monkeypatch):
    def twice(*arguments, solutions=listing.solutions):
        yield from [next(step for step in solutions(*arguments) if type(step[1]) is tuple)] * 2

    monkeypatch.setattr(listing, "solutions", twice)
    with pytest.raises(satpuzzle.InternalFault, match="finds other solutions"):
        satpuzzle.unique("queens:4")


@pytest.mark.parametrize("puzzle", ["queens:8", "y-pentomino:5x10", ".2.1\n.211\n"])
def test_a_small_puzzle_goes_through_pysats_encodings_and_is_checked(puzzle):
    with patch.object(CardEnc, "atmost", wraps=CardEnc.atmost) as encode:
        result = satpuzzle.count(puzzle)
    assert encode.called
    assert (result.engine, result.solver, result.checked_by) == ("sat", "minisat22", "backtrack")
    assert result.encoding in ("pairwise", "mixed")


def test_the_checks_of_a_batch_take_less_than_its_answers():
    checks, spent = batch.Batch(), 0
    for _ in range(1000):
        spent += (seconds := checks.allowance(answering=0.01))
        checks.charge(seconds)
    assert 5 < spent < 10


def test_a_batch_spends_little_on_checks_that_never_finish():
    checks, spent = batch.Batch(), 0
    for _ in range(1000):
        if seconds := checks.allowance(answering=0.01):
            spent += seconds
            checks.charge(seconds, has_finished=False)
    assert 0.3 < spent < 1
