"""The sweep in a listing: it shows that there is no solution, or walks back to a few."""

from random import Random

from satpuzzle.engines.contract import Attempts, Engine, Method, Task
from satpuzzle.errors import LimitError
from satpuzzle.watch import Watch

SECONDS_A_STATE = 2e-8
SECONDS_A_STEP = 2e-4
WALKS = 16


class Witness(Engine):
    method = Method("sweep")

    def start_seconds(self, task: Task) -> float:
        return 0.3 + 2e-6 * self.model.bulk

    def solutions(self, watch: Watch) -> Attempts:
        from satpuzzle.engines.reduction import without_negations
        from satpuzzle.engines.sweep.passes import Pass
        from satpuzzle.engines.sweep.problems import Problem
        from satpuzzle.engines.sweep.walks import Walker

        positive = without_negations(self.model)
        if any(constraint.never_holds for constraint in self.model.constraints):
            return
        with Pass(Problem(positive.model, {}, {}), self.options, watch) as sweep:
            while not sweep.is_over:
                before = sweep.position
                for tally in sweep.advance():
                    self.options.mind_memory(tally.memory)
                steps = max(sweep.position - before, 0)
                yield steps * (SECONDS_A_STEP + SECONDS_A_STATE * sweep.layer.size)
            if not sweep.layer.size:
                return
            count, walks = Walker(sweep, Random(0)).walks(WALKS)
        yield from (self.model.answer_in(positive.restored(true)) for true in dict.fromkeys(walks))
        if len(set(walks)) < count:
            raise LimitError("it does not list every solution")
