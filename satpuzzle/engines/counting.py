"""How every count is made: as a sum over parts, after a first try at simply listing them all."""

from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from satpuzzle.engines.chooser import counts, listing
from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.scheduler import Scheduler
from satpuzzle.engines.sums import Sum, sum_for
from satpuzzle.errors import LimitError
from satpuzzle.model import Model
from satpuzzle.watch import PATIENCE, Watch

if TYPE_CHECKING:
    from satpuzzle.engines.sweep.forks import Fork

Tallies = Generator[tuple[Method, Tally], None, None]
"""Lower bounds on a count, each with the method at work. The last is exact."""


def count(
    model: Model, options: EngineOptions, watch: Watch, fork: "Fork | None" = None
) -> Tallies:
    lister, tally = listing.Enumeration(model, options), Tally()
    # With so many variables in no constraint, there are many solutions or none.
    is_loose = len(model.answers) - model.bulk > listing.FEW.bit_length() and not model.is_lazy
    is_loose |= bool(fork and fork.batches)  # the last length was too much to list
    if options.engine in ("auto", "sat") and lister.can_pause and not is_loose:
        with suppress(LimitError), closing(lister.count(watch)) as tallies:
            for tally in tallies:
                yield lister.method, tally
                if tally.forecast:
                    break
            else:
                return
    whole = sum_for(model, options.up_to_symmetry, watch)
    yield from count_sum(whole, options, Scheduler(fork=fork), watch, tally.found)


def count_sum(
    whole: Sum, options: EngineOptions, scheduler: Scheduler, watch: Watch, listed: int = 0
) -> Tallies:
    """A long count starts here, with the sum from its checkpoint and with nothing `listed` yet."""
    options, store = replace(options, up_to_symmetry=False), scheduler.store
    found = [store.found(part) for part in range(len(whole.parts))]
    usual = "search" if scheduler.is_long else "sat"
    method = main_method = Method(usual if options.engine == "auto" else options.engine)
    at_least, updated = max(listed, whole.at_least(found)), monotonic()
    yield method, Tally(at_least)
    for term, (_, parts) in enumerate(whole.terms):
        is_identity = term == 0
        if len(parts) > 1:
            watch.log(f"the puzzle falls into {len(parts)} independent parts")
            # A solution of each comes first, so that none is counted in vain.
            for part in (part for part in parts if not (found[part] or store.is_counted(part))):
                is_known = is_identity and listed > 0
                verdict = is_known or _has_solution(whole.parts[part], options, watch)
                found[part] = int(bool(verdict))
                if verdict is False:
                    parts = []
                    break
        tried = listed if is_identity and len(parts) == 1 else None
        for part in parts:
            if not store.is_counted(part):
                run = counts.count(part, whole.parts[part], options, scheduler, tried, watch)
                with closing(run):
                    for method, tally in run:
                        found[part] = max(found[part], tally.found)
                        if len(found) == 1 or monotonic() > updated + PATIENCE:
                            at_least, updated = max(listed, whole.at_least(found)), monotonic()
                        yield method, tally._replace(found=at_least)
            found[part] = store.found(part)
            if not found[part]:
                break
        if is_identity:
            main_method = method
            if not whole.at_least(found):
                break  # the puzzle has no solution, so the other terms are 0 too
    yield main_method, Tally(whole.value(found), 1, 0)


def _has_solution(model: Model, options: EngineOptions, watch: Watch) -> bool | None:
    """None if a short try cannot tell."""
    spent = 0.0
    with suppress(LimitError), closing(listing.solutions(model, options, watch)) as steps:
        for _, step in steps:
            if isinstance(step, tuple):
                return True
            if (spent := spent + step) > listing.FIRST_TRY:
                return None
        return False
    return None
