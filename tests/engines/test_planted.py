"""Every engine, on puzzles that are read from text and have a solution by construction."""

import random
from functools import cache
from itertools import count, islice

import pytest
from planted import MAKERS

import satpuzzle
from satpuzzle.engines.chooser import listing
from satpuzzle.families import family_of
from satpuzzle.families.hanoi.puzzle import Step
from satpuzzle.families.tiling.pieces import Placement

BATCH = 15
BATCHES = 20  # of each family; all but the first are slow
MANY = 4000


@cache
def distinct(kind):
    """Each with its puzzle. No two are equal."""
    found, chance = {}, random.Random(kind)
    while len(found) < BATCH * BATCHES:
        planted = MAKERS[kind](chance)
        found.setdefault(satpuzzle.load(planted.text), planted)
    return list(found.items())


def listed(puzzle, engine, **options):
    found = satpuzzle.solutions(puzzle, engine=engine, check=False, **options)
    return [solution.choices for solution in found]


def counters_of(puzzle):
    if puzzle.kind == "cnf" and len(puzzle.parsed.shown) < puzzle.parsed.variables:
        return ["auto", "sat"]
    return ["auto", "sat", "sweep", *["search"] * (puzzle.kind != "hanoi")]


def assert_engines_count(puzzle, expected, jobs, with_classes=True):
    is_board = with_classes and family_of(puzzle).symmetries is not None
    classes = is_board and len(listed(puzzle, "backtrack", up_to_symmetry=True))
    for engine in counters_of(puzzle):
        options = {"engine": engine, "check": False, "jobs": jobs}
        assert satpuzzle.count(puzzle, **options).count == expected, engine
        if is_board:
            assert satpuzzle.count(puzzle, up_to_symmetry=True, **options).count == classes, engine


def test_there_are_over_two_thousand():
    assert len({puzzle for kind in MAKERS for puzzle, _ in distinct(kind)}) > 2000


@pytest.mark.parametrize("kind", MAKERS)
@pytest.mark.parametrize(
    "batch", [pytest.param(n, marks=[pytest.mark.slow] * (n > 0)) for n in range(BATCHES)]
)
def test_every_engine_finds_the_hidden_solution_and_the_same_others(kind, batch):
    for puzzle, planted in distinct(kind)[batch * BATCH :][:BATCH]:
        print(planted.text)
        assert family_of(puzzle).broken_rule(puzzle, _as_choices(puzzle, planted.choices)) is None
        expected = listed(puzzle, "backtrack", limit=MANY)
        if len(expected) == MANY:
            assert len({satpuzzle.count(puzzle, engine=e).count for e in ("search", "sweep")}) == 1
            continue
        assert planted.choices in expected
        assert planted.count in (None, len(expected))
        for engine in {"sat", "search"}.intersection(counters_of(puzzle)):
            found = listed(puzzle, engine)
            assert (len(found), set(found)) == (len(expected), set(expected)), engine
        assert_engines_count(puzzle, len(expected), jobs=1, with_classes=batch % 4 == 0)


def _as_choices(puzzle, choices):
    make = {"hanoi": Step._make, "tiling": Placement._make}.get(puzzle.kind)
    return frozenset(map(make, choices)) if make else choices


def with_many_solutions(kind):
    """Too many for SAT to list outright, so that the count is split into cubes and folded."""
    for seed in count():
        puzzle = satpuzzle.load(MAKERS[kind](random.Random(seed), side=5).text)
        found = satpuzzle.count(puzzle, limit=MANY, check=False).count
        if found and found > listing.FEW and family_of(puzzle).symmetries(puzzle):
            yield puzzle


@pytest.mark.parametrize("kind", ["chess", "tiling", "clues"])
@pytest.mark.parametrize("number", [1, pytest.param(5, marks=pytest.mark.slow)])
def test_counts_that_need_cubes_on_symmetric_boards(kind, number):
    for puzzle in islice(with_many_solutions(kind), number):
        print(puzzle.settings())
        assert_engines_count(puzzle, len(listed(puzzle, "backtrack")), jobs=2)
