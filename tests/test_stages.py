"""Each stage of a count by itself, against brute force, on models built round a hidden solution.

A whole count rarely reaches these stages with a model small enough to check, because SAT lists a
few solutions outright.
"""

import math
import random
from functools import cache
from itertools import product

import pytest

from satpuzzle.engines import classes, counting, listing, sat
from satpuzzle.engines.cubes import split, split_further
from satpuzzle.engines.long import campaign, ledger
from satpuzzle.engines.long.batches import local_crew
from satpuzzle.engines.long.sums import Sum, sum_for
from satpuzzle.engines.optimising import cost_of, minimise
from satpuzzle.engines.plan import Plan
from satpuzzle.engines.reduction import without_negations
from satpuzzle.engines.sweep.odds import marginals, possible_totals
from satpuzzle.groups import generated, image
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

ONE_JOB = Plan(jobs=1)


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
def test_counts_and_classes(engine, monkeypatch):
    monkeypatch.setattr(sat, "FEW", 1)
    plan = Plan(engine, "minicard", jobs=1)
    for model, solutions in cases():
        assert counting.count(model, plan, Watch()) == len(solutions), model
        assert classes.count_classes(model, plan, Watch()) == class_count(model, solutions), model


@pytest.mark.parametrize("engine", ["search", "sat", "auto"])
def test_lists(engine, monkeypatch):
    monkeypatch.setattr(listing, "LONG_LIST", 3)
    for model, solutions in cases():
        assert sorted(listing.assignments(model, Plan(engine), Watch())) == sorted(solutions), model
        found = list(listing.assignments(model, Plan(engine, up_to_symmetry=True), Watch()))
        assert len(found) == class_count(model, found) == class_count(model, solutions), model


@pytest.mark.parametrize("wanted", [1, 6])
def test_weighted_cubes_add_up_and_split_without_loss(wanted):
    for model, solutions in cases():
        if without_negations(model) is model:
            cubes = split(model, wanted, Watch())
            assert sum(c.weight * len(inside(c.literals, solutions)) for c in cubes) == len(
                solutions
            )
            for cube in cubes[:2]:
                parts = split_further(model, cube.literals, 4, Watch())
                found = [solution for part in parts for solution in inside(part, solutions)]
                assert sorted(found) == sorted(inside(cube.literals, solutions)), model


def test_odds_and_totals():
    for model, solutions in cases():
        count, true_in = marginals(model, ONE_JOB, Watch())
        assert count == len(solutions), model
        if solutions:
            assert true_in == {v: len(inside([v], solutions)) for v in model.variables}, model
        if solutions and without_negations(model) is model:
            assert possible_totals(model, ONE_JOB, Watch()) == sorted(set(map(len, solutions)))


def test_the_least_cost():
    for model, solutions in cases():
        costs = {-variable: 2 for variable in model.variables}  # the same under any symmetry
        *_, bounds = minimise(model, costs, 2, ONE_JOB, Watch())
        least = min((weight_of(costs.items(), s) for s in solutions), default=math.inf)
        assert (bounds.floor, bounds.cost) == (least, least), model
        assert not solutions or (bounds.best in solutions and cost_of(bounds.best, costs) == least)


@pytest.mark.parametrize(("engine", "sweep_after"), [("search", math.inf), ("auto", 1e-9)])
def test_a_stored_sum_is_counted_cube_by_cube(engine, sweep_after, folder, monkeypatch):
    monkeypatch.setattr(campaign, "SWEEP_AFTER", sweep_after)
    monkeypatch.setattr(campaign, "OPTIMISM", 1e-12)  # so that the sweep is given time enough
    monkeypatch.setattr(campaign, "CUBES", 12)
    plan = Plan(engine, jobs=1)
    for number, (model, solutions) in enumerate(cases()[:60]):
        stored, expected = sum_for(model, True, Watch()), class_count(model, solutions)
        with ledger.opened(f"{number}.db") as book, local_crew(plan, Watch()) as crew:
            book.resume(bool)
            book.begin("model", "model", stored.to_text())
            book.replace([], campaign.first_jobs(stored, Watch()))
            count = campaign.Campaign(Sum.from_text(stored.to_text()), book, plan, Watch())
            count.run(crew)
            assert count.total == expected, model
        with ledger.opened(f"{number}.db") as book:
            again = campaign.Campaign(Sum.from_text(book.resume(bool)), book, plan, Watch())
            assert (again.is_over, again.total) == (True, expected), model


def test_a_sum_is_exact_past_floating_point():
    assert Sum([], [(2, [0])], 2).value([10**30 + 1]) == 10**30 + 1


def test_a_ledger_that_is_interrupted_halfway_through_a_change_saves_none_of_it(folder):
    def interrupted():
        yield ledger.Job(0, (1,), 1)
        raise KeyboardInterrupt

    with ledger.opened("run.db") as book:
        book.resume(bool)
        book.begin("model", "model", "")
        numbers = book.replace([], [ledger.Job(0, (), 1)])
        book.save()
        with pytest.raises(KeyboardInterrupt):
            book.replace(numbers, interrupted())
        book.save()
    with ledger.opened("run.db") as book:
        book.resume(bool)
        assert list(book.jobs.values()) == [ledger.Job(0, (), 1)]
