"""Puzzles and answers given as Python's own lists, tuples and sets."""

import numpy
import pytest
from pysat.formula import CNF

import satpuzzle
from satpuzzle import Chess, Clues, Cnf, ExactCover, Hanoi, PuzzleError, Tiling

pytestmark = pytest.mark.portable

HOOK = {(0, 0), (1, 0), (1, 1)}
DOMINOES = {"domino": "any"}


def test_boards():
    assert Chess((4, 5)) == Chess("4x5")
    assert Chess(numpy.int64(4), count=numpy.int8(3)) == Chess(4, count=3)
    assert Chess(HOOK) == Chess(".#\n..")
    assert Chess([["Q", None], [".", "#"]]) == Chess("Q.\n.#")
    assert Tiling([2, 3, 4], DOMINOES) == Tiling("2x3x4", DOMINOES)
    assert Tiling(HOOK, DOMINOES) == Tiling("#.\n##", DOMINOES)
    assert Tiling({(0, 1, 0), (0, 1, 1)}, DOMINOES) == Tiling(".#\n\n.#", DOMINOES)
    assert Clues([[1, None], [0, "*"]]) == Clues("1.\n0*")
    assert Clues(numpy.array([[1, 1], [0, 2]])) == Clues("11\n02")
    assert Hanoi(2, start=["A", "b"]) == Hanoi(2, start="AB")


@pytest.mark.parametrize(
    ("pieces", "table"),
    [
        (["domino", "monomino", "domino"], {"domino": 2, "monomino": 1}),
        ("trominoes", {"trominoes": 1}),
        ({"a": {(-1, 5), (0, 5), (0, 6)}}, {"a": "#.\n##"}),
        ({"a": ["#.", "##"]}, {"a": "#.\n##"}),
        ({"a": {"shape": (1, 3)}}, {"a": "###"}),
    ],
)
def test_pieces(pieces, table):
    assert Tiling(3, pieces) == Tiling(3, table)


def test_a_given_piece_on_a_set_of_cells():
    puzzle = Tiling(2, DOMINOES, given=[{"piece": "domino", "cells": {(0, 1), (0, 0)}}])
    assert satpuzzle.unique(puzzle)


def test_clauses():
    assert Cnf([[1, -2], (3,)]) == Cnf("p cnf 3 2\n1 -2 0\n3 0")
    assert Cnf(CNF(from_clauses=[[1, -2]])) == Cnf("p cnf 2 1\n1 -2 0")
    assert Cnf([[1]], variables=3, show=range(1, 3)) == Cnf("p cnf 3 1\nc p show 1 2 0\n1 0")


@pytest.mark.parametrize(
    ("options", "keys", "count"),
    [
        ([["a", "b"], ["c"], ["a"], {"b", "c"}], {}, 2),
        ([["a", "x"], ["b", "x"], ["a"], ["b"]], {"secondary": ["x"]}, 3),
        ([["a"]], {"primary": ["a", "never covered"]}, 0),
        ([[(0, 0), (0, 1)], [(0, 0)], [(0, 1)]], {}, 2),
        ([[1, 1, 0], [0, 0, 1], [1, 0, 0]], {}, 1),
        (numpy.eye(2, dtype=bool), {}, 1),
        ([[0, 1], [0], [1]], {}, 2),
        ([{0, 1}, {0, 1}], {}, 2),
    ],
)
def test_options(options, keys, count):
    puzzle = ExactCover(options, **keys)
    assert satpuzzle.count(puzzle, check=True).count == count
    assert satpuzzle.load(satpuzzle.export(puzzle, format="toml").text) == puzzle


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Chess((4, 5, 6, 7)), "board: expected a size"),
        (lambda: Chess((-4, 5)), "board: expected a whole number"),
        (lambda: Chess(10**5000), "too large to show"),
        (lambda: Chess({(0, -1), (0, 0)}), "is negative"),
        (lambda: Tiling([(1, 1), (1, 1)], DOMINOES), "listed twice"),
        (lambda: Tiling(numpy.array([[1, 1, 0], [0, 1, 1]]), DOMINOES), "rows of a mask"),
        (lambda: Tiling(4, {"hook": {"shape": [[1, 1], [1, 0]]}}), "rows of a mask"),
        (lambda: satpuzzle.verify(Clues("..\n.."), [[0, 1], [1, 0]]), "rows of a mask"),
        (lambda: Chess({(1, 1), (1, 2), (2, 1), (2, 2)}), "cells count from 0"),
        (lambda: ExactCover({"first": ["a"]}), "give the options as a list"),
        (lambda: Tiling({(0, 0), (10**9, 10**9)}, DOMINOES), "past the limit"),
        (lambda: Clues([[10, None]]), "one mark or digit"),
        (lambda: Cnf([[1, 0, 2]]), "other than 0"),
        (lambda: Cnf([1, 2]), "a list of whole numbers"),
        (lambda: Cnf([[3]], variables=2), "variable 3 is past"),
        (lambda: Cnf("p cnf 1 0", show=[1]), "go with a list of clauses"),
        (lambda: ExactCover([["a"], [1], ["1"]]), "look the same"),
        (lambda: ExactCover([["a", "b"]], primary=["a"]), "'b' is not on the line of items"),
        (lambda: ExactCover([[["a"]]]), "a list of items"),
        (lambda: satpuzzle.count(8), "expected a puzzle"),
        (lambda: satpuzzle.verify(Chess(2), {(2, 0)}), "cells of the 2x2 board"),
    ],
)
def test_bad_data_is_named(make, message):
    with pytest.raises(PuzzleError, match=message):
        make()


def test_an_answer_as_cells_or_rows():
    assert satpuzzle.verify(Chess(4), satpuzzle.solve(Chess(4)).solution.squares)
    assert satpuzzle.verify(Clues(".1.", 1), {(0, 2)})
    assert not satpuzzle.verify(Clues(".1."), set())
    assert satpuzzle.verify(Tiling(2, DOMINOES), ["AB", "AB"])
    assert satpuzzle.verify(Cnf([[1], [-2]]), [1, -2])
    assert not satpuzzle.verify(Cnf([[1], [-2]]), [1, 2])
    assert satpuzzle.verify(ExactCover([["a"], ["b"]]), [1, 2])


def test_the_cells_in_a_solutions_json_are_no_mask():
    puzzle = Tiling("1x2", {"domino": 1})
    assert satpuzzle.verify(puzzle, satpuzzle.solve(puzzle).to_json())
