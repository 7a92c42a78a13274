"""The compiled sweep beside the one in Python, and its snapshots."""

import math
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import ROOT, counted
from hypothesis import given
from hypothesis import strategies as st

import satpuzzle
from satpuzzle import PuzzleError
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep import cores, layers, long_passes, passes
from satpuzzle.engines.sweep.passes import Pass
from satpuzzle.engines.sweep.problems import Problem
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

DOMINOES_12 = 53060477521960000


def in_tiny_pieces(patch):
    """Even a small model gets the kernel, pilots, many shards and threads, and too little room."""
    for name in "LOADING", "PACKED_FROM":
        patch.setattr(passes, name, 0)
    patch.setattr(passes, "PILOT_FROM", 30)
    for name, value in ("SHARD_STATES", 4), ("THREADS_FROM", 40), ("LEAST_BOUND", 0):
        patch.setattr(cores, name, value)
    patch.setattr(cores, "FIRST_ROOM", 16)


@pytest.fixture
def compiled(monkeypatch):
    in_tiny_pieces(monkeypatch)


def banded_course(seed):
    """Constraints of every form along a band, often with more than a word of bits half done."""
    chance = random.Random(seed)
    size, reach = chance.randint(1, 40), chance.randint(1, 9)
    witness = {v for v in range(1, size + 1) if chance.random() < 0.4}
    constraints = []
    for _ in range(chance.randint(0, 2 * size)):
        first = chance.randint(1, size)
        near = range(first, min(first + reach, size) + 1)
        heaviest = chance.choice([1, 1, 1, 3, 1000, 2**50])
        chosen = chance.sample(near, chance.randint(1, len(near)))
        terms = {v: chance.randint(1, heaviest) for v in chosen}
        total = sum(terms[v] for v in witness & terms.keys())
        below, above = (chance.choice([0, 1, heaviest, 2**60]) for _ in range(2))
        constraints.append(Constraint.over(terms, total - below, total + above))
    unit = chance.choice([0, 1, 2**63 - 1])
    tally = {v: unit * chance.randint(0, 2) for v in range(1, size + 1)}
    return Problem(Model(size, constraints), tally, {})


def last_layer(problem, may_pack):
    with Pass(problem, EngineOptions(jobs=2), Watch()) as sweep:
        sweep.may_pack &= may_pack
        return layers.finished(sweep.run())


@given(st.integers(0, 10**6))
def test_the_kernel_agrees_with_python_and_python_with_sat(seed):
    problem = banded_course(seed)
    plain = last_layer(problem, may_pack=False)
    with pytest.MonkeyPatch.context() as patch:
        in_tiny_pieces(patch)
        assert last_layer(problem, may_pack=True) == plain
    if sum(plain.values()) < 300 and all(c.capacity < 5000 for c in problem.model.constraints):
        assert counted(problem.model, "sat", jobs=1) == sum(plain.values())


@given(st.integers(0, 10**6))
def test_a_variable_of_weight_0_is_false(seed):
    model, chance = banded_course(seed).model, random.Random(seed)
    weights = {v: 0 for v in model.variables if chance.random() < 0.2 and v > 1}
    pinned = Model(model.size, [*model.constraints, *(Constraint((v,), 0, 0) for v in weights)])
    expected = last_layer(Problem(pinned, {}, {}), may_pack=False)
    assert last_layer(Problem(model, {}, weights), may_pack=False) == expected


def test_symmetry_may_leave_a_lower_bound_out_of_reach():
    puzzle = satpuzzle.Tiling("3x3", {"o-tetromino": "2..any", "monomino": "any"})
    assert satpuzzle.count(puzzle, engine="sweep", check=False).count == 0


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("domino:12x12", DOMINOES_12),
        ("queens:8", 92),
        ("soma:3x3x3", 11520),
        ("knights:6,count=6", 257318),
        ("kings:5,goal=dominating,count=4", 79),
        ("rooks:70,count=0", 1),
    ],
)
def test_published_counts_in_tiny_pieces(name, count):
    assert satpuzzle.count(name, engine="sweep", check=False).count == count


