"""Symmetry, cubes, the sweep and auto, on models as well as puzzles."""

import math
from itertools import product

import pytest
from conftest import counted
from hypothesis import given, settings
from hypothesis import strategies as st

import satpuzzle
from satpuzzle import Chess, Clues, Tiling
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.search.engine import Search
from satpuzzle.families import family_of
from satpuzzle.groups import generated, image
from satpuzzle.model import Constraint, Encoding, Model
from satpuzzle.watch import Watch


@st.composite
def symmetric_models(draw):
    """Any constraints at all, weighted or not, closed under some small group."""
    size = draw(st.integers(1, 8))
    turn = (0, *draw(st.permutations(range(1, size + 1))))
    group = generated(size, [turn])
    constraints = {}
    for _ in range(draw(st.integers(0, 3))):
        weights = st.sampled_from(draw(st.sampled_from([[1], [1], [1, 2, 3]])))
        terms = draw(st.dictionaries(st.integers(1, size), weights, min_size=1))
        low = draw(st.integers(0, 2))
        high = low + draw(st.sampled_from([0, 0, 1, 2, 99]))
        for g in group:
            constraints[Constraint.over({g[v]: w for v, w in terms.items()}, low, high)] = None
    return Model(size, list(constraints), group)


def brute_force(model):
    for bits in product((False, True), repeat=model.size):
        sums = (sum(w for v, w in c.terms if bits[v - 1]) for c in model.constraints)
        if all(c.low <= total <= c.high for c, total in zip(model.constraints, sums)):
            yield tuple(v for v in model.variables if bits[v - 1])


@given(symmetric_models())
@settings(max_examples=3 * settings().max_examples)
def test_counts_and_classes_of_any_model(model):
    expected = list(brute_force(model))
    orbits = {min(image(g, solution) for g in model.symmetries) for solution in expected}
    for engine in ("sat", "search", "sweep"):
        assert counted(model, engine, jobs=1) == len(expected)
        assert counted(model, engine, jobs=1, up_to_symmetry=True) == len(orbits)


def tiling(rows, pieces, **keys):
    return Tiling(rows.replace("/", "\n"), pieces, **keys)


@pytest.mark.parametrize(
    ("puzzle", "order"),
    [
        (Chess(5), 8),
        (Chess("4x5"), 4),
        (Chess("Q..\n...\n..."), 2),
        (Clues("1..\n...\n..2"), 2),
        (Tiling("3x3x3", {"soma": 1}), 48),
        (Tiling("3x3x3", {"soma-a": 1, "soma-b": 2, "monomino": "any"}), 24),
        (Tiling("4x4", {"l-tetromino": 4}, flip=False), 4),
        (Tiling("4x4", {"domino": 8}, rotate=False), 4),
        (Tiling("3x30", {"one-sided-pentominoes": 1}), 4),
        (tiling("..../.###/.###/.###", {"i-tromino": 3}), 8),
        (tiling("+##/###", {"monomino": "any"}), 1),
        (Tiling("2x4", {"domino": 4}, given=[{"piece": "domino", "cells": [[0, 0], [1, 0]]}]), 2),
    ],
    ids=lambda value: getattr(value, "kind", value),
)
def test_the_group_is_the_puzzles_own(puzzle, order):
    family = family_of(puzzle)
    assert len(family.encode(puzzle, Watch()).group(family.symmetries(puzzle))) == order


@pytest.mark.parametrize("engine", ["auto", "sat", "search"])
def test_a_long_list_of_classes_has_each_once(engine, monkeypatch):
    monkeypatch.setattr(listing, "LONG_LIST", 7)
    found = satpuzzle.solutions("queens:9", engine=engine, up_to_symmetry=True, check=True)
    assert len(list(found)) == 46


def test_a_total_joins_parts_and_untouched_cells():
    board = Clues("1........1\n" + "..........\n" * 9, total=20)
    assert satpuzzle.count(board).count == 3 * 3 * math.comb(92, 18)


def test_the_sweep_keeps_to_its_memory_and_auto_hands_over(monkeypatch):
    with pytest.raises(satpuzzle.LimitError, match="limit of 1 MB"):
        satpuzzle.count("pentominoes:6x10", engine="sweep", memory=1)
    said = []
    monkeypatch.setattr(Search, "start_seconds", lambda *_: 1e12)
    assert satpuzzle.count("pentominoes:6x10", memory=1, log=said.append).count == 9356
    assert any("hands over" in sentence for sentence in said)


def test_the_sweep_says_that_it_only_counts(cli):
    outcome = cli("solve queens:4 --engine sweep")
    assert (outcome.status, "use it with count" in outcome.err) == (2, True)


def test_the_sweep_stops_on_time():
    assert satpuzzle.count("domino:40x40", engine="sweep", timeout=0.5).status == "unknown"


def test_cubes_give_progress_and_a_forecast():
    reports = []
    satpuzzle.count("queens:17", engine="search", jobs=1, timeout=3, progress=reports.append)
    shares = [report.done for report in reports if report.done]
    assert shares == sorted(shares)
    assert 0 < reports[-1].done < 1
    assert reports[-1].seconds_left > 0


def test_a_part_on_which_sat_stalls_does_not_hold_up_the_sweep():
    pigeons = [" + ".join(f"p{p}h{h}" for h in range(13)) + " = 1" for p in range(14)]
    holes = [" + ".join(f"p{p}h{h}" for p in range(14)) + " <= 1" for h in range(13)]
    assert satpuzzle.count("\n".join([*pigeons, *holes, "x + y = 1"]), timeout=60).count == 0


def test_a_part_without_hidden_variables_is_open_to_every_engine():
    chain = satpuzzle.Cnf(
        [[-v, -v - 1] for v in range(1, 60)], variables=61, show=list(range(1, 61))
    )
    assert satpuzzle.count(chain, timeout=60).count == 4052739537881  # a Fibonacci number


def test_a_meaning_that_comes_twice_is_merged_or_refused():
    encoding = Encoding("ab", Watch())
    encoding.implies("aa", "b", "twice")
    encoding.implies("a", "ab", "always")
    assert [constraint.literals for constraint in encoding.constraints] == [(-1, 2)]
    with pytest.raises(satpuzzle.InternalFault, match="counts one meaning twice"):
        encoding.exactly(1, "aab", "ambiguous")


def test_the_log_names_each_engine_that_starts():
    said = []
    satpuzzle.count("queens:14", log=said.append)
    assert {"sweep starts to count", "search starts to count"} < set(said)
