"""Families that a script registers: one as released, one with helpers, and one with a lazy rule."""

import runpy
from dataclasses import replace
from itertools import combinations

import pytest
from conftest import ROOT

import satpuzzle
from satpuzzle import PuzzleError
from satpuzzle.engines.chooser import listing
from satpuzzle.families import FAMILIES

CHESS = FAMILIES["chess"]


def with_undetermined_helpers(puzzle, watch):
    encoding = CHESS.encode(puzzle, watch)
    encoding.declare(["one", "other"], as_helpers=True)
    encoding.is_projected = True
    encoding.between(1, 2, ["one", "other"], "either")
    return encoding


def with_lazy_diagonals(puzzle, watch):
    def apart(squares, encoding):
        for (a, b), (c, d) in combinations(squares, 2):
            if abs(a - c) == abs(b - d):
                encoding.between(0, 1, [(a, b), (c, d)], "diagonal")

    encoding = CHESS.encode(puzzle, watch)
    encoding.constraints[:] = [c for c in encoding.constraints if "diagonal" not in c.label.rule]
    encoding.lazily(apart)
    return encoding


@pytest.fixture(params=[with_undetermined_helpers, with_lazy_diagonals])
def encode(request, monkeypatch):
    monkeypatch.setitem(FAMILIES, "chess", replace(CHESS, encode=request.param))
    return request.param


@pytest.mark.parametrize("first_try", [0, 99])
def test_counts_are_right(encode, first_try, monkeypatch):
    monkeypatch.setattr(listing, "FIRST_TRY", first_try)
    assert satpuzzle.count("queens:10", up_to_symmetry=True, check=False).count == 92
    assert satpuzzle.count("queens:8", check=False).count == 92


def test_the_other_questions_are_right(encode):
    assert len(list(satpuzzle.solutions("queens:7", check=True, solver="cadical195"))) == 40
    assert satpuzzle.unique("queens:4", up_to_symmetry=True, check=True)
    assert satpuzzle.best("queens:3", check=True).optimum == 2
    assert satpuzzle.best("queens:7x9", check=False).optimum == 7


def test_what_does_not_fit_says_so(encode, folder):
    for options in {"engine": "search"}, {"engine": "sweep"}, {"checkpoint": "run.db"}:
        with pytest.raises(PuzzleError, match=r"projected|laz"):
            satpuzzle.count("queens:6", **options)
    for format in "opb", "dlx":
        with pytest.raises(PuzzleError, match="cannot hold"):
            satpuzzle.export("queens:6", format=format)
    if encode is with_lazy_diagonals:
        with pytest.raises(PuzzleError, match="added lazily"):
            satpuzzle.export("queens:6")


def test_helpers_are_left_out_of_proofs_and_decoded_models(folder, monkeypatch):
    family = replace(CHESS, encode=with_undetermined_helpers, label=str)
    monkeypatch.setitem(FAMILIES, "chess", family)
    assert satpuzzle.unique("queens:1", proof="proofs").proof
    exported = satpuzzle.export("queens:1").text
    assert satpuzzle.decode(exported, "s SATISFIABLE\nv 1 2 3 0\n").solution.squares == [(0, 0)]


def test_a_family_written_for_the_first_release_still_works(monkeypatch):
    """The file is never changed."""
    family = runpy.run_path(ROOT / "tests" / "stored" / "family_1.py")["FAMILY"]
    monkeypatch.setitem(FAMILIES, "latin", family)
    assert satpuzzle.count("latin:4", check=True).count == 576
    assert satpuzzle.best("latin:3").optimum == 9
    assert "| i1: cell (0, 0)" in satpuzzle.export("latin:2", format="dlx").text


def test_a_plan_keeps_to_a_lazy_rule(monkeypatch):
    """If the small disk may not go to the middle peg, two disks take five moves."""
    hanoi = FAMILIES["hanoi"]

    def off_the_middle(meanings, encoding):
        for step in hanoi.choices(meanings):
            if (step.disk, step.target) == (1, "B"):
                encoding.exactly(0, [step], "not the middle")

    def stages(puzzle, watch):
        for number, (encoding, goal) in enumerate(hanoi.planner.stages(puzzle, watch)):
            if not number:
                encoding.lazily(off_the_middle)
            yield encoding, goal

    planner = replace(hanoi.planner, stages=stages)
    monkeypatch.setitem(FAMILIES, "hanoi", replace(hanoi, planner=planner))
    assert satpuzzle.best("hanoi:2", check=False).optimum == 5
