"""Times satpuzzle beside its peers and prints Markdown tables: run.py [WORD...]

Only rows whose title has one of the words are run. Needs `uv sync --group peers`.
"""

import contextlib
import json
import os
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import workloads
from measure import once, side_by_side

HERE = Path(__file__).parent.resolve()
SATPUZZLE = str(Path(sys.executable).parent / "satpuzzle")
CAP = 60


class Row(NamedTuple):
    """`peers` makes the other commands from the puzzle's name; the fastest one sets the ratio."""

    arguments: str
    peers: Callable[[str], dict[str, list[str]]]
    faster: float | None = None
    """The target: the peer's time over ours is at least this."""
    puzzle: Callable[[], str] | None = None
    cap: float = CAP


def tools(*names):
    def commands(puzzle):
        models = workloads.models_file(puzzle)
        script = HERE / "peers" / "solve_with.py"
        return {name: [sys.executable, script, name, models] for name in names}

    return commands


def imports(_):
    return {"imports": [sys.executable, "-c", "import typer, pysat.solvers"]}


def nothing(_):
    return {}


EXACT_COVER = tools("xcover", "miniexact")
ROWS = [
    Row("solve queens:8", imports, 1 / 2),
    Row("solve queens:300", nothing),
    Row("solve y-pentomino:15x15", nothing),
    Row("unique {} --no-check", tools("cpsat_unique"), 3, workloads.clue_boards),
    Row("count pentominoes:6x10", EXACT_COVER, 4),
    Row("count queens:15", EXACT_COVER, 3),
]


def ours(arguments):
    return [SATPUZZLE, *shlex.split(arguments), "--json"]


def answers(output):
    lines = map(json.loads, output.splitlines())
    return [line.get("count", line["status"]) for line in lines]


def measured(row):
    arguments = row.arguments.format(row.puzzle()) if row.puzzle else row.arguments
    peers = row.peers(arguments.split()[1])
    commands = {"all": ours(arguments), "one": ours(f"{arguments} --jobs 1"), **peers}
    timings = side_by_side(commands, row.cap)
    mine = timings["all"]
    for name in peers:
        said = timings[name].output.split()
        if timings[name].finished and said and said != answers(mine.output):
            raise SystemExit(f"{arguments}: {name} disagrees")
    engine = json.loads(mine.output.splitlines()[0])["engine"]
    cells = [f"`{arguments}`", engine, mine, timings["one"], f"{mine.megabytes:.0f} MB"]
    cells.append(", ".join(f"{name} {timings[name]}" for name in peers))
    return [*cells, *verdict(row, mine, [timings[name] for name in peers])]


def verdict(row, mine, theirs):
    if not theirs:
        return "", ""
    best = min(theirs)
    ratio = best.seconds / mine.seconds
    shown = f"{'' if best.finished else 'over '}{ratio:.{0 if ratio > 20 else 2}f}"
    if row.faster is None:
        return shown, ""
    return shown, f"{row.faster:g}, {'met' if ratio >= row.faster else 'MISSED'}"


def warm_up():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    once(ours("count queens:9 --engine search"), CAP)
    for command in EXACT_COVER("queens:6").values():
        once(command, CAP)


def print_table(heading, rows):
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for cells in rows:
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main(words):
    chosen = [row for row in ROWS if not words or any(word in row.arguments for word in words)]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        warm_up()
        heading = ["work", "engine", "all cores", "one core", "memory", "beside", "ratio", "target"]
        print_table(heading, map(measured, chosen))


if __name__ == "__main__":
    main(sys.argv[1:])
