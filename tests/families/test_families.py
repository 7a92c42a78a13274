"""What must hold for every family. Registering one enrols it here."""

import json
import math
import re
from itertools import product
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver
from strategies import STRATEGIES, with_horizon

import satpuzzle
from satpuzzle.cnf.cardinality import ENCODINGS
from satpuzzle.cnf.maxsat import CoreGuided
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.options import ENGINES
from satpuzzle.families import FAMILIES, family_of, puzzle_from
from satpuzzle.questions.best import goal_of
from satpuzzle.questions.formulas import costs_of
from satpuzzle.watch import Watch

pytestmark = pytest.mark.parametrize("kind", FAMILIES)


def listed(puzzle, **options):
    found = [solution.choices for solution in satpuzzle.solutions(puzzle, check=False, **options)]
    assert len(set(found)) == len(found)
    return set(found)


def is_projected(puzzle):
    if puzzle.kind == "grid":
        return puzzle.rule == "tents"
    return puzzle.kind == "cnf" and len(puzzle.parsed.shown) < puzzle.parsed.variables


def fitting_engines(puzzle):
    if is_projected(puzzle):
        return ["auto", "sat", "backtrack"]
    fits_search = puzzle.kind != "hanoi" and not re.search("[0-9]{20}", str(puzzle))
    return [engine for engine in ENGINES if engine != "search" or fits_search]


def reference(puzzle):
    return listed(puzzle, engine="backtrack")


@given(st.data())
def test_every_engine_finds_the_solutions_of_the_backtracker(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    expected = reference(puzzle)
    for engine in fitting_engines(puzzle):
        assert engine == "sweep" or listed(puzzle, engine=engine) == expected
        assert satpuzzle.count(puzzle, engine=engine, check=False).count == len(expected)


@given(st.data())
@settings(max_examples=settings().max_examples // 6)
def test_counting_by_cubes_and_parts_agrees_with_the_backtracker(kind, data):
    """Small puzzles are otherwise listed outright, and would never meet this code."""
    puzzle = data.draw(STRATEGIES[kind])
    with patch.object(listing, "FIRST_TRY", 0):
        for engine in ("auto", "sat"):
            count = satpuzzle.count(puzzle, engine=engine, check=False, jobs=1).count
            assert count == len(reference(puzzle))


@given(st.data())
def test_every_engine_finds_the_classes_of_the_backtracker(kind, data):
    if FAMILIES[kind].symmetries is None:
        with pytest.raises(satpuzzle.PuzzleError, match="no symmetries"):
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
    puzzle = data.draw(with_horizon(kind))
    family, expected = family_of(puzzle), reference(puzzle)
    meanings = family.encode(puzzle, Watch()).meanings
    near = [frozenset(), *sorted(expected, key=sorted)[:5]]
    for choices, meaning in product(near, meanings):
        changed = choices ^ family.choices([meaning])
        assert (family.broken_rule(puzzle, changed) is None) == (changed in expected)


@given(st.data())
def test_an_export_has_one_model_a_solution_and_decodes_to_each(kind, data):
    puzzle = data.draw(with_horizon(kind))
    exported = satpuzzle.export(puzzle)
    assert satpuzzle.count(exported.text, check=False).count == len(reference(puzzle))
    assume(not is_projected(puzzle))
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


@given(st.data(), st.sampled_from([None, "min", "max"]))
def test_best_is_the_best_of_all_solutions(kind, data, sense):
    puzzle = data.draw(with_horizon(kind) if sense == "max" else STRATEGIES[kind])
    goal = goal_of(puzzle, sense)
    everything = list(satpuzzle.solutions(goal.puzzle, engine="backtrack", check=False, limit=600))
    assume(len(everything) < 600)
    values = [goal.value(solution.choices) for solution in everything]
    expected = (max if goal.maximise else min)(values, default=None)
    for engine in ("sat", "backtrack"):
        assert satpuzzle.best(puzzle, sense=sense, engine=engine, check=False).optimum == expected


@given(st.data())
def test_cores_and_wcnf_give_the_same_optimum(kind, data):
    puzzle = data.draw(with_horizon(kind))
    goal, expected = goal_of(puzzle, None), satpuzzle.best(puzzle, check=False).optimum
    encoding = family_of(puzzle).in_full(goal.puzzle, Watch())
    costs, ideal = costs_of(goal, encoding)
    *_, (floor, _) = CoreGuided(encoding.model, costs).floors(1)
    assert floor == (math.inf if expected is None else abs(expected - ideal))
    assume(sum(costs.values()) < 2**63)
    text = satpuzzle.export(puzzle, format="wcnf").text
    assert f"c optimum = {ideal} {'-' if goal.maximise else '+'} cost" in text
    with RC2(WCNF(from_string=text)) as solver:
        assert floor == (math.inf if solver.compute() is None else solver.cost)


@given(st.data())
def test_a_trace_meets_every_solution(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    trace = satpuzzle.trace(puzzle)
    events = [event for event, _, text in trace if text and trace.picture()]
    assert trace.result.solutions == events.count("solution") == len(reference(puzzle))
    assert trace.result.tries == events.count("try") >= trace.result.retreats


@given(st.data())
@settings(max_examples=settings().max_examples // 5)
def test_every_answer_can_be_drawn(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    sheet = satpuzzle.draw([puzzle, satpuzzle.solve(puzzle), satpuzzle.unique(puzzle)])
    assert len(ElementTree.fromstring(sheet).findall("{*}g")) >= 3


@given(st.data())
def test_settings_state_the_same_puzzle(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    again = puzzle_from(json.loads(json.dumps(puzzle.settings())), "again")
    assert again == puzzle
    assert hash(again) == hash(puzzle)
