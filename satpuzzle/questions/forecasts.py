"""What a count would come to, and how long the engine that would make it would take."""

import math
from collections import deque
from contextlib import closing, suppress
from time import monotonic
from typing import NamedTuple

from satpuzzle.engines import counting
from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.search.probes import Interval, TreeSampler
from satpuzzle.engines.sums import sum_for
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.errors import LimitError, OutOfTime, PuzzleError
from satpuzzle.model import Model
from satpuzzle.questions.estimate import Estimate
from satpuzzle.questions.long_counts import model_of, route_of, suits_sweep
from satpuzzle.questions.question import Question
from satpuzzle.watch import Watch

TRY_COUNTING_FOR = 1.5
SWEEP_FOR = 2.0
PILOTS_MAY_TAKE = 4  # times as long
GRAPHS_DONE = 0.03  # of a sweep with graphs; before that its forecast is often ten times too short
PROBE_FOR = 3.0
SWEEP_ERROR = 2, 6  # how many times too long, and too short, a pilot's forecast may be
SEARCH_ERROR = 1.5  # the same for the pace of the samples, beside their own error
UNPILOTED = 60  # seconds, past which a forecast without a pilot means nothing
LONGEST = 10**300  # microseconds that still fit a float


class _Forecast(NamedTuple):
    engine: str
    solutions: Interval
    seconds: tuple[float, float, float]
    """The least, the likely and the most."""
    is_timed: bool
    samples: int = 0
    megabytes: int = 0
    """What the sweep would need, if that is too much."""


def estimate(question: Question) -> Estimate:
    """Up to symmetry it divides by the order of the group, as few solutions are symmetric."""
    route, options, watch = route_of(question), question.options, question.watch
    if options.engine == "sat":
        raise PuzzleError("an estimate is of the search's or the sweep's work, not of sat's")
    start, model = monotonic(), route.model_with_group
    with suppress(OutOfTime):
        trial = counting.count(model, options, watch.within(TRY_COUNTING_FOR))
        count, seconds = deque(route.tallies_of(trial), maxlen=1)[0].found, monotonic() - start
        return Estimate(count, count, count, seconds, seconds, seconds, samples=0)
    order = len(model.symmetries) if options.up_to_symmetry else 1
    if suits_sweep(route):
        route.method, forecast = Sweep.method, _of_graphs(model, options, watch)
        (shortest, time, longest), needed = forecast.seconds, forecast.megabytes or None
        return Estimate(0, 0, None, time, shortest, longest, 0, forecast.is_timed, needed)
    whole = sum_for(model_of(route), False, watch)._replace(divisor=order or 1)
    parts = [_forecast(part, 1 / len(whole.parts), options, watch) for part in whole.parts]
    slowest = max(parts, key=lambda part: part.seconds[1], default=None)
    route.method = Method(slowest.engine if slowest else "search")
    low, middle, high = (whole.at_least([part.solutions[i] for part in parts]) for i in range(3))
    shortest, time, longest = (sum(part.seconds[i] for part in parts) for i in range(3))
    is_known = all(part.solutions.is_trusted for part in parts)
    return Estimate(
        middle, low * is_known, high if is_known else None, time, shortest, longest,
        sum(part.samples for part in parts), all(part.is_timed for part in parts),
        max((part.megabytes for part in parts), default=0) or None,
    )  # fmt: skip


def _sweep_for(
    seconds: float, model: Model, options: EngineOptions, watch: Watch, least_done: float = 0
) -> Tally:
    start, tally = monotonic(), Tally()
    sweeping = Sweep(model, options).count(watch.within(PILOTS_MAY_TAKE * seconds))
    with suppress(OutOfTime, LimitError), closing(sweeping):
        for news in sweeping:
            tally = tally if news.done is None else news
            if _is_piloted(tally, least_done) and monotonic() > start + seconds:
                break
    return tally


def _is_piloted(tally: Tally, least_done: float) -> bool:
    return tally.expected is not None and (tally.done or 0) >= least_done


def _of_graphs(model: Model, options: EngineOptions, watch: Watch) -> _Forecast:
    """The search cannot sample such a model, so only the time is forecast."""
    start, tally = monotonic(), _sweep_for(SWEEP_FOR, model, options, watch, GRAPHS_DONE)
    time = monotonic() - start + (tally.forecast if tally.forecast < math.inf else 0)
    fits = tally.memory <= options.memory * 10**6
    is_timed = fits and (_is_piloted(tally, GRAPHS_DONE) or tally.done == 1)
    times = time / SWEEP_ERROR[0], time, time * SWEEP_ERROR[1]
    needed = 0 if fits else tally.memory // 10**6
    return _Forecast("sweep", Interval(0, 0, 0, False), times, is_timed, megabytes=needed)


def _forecast(model: Model, share: float, options: EngineOptions, watch: Watch) -> _Forecast:
    start, tally = monotonic(), Tally()
    if options.engine != "search":
        tally = _sweep_for(SWEEP_FOR * max(share, 0.1), model, options, watch)
        if tally.done == 1 and tally.found:
            spent, count = monotonic() - start, tally.found
            return _Forecast("sweep", Interval(count, count, count, True), (spent,) * 3, True)
    by_sweep = monotonic() - start + tally.forecast
    solutions, micros, samples = TreeSampler(model, watch).estimate(PROBE_FOR * share)
    low, by_search, high = (min(x, LONGEST) / 1e6 / options.jobs for x in micros[:3])
    is_piloted = tally.expected is not None
    fits = (is_piloted or by_sweep < UNPILOTED) and tally.memory <= options.memory * 10**6
    if by_sweep < math.inf and (options.engine == "sweep" or (fits and by_sweep < by_search)):
        times = by_sweep / SWEEP_ERROR[0], by_sweep, by_sweep * SWEEP_ERROR[1]
        forecast = _Forecast("sweep", solutions, times, is_piloted, samples)
    else:
        times = low / SEARCH_ERROR, by_search, high * SEARCH_ERROR
        forecast = _Forecast(
            "search", solutions, times, micros.is_trusted and solutions.is_trusted, samples
        )
    would_help = not fits and by_sweep < by_search
    return forecast._replace(megabytes=would_help * (tally.memory // 10**6))
