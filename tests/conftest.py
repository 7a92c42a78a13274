import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import latin_squares
import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from satpuzzle.cli.app import app
from satpuzzle.engines import counting, native
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.options import EngineOptions
from satpuzzle.families import FAMILIES
from satpuzzle.questions import batch
from satpuzzle.watch import Watch

ROOT = Path(__file__).parent.parent
BUILT_IN_KINDS = list(FAMILIES)
FAMILIES["latin"] = latin_squares.FAMILY
batch.UNASKED_SECONDS = 0.5  # so that a busy machine still checks what the tests expect checked
# A run in the background ignores Ctrl-C, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")


def counted(model, engine="auto", solver=None, **options):
    *_, (_, tally) = counting.count(model, EngineOptions(engine, solver, **options), Watch())
    return tally.found


def listed(model, engine="auto", **options):
    steps = listing.solutions(model, EngineOptions(engine, **options), Watch())
    return [step for _, step in steps if isinstance(step, tuple)]


@pytest.fixture
def no_first_try(monkeypatch):
    """SAT would list a small model outright, and the rest of a count would never meet it."""
    monkeypatch.setattr(listing, "FIRST_TRY", 0)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def statuses(self):
        return [line["status"] for line in self.lines]


@pytest.fixture(scope="session", autouse=True)
def compiled_search():
    """Compile before any test starts a clock."""
    for engine in "search", "sweep":
        native.kernel(engine, Watch())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder):
    """Runs a command line in this process, in an empty folder."""

    def run(arguments, stdin=None):
        result = CliRunner().invoke(app, shlex.split(arguments), stdin, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def spawn(folder):
    """Starts a command line as a process of its own."""
    started = []

    def start(arguments, **options):
        command = [sys.executable, "-m", "satpuzzle", *shlex.split(arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
