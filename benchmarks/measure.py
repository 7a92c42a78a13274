"""Timing whole processes."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS = 9
ENOUGH_SECONDS = 5  # a command gets no further round once it has run this long in all


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    finished: bool = True

    def __str__(self):
        return f"{self.seconds:.2f} s" if self.finished else f"over {self.seconds:.0f} s"


def once(command, cap):
    """Through a small process, since a child's peak memory starts at its parent's."""
    with tempfile.NamedTemporaryFile("w+") as output:
        meter = [sys.executable, "-I", "-S", __file__, str(cap), output.name, *command]
        seconds, megabytes, status = map(float, subprocess.check_output(meter).split())
        if seconds < cap and status not in (0, 1):
            raise SystemExit(f"{command} ended with {status:g}")
        return Timing(min(seconds, cap), megabytes, output.read(), seconds < cap)


def metered(cap, output, *command):
    """Seconds, the peak megabytes of the largest process, and the exit status."""
    with Path(output).open("w") as file:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=file)
        timer = threading.Timer(float(cap), process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    timer.cancel()
    process.returncode = os.waitstatus_to_exitcode(status)
    return seconds, usage.ru_maxrss / 1024, process.returncode


def side_by_side(commands, cap, enough=ENOUGH_SECONDS):
    """Medians. The commands take turns, so that a slow minute of the machine hits them all."""
    timings = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            if sum(timing.seconds for timing in timings[name]) < min(enough, cap):
                timings[name].append(once(command, cap))
    return {name: statistics.median_low(runs) for name, runs in timings.items()}


def verdict(met):
    return "met" if met else "MISSED"


if __name__ == "__main__":
    print(*metered(*sys.argv[1:]))
