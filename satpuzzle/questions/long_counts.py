"""Long counts: with a checkpoint, or on a cluster."""

import json
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from typing import Any

from satpuzzle.engines import counting
from satpuzzle.engines.checkpoint import Checkpoint, opened
from satpuzzle.engines.contract import Tally
from satpuzzle.engines.cubes import CubeStore
from satpuzzle.engines.scheduler import Scheduler
from satpuzzle.engines.sums import Sum, sum_for
from satpuzzle.engines.sweep.engine import Sweep
from satpuzzle.errors import PuzzleError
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


def tallies(
    question: Question, path: Location | None, cluster: Any
) -> Generator[Tally, None, None]:
    route, options, watch = route_of(question), question.options, question.watch
    with ExitStack() as stack:
        store = CubeStore()
        if path is None:
            whole = sum_for(model_of(route), options.up_to_symmetry, watch)
        else:
            store = stack.enter_context(_opened(path))
            whole = _stored_sum(route, store)
            question.is_resumed = store.has_progress
        is_over = path and all(map(store.is_counted, range(len(whole.parts))))
        workers = stack.enter_context(_workers(None if is_over else cluster, watch))
        scheduler = Scheduler(store, workers, is_long=True)
        yield from route.tallies_of(counting.count_sum(whole, options, scheduler, watch))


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


def _stored_sum(route: ByModel, checkpoint: Checkpoint) -> Sum:
    """A new checkpoint gets its cubes at once, since it does not keep the symmetries they need."""
    name, identity = _name_and_identity(route)
    if (stored := checkpoint.resume(partial(_is_same, identity))) is not None:
        return Sum.from_text(stored)
    whole = sum_for(model_of(route), route.options.up_to_symmetry, route.watch)
    scheduler = Scheduler(checkpoint, is_long=True)
    for part, model in enumerate(whole.parts):
        scheduler.split(part, model, route.options.jobs, route.watch)
    checkpoint.begin(name, identity, whole.to_text())
    return whole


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
    route.is_in_full = True
    return route


def model_of(route: ByModel) -> Model:
    if not route.model.is_plain:
        raise PuzzleError("a projected formula cannot be split into cubes")
    return route.model_with_group
