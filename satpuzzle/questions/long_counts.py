"""Long counts: with a checkpoint, on a cluster, or only estimated."""

import json
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any

from satpuzzle.engines.long.batches import Crew, local_crew
from satpuzzle.engines.long.campaign import Campaign, first_jobs
from satpuzzle.engines.long.ledger import opened
from satpuzzle.engines.long.sums import Sum, sum_for
from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.families import upgraded
from satpuzzle.files import Location
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.results import Estimate
from satpuzzle.questions.routes import ByModel
from satpuzzle.watch import Watch
from satpuzzle.words import printable

TRY_COUNTING_FOR = 1.0
SAMPLE_FOR = 3.0


def count_by_ledger(inquiry: Inquiry, checkpoint: Location | None, cluster: Any) -> int:
    route, plan, watch = _route(inquiry), inquiry.plan, inquiry.watch
    mended = ["read in full"] if inquiry.puzzle.was_misread else []
    identity = json.dumps([inquiry.puzzle.settings(), plan.up_to_symmetry, *mended], sort_keys=True)
    with opened(checkpoint) as ledger:
        if (stored := ledger.resume(partial(_is_same, identity))) is not None:
            whole = Sum.from_text(stored)
        else:
            whole = sum_for(route.model_with_group, plan.up_to_symmetry, watch)
            name = inquiry.puzzle.name or f"a {inquiry.puzzle.kind} puzzle"
            ledger.begin(
                printable(name) + " up to symmetry" * plan.up_to_symmetry, identity, whole.to_text()
            )
            ledger.replace([], list(first_jobs(whole, watch)))
            ledger.save()
        campaign = Campaign(whole, ledger, plan, watch)
        watch.begin("sat" if plan.engine == "sat" else "search")
        watch.found = campaign.total
        if not campaign.is_over:
            with local_crew(plan, watch) if cluster is None else _dask_crew(cluster, watch) as crew:
                campaign.run(crew)
    return campaign.total


def estimate(inquiry: Inquiry) -> Estimate:
    """Up to symmetry it divides by the order of the group, as few solutions are symmetric."""
    from satpuzzle.engines.long.sampling import Sampler

    route, plan, watch = _route(inquiry), inquiry.plan, inquiry.watch
    if plan.engine == "sat":
        raise PuzzleError("an estimate is of the search engine's work, not of sat's")
    trial = Watch(min(TRY_COUNTING_FOR, watch.seconds_left))
    with suppress(OutOfTime):
        count = ByModel(inquiry.puzzle, plan, trial).count()
        watch.engine = trial.engine
        return Estimate(count, count, count, trial.seconds, trial.seconds, trial.seconds, samples=0)
    watch.begin("search")
    model = route.model_with_group
    whole = sum_for(model, False, watch)._replace(
        divisor=len(model.symmetries) if plan.up_to_symmetry else 1
    )
    sampled = [Sampler(part, watch).estimate(SAMPLE_FOR / len(whole.parts)) for part in whole.parts]
    low, middle, high = (whole.value([counts[i] for counts, _, _ in sampled]) for i in range(3))
    times = [
        min(sum(micros[i] for _, micros, _ in sampled), 10**300) / 1e6 / plan.jobs for i in range(3)
    ]
    return Estimate(
        middle, low, high or None, times[1], times[0], times[2], sum(n for *_, n in sampled)
    )


def _is_same(identity: str, stored: str) -> bool:
    (keys, *rest), (stored_keys, *stored_rest) = json.loads(identity), json.loads(stored)
    return bool(rest == stored_rest and upgraded(keys) == upgraded(stored_keys))


def _route(inquiry: Inquiry) -> ByModel:
    if (
        not isinstance(inquiry.route, ByModel)
        or inquiry.plan.engine == "sweep"
        or inquiry.plan.command
    ):
        raise PuzzleError("this needs cubes, which only the search and PySAT's solvers count")
    return inquiry.route


def _dask_crew(cluster: Any, watch: Watch) -> AbstractContextManager[Crew]:
    from satpuzzle.engines.long.cluster import dask_crew

    return dask_crew(cluster, watch)
