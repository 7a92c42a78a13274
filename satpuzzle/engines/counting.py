"""The one way to a count: a first try by listing, and then a sum, part by part."""

from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from satpuzzle.engines import chooser
from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import LimitError
from satpuzzle.model import Model
from satpuzzle.watch import PATIENCE, Watch

if TYPE_CHECKING:
    from satpuzzle.engines.scheduler import Scheduler
    from satpuzzle.engines.sums import Sum

Tallies = Generator[tuple[Method, Tally], None, None]
"""Lower bounds on a count, each with the method at work. The last is exact."""


def count(model: Model, options: EngineOptions, watch: Watch) -> Tallies:
    listing, tally = chooser.Enumeration(model, options), Tally()
    is_too_free = len(model.answers) - model.bulk > chooser.FEW.bit_length() and not model.lazy
    if options.engine in ("auto", "sat") and listing.can_pause and not is_too_free:
        with suppress(LimitError), closing(listing.count(watch)) as tallies:
            for tally in tallies:
                yield listing.method, tally
                if tally.forecast:
                    break
            else:
                return
    from satpuzzle.engines.scheduler import Scheduler
    from satpuzzle.engines.sums import sum_for

    whole = sum_for(model, options.up_to_symmetry, watch)
    yield from count_sum(whole, options, Scheduler(), watch, tally.found)


def count_sum(
    whole: "Sum", options: EngineOptions, scheduler: "Scheduler", watch: Watch, listed: int = 0
) -> Tallies:
    """`listed` is how many solutions a first try has found."""
    options, store = replace(options, up_to_symmetry=False), scheduler.store
    counts = [store.found(part) for part in range(len(whole.parts))]
    usual = "search" if scheduler.is_long else "sat"
    method = chief = Method(usual if options.engine == "auto" else options.engine)
    at_least, reckoned = max(listed, whole.at_least(counts)), monotonic()
    yield method, Tally(at_least)
    for term, (_, parts) in enumerate(whole.terms):
        is_solvable, is_whole = bool(listed and not term), len(parts) == 1 and not term
        if len(parts) > 1:
            watch.log(f"the puzzle falls into {len(parts)} independent parts")
            # A solution of each comes first, so that none is counted in vain.
            for part in (part for part in parts if not (counts[part] or store.is_counted(part))):
                verdict = is_solvable or _has_solution(whole.parts[part], options, watch)
                counts[part] = int(bool(verdict))
                if verdict is False:
                    parts = []
                    break
        for part in parts:
            if not store.is_counted(part):
                listing = chooser.Prospect(
                    has_had_its_try=is_whole or scheduler.is_long,
                    may_be_scarce=not is_whole or listed < chooser.FEW,
                )
                run = chooser.count(part, whole.parts[part], options, scheduler, listing, watch)
                with closing(run):
                    for method, tally in run:
                        counts[part] = max(counts[part], tally.found)
                        if len(counts) == 1 or monotonic() > reckoned + PATIENCE:
                            at_least, reckoned = max(listed, whole.at_least(counts)), monotonic()
                        yield method, tally._replace(found=at_least)
            counts[part] = store.found(part)
            if not counts[part]:
                break
        chief = chief if term else method
        if not term and not whole.at_least(counts):
            break  # with no solution, no symmetry fixes one
    yield chief, Tally(whole.value(counts), 1, 0)


def _has_solution(model: Model, options: EngineOptions, watch: Watch) -> bool | None:
    """None if the engine cannot tell."""
    with suppress(LimitError), closing(chooser.solutions(model, options, watch)) as steps:
        return any(isinstance(step, tuple) for _, step in steps)
    return None
