"""The machine code checks no index. Here the same source runs with Numba's checks on."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import importlib, numba, numpy, satpuzzle
from satpuzzle.engines import native
from satpuzzle.engines.search import engine
from satpuzzle.engines.sweep import cores, passes

checked = numba.njit(importlib.import_module("satpuzzle.engines.{0}.kernel").run)
native.kernel = lambda *_: lambda memory, number: checked(
    tuple(numpy.frombuffer(words, numpy.int64) for words in memory), number
)
engine.PADDING = passes.LOADING = passes.PACKED_FROM = 0
passes.PILOT_FROM, cores.SHARD_STATES, cores.FIRST_ROOM = 50, 8, 16
for puzzle in ["queens:9", "kings:5,count=4", "pentominoes:3x20", "soma:3x3x3", "3a+2b-c<=3\\n"]:
    print(satpuzzle.count(puzzle, engine="{0}", check=False).count)
print({1})
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "question", "answer"),
    [
        ("search", 'len(list(satpuzzle.solutions("y-pentomino:10x10", engine="search")))', 350),
        ("sweep", 'satpuzzle.count("domino:14x14").count', 112202208776036178000000),
    ],
)
def test_no_index_is_out_of_bounds(engine, question, answer):
    command = [sys.executable, "-c", PROGRAM.format(engine, question)]
    ran = subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True)
    assert ran.stdout.split() == f"352 1987 8 11520 6 {answer}".encode().split(), (
        ran.stderr.decode()
    )
