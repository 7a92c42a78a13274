"""Geometry against values worked out by hand, since an encoder and its reference share it."""

from itertools import combinations

import pytest

import satpuzzle
from satpuzzle import Chess, Clues, Tiling


def cells(drawing):
    rows = enumerate(drawing.split())
    return {(r, c) for r, row in rows for c, mark in enumerate(row) if mark == "x"}


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ({"neighbours": "king"}, "..... .xxx. .x.x. .xxx. ....."),
        ({"neighbours": "edge"}, "..... ..x.. .x.x. ..x.. ....."),
        ({"neighbours": "knight"}, ".x.x. x...x ..... x...x .x.x."),
        ({"neighbours": "edge", "rule": "mosaic"}, "..... ..x.. .xxx. ..x.. ....."),
    ],
)
def test_what_a_clue_counts(keys, seen):
    assert set(Clues(["....."] * 5, **keys).seen_from((2, 2))) == cells(seen)


@pytest.mark.parametrize(("neighbours", "count"), [("king", 3), ("edge", 2), ("knight", 1)])
def test_a_corner_clue_through_the_reader(neighbours, count):
    assert satpuzzle.count(f"neighbours: {neighbours}\ntotal: 1\n1..\n...\n").count == count


@pytest.mark.parametrize(
    ("keys", "attacked"),
    [
        ({"piece": "rook"}, ".x... x.xxx .x... .x..."),
        ({"piece": "bishop"}, "x.x.. ..... x.x.. ...x."),
        ({"piece": "queen"}, "xxx.. x.xxx xxx.. .x.x."),
        ({"piece": "king"}, "xxx.. x.x.. xxx.. ....."),
        ({"piece": "knight"}, "...x. ..... ...x. x.x.."),
        ({"piece": "amazon"}, "xxxx. x.xxx xxxx. xxxx."),
        ({"piece": "knight", "torus": True}, "...xx ..... ...xx x.x.."),
    ],
)
def test_what_a_piece_attacks(keys, attacked):
    assert Chess("4x5", **keys).attacks((1, 1)) == cells(attacked)


@pytest.mark.parametrize(
    ("board", "shape", "keys", "orientations"),
    [
        ("5x5", "#.\n#.\n##", {}, 8),
        ("5x5", "#.\n#.\n##", {"flip": False}, 4),
        ("5x5", "#.\n#.\n##", {"rotate": False}, 1),
        ("5x5", "#.\n#.\n##", {"rotate": False, "flip": True}, 2),
        ("5x5", ".##\n##.", {"flip": False}, 2),
        ("5x5", "##\n##", {}, 1),
        ("5x5x5", "###", {}, 3),
        ("5x5x5", "#.\n#.\n##", {}, 24),
        ("5x5x5", "##\n#.\n\n.#", {}, 12),
        ("5x5x5", "##\n#.\n\n.#", {"flip": True}, 24),
        ("5x5", "##\n#.\n\n.#", {}, 0),
    ],
)
def test_in_how_many_ways_a_piece_lies(board, shape, keys, orientations):
    assert len(Tiling(board, {"piece": shape}, **keys).orientations["piece"]) == orientations


@pytest.mark.parametrize("piece", ["queen", "bishop", "rook", "king", "knight", "amazon"])
@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("size", ["2x4", "4x2", "3x5", "4x6"])
def test_the_model_allows_just_the_pairs_that_do_not_attack(piece, torus, size):
    board = Chess(size, piece, 2, torus=torus)
    pairs = combinations(board.squares, 2)
    peaceful = sum(other not in board.attacks(one) for one, other in pairs)
    assert satpuzzle.count(board, check=False).count == peaceful
