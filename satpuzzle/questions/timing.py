"""A question's time limit, which also covers reading its puzzle."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from satpuzzle.errors import OutOfTime
from satpuzzle.families.base import Puzzle
from satpuzzle.families.picture import Picture
from satpuzzle.file_use import in_use
from satpuzzle.files import is_pasted
from satpuzzle.formats.entry import Entry
from satpuzzle.formats.sources import Source, load
from satpuzzle.questions.options import check_timeout
from satpuzzle.questions.results import Result
from satpuzzle.watch import Deadline, Watch

Question = TypeVar("Question", bound=Callable[..., Any])

NOT_READ = "time ran out while the puzzle was being read"


@dataclass(frozen=True)
class Unread(Puzzle):
    """Stands for the puzzle in a result, if time ran out before it was read."""

    kind = "unread"

    def _checked(self) -> dict[str, Any]:
        return {}

    @property
    def bulk(self) -> int:
        return 0

    def picture(self) -> Picture:
        return Picture((1, 1), {})


def timed(undecided: Callable[..., Result]) -> Callable[[Question], Question]:
    """Hold a question to its `timeout` and `deadline`. `undecided` makes its result if need be."""

    def decorate(question: Question) -> Question:
        @wraps(question)
        @in_use()
        def within_time(puzzle: Source, *arguments: Any, **options: Any) -> Any:
            timeout, outer = options.get("timeout"), options.get("deadline")
            if timeout is None and outer is None:
                return question(puzzle, *arguments, **options)
            check_timeout(timeout)
            watch, loaded = Watch(Deadline(timeout, outer)), None
            options |= {"timeout": None, "deadline": watch.deadline}

            def work() -> Any:
                nonlocal loaded
                loaded = load(puzzle)
                return question(loaded, *arguments, **options)

            try:
                return watch.enforce(work)
            except OutOfTime:
                reason = NOT_READ if loaded is None else None
                return undecided(puzzle=loaded or unread(puzzle), status="unknown", reason=reason)

        return cast(Question, within_time)

    return decorate


def unread(source: Source) -> Puzzle:
    if isinstance(source, Puzzle):
        return source
    if isinstance(source, Entry):
        return Unread(name=source.name)
    return Unread(name="text" if is_pasted(source) else os.fspath(source))
