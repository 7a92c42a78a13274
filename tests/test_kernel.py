"""The search's machine code checks no index. Here the same source runs with Numba's checks on."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import numba, numpy, satpuzzle
from satpuzzle.engines.search import engine, kernel, native

checked = numba.njit(kernel.run)


def start(searcher, cover, watch):
    memory = searcher._memory = cover.memory()
    arrays = tuple(numpy.frombuffer(words, numpy.int64) for words in memory)
    searcher._cover, searcher._watch, searcher._pointers = cover, watch, memory.registers
    searcher._kernel = lambda _, budget: checked(arrays, budget)


engine.Searcher.__init__ = start
for puzzle in ["queens:9", "kings:5,count=4", "pentominoes:3x20", "soma:3x3x3", "3a+2b-c<=3\\n"]:
    print(satpuzzle.count(puzzle, engine="search", check=False).count)
print(len(list(satpuzzle.solutions("y-pentomino:10x10", engine="search", check=False))))
"""


@pytest.mark.slow
def test_no_index_is_out_of_bounds():
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    ran = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True)
    assert ran.stdout.split() == b"352 1987 8 11520 6 350".split(), ran.stderr.decode()
