"""What a checkpoint and a cluster cost, and a simulation of many workers."""

import heapq
import math
import random

from measure import side_by_side

from satpuzzle.engines import scheduler
from satpuzzle.engines.cubes import split
from satpuzzle.engines.pool import Slot
from satpuzzle.engines.search.engine import Search
from satpuzzle.questions.question import Question

WORKS = ("count queens:17 --jobs 2", "count queens:18 --jobs 2")
DISPATCH = 0.005  # seconds of the client's and the scheduler's time for a batch, assumed


def overheads(ours):
    for work in WORKS:
        yield from overheads_of(work, ours)


def overheads_of(work, ours):
    from distributed import LocalCluster

    fresh = ["sh", "-c", 'rm -f run.db; exec "$@"', "sh"]
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_port=0,
    ) as cluster:
        commands = {
            "plain": ours(work),
            "--checkpoint": [*fresh, *ours(f"{work} --checkpoint run.db")],
            "--cluster": ours(f"{work} --cluster {cluster.scheduler_address}"),
        }
        timings = side_by_side(commands, 120, enough=20)
    for option, most in ("--checkpoint", 1.03), ("--cluster", 1.15):
        ratio = timings[option].seconds / timings["plain"].seconds
        target = f"{most}: {'met' if ratio <= most else 'MISSED'}"
        yield [
            f"`{work} {option}`",
            timings[option],
            "without it",
            timings["plain"],
            f"{ratio:.2f}",
            target,
        ]


def efficiencies():
    """From the times of a random sample of the real cubes."""
    for name, sampled in ("queens:17", 150), ("queens:19", 12):
        question, chance = Question(name, {}), random.Random(1)
        model, watch = question.route.model_with_group, question.watch
        jobs = split(model, scheduler.LONG_CUBES, watch)
        with Slot(Search(model, question.options), watch) as slot:
            times = [cube.seconds for cube in slot.count(chance.sample(jobs, sampled), 600)]
        cubes = chance.choices(times, k=len(jobs))
        shares = (
            f"{sum(cubes) / workers / makespan(cubes, workers):.0%}" for workers in (64, 1024)
        )
        yield [f"`count {name}`", len(jobs), f"{sum(cubes):.0f} s", *shares]
    for factor in 100, 10_000:
        longer = [piece for seconds in cubes for piece in pieces(factor * seconds, times, chance)]
        useful = factor * sum(cubes)
        shares = (f"{useful / workers / makespan(longer, workers):.0%}" for workers in (64, 1024))
        yield [
            f"`count {name}`, {factor:,} times longer",
            len(longer),
            f"{useful / 3600:.0f} h",
            *shares,
        ]


def pieces(seconds, times, chance):
    """A heavy cube wastes its time limit, and splits as unevenly as the measured cubes differ."""
    if seconds <= scheduler.HEAVY:
        return [seconds]
    shares = chance.choices(times, k=scheduler.SPLIT_INTO)
    parts = (seconds * share / sum(shares) for share in shares)
    return [scheduler.HEAVY, *(piece for part in parts for piece in pieces(part, times, chance))]


def makespan(cubes, workers):
    """Batches are sized as the real ones are, and handed out in turn to the first free worker."""
    free, dispatcher, given = [0.0] * workers, 0.0, 0
    full = scheduler.batch_seconds(Search, workers) * len(cubes) / sum(cubes)
    while given < len(cubes):
        share = (len(cubes) - given) / (2 * scheduler.BATCHES_A_SLOT * workers)
        size = max(math.ceil(min(full, share)), 1)
        dispatcher += DISPATCH
        heapq.heappush(
            free, max(heapq.heappop(free), dispatcher) + sum(cubes[given : given + size])
        )
        given += size
    return max(free)
