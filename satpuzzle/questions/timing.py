"""A question's time limit, which also covers reading its puzzle."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from satpuzzle.errors import OutOfTime
from satpuzzle.families.base import Puzzle
from satpuzzle.families.picture import Picture
from satpuzzle.files import is_pasted
from satpuzzle.formats.entry import Entry
from satpuzzle.formats.sources import Source, load
from satpuzzle.questions.options import check_timeout
from satpuzzle.questions.results import Result
from satpuzzle.watch import Watch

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
    """Hold a question to its `timeout`. `undecided` makes the result where it could not."""

    def decorate(question: Question) -> Question:
        @wraps(question)
        def within_time(puzzle: Source, *arguments: Any, **options: Any) -> Any:
            if options.get("timeout") is None:
                return question(puzzle, *arguments, **options)
            check_timeout(options["timeout"])
            watch, loaded = Watch(options["timeout"]), None

            def work() -> Any:
                nonlocal loaded
                loaded = load(puzzle)
                return question(loaded, *arguments, **options | {"timeout": watch.seconds_left})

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
