"""A trace: animated or stepped by key in a terminal, and as plain lines in a pipe."""

import json
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

import typer

from satpuzzle.cli.run import Run
from satpuzzle.cli.terminal import drawn
from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.families.picture import Frame
from satpuzzle.questions.results import Interrupted
from satpuzzle.questions.trace import Happening, Trace
from satpuzzle.words import printable

DEEPEST_INDENT = 20
LINGER = {"solution": 6, "dead end": 2}  # in delays
REMEMBERED = 10_000  # frames, to step back through
KEYS = "space or right: next, b or left: back, q: quit"
BACK = "b", "\x7f", "\x1b[D", "\x1bOD", "\xe0K"  # with the left arrow of each kind of terminal


def show_trace(run: Run, trace: Trace, delay: float, by_key: bool) -> None:
    if by_key and (run.as_json or not sys.stdout.isatty()):
        raise PuzzleError("--step needs a terminal; --picture FILE.html makes a page that steps")
    happenings = _pictured(run, trace)
    try:
        if run.as_json:
            head = {"puzzle": trace.result.puzzle.name, "status": "step"}
            run.write(json.dumps(head | happening._asdict()) + "\n" for happening in happenings)
        elif by_key:
            _step(trace, happenings)
        elif sys.stdout.isatty() and not run.is_drawing:
            _animate(trace, delay)
        else:
            run.write(f"{printable(line)}".rstrip() + "\n" for line in _lines(trace, happenings))
    except OutOfTime:
        pass
    except KeyboardInterrupt:
        raise Interrupted(trace.result) from None
    run.show(trace.result, keep=False)


def _pictured(run: Run, trace: Trace) -> Iterator[Happening]:
    if run.is_drawing:
        run.keep(trace.frame("the start"))
    for happening in trace:
        if run.has_room_to_draw:
            run.keep(trace.frame(happening.text))
        yield happening
    for frame in trace.last_frames() if run.is_drawing else ():
        run.keep(frame)


def _lines(trace: Trace, happenings: Iterator[Happening]) -> Iterator[str]:
    """A recursion is indented by its tasks, and a search by its moves."""
    before: Sequence[str] = ()
    for event, depth, text in happenings:
        aims = trace.aims
        kept = len(list(takewhile(bool, map(str.__eq__, aims, before))))
        yield from (_indent(level) + aims[level] for level in range(kept, len(aims)))
        board = trace.picture().text().split("\n") if event == "solution" else []
        yield from (_indent(len(aims) if aims or before else depth) + x for x in [text, *board])
        before = aims


def _indent(depth: int) -> str:
    return "  " * min(depth, DEEPEST_INDENT)


def _animate(trace: Trace, delay: float) -> None:
    with _screen() as show:
        for event, _, text in trace:
            show(_as_text(trace.frame(text)))
            time.sleep(min(delay * LINGER.get(event, 1), trace.seconds_left))


def _step(trace: Trace, happenings: Iterator[Happening]) -> None:
    past, ahead = deque([_as_text(trace.frame("the start"))], REMEMBERED), list[str]()
    with _screen() as show:
        while True:
            show(f"{past[-1]}\n{KEYS}")
            if (key := typer.getchar()) in ("q", "\x1b", ""):
                trace.stop()
                return
            if key in BACK:
                ahead += [past.pop()] if len(past) > 1 else []
            elif ahead:
                past.append(ahead.pop())
            elif happening := next(happenings, None):
                past.append(_as_text(trace.frame(happening.text)))
            else:
                return


def _as_text(frame: Frame) -> str:
    return "\n".join([drawn(frame.picture), "", *map(printable, [frame.text, *frame.details])])


@contextmanager
def _screen() -> Iterator[Callable[[str], None]]:
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False, redirect_stdout=False, redirect_stderr=False) as screen:
        yield lambda text: screen.update(Text.from_ansi(text), refresh=True)
