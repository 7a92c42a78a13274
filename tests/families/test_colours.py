"""Colours, letters and walls, against counts worked out by hand."""

import pytest
from burrtools_files import burrtools

import satpuzzle
from satpuzzle import Chess, ExactCover, PuzzleError, Tiling, count, export, load

RED_AND_BLUE = '<colors><color red="200"/><color blue="200"/></colors><shapes><voxel'


@pytest.mark.parametrize(
    ("colours", "keys", "solutions"),
    [
        (["bw", "wb"], {}, 2),
        (["bb", "ww"], {}, 1),
        (["bb", "bw"], {}, 0),
        (["bb", "bw"], {"matches": {"w": "w b"}}, 4),
        (["b.", ".."], {}, 4),
        (None, {}, 8),
    ],
)
def test_two_coloured_dominoes(colours, keys, solutions):
    puzzle = Tiling("2x2", {"bone": {"colours": "bw", "copies": 2}}, colours=colours, **keys)
    assert count(puzzle, check=True).count == solutions


def test_a_colour_that_fits_nowhere_gets_a_warning():
    assert "'r'" in Tiling("1x2", {"bone": {"colours": "br"}}, colours="bw").warnings[0]


@pytest.mark.parametrize(("colours", "words"), [("bw", "not drawn"), ("bw\nbwb", "is no cell")])
def test_colours_must_lie_on_the_cells(colours, words):
    with pytest.raises(PuzzleError, match=words):
        Tiling("2x2", {"domino": 2}, colours=colours)


def test_a_letter_names_the_piece_that_covers_its_cell():
    pieces = {"a": "##", "b": "#"}
    assert [count(Tiling(row, pieces)).count for row in ("###", "b##", "#B#", "a#a")] == [
        2,
        1,
        0,
        0,
    ]


def test_a_set_can_leave_members_out():
    for pieces in {"pentominoes": 1, "x-pentomino": 0}, {"x-pentomino": 0, "pentominoes": 1}:
        stock = Tiling("5x11", pieces).stock
        assert [name for name, piece in stock.items() if piece.high != 1] == ["x-pentomino"]


@pytest.mark.parametrize(("pairs", "solutions"), [("00 11", 1), ("00", 0), ("00 01 10 11", 24)])
def test_burrtools_colours(pairs, solutions):
    bitmap = "".join(f'<pair piece="{a}" result="{b}"/>' for a, b in pairs.split())
    text = burrtools([(3, 2, 1, "#1#1#1#2#2#2"), (2, 1, 1, "#1#2")], '<shape id="1" count="3"/>')
    text = text.replace("<shapes><voxel", RED_AND_BLUE)
    assert (
        count(text.replace("</problem>", f"<bitmap>{bitmap}</bitmap></problem>")).count == solutions
    )


def test_burrtools_prisms():
    """Its first triangle has its base towards the row before, so these six make a hexagon."""
    shapes = [(4, 2, 2, "_###" * 4), (2, 1, 1, "##")]
    puzzle = load(burrtools(shapes, '<shape id="1" count="6"/>', grid=1))
    assert (puzzle.lattice, count(puzzle).count) == ("triangle", 4)
    assert count(puzzle, up_to_rotation=True).count == 2


def test_mirror_images_differ_up_to_rotation():
    assert count("soma:3x3x3", up_to_rotation=True).count == 480


@pytest.mark.parametrize("groups", [2, 4, 6])
@pytest.mark.parametrize("colours", [1, 3, 7])
def test_options_agree_on_a_colour(groups, colours):
    items = [f"p{n}" for n in range(groups)]
    options = [f"{item} x:{colour}" for item in items for colour in range(colours)]
    puzzle = ExactCover([" ".join([*items, "| x"]), *options, "p0 x", "p1"])
    expected = 2 * colours + (groups == 2)
    assert {count(puzzle, engine=x).count for x in ("sat", "search", "sweep")} == {expected}
    assert count(export(puzzle, format="dlx").text).count == expected


def test_copies_are_written_as_multiplicities():
    text = export("tetrominoes:2x4,copies=0..2", format="dlx").text
    assert "0:2|" in text
    assert count(text).count == count("tetrominoes:2x4,copies=0..2").count == 4


def test_a_wall_stops_attacks_and_a_blocked_square_does_not():
    assert [count(Chess(row, "rook", 2)).count for row in (".W.\n", ".#.\n")] == [1, 0]
    assert count(Chess(".W.\n", "rook", 2, torus=True)).count == 0


@pytest.mark.parametrize(("name", "fewest"), [("knights:5", 7), ("rooks:3", 3), ("kings:1x4", 2)])
def test_total_domination(name, fewest):
    """For knights, OEIS A261752."""
    assert satpuzzle.best(f"{name},goal=total").optimum == fewest


@pytest.mark.parametrize(
    ("board", "colours"), [(" ###", ".rg."), (".###", " rg."), ("  ###", " rg.")]
)
def test_colours_lie_as_they_are_typed_beside_the_board(board, colours):
    pieces = {"a": {"colours": "g"}, "b": {"colours": "rg"}}
    assert count(Tiling([board], pieces, colours=[colours])).count == 1


def test_colours_do_not_reshape_a_built_in_piece():
    with pytest.raises(PuzzleError, match="give its `shape` too"):
        Tiling("2x3", {"l-tromino": {"colours": ["b.", "w."]}})


def test_a_word_is_not_a_list_of_colours():
    with pytest.raises(PuzzleError, match="r = green"):
        Tiling("1x2", {"a": {"colours": "rr"}}, colours="rg", matches={"r": "green"})
