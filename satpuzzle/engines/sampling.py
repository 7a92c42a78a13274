"""Random solutions of a model: exactly uniform ones by the sweep or the search, or varied ones.

Nothing here depends on the clock or the cores, so a seed gives the same solutions on every run.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from itertools import accumulate
from random import Random

from satpuzzle.engines.chooser import listing
from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.cubes import CubeStore, split
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.scheduler import Scheduler
from satpuzzle.engines.search.cover import Cover
from satpuzzle.engines.search.engine import Search, Searcher
from satpuzzle.engines.sweep.passes import Pass
from satpuzzle.engines.sweep.problems import restated
from satpuzzle.engines.sweep.walks import Walker
from satpuzzle.errors import LimitError
from satpuzzle.groups import image
from satpuzzle.model import Assignment, Constraint, Model
from satpuzzle.watch import Watch

SHORT_SWEEP = 10**6  # states in all
BEYOND_SEARCH = 10**9  # solutions
CUBES = 512
FIRST_ROUND, GROWTH = 1000, 16  # a round's samples are drawn together, and kept if time runs out

Progress = Generator[tuple[Method, Tally], None, None]
Keep = Callable[[int, list[Assignment]], None]
"""It is given the count with each round of solutions."""


def uniform(
    model: Model, number: int, chance: Random, keep: Keep, options: EngineOptions, watch: Watch
) -> Progress:
    """For a model that is sweepable. Raises LimitError if neither engine can count it."""
    positive, left = restated(model, {}, watch), number
    if any(constraint.never_holds for constraint in positive.problem.model.constraints):
        return keep(0, [])

    def rounds(draw: Callable[[int], tuple[int, list[Assignment]]]) -> None:
        nonlocal left
        count, most = 1, FIRST_ROUND
        while left and count:
            count, drawn = draw(min(left, most))
            left, most = left - len(drawn), most * GROWTH
            keep(count, [model.answer_in(positive.restored(true)) for true in drawn])

    plain = positive.problem.model
    if options.engine != "search" and (plain.size or model.is_lazy):
        try:
            with Pass(positive.problem, options, watch) as sweep:
                yield from _settled(sweep, model if model.is_lazy else plain, options)
                return rounds(Walker(sweep, chance).walks)
        except LimitError as error:
            if options.engine == "sweep" or model.is_lazy:
                raise
            watch.log(f"sweep hands over: {error}")
    store, search = CubeStore(), Search(plain, options)
    store.replace(0, [], split(plain, CUBES, watch))
    with closing(Scheduler(store).count(0, search, watch)) as tallies:
        yield from ((search.method, tally) for tally in tallies)
    return rounds(partial(_from_cubes, plain, store, chance, watch))


def _settled(sweep: Pass, model: Model, options: EngineOptions) -> Progress:
    for tally in sweep.settle():
        yield Method("sweep"), tally
    may_search = options.engine == "auto" and listing.suits_search(model)
    if may_search and sweep.work > SHORT_SWEEP and (tally.expected or 0) < BEYOND_SEARCH:
        raise LimitError("the search may be quicker")
    yield Method("sweep"), Tally()


def _from_cubes(
    model: Model, store: CubeStore, chance: Random, watch: Watch, number: int
) -> tuple[int, list[Assignment]]:
    """A cube stands for its images too, so what is drawn from it gets a random symmetry."""
    cubes = sorted(store.parts[0].values(), key=lambda cube: cube.literals)
    ends = list(accumulate((cube.weight * (cube.solutions or 0) for cube in cubes), initial=0))
    wanted: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for place in range(number if ends[-1] else 0):
        index = bisect_right(ends, chance.randrange(ends[-1])) - 1
        wanted[index].append((chance.randrange(cubes[index].solutions or 0), place))
    searcher, drawn = Searcher(Cover(model, watch), watch), dict[int, Assignment]()
    for index, tickets in wanted.items():
        ranks, places = zip(*sorted(tickets))
        drawn.update(zip(places, searcher.ranked(cubes[index].literals, ranks)))
    solutions = [drawn[place] for place in sorted(drawn)]
    if model.symmetries:
        solutions = [image(chance.choice(model.symmetries), true) for true in solutions]
    return ends[-1], solutions


def varied(
    model: Model, chance: Random, options: EngineOptions, watch: Watch
) -> Generator[tuple[Method, Tally], None, Assignment | None]:
    """The first solution that is found once the variables are shuffled. It is not uniform.

    Solvers try false first, so outside an exact cover half of the variables are negated too.
    """
    signs = (1,) if model.is_like_exact_cover else (1, -1)
    places = chance.sample(model.variables, model.size)
    number = [0, *(place * chance.choice(signs) for place in places)]
    number += [-literal for literal in reversed(number[1:])]  # so that number[-v] is -number[v]

    def shuffled(constraint: Constraint) -> Constraint:
        return constraint._replace(literals=tuple(number[x] for x in constraint.literals))

    def restored(found: Assignment) -> Assignment:
        true = set(found)
        return tuple(v for v in model.variables if (abs(number[v]) in true) == (number[v] > 0))

    lazy = (lambda x: map(shuffled, model.broken_by(restored(x)))) if model.is_lazy else None
    constraints = chance.sample(list(map(shuffled, model.constraints)), len(model.constraints))
    with closing(
        listing.solutions(Model(model.size, constraints, lazy=lazy), options, watch)
    ) as steps:
        for method, step in steps:
            yield method, Tally()
            if isinstance(step, tuple):
                return model.answer_in(restored(step))
    return None
