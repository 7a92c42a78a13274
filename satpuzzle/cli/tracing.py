"""A trace: animated in a terminal, and as plain lines in a pipe."""

import json
import sys
import time

from satpuzzle.cli.run import Run
from satpuzzle.cli.terminal import drawn
from satpuzzle.errors import OutOfTime
from satpuzzle.questions.results import Interrupted
from satpuzzle.questions.trace import Trace
from satpuzzle.words import printable

DEEPEST_INDENT = 20
LINGER = {"solution": 6, "dead end": 2}  # in delays


def show_trace(run: Run, trace: Trace, delay: float) -> None:
    try:
        if run.as_json:
            _print_json(run, trace)
        elif sys.stdout.isatty():
            _animate(trace, delay)
        else:
            _print_lines(run, trace)
    except OutOfTime:
        pass
    except KeyboardInterrupt:
        raise Interrupted(trace.result) from None
    run.show(trace.result)


def _print_json(run: Run, trace: Trace) -> None:
    head = {"puzzle": trace.result.puzzle.name, "status": "step"}
    run.write(json.dumps(head | happening._asdict()) + "\n" for happening in trace)


def _print_lines(run: Run, trace: Trace) -> None:
    for event, depth, text in trace:
        indent = "  " * min(depth, DEEPEST_INDENT)
        board = trace.picture().text().split("\n") if event == "solution" else []
        run.write(f"{indent}{printable(line)}".rstrip() + "\n" for line in [text, *board])


def _animate(trace: Trace, delay: float) -> None:
    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False, redirect_stdout=False, redirect_stderr=False) as screen:
        for event, _, text in trace:
            so_far = trace.result
            totals = (
                f"tries {so_far.tries}, retreats {so_far.retreats}, solutions {so_far.solutions}"
            )
            frame = "\n".join([drawn(trace.picture()), "", printable(text), totals])
            screen.update(Text.from_ansi(frame), refresh=True)
            time.sleep(min(delay * LINGER.get(event, 1), trace.seconds_left))
