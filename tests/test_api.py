import doctest
import pickle
from dataclasses import FrozenInstanceError, replace
from functools import partial
from threading import Timer

import pytest

import satpuzzle
from satpuzzle import Chess, Clues, Tiling


def test_the_package_docstring():
    assert doctest.testmod(satpuzzle) == (0, 2)


def test_every_public_name_is_there():
    assert all(getattr(satpuzzle, name).__name__ == name for name in dir(satpuzzle))


def test_a_result_is_true_only_for_a_yes():
    assert satpuzzle.unique("queens:1")
    assert not satpuzzle.unique("queens:4")
    assert not satpuzzle.unique("queens:1", timeout=0)


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="did you mean 'check'"):
        satpuzzle.count("queens:4", chek=True)


def test_puzzles_are_frozen_values():
    pieces = {"domino": 2}
    puzzle = Tiling("2x2", pieces)
    pieces["domino"] = 3
    assert satpuzzle.count(puzzle).count == 2
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert satpuzzle.count(replace(puzzle, board="1x4")).count == 1
    with pytest.raises(FrozenInstanceError):
        puzzle.board = "3x3"


@pytest.mark.parametrize("puzzle", [Chess(4), Clues("1."), Tiling("1x2", {"<b>": "##"})], ids=str)
def test_notebooks_get_the_svg(puzzle):
    result = satpuzzle.solve(puzzle)
    for thing in (puzzle, result.solution, result):
        assert satpuzzle.draw(thing) in thing._repr_html_()
        assert "<b>" not in thing._repr_html_()


def test_the_library_prints_nothing(capfd):
    satpuzzle.count("queens:10")
    satpuzzle.solve("queens:6", solver="lingeling")
    assert capfd.readouterr() == ("", "")


def test_loads_never_opens_a_file(folder):
    (folder / ".1.").write_text("0")
    assert satpuzzle.loads(".1.", total=1) == Clues(".1.", 1)


@pytest.mark.parametrize(
    "ask",
    [
        partial(satpuzzle.count, "queens:20"),
        partial(satpuzzle.count, "queens:20", engine="sat"),
        partial(satpuzzle.solve, "y-pentomino:15x18"),
        partial(satpuzzle.best, "queens:16,goal=dominating"),
        lambda **options: next(satpuzzle.generate("minesweeper:90x90", **options)),
    ],
)
def test_another_thread_can_cancel_a_deadline(ask):
    deadline = satpuzzle.Deadline()
    Timer(0.4, deadline.cancel).start()
    assert ask(deadline=deadline).status == "unknown"
    assert satpuzzle.export("queens:4", deadline=deadline).status == "unknown"
