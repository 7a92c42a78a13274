"""A progress bar on standard error, which appears once work has gone on for a while."""

import sys
from typing import Any

from satpuzzle.watch import Progress
from satpuzzle.words import digits

AFTER_SECONDS = 0.7


class ProgressBar:
    def __init__(self) -> None:
        self._bar: Any = None

    def update(self, progress: Progress) -> None:
        if progress.seconds < AFTER_SECONDS or not sys.stderr.isatty():
            return
        if self._bar is None:
            self._bar = _started_bar()
        (task,) = self._bar.tasks
        task.total = None if progress.done is None else 1
        self._bar.update(task.id, completed=progress.done or 0, description=_caption(progress))
        self._bar.refresh()

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


def _started_bar() -> Any:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(24),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=None)
    bar.start()
    return bar


def _caption(progress: Progress) -> str:
    parts = [progress.engine or "working", _clock(progress.seconds)]
    if progress.at_least:
        found = digits(progress.at_least)
        parts.append(f"{found if len(found) < 20 else f'over 10^{len(found) - 1}'} found")
    if progress.seconds_left is not None:
        parts.append(f"about {_clock(progress.seconds_left)} left")
    return ", ".join(parts)


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
