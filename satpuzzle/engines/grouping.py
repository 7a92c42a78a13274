"""A count for each sum of some weights: by the sweep, or by listing if that is over sooner."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from time import monotonic

from satpuzzle.engines.chooser import listing
from satpuzzle.engines.chooser.race import Contender, race
from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.model import Assignment
from satpuzzle.watch import Watch

LISTING_SHARE = 0.3  # of the sweep's time, until it has listed so many:
MANY = 20_000


def totals(
    sweep: Sweep, tally: Mapping[int, int], weigh: Callable[[Assignment], int], watch: Watch
) -> Generator[tuple[Method, Tally], None, Mapping[int, int]]:
    """`weigh` gives the sum of the tally from a solution's answers alone."""
    model, options = sweep.model, sweep.options
    lister, listed, swept = listing.Enumeration(model, options), Counter[int](), dict[int, int]()

    def by_listing() -> Generator[Tally, None, None]:
        with closing(listing.solutions(model, options, watch)) as steps:
            found = 0
            for lister.method, step in steps:
                if isinstance(step, tuple):
                    listed[weigh(step)] += 1
                    found += 1
                yield Tally(found)

    def by_sweeping() -> Generator[Tally, None, None]:
        swept.update((yield from sweep.totals(tally, watch)))

    contenders = [Contender(lister, by_listing())] * (options.engine != "sweep")
    if options.engine in ("auto", "sweep") and not options.up_to_symmetry:
        contenders.append(Contender(sweep, by_sweeping()))

    def pick() -> Contender[Tally]:
        first, last = contenders[0], contenders[-1]
        is_owed = first.spent < listing.FIRST_TRY + LISTING_SHARE * last.spent
        return first if is_owed and first.found < MANY else last

    with closing(race(contenders, "count", pick, watch)) as steps:
        start = monotonic()
        for contender, step in steps:
            if step is not None:
                contender.spent, contender.found = contender.spent + monotonic() - start, step.found
            yield contender.engine.method, Tally(contenders[0].found, step and step.done)
            start = monotonic()
    return swept if contender.engine is sweep else listed
