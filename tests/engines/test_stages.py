"""Each stage of a count by itself, against brute force, on models built round a hidden solution.

A whole count rarely reaches these stages with a model small enough to check, because SAT lists a
few solutions outright.
"""

import math
import random
from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from conftest import counted, listed

from satpuzzle.engines import checkpoint, counting, scheduler
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.cubes import Cube, split, split_further
from satpuzzle.engines.optimising import cost_of, minimise
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.reduction import connected_parts, simplified, without_negations
from satpuzzle.engines.sums import Sum, sum_for
from satpuzzle.engines.sweep.odds import marginals, possible_totals
from satpuzzle.errors import InternalFault, Unavailable
from satpuzzle.groups import generated, image
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

ONE_JOB = EngineOptions(jobs=1)


def planted_model(chance):
    """Some have a group, negations, weights, several parts or a total; a few have no solution."""
    size = chance.randint(1, 9)
    variables = range(1, size + 1)
    turns = [(0, *chance.sample(variables, size))] if chance.random() < 0.5 else []
    group = generated(size, turns)
    seeds = [v for v in variables if chance.random() < 0.3]
    hidden = {g[v] for g in group for v in seeds}
    signs, weights = chance.choice([[1], [1], [1, -1]]), chance.choice([[1], [1], [1, 2, 3]])
    scopes = [chance.sample(variables, min(chance.randint(1, 4), size)) for _ in range(4)]
    scopes = scopes[: chance.randint(0, 2 if turns else 4)] + [variables] * (chance.random() < 0.4)
    constraints = {}
    for scope in scopes:
        terms = {v * chance.choice(signs): chance.choice(weights) for v in scope}
        value = weight_of(terms.items(), hidden) + (chance.random() < 0.05)
        low, high = value - chance.choice([0, 0, 1, 2]), value + chance.choice([0, 0, 1, 99])
        for g in group:
            moved = {image(g, [literal])[0]: weight for literal, weight in terms.items()}
            constraints[Constraint.over(dict(sorted(moved.items())), low, high)] = None
    return Model(size, list(constraints), group if turns else ())


def planted_cover(chance):
    """Exactly-one and at-most-one constraints, with a cyclic group."""
    order, orbits = chance.choice([(2, 5), (3, 3), (4, 2), (5, 2)])
    size = order * orbits
    group = generated(size, [(0, *[(v + orbits) % size + 1 for v in range(size)])])
    constraints = {}
    for low in (1, chance.randint(0, 1), 0)[: chance.randint(1, 3)]:
        scope = chance.sample(range(1, size + 1), chance.randint(2, 4))
        constraints |= dict.fromkeys(Constraint(image(g, scope), low, 1) for g in group)
    return Model(size, list(constraints), group)


def weight_of(terms, true):
    return sum(weight for literal, weight in terms if (abs(literal) in true) == (literal > 0))


def brute_force(model):
    choices = product(*[[(), (variable,)] for variable in model.variables])
    return [
        true
        for true in (sum(choice, ()) for choice in choices)
        if all(c.low <= weight_of(c.terms, true) <= c.high for c in model.constraints)
    ]


@cache
def cases():
    chance = random.Random(0)
    models = [make(chance) for _ in range(50) for make in (planted_model,) * 2 + (planted_cover,)]
    return [(model, brute_force(model)) for model in models]


def class_count(model, solutions):
    return len({min((image(g, s) for g in model.symmetries), default=s) for s in solutions})


def inside(literals, solutions):
    return [s for s in solutions if all((abs(x) in s) == (x > 0) for x in literals)]


def test_most_have_several_solutions_and_some_have_none():
    counts = [len(solutions) for _, solutions in cases()]
    assert sum(count > 1 for count in counts) > 90
    assert counts.count(0) > 5


@pytest.mark.parametrize("engine", ["sweep", "search", "sat", "auto"])
def test_counts_and_classes(engine, no_first_try):
    for model, solutions in cases()[: 24 if engine == "sat" else None]:  # each starts processes
        assert counted(model, engine, jobs=1) == len(solutions), model
        classes = counted(model, engine, jobs=1, up_to_symmetry=True)
        assert classes == class_count(model, solutions), model


@pytest.mark.parametrize("engine", ["search", "sat", "auto"])
@pytest.mark.parametrize("head_start", [0, 1])
def test_lists(engine, head_start, monkeypatch):
    monkeypatch.setattr(listing, "LONG_LIST", 3)
    monkeypatch.setattr(listing, "HEAD_START", head_start)
    for model, solutions in cases():
        assert sorted(listed(model, engine)) == sorted(solutions), model
        found = listed(model, engine, up_to_symmetry=True)
        assert len(found) == class_count(model, found) == class_count(model, solutions), model


def with_helpers(model, chance):
    """Some orbits of variables are no longer part of the answer."""
    seeds = [v for v in model.variables if chance.random() < 0.3]
    helpers = frozenset(seeds).union(*(image(g, seeds) for g in model.symmetries))
    return replace(model, helpers=helpers, is_projected=True)


def with_lazy_rules(model, chance):
    """Some constraints are stated only when a candidate comes."""
    eager = [c for c in model.constraints if chance.random() < 0.5]
    return replace(model, constraints=eager, lazy=lambda _: model.constraints)


