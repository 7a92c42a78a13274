"""What must hold for every family. Registering one enrols it here."""

import json
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Solver
from strategies import STRATEGIES

import satpuzzle
from satpuzzle.cnf.cardinality import ENCODINGS
from satpuzzle.engines import sat
from satpuzzle.engines.plan import ENGINES
from satpuzzle.families import FAMILIES, family_of, puzzle_from
from satpuzzle.watch import Watch

pytestmark = pytest.mark.parametrize("kind", FAMILIES)


def listed(puzzle, **options):
    found = [solution.choices for solution in satpuzzle.solutions(puzzle, check=False, **options)]
    assert len(set(found)) == len(found)
    return set(found)


def reference(puzzle):
    return listed(puzzle, engine="backtrack")


@given(st.data())
def test_every_engine_finds_the_solutions_of_the_backtracker(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    expected = reference(puzzle)
    for engine in ENGINES:
        assert engine == "sweep" or listed(puzzle, engine=engine) == expected
        assert satpuzzle.count(puzzle, engine=engine, check=False).count == len(expected)


@given(st.data())
def test_counting_by_cubes_and_parts_agrees_with_the_backtracker(kind, data):
    """Small puzzles are otherwise listed outright, and would never meet this code."""
    puzzle = data.draw(STRATEGIES[kind])
    with patch.object(sat, "count_if_few", return_value=None):
        for engine in ("auto", "sat"):
            count = satpuzzle.count(puzzle, engine=engine, check=False, jobs=1).count
            assert count == len(reference(puzzle))


@given(st.data())
def test_every_engine_finds_the_classes_of_the_backtracker(kind, data):
    if FAMILIES[kind].symmetries is None:
        with pytest.raises(satpuzzle.PuzzleError, match="no board"):
            satpuzzle.count(data.draw(STRATEGIES[kind]), up_to_symmetry=True)
        return
    puzzle = data.draw(STRATEGIES[kind])
    classes = len(listed(puzzle, engine="backtrack", up_to_symmetry=True))
    for engine in ENGINES:
        options = {"engine": engine, "up_to_symmetry": True}
        assert satpuzzle.count(puzzle, check=False, **options).count == classes
        if engine != "sweep":
            assert len(list(satpuzzle.solutions(puzzle, check=True, **options))) == classes
            assert bool(satpuzzle.unique(puzzle, **options)) == (classes == 1)


@given(st.data())
def test_every_encoding_finds_the_solutions_of_the_backtracker(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    expected = reference(puzzle)
    for encoding in ENCODINGS:
        assert listed(puzzle, encoding=encoding) == expected


@given(st.data())
def test_unique_and_solve_agree_with_the_count(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    count = len(reference(puzzle))
    assert satpuzzle.unique(puzzle).status == ["none", "unique", "multiple"][min(count, 2)]
    assert satpuzzle.solve(puzzle).status == ("solved" if count else "none")


@given(st.data())
def test_the_rule_checker_accepts_the_solutions_and_nothing_else(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    family, expected = family_of(puzzle), reference(puzzle)
    meanings = family.encode(puzzle, Watch()).meanings
    near = [frozenset(), *sorted(expected, key=sorted)[:5]]
    for choices, meaning in product(near, meanings):
        changed = choices ^ family.choices([meaning])
        assert (family.broken_rule(puzzle, changed) is None) == (changed in expected)


@given(st.data())
def test_an_export_has_one_model_a_solution_and_decodes_to_each(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    exported = satpuzzle.export(puzzle)
    everything = [[v, -v] for v in range(1, exported.variables + 1)]
    with Solver(bootstrap_with=CNF(from_string=exported.text).clauses + everything) as solver:
        models = list(solver.enum_models())
    expected = reference(puzzle)
    assert exported.keeps_count
    assert len(models) == len(expected)
    for model in models[:5]:
        output = f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n"
        assert satpuzzle.decode(exported.text, output).solution.choices in expected


@given(st.data())
def test_solutions_verify_as_drawings_and_as_json(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    for solution in satpuzzle.solutions(puzzle, limit=3):
        assert satpuzzle.verify(puzzle, f"{solution}\n").status == "valid"
        assert satpuzzle.verify(puzzle, json.dumps(solution.to_json()) + "\n").status == "valid"


@given(st.data())
def test_settings_state_the_same_puzzle(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    again = puzzle_from(json.loads(json.dumps(puzzle.settings())), "again")
    assert again == puzzle
    assert hash(again) == hash(puzzle)
