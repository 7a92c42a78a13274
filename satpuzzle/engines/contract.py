"""What an engine provides. The chooser knows the engines through this alone."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from satpuzzle.engines.options import EngineOptions
from satpuzzle.model import Assignment, Model
from satpuzzle.watch import Watch

Task = Literal["list", "count"]

Attempts = Generator[Assignment | float, None, None]
"""Solutions, and pauses at which a contender may take a turn.

A pause is the work since the last one, in seconds as reckoned from steps and never from a clock.
A puzzle therefore gives the same solutions on every run.
"""

CubeCounter = Callable[[Sequence[int]], Iterator[int]]
"""Counts the solutions that have the given literals, in frequent instalments."""


class Method(NamedTuple):
    engine: str
    solver: str | None = None
    encoding: str | None = None

    def __str__(self) -> str:
        return self.engine + (f" ({', '.join(filter(None, self[1:]))})" if self.solver else "")


class Tally(NamedTuple):
    """A count so far. The last tally of a count is the answer."""

    found: int = 0
    done: float | None = None
    """The share of the work, from 0 to 1."""
    forecast: float = math.inf
    """The seconds still to go."""
    expected: int | None = None
    """A low guess at the whole count."""
    memory: int = 0
    """A low guess at the most bytes that the count will need."""


class SnapshotStore(Protocol):
    """Where an engine that takes no cubes keeps snapshots of its work, each a list of blocks."""

    def load(self, name: str, /) -> Iterator[bytes]: ...

    def store(self, name: str, blocks: Iterable[bytes], /) -> None:
        """In place of the last snapshot of that name, whole or not at all."""


class Cluster(Protocol):
    """Other machines, which hold the results of their tasks. The futures are Dask's."""

    def slots(self) -> int: ...

    def put(self, data: bytes) -> Any: ...

    def shipped(self, work: object) -> Any:
        """A future of a function, which takes the name of a method of `work` and its arguments."""

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """The function, its result and any argument but a future are of the standard library."""

    def result(self, future: Any) -> Any:
        """Raises Lost if it went down with a worker."""


class Lost(Exception):
    """A result is gone, and has to be made again."""


class Engine:
    """One way to work on one model. Making it costs nothing, and it can be pickled until it runs.

    An engine that meets a limit of its own raises LimitError, and a contender can still answer.
    """

    takes_cubes: ClassVar[bool] = False
    """Whether it counts through `cube_counter`, on every core, in place of `count`."""
    batch_seconds: ClassVar[float] = 0.3
    """How long a batch of its cubes should take, so that setting one up costs little."""
    learns: ClassVar[bool] = False
    """Whether one cube is quicker after a similar one."""
    method: Method

    def __init__(self, model: Model, options: EngineOptions) -> None:
        self.model, self.options = model, options

    def why_unfit(self, task: Task) -> str | None:
        """Why it could not do this rightly, if it could not."""
        if self.model.is_plain:
            return None
        kind = "a projected formula" if self.model.is_projected else "rules that are added lazily"
        return f"the {self.method.engine} engine does not fit {kind}; use sat"

    def start_seconds(self, task: Task) -> float:
        """About how long it takes before it does any useful work."""
        return 0

    def solutions(self, watch: Watch) -> Attempts:
        """Each solution once, without its helpers."""
        raise NotImplementedError
        yield  # like any engine's, this does nothing until it is read

    def count(self, watch: Watch) -> Generator[Tally, None, None]:
        raise NotImplementedError

    def prepare(self, watch: Watch) -> None:
        """Build what the cube counters of this process share, before they are timed."""

    def cube_counter(self, watch: Watch) -> AbstractContextManager[CubeCounter]:
        """For one thread. Once a cube is left unfinished, the counter must not be used again."""
        raise NotImplementedError
