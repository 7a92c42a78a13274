"""Timing whole processes."""

import os
import statistics
import subprocess
import tempfile
import threading
import time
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
    """Memory is the peak of the largest process."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        timer = threading.Timer(cap, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if seconds < cap and process.returncode not in (0, 1):
            raise SystemExit(f"{command} ended with {process.returncode}")
        output.seek(0)
        return Timing(min(seconds, cap), usage.ru_maxrss / 1024, output.read(), seconds < cap)


def side_by_side(commands, cap):
    """Medians. The commands take turns, so that a slow minute of the machine hits them all."""
    timings = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            if sum(timing.seconds for timing in timings[name]) < min(ENOUGH_SECONDS, cap):
                timings[name].append(once(command, cap))
    return {name: statistics.median_low(runs) for name, runs in timings.items()}
