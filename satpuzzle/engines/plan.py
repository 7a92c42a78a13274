"""How the user wants a question answered, and the form in which the engines answer."""

import os
from collections.abc import Generator
from dataclasses import dataclass, field

from satpuzzle.model import Assignment

Attempts = Generator[Assignment | None, None, None]
"""An engine's solutions. None is a pause after some fixed effort, where another may take a turn."""

ENGINES = ("auto", "sat", "search", "sweep", "backtrack")
MEMORY = 1000


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Plan:
    engine: str = "auto"
    solver: str | None = None
    encoding: str | None = None
    jobs: int = field(default_factory=every_core)
    memory: int = MEMORY  # megabytes for the sweep's states
    up_to_symmetry: bool = False
    command: tuple[str, ...] = ()  # of an outside solver
