"""A batch on every core prints just what it would on one."""

import json
import os
import signal
import time

import pytest

from satpuzzle.cli import batches, run

BOARDS = [".2.1\n.211\n", "total: 1\n1..\n...\n", "1x.\n", "total: 9\n1..\n...\n", "1.\n11\n"]


@pytest.fixture
def forks(monkeypatch, folder):
    """Counts them, and makes every batch go to other processes after its first puzzle."""
    made, fork = [], os.fork
    monkeypatch.setattr(batches, "ALONE_SECONDS", 0)
    monkeypatch.setattr(batches.threading, "active_count", lambda: 1)
    monkeypatch.setattr(os, "fork", lambda: made.append(1) or fork())
    (folder / "book.txt").write_text("\n".join(BOARDS * 6))
    return made


def steady(outcome):
    lines = [line.rpartition(" (")[0] or line for line in outcome.out.splitlines()]
    return outcome.status, lines, outcome.err


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("command", ["unique", "solve", "count", "explain", "odds", "best"])
@pytest.mark.parametrize("recorded", [3, 1000])
def test_the_same_in_the_same_order(cli, forks, command, recorded, monkeypatch):
    monkeypatch.setattr(run, "RECORDED", recorded)
    alone = cli(f"{command} book.txt missing.txt --jobs 1")
    assert (alone.status, forks) == (2, [])
    assert steady(cli(f"{command} book.txt missing.txt --jobs 3")) == steady(alone)
    assert len(forks) == 3


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_long_count_comes_back_to_the_parent(cli, forks, monkeypatch):
    monkeypatch.setattr(batches, "SHORT_COUNT", 0.001)
    counts = [line["count"] for line in cli("count queens:6..11 --json --jobs 2").lines]
    assert (counts, len(forks)) == (["4", "40", "92", "352", "724", "2680"], 2)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_no_puzzle_is_lost_with_a_process(cli, forks, monkeypatch):
    original = batches._recorded
    monkeypatch.setattr(
        batches, "_recorded", lambda *x: os._exit(9) if x[-1] == 9 else original(*x)
    )
    assert len(cli("count book.txt --json --jobs 2").lines) == 30


def test_an_interrupt_ends_every_process(spawn):
    process = spawn(
        "solve y-pentomino:5x10 queens:60 y-pentomino:30..35 --json --jobs 2",
        start_new_session=True,
    )
    assert json.loads(process.stdout.readline())["status"] == "solved"
    time.sleep(1.5)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.wait(10), process.stderr.read()) == (130, "interrupted\n")
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