def with_both(model, chance):
    return with_lazy_rules(with_helpers(model, chance), chance)


@pytest.mark.parametrize("change", [with_helpers, with_lazy_rules, with_both])
@pytest.mark.parametrize("first_try", [pytest.param(0, marks=pytest.mark.slow), 1])
def test_each_engine_is_right_about_a_model_that_is_not_plain_or_says_that_it_does_not_fit(
    change, first_try, monkeypatch
):
    monkeypatch.setattr(listing, "FIRST_TRY", first_try)
    chance, refusals = random.Random(1), set()
    for plain, solutions in cases():
        model = change(plain, chance)
        answers = sorted(set(map(model.answer_in, solutions)))
        for engine in "auto", "sat", "search", "sweep":
            try:
                assert counted(model, engine) == len(answers), model
                classes = counted(model, engine, up_to_symmetry=True)
                assert classes == class_count(model, answers), model
                assert sorted(listed(model, engine)) == answers, model
                assert len(listed(model, engine, up_to_symmetry=True)) == classes, model
            except Unavailable as error:
                assert "does not fit" in str(error)
                refusals.add(engine)
    assert refusals == {"search", "sweep"}


def test_a_reduction_keeps_the_helpers_and_leads_back():
    chance = random.Random(2)
    for plain, solutions in cases():
        model = with_helpers(plain, chance)
        for reduction in [
            simplified(model, Watch()),
            *[without_negations(model)] * (model.size < 6),
        ]:
            assert sorted(map(reduction.restored, brute_force(reduction.model))) == sorted(
                solutions
            )
        for part, origins, _ in connected_parts(model, Watch()) if solutions else ():
            assert part.is_projected
            assert {origins[v - 1] for v in part.helpers} == model.helpers & set(origins)


@pytest.mark.parametrize("wanted", [1, 6])
def test_weighted_cubes_add_up_and_split_without_loss(wanted):
    for model, solutions in cases():
        if without_negations(model).model is model:
            cubes = split(model, wanted, Watch())
            assert sum(c.weight * len(inside(c.literals, solutions)) for c in cubes) == len(
                solutions
            )
            for cube in cubes[:2]:
                parts = split_further(model, cube, 4, Watch())
                found = [
                    solution for part in parts for solution in inside(part.literals, solutions)
                ]
                assert sorted(found) == sorted(inside(cube.literals, solutions)), model


def test_odds_and_totals():
    for model, solutions in cases():
        count, true_in = marginals(model, ONE_JOB, Watch())
        assert count == len(solutions), model
        if solutions:
            assert true_in == {v: len(inside([v], solutions)) for v in model.variables}, model
        if solutions and without_negations(model).model is model:
            assert possible_totals(model, ONE_JOB, Watch()) == sorted(set(map(len, solutions)))


@pytest.mark.parametrize("change", [lambda model, _: model, with_both])
@pytest.mark.parametrize("is_uneven", [False, True], ids=["symmetric costs", "other costs"])
def test_the_least_cost(change, is_uneven):
    for plain, solutions in cases():
        model = change(plain, random.Random(3))
        costs = {-v: 2 + 2 * (v == 1) * is_uneven for v in model.variables}
        *_, bounds = minimise(model, costs, 2, ONE_JOB, Watch())
        least = min((weight_of(costs.items(), s) for s in solutions), default=math.inf)
        assert (bounds.floor, bounds.cost) == (least, least), model
        assert not solutions or (bounds.best in solutions and cost_of(bounds.best, costs) == least)


@pytest.mark.parametrize("engine", ["search", "auto"])
def test_a_stored_sum_is_counted_and_then_remembered(engine, folder, monkeypatch):
    monkeypatch.setattr(scheduler, "LONG_CUBES", 12)

    def total(text, store):
        long = scheduler.Scheduler(store, is_long=True)
        options = EngineOptions(engine, jobs=1)
        *_, (_, tally) = counting.count_sum(Sum.from_text(text), options, long, Watch())
        return tally.found

    for number, (model, solutions) in enumerate(cases()[:60]):
        text, expected = sum_for(model, True, Watch()).to_text(), class_count(model, solutions)
        with checkpoint.opened(f"{number}.db") as store:
            store.resume(bool)
            store.begin("model", "model", text)
            assert total(text, store) == expected, model
        with checkpoint.opened(f"{number}.db") as store:
            text = store.resume(bool)
            counts = list(map(store.found, range(len(Sum.from_text(text).parts))))
            assert Sum.from_text(text).value(counts) == total(text, store) == expected, model


def test_a_sum_is_exact_past_floating_point_and_never_rounded():
    assert Sum([], [(2, [0])], 2).value([10**30 + 1]) == 10**30 + 1
    with pytest.raises(InternalFault, match="do not divide"):
        Sum([], [(1, [0])], 2).value([3])


def test_a_checkpoint_that_is_interrupted_halfway_through_a_change_saves_none_of_it(folder):
    def interrupted():
        yield Cube((1,))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), checkpoint.opened("run.db") as store:
        store.resume(bool)
        numbers = store.replace(0, [], [Cube()])
        store.begin("model", "model", "")
        store.replace(0, numbers, interrupted())
    with checkpoint.opened("run.db") as store:
        store.resume(bool)
        assert list(store.parts[0].values()) == [Cube()]
