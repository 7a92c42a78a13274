"""The options that steer the engines."""

import os
from dataclasses import dataclass, field

from satpuzzle.errors import LimitError
from satpuzzle.groups import TURNED_OR_MIRRORED, Equivalence

ENGINES = ("auto", "sat", "search", "sweep", "backtrack")
MEMORY = 1000


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class EngineOptions:
    engine: str = "auto"
    solver: str | None = None
    encoding: str | None = None
    jobs: int = field(default_factory=every_core)
    memory: int = MEMORY  # megabytes for the sweep's states
    up_to_symmetry: bool = False
    equivalence: Equivalence = TURNED_OR_MIRRORED  # which symmetries those are
    command: tuple[str, ...] = ()  # of an outside solver
    prefers_native: bool = False  # where encoding many small models, or many bounds, would add up

    def mind_memory(self, needed: int) -> None:
        """`needed` is in bytes."""
        if needed > self.memory * 10**6:
            raise LimitError(
                f"the sweep needs more than its limit of {self.memory} MB; see --memory"
            )