@pytest.mark.usefixtures("compiled")
def test_ways_of_many_limbs():
    before, tilings = 1, 1
    for _ in range(999):
        before, tilings = tilings, before + tilings
    assert satpuzzle.count("domino:2x1000", engine="sweep").count == tilings


@pytest.mark.usefixtures("compiled")
def test_a_sum_wider_than_a_word_stays_in_python():
    model = Model(12, [Constraint.over({v: 2**70 + v % 2 for v in range(1, 13)}, 0, 2**72 + 4)])
    assert counted(model, "sweep") == sum(math.comb(12, k) for k in range(5))


def test_a_pilot_finds_the_order_with_fewer_states():
    said = []
    result = satpuzzle.count("y-pentomino:10x30", log=said.append)
    assert (result.count, result.engine) == (179340480, "sweep")
    assert any("fewer states" in sentence for sentence in said)


def stop_part_way(name, patch, past=0.4):
    patch.setattr(long_passes, "WORTH_SAVING", 0)
    advance = Pass.advance

    def advance_or_stop(sweep):
        if sweep.position > past * len(sweep.plan.runs):
            raise KeyboardInterrupt
        return advance(sweep)

    with patch.context() as inner, pytest.raises(KeyboardInterrupt):
        inner.setattr(Pass, "advance", advance_or_stop)
        satpuzzle.count(name, checkpoint="run.db", engine="sweep")


def snapshots():
    with closing(sqlite3.connect("run.db")) as database:
        return database.execute("SELECT data FROM snapshots ORDER BY number").fetchall()


@pytest.mark.usefixtures("folder", "compiled")
@pytest.mark.parametrize(("name", "count"), [("domino:12x12", DOMINOES_12), ("queens:9", 352)])
def test_a_stopped_sweep_resumes_where_it_was(name, count, monkeypatch):
    stop_part_way(name, monkeypatch, 0.3)
    stop_part_way(name, monkeypatch, 0.6)
    said = []
    result = satpuzzle.count(name, checkpoint="run.db", engine="sweep", jobs=1, log=said.append)
    assert (result.count, result.resumed, snapshots()) == (count, True, [])
    assert any("resumes at step" in sentence for sentence in said)
    assert "resumed" in result.headline


def test_a_damaged_snapshot_is_refused(folder, monkeypatch):
    stop_part_way("domino:12x12", monkeypatch)
    whole, (states,) = (folder / "run.db").read_bytes(), snapshots()[-1]
    at = whole.index(states[-16:])
    (folder / "run.db").write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    with pytest.raises(PuzzleError, match="damaged"):
        satpuzzle.count("domino:12x12", checkpoint="run.db")


def test_more_memory_lets_a_sweep_go_on(folder, monkeypatch):
    monkeypatch.setattr(long_passes, "WORTH_SAVING", 0)
    with pytest.raises(satpuzzle.LimitError, match="limit of 8 MB"):
        satpuzzle.count("domino:20x20", checkpoint="run.db", engine="sweep", memory=8)
    result = satpuzzle.count("domino:20x20", checkpoint="run.db")
    assert (result.count, result.resumed) == (satpuzzle.count("domino:20x20").count, True)


@pytest.mark.portable
@pytest.mark.parametrize(
    ("name", "count"), [("domino:12x12", DOMINOES_12), ("knights:6,count=6", 257318)]
)
def test_a_stored_snapshot_resumes(folder, name, count):
    """These files are never regenerated."""
    shutil.copy(ROOT / "tests" / "stored" / "snapshots" / f"{name.split(':')[0]}.db", "run.db")
    said = []
    assert satpuzzle.count(name, checkpoint="run.db", log=said.append).count == count
    assert any("resumes at step" in sentence for sentence in said)
