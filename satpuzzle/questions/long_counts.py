"""Long counts: with a checkpoint, or on a cluster."""

import json
from collections.abc import Generator, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import partial
from typing import Any

from satpuzzle.engines import counting
from satpuzzle.engines.checkpoint import Checkpoint, opened
from satpuzzle.engines.chooser.counts import LISTABLE
from satpuzzle.engines.contract import Tally
from satpuzzle.engines.cubes import Cube, CubeStore
from satpuzzle.engines.scheduler import Scheduler
from satpuzzle.engines.sums import Sum, sum_for
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.errors import LimitError, OutOfTime, PuzzleError
from satpuzzle.families import puzzle_from, upgraded
from satpuzzle.file_use import in_use
from satpuzzle.files import Location
from satpuzzle.formats.sources import load
from satpuzzle.groups import TURNED_OR_MIRRORED
from satpuzzle.model import Model
from satpuzzle.questions.question import Question
from satpuzzle.questions.routes import ByModel, Route
from satpuzzle.watch import Watch
from satpuzzle.words import printable

MENDED = "read in full"
SWEPT = ""
"""What a checkpoint has in place of a sum, if the sweep counts a model with graphs."""
TRIAL_SECONDS = 5


def tallies(
    question: Question, path: Location | None, cluster: Any
) -> Generator[Tally, None, None]:
    route, options, watch = route_of(question), question.options, question.watch
    with ExitStack() as stack:
        checkpoint = None if path is None else stack.enter_context(_opened(path))
        name, identity = _name_and_identity(route)
        stored = checkpoint.resume(partial(_is_same, identity)) if checkpoint else None
        is_swept = stored == SWEPT if stored is not None else suits_sweep(route)
        whole = Sum.from_text(stored) if stored else _sum_for(route, is_swept)
        if checkpoint and stored is None:
            # A new checkpoint gets its cubes at once, as it does not keep the symmetries they need.
            for part, model in enumerate(() if is_swept else whole.parts):
                Scheduler(checkpoint, is_long=True).split(part, model, options.jobs, watch)
            checkpoint.begin(name, identity, SWEPT if is_swept else whole.to_text())
        store = checkpoint or CubeStore()
        question.is_resumed = bool(checkpoint and checkpoint.has_progress)
        is_over = checkpoint and all(map(store.is_counted, range(is_swept or len(whole.parts))))
        workers = stack.enter_context(_workers(None if is_over else cluster, watch))
        if is_swept:
            yield from _swept(route, whole, store, workers)
        else:
            scheduler = Scheduler(store, workers, is_long=True)
            yield from route.tallies_of(counting.count_sum(whole, options, scheduler, watch))


def suits_sweep(route: ByModel) -> bool:
    """Whether the model has graphs, and a short try shows the sweep to do better than cubes."""
    model, options = route.model, route.options
    if not (model.graph_constraints and model.is_sweepable):
        return False
    if options.engine != "auto":
        return options.engine == "sweep"
    trial = Sweep(model, options).count(route.watch.briefly(TRIAL_SECONDS))
    with suppress(OutOfTime, LimitError), closing(trial):
        return any(x.done == 1 or (x.expected or 0) > LISTABLE for x in trial)
    return False


def _sum_for(route: ByModel, is_swept: bool) -> Sum:
    model = route.model if is_swept else model_of(route)
    return sum_for(model, route.options.up_to_symmetry, route.watch)


def _swept(
    route: ByModel, whole: Sum, store: CubeStore, workers: Any
) -> Generator[Tally, None, None]:
    """The store has the whole count as its one part. Each snapshot names its own problem."""
    route.method, counts = Sweep.method, []
    if not store.is_counted(0):
        for part in whole.parts:
            engine = Sweep(part, route.options, store.snapshots(0), workers)
            with closing(engine.count(route.watch)) as sweep:
                for tally in sweep:
                    yield tally._replace(found=0)
            counts.append(tally.found)
        store.replace(0, [], [Cube(solutions=whole.value(counts))])
        store.drop_snapshots(0)
    yield Tally(store.found(0), 1, 0)


@contextmanager
def long_sweep(
    question: Question, model: Model, purpose: str, path: Location | None, cluster: Any
) -> Iterator[Sweep]:
    """For a count that takes no cubes. Its `purpose` is part of the checkpoint's identity."""
    with ExitStack() as stack:
        snapshots = None
        if path is not None:
            checkpoint = stack.enter_context(_opened(path))
            name, identity = _name_and_identity(question.route, purpose)
            if checkpoint.resume(partial(_is_same, identity)) is None:
                checkpoint.begin(f"{name} {purpose}", identity, "")
            snapshots, question.is_resumed = checkpoint.snapshots(0), checkpoint.has_progress
        workers = stack.enter_context(_workers(cluster, question.watch))
        yield Sweep(model, question.options, snapshots, workers)


def _opened(path: Location) -> AbstractContextManager[Checkpoint]:
    with in_use() as use:
        use.writes(path, purpose="a checkpoint")
    return opened(path)


def _workers(cluster: Any, watch: Watch) -> AbstractContextManager[Any]:
    if cluster is None:
        return nullcontext()
    from satpuzzle.engines.cluster import dask_cluster

    return dask_cluster(cluster, watch)


def _name_and_identity(route: Route, *purpose: str) -> tuple[str, str]:
    puzzle, options = route.puzzle, route.options
    mended = [MENDED] if puzzle.was_misread else []  # shuts out those of a misreading
    name, words = printable(puzzle.name or f"a {puzzle.kind} puzzle"), options.equivalence.words
    name += f" up to {' and '.join(words)}" * options.up_to_symmetry
    up_to = options.up_to_symmetry if options.equivalence == TURNED_OR_MIRRORED else words
    return name, json.dumps([puzzle.settings(), up_to, *mended, *purpose], sort_keys=True)


def _is_same(identity: str, stored: str) -> bool:
    (keys, *rest), (stored_keys, *stored_rest) = json.loads(identity), json.loads(stored)
    if (stored_keys["kind"], stored_keys.get("rule")) == ("grid", "minesweeper"):
        stored_keys = load(puzzle_from(stored_keys, "")).settings()
    if upgraded(keys) != upgraded(stored_keys):
        return False
    if rest[0] != stored_rest[0]:
        raise PuzzleError(
            "this checkpoint is for another count: --up-to-symmetry or the like differs"
        )
    if MENDED in rest and MENDED not in stored_rest:
        cause = "this checkpoint is for another count, as an earlier release misread the puzzle"
        raise PuzzleError(f"{cause}; start again with a new file")
    return bool(rest == stored_rest)


def route_of(question: Question) -> ByModel:
    route, options = question.route, question.options
    if not isinstance(route, ByModel) or options.command:
        raise PuzzleError("this needs the search, the sweep or one of PySAT's solvers")
    return route


def model_of(route: ByModel) -> Model:
    route.state_in_full()
    if not route.model.is_plain:
        raise PuzzleError("a projected formula cannot be split into cubes")
    return route.model_with_group
