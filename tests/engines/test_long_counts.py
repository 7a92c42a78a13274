"""Checkpoints, a cluster and estimates."""

import json
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from built_in import MOST_PLAYED, example
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import STRATEGIES

import satpuzzle
from satpuzzle import PuzzleError
from satpuzzle.engines import cluster, folding, scheduler
from satpuzzle.engines.sweep import long_passes, spread

QUEENS_17 = 95815104


def finished_cubes(path="run.db"):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(count), count(*) FROM cubes").fetchone()


@given(st.one_of(STRATEGIES["chess"], STRATEGIES["tiling"], STRATEGIES["clues"]), st.booleans())
@settings(max_examples=settings().max_examples // 2)
def test_a_checkpoint_gives_the_backtrackers_count_and_then_remembers_it(
    tmp_path_factory, puzzle, classes
):
    options = {"checkpoint": tmp_path_factory.mktemp("run") / "run.db", "up_to_symmetry": classes}
    first, again = (satpuzzle.count(puzzle, check=True, **options) for _ in range(2))
    assert first.count == again.count


def interrupted_count(name):
    """Ctrl-C, as soon as the slow engine has finished a further cube."""
    shares = set()

    def interrupt(progress):
        shares.add(progress.done or 0)
        if len(shares - {0}) > 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        satpuzzle.count(name, checkpoint="run.db", engine="sat", jobs=1, progress=interrupt)
    return caught.value.result


def test_a_stopped_count_resumes_with_other_jobs_and_engines(folder):
    stopped = interrupted_count("queens:14")
    done, cubes = finished_cubes()
    assert (stopped.status, stopped.count, 0 < done < cubes) == ("unknown", None, True)
    interrupted_count("queens:14")
    assert finished_cubes()[0] > done
    assert satpuzzle.count("queens:14", checkpoint="run.db", jobs=3).count == 365596


def test_sat_counts_whole_cubes_even_up_to_symmetry(folder, monkeypatch, no_first_try):
    """Unfolded, a cube holds solutions that are images of each other."""
    monkeypatch.setattr(folding, "FOLDS", 0)
    monkeypatch.setattr(scheduler, "LONG_CUBES", 1)
    options = {"engine": "sat", "up_to_symmetry": True, "check": False}
    assert satpuzzle.count("queens:8", checkpoint="run.db", **options).count == 12


def test_heavy_cubes_are_split(folder, monkeypatch):
    monkeypatch.setattr(scheduler, "LONG_CUBES", 1)
    monkeypatch.setattr(scheduler, "HEAVY", 0.005)
    board = "#" + "." * 13 + "\n" + "..Q" + "." * 11 + ("\n" + "." * 14) * 12
    lopsided = satpuzzle.Chess(board.replace("Q", "#"))
    assert (
        satpuzzle.count(lopsided, checkpoint="run.db", engine="search").count
        == satpuzzle.count(lopsided).count
    )
    assert finished_cubes()[0] > scheduler.SPLIT_INTO


def test_the_sweep_still_takes_a_narrow_board(folder):
    result = satpuzzle.count("domino:12x12", checkpoint="run.db")
    assert (result.count, result.engine) == (53060477521960000, "sweep")


def test_another_count_is_refused_by_name(folder):
    satpuzzle.count("queens:6", checkpoint="run.db")
    for name, classes in ("queens:7", False), ("queens:6", True):
        with pytest.raises(PuzzleError, match="--up-to-symmetry" if classes else "of queens:6"):
            satpuzzle.count(name, checkpoint="run.db", up_to_symmetry=classes)


@pytest.mark.parametrize("notes", ["x", "xy", "not a database, but dear to someone" * 9])
def test_another_file_is_left_alone(folder, notes):
    (folder / "notes").write_text(notes)
    with pytest.raises(PuzzleError, match="not a checkpoint"):
        satpuzzle.count("queens:6", checkpoint="notes")
    assert (folder / "notes").read_text() == notes


def test_damage_never_gives_a_wrong_count(folder):
    satpuzzle.count("queens:8", checkpoint="run.db", engine="search")
    whole, chance, refused = (folder / "run.db").read_bytes(), random.Random(1), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for place in chance.sample(used, 200):
        flipped = (
            whole[:place] + bytes([whole[place] ^ 1 << chance.randrange(8)]) + whole[place + 1 :]
        )
        (folder / "run.db").write_bytes(flipped if place % 5 else whole[:place])
        try:
            assert satpuzzle.count("queens:8", checkpoint="run.db", check=False).count == 92
        except PuzzleError:
            refused += 1
    assert refused > 100


@pytest.mark.portable
def test_a_checkpoint_of_every_released_format_resumes(folder):
    """These files are never regenerated. Each holds part of a count."""
    for stored in (ROOT / "tests" / "stored").glob("format-*.db"):
        shutil.copy(stored, "run.db")
        done, cubes = finished_cubes()
        assert 0 < done < cubes
        assert satpuzzle.count("queens:11", checkpoint="run.db").count == 2680


@pytest.mark.parametrize(
    ("name", "count"),
    [("title.eq", 3), ("unused.opb", 8), ("unequal.eq", None), ("multiplier.cnf", None)],
)
def test_a_stored_checkpoint_is_used_unless_its_puzzle_was_misread(folder, name, count):
    shutil.copytree(ROOT / "tests" / "stored" / "systems", folder, dirs_exist_ok=True)
    Path("title.eq").write_text("# " + Path("title.eq").read_text())  # as its refusal advises
    if count:
        assert satpuzzle.count(name, checkpoint=Path(name).with_suffix(".db")).count == count
    else:
        with pytest.raises(PuzzleError, match="another count"):
            satpuzzle.count(name, checkpoint=Path(name).with_suffix(".db"))


def test_a_second_run_is_refused(spawn, folder):
    spawn("count queens:19 --checkpoint run.db --jobs 1")
    while not (folder / "run.db").exists() or not (folder / "run.db").stat().st_size:
        time.sleep(0.05)
    with pytest.raises(PuzzleError, match="another run is using"):
        satpuzzle.count("queens:19", checkpoint="run.db")


def test_a_full_disk_loses_nothing(spawn, folder):
    interrupted_count("queens:15")
    size = (folder / "run.db").stat().st_size

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size // 2, size // 2))

    process = spawn("count queens:15 --checkpoint run.db", preexec_fn=fill_the_disk)
    assert ("cannot be written" in process.stderr.read(), process.wait()) == (True, 2)
    assert satpuzzle.count("queens:15", checkpoint="run.db").count == 2279184


@pytest.mark.slow
def test_twenty_kills_at_random_moments(spawn):
    chance = random.Random(1)
    for kill in range(20):
        process = spawn(f"count queens:17 --checkpoint run.db --jobs {1 + kill % 2}")
        with suppress(subprocess.TimeoutExpired):
            process.wait(chance.uniform(0.2, 1.0))
        process.kill()
        process.wait()
    assert satpuzzle.count("queens:17", checkpoint="run.db").count == QUEENS_17


@pytest.fixture
def dask(folder):
    """A real scheduler, which cannot import satpuzzle, and two workers, on loopback."""
    from distributed import Client

    with ExitStack() as stack:

        def start(role, *options):
            shared = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", "scheduler.json"]
            shared += ["--dashboard-address", "127.0.0.1:0"]
            hide = "import sys; sys.modules['satpuzzle'] = None; " * (role == "scheduler")
            program = [sys.executable, "-c", hide + "from dask.__main__ import main; main()"]
            command = [*program, role, *shared, *options]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        client = stack.enter_context(Client(scheduler_file="scheduler.json", set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield client, workers


@pytest.mark.slow
@pytest.mark.portable
def test_a_cluster_counts_and_passes_on_what_does_not_fit(dask):
    client, _ = dask
    assert satpuzzle.count("queens:13", cluster=client, engine="search").count == 73712
    heavy = "1000003a + 2000029b + 3000017c + 4000037d <= 5000050\n"
    assert satpuzzle.count(heavy, cluster=client).count == 9

    def hang_up(progress):
        if progress.done:
            client.close()

    with pytest.raises(PuzzleError, match="connection to the scheduler was lost"):
        satpuzzle.count("queens:18", cluster=client, progress=hang_up)


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker(dask, cli, monkeypatch):
    client, workers = dask

    def kill_one_on_the_way(progress):
        if progress.done and progress.done > 0.5:
            workers[0].kill()

    result = satpuzzle.count(
        "queens:17", cluster=client, checkpoint="run.db", progress=kill_one_on_the_way
    )
    assert (result.count, workers[0].poll()) == (QUEENS_17, -9)

    address = json.loads(Path("scheduler.json").read_text())["address"]
    outcome = cli(f"count queens:9 --engine sat --up-to-symmetry --cluster {address} --json")
    assert outcome.lines[0]["count"] == "46"

    client.run(exec, "import importlib.metadata as m; m.version = lambda _: '0.0'")
    with pytest.raises(PuzzleError, match=r"has satpuzzle version 0\.0"):
        satpuzzle.count("queens:9", cluster=client)


@pytest.mark.slow
@pytest.mark.portable
def test_a_sweep_over_a_cluster_that_loses_a_worker(dask, monkeypatch):
    client, workers = dask
    monkeypatch.setattr(long_passes, "SPREAD_FROM", 20_000)
    monkeypatch.setattr(long_passes, "SAVE_EVERY", 0)
    monkeypatch.setattr(spread, "SHARE_STATES", 10_000)

    def kill_one_on_the_way(progress):
        if progress.done and progress.done > 0.5:
            workers[0].kill()

    said, options = [], {"cluster": client, "engine": "sweep"}
    result = satpuzzle.count(
        "domino:20x20",
        checkpoint="run.db",
        progress=kill_one_on_the_way,
        log=said.append,
        **options,
    )
    assert (result.count, workers[0].poll()) == (satpuzzle.count("domino:20x20").count, -9)
    assert "the sweep spreads its states over the cluster" in said
    said.clear()
    loops = satpuzzle.count("slitherlink:11x11", log=said.append, **options)
    assert loops.count == 109331355810135629946698361371  # OEIS A140517
    assert "the sweep spreads its states over the cluster" in said
    with pytest.raises(satpuzzle.LimitError, match="limit of 30 MB"):
        satpuzzle.count("domino:22x22", memory=30, engine="sweep")
    assert satpuzzle.count("domino:22x22", memory=30, **options).count == (
        satpuzzle.count("domino:22x22").count
    )


def test_a_scheduler_that_is_not_there(monkeypatch):
    """The port is ours, and nothing listens on it."""
    import socket

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(PuzzleError, match="no Dask scheduler answers"):
            satpuzzle.count("queens:9", cluster=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(PuzzleError, match="extra 'cluster'"):
        satpuzzle.count("queens:9", cluster="unused")


@pytest.mark.slow
def test_an_estimate_is_near_and_never_a_count(cli):
    (line,) = cli("count queens:20 --estimate --json").lines
    assert (line["status"], "count" in line) == ("estimated", False)
    low, middle, high = (int(line["estimate"][key]) for key in ("low", "solutions", "high"))
    assert low < middle < high
    assert 1 / 3 < middle / 39029188884 < 3
    assert "an estimate: exactly 92 solutions" in cli("count queens:8 --estimate").out


def test_a_checkpoint_of_a_rule_that_meant_something_else_is_refused(folder):
    shutil.copytree(ROOT / "tests" / "stored" / "misread", folder, dirs_exist_ok=True)
    with pytest.raises(PuzzleError, match="earlier release"):
        satpuzzle.count("either.toml", checkpoint="either.db")
    assert satpuzzle.count("either.toml", checkpoint="new.db").count == 4
    assert satpuzzle.count("killer-sudoku:4x4", checkpoint="killer.db").resumed


@pytest.mark.parametrize("rule", MOST_PLAYED)
def test_no_built_in_genre_loses_its_checkpoints(rule):
    assert not example(rule).was_misread


def test_a_minesweeper_that_was_stored_as_a_genres_board_still_opens(folder):
    shutil.copytree(ROOT / "tests" / "stored" / "boards", folder, dirs_exist_ok=True)
    assert satpuzzle.count("minesweeper:3x3,total=2", checkpoint="mines.db").resumed
    assert satpuzzle.decode("mines.cnf", "mines.out").status == "solved"
