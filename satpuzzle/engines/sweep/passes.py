"""One pass over a model's steps, with each layer held in the way that suits its size."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cache
from itertools import islice, pairwise
from time import monotonic
from typing import TYPE_CHECKING, TypeVar, cast

from satpuzzle.engines.contract import Tally
from satpuzzle.engines.options import EngineOptions
from satpuzzle.engines.sweep.layers import Layer, Packed, Plain
from satpuzzle.engines.sweep.order import Plan, plans_for
from satpuzzle.engines.sweep.problems import Problem
from satpuzzle.engines.sweep.steps import WORD, Step, fits_words, steps_of
from satpuzzle.errors import Unavailable
from satpuzzle.watch import Watch

if TYPE_CHECKING:
    from satpuzzle.engines.sweep.batches import Batch
    from satpuzzle.engines.sweep.cores import Cores, Work
    from satpuzzle.engines.sweep.pilot import Outlook

T = TypeVar("T")

PLAIN_PACE = 0.5e-6  # seconds for a state to take a step
GRAPH_PACE = 1e-5  # the same, if it has graphs
PACKED_PACE, OPTION_PACE = 1e-8, 1.5e-9  # the same and for each option, until it is measured
LOADING = 0.08  # seconds to load the kernel
PACKED_FROM = 40  # states; with fewer, packing the steps costs more than it saves
PILOT_FROM = 20_000  # states
FIRST_BEAM, WIDEST_BEAM = 2048, 32_768
RIVALS_WITHIN = 3  # times the best order's breadth; wider pilots try broader orders too
MARGIN = 1.4  # by which a pilot has to favour another order
PILOT_SHARE = 0.02  # of the work
OPTIMISM = 2  # how far a forecast falls short, with or without a pilot
GRAPH_OPTIMISM = 3  # how much further the forecast of a peak falls short, with graphs
LONGEST_ROUND = 24
PLANNED_AT_ONCE = 100_000  # literals; a larger model, or a cover, starts in its own order


class Pass(ExitStack):
    def __init__(self, problem: Problem, options: EngineOptions, watch: Watch) -> None:
        super().__init__()
        self.problem, self.options, self.watch = problem, options, watch
        self.may_pack = fits_words(problem.model)
        self.cores: Cores | None = None
        self._has_all_plans = bool(problem.script) or (
            problem.model.bulk < PLANNED_AT_ONCE and not problem.model.is_like_exact_cover
        )
        self._plans = plans_for(problem, watch, not self._has_all_plans)
        self._plain_pace = GRAPH_PACE if problem.script else PLAIN_PACE
        choices = problem.model.size / max(len(self._plans[0].runs), 1)
        self._pace, self._seconds = PACKED_PACE + choices * OPTION_PACE, 0.0
        self._expected, self._growth, self._largest, self._bytes = 0, 1.0, 1, 0
        self.start(self._plans[0])

    def start(self, plan: Plan, steps: list[Step] | None = None) -> None:
        first: Layer = Plain({0: 1}, self.options, self.watch)
        self.plan, self.position, self.layer = plan, 0, first  # together, whenever Ctrl-C comes
        self._to_lay_out = self.steps(plan) if steps is None else iter(steps)
        self._ahead: deque[Step] = deque()
        self._round = 1
        self._predicted: list[float] = []  # the sum of the layers' sizes, up to each step

    def resume(
        self, plan: Plan, position: int, layer: Layer, steps: list[Step] | None = None
    ) -> None:
        self.start(plan, steps)
        self._plans, self._has_all_plans = [plan], True
        deque(islice(self._to_lay_out, position), maxlen=0)
        self.position, self.layer = position, layer

    def layer_of(self, batches: Iterable["Batch"], size: int) -> Layer:
        if size < PACKED_FROM or not (cores := self.load_kernel()):
            states = {state: ways for batch in batches for state, ways in batch.items()}
            return Plain(states, self.options, self.watch)
        self.options.mind_memory(16 * size)  # a record has two words or more
        return Packed(batches, cores)

    def steps(self, plan: Plan) -> Iterator[Step]:
        return steps_of(self.problem, plan, self.watch)

    @property
    def is_over(self) -> bool:
        return self.position == len(self.plan.runs) or not self.layer.size

    @property
    def is_piloted(self) -> bool:
        return bool(self._predicted)

    def run(self) -> Generator[Tally, None, dict[int, int]]:
        while not self.is_over:
            yield from self.advance()
        return self.layer.states()

    def advance(self, most: int = LONGEST_ROUND) -> Generator[Tally, None, None]:
        """Take a round of up to so many steps."""
        if not self._has_all_plans and self.layer.size >= PILOT_FROM:
            self._plans = plans_for(self.problem, self.watch)
            self._has_all_plans = True
            if self._plans[0].runs != self.plan.runs:
                self.start(self._plans[0])
        if isinstance(self.layer, Plain) and self._is_worth_packing():
            yield self.tally()
            if cores := self.load_kernel():
                self.layer = Packed(self.layer.batches(), cores)
        if self.cores and self.layer.size >= PILOT_FROM and not self.is_piloted:
            yield from self._choose_a_plan(self.cores)
            return
        wanted, size = min(self._round, most), self.layer.size
        self._ahead += islice(self._to_lay_out, max(wanted - len(self._ahead), 0))
        steps, self._seconds = list(islice(self._ahead, wanted)), 0.0
        taken, layer = yield from self._paused(self.layer.after(steps))
        self.position, self.layer = self.position + taken, layer
        for _ in range(taken):
            self._ahead.popleft()
        self._round = min(2 * taken, LONGEST_ROUND)
        self._largest = max(self._largest, layer.size)
        self._growth = max(self.layer.size / size, 1) ** (1 / taken)
        if self.cores and size >= PILOT_FROM:
            work_done = taken * (size + self.layer.size) / 2
            self._pace += (self._seconds / work_done - self._pace) / 4
        yield self.tally()

    def settle(self) -> Generator[Tally, None, None]:
        """Go on until the plan is final. One step at a time, that is the same on every run."""
        while not (self.is_over or self.is_piloted):
            yield from self.advance(most=1)

    @property
    def work(self) -> float:
        """How many states the pilot expects in all."""
        return self._predicted[-1] if self._predicted else 0

    @property
    def peak(self) -> float:
        """About how many states the largest layer has, once the plan is settled."""
        sizes = (after - before for before, after in pairwise(self._predicted))
        return max(OPTIMISM * max(sizes, default=0), self._largest)

    def load_kernel(self) -> "Cores | None":
        """Without it, the pass goes on in Python."""
        from satpuzzle.engines.sweep.cores import Cores

        try:
            if self.may_pack and not self.cores:
                self.cores = self.enter_context(Cores(self.options, self.watch))
        except Unavailable as error:
            self.may_pack = False
            self.watch.log(f"the sweep goes on in Python: {error}")
        return self.cores

    def tally(self) -> Tally:
        length, size = len(self.plan.runs), self.layer.size
        if self._predicted and not self.is_over:
            past, following = self._predicted[self.position : self.position + 2]
            to_go = (self._predicted[-1] - past) * min(
                max(size / (following - past + 1), OPTIMISM), 100
            )
            return Tally(
                0, past / self._predicted[-1], self._pace * to_go, self._expected, self._bytes
            )
        to_go = OPTIMISM * size * self._growth**3 * (length - self.position)
        done = self.position / length
        if not self.may_pack:
            return Tally(0, done, self._plain_pace * to_go)
        return Tally(
            0, done, min(self._plain_pace * to_go, LOADING * (not self.cores) + self._pace * to_go)
        )

    def _is_worth_packing(self) -> bool:
        to_go = self.layer.size * (len(self.plan.runs) - self.position)
        is_long = self.cores is not None or self._plain_pace * to_go > LOADING
        return self.may_pack and is_long and self.layer.size >= PACKED_FROM

    def _choose_a_plan(self, cores: "Cores") -> Generator[Tally, None, None]:
        """By pilots, which get wider for as long as they cost little beside the pass itself."""
        from satpuzzle.engines.sweep import pilot

        steps = cache(lambda index: list(self.steps(self._plans[index])))
        beam, outlooks = FIRST_BEAM, list[pilot.Outlook]()
        while not outlooks or self._is_worth_piloting(beam, outlooks):
            outlooks = []
            for index, plan in enumerate(self._plans):
                if plan.breadth * FIRST_BEAM <= RIVALS_WITHIN * beam:
                    outlooks.append(
                        (yield from self._paused(pilot.outlook(steps(index), beam, cores)))
                    )
                    self._expected = max(self._expected, outlooks[-1].solutions)
                    yield Tally(
                        0,
                        None,
                        OPTIMISM * self._pace * min(x.work[-1] for x in outlooks),
                        self._expected,
                    )
            beam *= 4
        best = min(range(len(outlooks)), key=lambda i: outlooks[i].work[-1] * MARGIN ** bool(i))
        if self._plans[best].runs != self.plan.runs:
            self.watch.log("the sweep starts again, in an order with fewer states")
            self.start(self._plans[best], steps(best))
        self._predicted = outlooks[best].work
        limbs = self._expected.bit_length() // (2 * WORD) + 1  # at half way
        peak = self.peak * (GRAPH_OPTIMISM if self.problem.script else 1)
        self._bytes = int(2 * 8 * (steps(best)[-1].width // WORD + 1 + limbs) * peak)

    def _is_worth_piloting(self, beam: int, outlooks: list["Outlook"]) -> bool:
        cost = 2 * beam * sum(len(outlook.work) for outlook in outlooks)
        least = min(outlooks, key=lambda outlook: outlook.work[-1])
        return beam <= WIDEST_BEAM and (least.is_floor or cost < PILOT_SHARE * least.work[-1])

    def _paused(self, work: "Work[T]") -> Generator[Tally, None, T]:
        with closing(work):
            while True:
                start = monotonic()
                try:
                    next(work)
                except StopIteration as stop:
                    return cast(T, stop.value)
                finally:
                    self._seconds += monotonic() - start
                yield self.tally()
