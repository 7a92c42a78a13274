"""Times satpuzzle and prints Markdown tables: run.py [WORD...]

With words, only the tables ("peers", "auto", "defaults", "growth", "edits", "studio", "large",
"graphs", "generators", "levels", "long") or the rows that have one are run.
Needs `uv sync --group peers`, C and C++ compilers, and Debian's sgt-puzzles, qqwing and
chromium-driver.
"""

import contextlib
import json
import os
import shlex
import sys
import tempfile
from pathlib import Path

import edits
import graphs
import large
import long_counts
import rows
import setting
import studio
from measure import once, side_by_side, verdict

SATPUZZLE = str(Path(sys.executable).parent / "satpuzzle")
ENGINES = ("sat", "search", "sweep")


def ours(arguments):
    return [SATPUZZLE, *shlex.split(arguments), "--json"]


def results(timing):
    return [json.loads(line) for line in timing.output.splitlines()]


def beside_peers(row, variants):
    arguments = sorted(variants, key=seconds)[len(variants) // 2] if row.seeds else variants[0]
    peers = row.peers(arguments.split()[1])
    commands = {"all": ours(arguments), **peers}
    if arguments.startswith("count") and "--jobs 1" not in arguments:
        commands["one"] = ours(f"{arguments} --jobs 1")
    timings = side_by_side(commands, row.cap)
    mine = timings["all"]
    answers = [line.get("optimum", line.get("count", line["status"])) for line in results(mine)]
    for name in peers:
        if timings[name].finished and timings[name].output.split() not in ([], answers):
            raise SystemExit(f"{arguments}: {name} disagrees")
    engine = results(mine)[0].get("engine", "")
    theirs = "; ".join(compared(name, timings[name], mine) for name in peers)
    cells = [f"`{arguments}`", engine, mine, timings.get("one", ""), f"{mine.megabytes:.0f} MB"]
    if row.target is None:
        return [*cells, theirs, ""]
    targets = row.target if isinstance(row.target, dict) else dict.fromkeys(peers, row.target)
    met = all(timings[name].seconds >= ratio * mine.seconds for name, ratio in targets.items())
    wanted = ", ".join(f"{ratio:g}" for ratio in dict.fromkeys(targets.values()))
    return [*cells, theirs, f"{wanted}: {verdict(met)}"]


def seconds(arguments):
    return once(ours(arguments), 60).seconds


def compared(name, theirs, mine):
    ratio = theirs.seconds / mine.seconds
    return (
        f"{name} {theirs} ({'' if theirs.finished else 'over '}{ratio:.{3 if ratio > 99 else 2}g}x)"
    )


def beside_engines(arguments):
    """An engine is stopped once it is too slow to matter."""
    cap = 1 + round(1.5 * seconds(arguments))
    commands = {engine: ours(f"{arguments} --engine {engine}") for engine in ("auto", *ENGINES)}
    timings = side_by_side(commands, cap)
    best = min(timings[engine].seconds for engine in ENGINES)
    met = timings["auto"].seconds <= 2 * best + 0.5
    return [f"`{arguments}`", *timings.values(), verdict(met)]


def beside_options(arguments, others, factor, further):
    timings = side_by_side({option: ours(f"{arguments} {option}") for option in ["", *others]}, 5)
    mine, best = timings.pop(""), min(timings, key=lambda option: timings[option].seconds)
    slowest = max(timings.values()) if len(others) > 1 else ""
    met = mine.seconds <= factor * timings[best].seconds + further
    target = f"{further} s more" if further else f"{factor}x"
    checked = sum("checked_by" in line for line in results(mine))
    cells = [mine, checked, f"`{best}`", timings[best], slowest]
    return [f"`{arguments}`", *cells, f"{target}: {verdict(met)}"]


def grown(small, large):
    one, ten = side_by_side({size: ours(size) for size in (small, large)}, 60).values()
    memory = f"{one.megabytes:.0f} MB, {ten.megabytes:.0f} MB"
    return [
        f"`{small}`",
        f"`{large.split()[1]}`",
        one,
        ten,
        f"{ten.seconds / one.seconds:.1f}",
        memory,
    ]


def warm_up():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    once(ours("count queens:9 --engine search"), 300)
    once(ours("count domino:16x16 --engine sweep"), 300)
    for command in rows.EXACT_COVER("queens:6").values():
        once(command, 300)


def print_table(heading, lines):
    for number, cells in enumerate(lines):
        if number == 0:
            print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main(words):
    def wanted(table, arguments):
        return not words or table in words or any(word in arguments for word in words)

    warm_up()
    made = [(row, row.made()) for row in rows.BESIDE_PEERS]
    print_table(
        ["work", "engine", "all cores", "one core", "memory", "beside", "target"],
        (beside_peers(row, variants) for row, variants in made if wanted("peers", variants[0])),
    )
    counts = dict.fromkeys(" ".join(a.split()[:2]) for _, (a, *_) in made if a.startswith("count"))
    print_table(
        ["work", "auto", *ENGINES, "target"],
        (beside_engines(arguments) for arguments in counts if wanted("auto", "")),
    )
    print_table(
        ["work", "default", "checked", "best other", "its time", "slowest", "target"],
        (beside_options(*row) for row in rows.own_options() if wanted("defaults", row[0])),
    )
    print_table(
        ["work", "ten times the work", "small", "large", "ratio", "memory"],
        (grown(*pair) for pair in rows.growth() if wanted("growth", pair[0])),
    )
    if wanted("edits", ""):
        print_table(["board", "live", "fresh", "fresh and bare", "target"], edits.verdicts())
        print_table(["board", "1,000 boards", "10,000", "100,000"], edits.memory())
    if wanted("studio", ""):
        heading = ["board", "edit to verdict", "9 in 10", "`unique`", "target"]
        print_table(heading, studio.verdicts(SATPUZZLE))
        print_table(["board", "edit to picture", "9 in 10", "longest frame"], studio.large_boards())
        print_table(["edits", "server", "workers", "page"], studio.memory())
    if wanted("large", ""):
        print_table(["work", "frontier", "one core", "two cores", "memory"], large.sweeps(ours))
        print_table(["work", "time", "memory", "beside", "target"], large.others(ours))
    if wanted("graphs", ""):
        heading = ["count", "Graphillion", "one core", "two cores", "a longer count on two"]
        print_table(heading, graphs.beside_graphillion(ours))
    if wanted("generators", ""):
        heading = ["generate", "a board", "Tatham", "ratio", "target"]
        print_table(heading, setting.generators(ours))
    if wanted("levels", ""):
        print_table(
            ["game", "levels", "boards", "correlation", "target"], setting.correlations(ours)
        )
    if wanted("long", ""):
        print_table(
            ["work", "time", "beside", "its time", "ratio", "target"], long_counts.overheads(ours)
        )
        print_table(
            ["work", "cubes", "one core", "64 workers", "1,024 workers"], long_counts.efficiencies()
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main(sys.argv[1:])
