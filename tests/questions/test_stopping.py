"""A time limit and Ctrl-C, inside work that does not stop by itself.

Each job would take far longer than `HANG`, which tells a stop from none without timing anything.
"""

import signal
import subprocess
import sys
import threading
import time
from itertools import combinations

import pytest

import satpuzzle
from satpuzzle.cnf import cardinality
from satpuzzle.errors import OutOfTime
from satpuzzle.watch import Watch

HANG = 15
ENDLESS = [
    "best pigeons.cnf",
    "export kings:70,count=1000 --encoding seqcounter -o out.cnf",
    "solve kings:70,count=1000 --encoding seqcounter",
    "count long.opb",
    "list long.opb",
]


@pytest.fixture
def slow_inputs(folder):
    pigeons = [[13 * pigeon + hole for hole in range(1, 14)] for pigeon in range(14)]
    apart = [[-a, -b] for rivals in zip(*pigeons) for a, b in combinations(rivals, 2)]
    (folder / "pigeons.cnf").write_text(str(satpuzzle.Cnf(pigeons + apart)))
    (folder / "long.opb").write_text("+1 x1 +1 x2 >= 1;\n" * 2_000_000)


@pytest.mark.parametrize("arguments", ENDLESS)
def test_the_time_limit_holds(slow_inputs, spawn, folder, arguments):
    process = spawn(f"{arguments} --timeout 1 --json")
    out, errors = process.communicate(timeout=HANG)
    assert (process.returncode, '"status": "unknown"' in out, errors) == (3, True, "")
    assert not (folder / "out.cnf").exists()


@pytest.mark.parametrize("arguments", ENDLESS[:2])
def test_ctrl_c_holds(slow_inputs, spawn, arguments):
    process = spawn(arguments)
    time.sleep(3)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=HANG)[1], process.returncode) == ("interrupted\n", 130)


@pytest.mark.portable
def test_the_alarm_stops_work_that_never_ticks_and_is_then_put_back():
    with pytest.raises(OutOfTime):
        Watch(0.01).enforce(lambda: time.sleep(600))
    assert signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_the_alarm_lets_cleaning_up_finish():
    def work():
        try:
            raise OutOfTime("first")
        finally:
            time.sleep(0.5)

    with pytest.raises(OutOfTime, match="first"):
        Watch(0).enforce(work)


def test_the_programs_own_alarm_is_left_alone():
    before = signal.signal(signal.SIGALRM, print)
    try:
        assert satpuzzle.count("queens:30", timeout=0.1).status == "unknown"
        assert signal.getsignal(signal.SIGALRM) is print
    finally:
        signal.signal(signal.SIGALRM, before)


@pytest.mark.portable
def test_a_constraint_is_the_same_when_a_worker_encodes_it(monkeypatch):
    here = satpuzzle.export("kings:5,count=7", encoding="seqcounter").text
    monkeypatch.setattr(cardinality, "ENCODED_HERE", 100)
    assert satpuzzle.export("kings:5,count=7", encoding="seqcounter").text == here


INTERRUPTED = """
import os, random, signal, sys, time, satpuzzle
sys.unraisablehook = lambda _: None
ask = lambda: satpuzzle.solve("queens:6", encoding=sys.argv[1], check=False)
ask()
start = time.monotonic(); ask(); duration = time.monotonic() - start
signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))
chance = random.Random(1)
for _ in range(2000):
    try:
        signal.setitimer(signal.ITIMER_REAL, chance.uniform(0.00005, 1.2 * duration))
        ask()
        signal.setitimer(signal.ITIMER_REAL, 0)
    except KeyboardInterrupt:
        pass
print(ask().status, signal.pthread_sigmask(signal.SIG_BLOCK, []))
"""


@pytest.mark.portable
@pytest.mark.parametrize("encoding", ["native", "seqcounter"])
def test_many_interrupts_leave_the_process_whole(encoding):
    output = subprocess.check_output([sys.executable, "-c", INTERRUPTED, encoding], text=True)
    assert output == "solved set()\n"


@pytest.mark.portable
def test_a_listing_outlives_the_thread_that_began_it():
    listing = satpuzzle.solutions("queens:10", solver="cadical195", check=False)
    beginner = threading.Thread(target=next, args=[listing])
    beginner.start()
    beginner.join()
    assert 1 + sum(1 for _ in listing) == 724
