"""The tools that come from a genre's file."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from studio_setter import Refused, Setter

import satpuzzle
from satpuzzle import catalogue
from satpuzzle.board import listed
from satpuzzle.grid.link_writer import _contents
from satpuzzle.studio.editors import editor_for
from satpuzzle.studio.jobs import editing, findings, starting
from satpuzzle.studio.places import id_of

QUICK = {"kakuro", "yajilin", "killer-sudoku", "heyawake", "nonogram", "galaxies", "mathrax"}
QUICK |= {"queens", "mosaic", "tetrahexes"}
EVERY_THIRD = [entry["key"] for entry in starting.listed()][::3]


def mostly_slow(keys):
    return [pytest.param(key, marks=[pytest.mark.slow] * (key not in QUICK)) for key in keys]


def copy_by_hand(setter, puzzle):
    """Each clue is entered as the page would send it."""
    kinds = puzzle.genre.clues.values()
    for kind in sorted(kinds, key=lambda x: (not x.is_hole, x.type != "regions", not x.marks)):
        for region in puzzle.board.regions(kind.name) if kind.type == "regions" else ():
            beside = puzzle.board.lattice.beside
            rim = {(a, b) for a in region for b in beside(a) if a < b and b not in region}
            if kind.name not in puzzle.genre.defaults or kind.is_partial:
                setter.drag(kind.name, *region)
            else:
                inner = [(a, b) for a in region for b in beside(a) if a < b and b in region]
                for side in rim.intersection(editor_for(setter.document).places.sets["sides"]):
                    if side not in dict(
                        editor_for(setter.document).tools[f"{kind.name} (borders)"].contents()
                    ):
                        setter.drag(f"{kind.name} (borders)", side)
                setter.erase(f"{kind.name} (borders)", *inner)
        for place, value in puzzle.board.clues[kind.name].items() if kind.type != "regions" else ():
            enter(setter, kind, place, value)


def enter(setter, kind, place, value):
    tools = editor_for(setter.document).tools
    if kind.marks:
        if place not in setter.clues.get(kind.name, ()):
            setter.drag(kind.name, place)
    elif kind.is_token:
        setter.type(kind.name, place, kind.written(value).replace("/", " "))
    elif kind.draw == "border":
        tool = kind.name if kind.name in tools else next(x for x in tools if "(borders)" in x)
        setter.drag(tool, *(tuple(sorted(x)) for x in pairwise(place)))
    else:
        parts = listed.parts_of(kind, place)
        if kind.type in ("pairs", "spots"):
            corner = tuple(x + 0.5 for x in place[0])
            parts = [[{1: place[0], 2: place, 4: corner}[len(place)]]]
        strokes = [list(map(id_of, part)) for part in parts]
        setter.edit("stroke", tool=kind.name, strokes=strokes, again=True)
        if kind.shows(value):
            setter.type(kind.name, parts[0][0], kind.written(value))


@pytest.mark.parametrize("genre", mostly_slow(x for x in catalogue.names() if x != "minesweeper"))
def test_every_example_can_be_drawn_on_an_empty_board(genre):
    example, setter = satpuzzle.load(f"{genre}:example"), Setter(genre)
    copy_by_hand(setter, example)
    assert _contents(setter.puzzle) == _contents(example)


CONSTRAINED = """rule: sudoku
size: 6x6
thermo: r1c1-r1c2-r2c3
cage: r2c1-r3c1=7 r6c6=2 r5c1-r5c2
white_dot: r1c5-r1c6
black_dot: r2c5-r3c5=3
quadruple: r4c4-r4c5-r5c4-r5c5=1/2/2
little_killer: r0c1-r1c2=15
sandwich: r0c3=0 r2c7=10
clone: r3c3-r3c4=r6c1-r6c2
even: r4c1
"""


def test_constraints_are_combined_and_drawn():
    wanted, setter = satpuzzle.loads(CONSTRAINED), Setter("sudoku", [6, 6])
    for name in wanted.genre.constraints:
        setter.edit("toggle", name=name, on=True)
    copy_by_hand(setter, wanted)
    assert setter.puzzle == wanted
    for name in wanted.genre.constraints:
        setter.edit("toggle", name=name, on=False)
    assert setter.puzzle == satpuzzle.load("sudoku:6x6")


def test_a_constraint_leaves_the_clues_that_it_only_brought_along():
    setter = Setter("sudoku", [6, 6])
    setter.edit("toggle", name="nonconsecutive", on=True)
    setter.drag("white_dot", ((0, 0), (0, 1)))
    with pytest.raises(Refused, match="needs this"):
        setter.edit("toggle", name="white-dot", on=False)
    setter.edit("toggle", name="nonconsecutive", on=False)
    assert setter.puzzle == satpuzzle.loads("rule: sudoku\nsize: 6x6\nwhite_dot: r1c1-r1c2")


def random_edit(setter, kit, chance):
    tool = chance.choice(kit["tools"])
    places = [x for name in tool["sets"] for x in kit["places"][name]]
    stroke = [chance.choice(places)]
    for _ in range(chance.choice([0, 0, 1, 2, 3])):
        x, y = stroke[-1]["at"]
        near = [p for p in places if 0 < abs(p["at"][0] - x) + abs(p["at"][1] - y) < 1.4]
        stroke += chance.sample(near, min(len(near), 1))
    ids, roll = list(dict.fromkeys(x["id"] for x in stroke)), chance.random()
    if roll < 0.04 and kit["canResize"]:
        side = chance.choice([4, 6])
        return setter.edit("resize", rows=side, columns=side)
    if roll < 0.15 and kit["extras"]:
        extra = chance.choice(kit["extras"])
        return setter.edit("toggle", name=extra["name"], on=not extra["isOn"])
    if roll < 0.35:
        return setter.edit("erase", tool=tool["name"], at=ids)
    if roll < 0.6:
        typed = "".join(chance.choices([*tool["keys"], *"12 ?x"], k=chance.choice([1, 1, 2])))
        return setter.edit("type", tool=tool["name"], at=ids[0], typed=typed)
    strokes = [ids, ids[::-1]][: tool["strokes"]]
    return setter.edit("stroke", tool=tool["name"], strokes=strokes, again=roll < 0.8)


def essence(puzzle):
    """The reader of a Kakuro fills its margins with walls."""
    if puzzle.kind != "grid":
        return puzzle.settings()
    return {
        name: {at: x for at, x in own.items() if x != "#"} if name in puzzle.genre.margins else own
        for name, own in _contents(puzzle).items()
    }


def wander(key, seed, edits):
    """Whatever is drawn, its file holds that puzzle, and a fresh question agrees."""
    setter, chance = Setter.of_example(key), Random(seed)
    kit = setter.run(editing.shown, setter.document)["kit"]
    for number in range(1, edits + 1):
        with suppress(Refused):
            kit = random_edit(setter, kit, chance).get("kit") or kit
        status = (
            number % 4 == 0 and setter.run(findings.verdict, setter.document, seconds=1)["status"]
        )
        if status in ("none", "unique", "multiple"):
            saved = satpuzzle.loads(setter.download("puzzle")[1].decode())
            assert essence(saved) == essence(setter.puzzle)
            assert satpuzzle.unique(saved, why=False, timeout=1).status in (status, "unknown")


@pytest.mark.parametrize("key", mostly_slow(sorted(QUICK.union(EVERY_THIRD))))
def test_random_edits_never_part_the_verdict_from_the_file(key):
    wander(key, 1, 7)


def test_a_digit_that_would_be_too_large_starts_a_new_number():
    setter = Setter("sudoku")
    setter.type("given", (0, 0), "53")
    assert setter.clues == {"given": {(0, 0): 3}}
    with pytest.raises(Refused, match="must be 1 to 9"):
        setter.type("given", (0, 1), "0")


def test_a_key_goes_to_the_tool_that_has_it():
    setter = Setter("kenken", [4, 4])
    setter.drag("cage", (0, 0), (0, 1))
    setter.type("cage", (0, 0), "12+")
    setter.type("cage", (0, 0), "x")
    assert setter.clues == {
        "target": {(0, 0): 12},
        "times": {(0, 0): True},
        "cage": {(0, 0): 0, (0, 1): 0},
    }
    setter.erase("target", (0, 0))
    assert list(setter.clues) == ["cage"]
    with pytest.raises(Refused, match="'k' stands for nothing here"):
        setter.type("cage", (0, 0), "k")


def test_both_sums_of_a_kakuro_are_typed_at_once():
    setter = Setter("kakuro")
    setter.type("down_sum", (1, 1), "12\\7")
    assert [values[1, 1] for values in setter.clues.values()] == [True, 12, 7]


@pytest.mark.parametrize(("genre", "left"), [("nurikabe", {}), ("akari", {"wall": {(0, 0): True}})])
def test_a_number_takes_its_mark_with_it_unless_that_is_a_wall(genre, left):
    setter = Setter(genre)
    setter.type("clue", (0, 0), "2")
    setter.erase("clue", (0, 0))
    assert setter.clues == left


def test_a_second_click_counts_up_and_then_clears():
    setter, seen = Setter("slitherlink"), []
    assert setter.drag("clue", (0, 0)) == {}
    for _ in range(6):
        setter.drag("clue", (0, 0), again=True)
        seen.append(setter.clues.get("clue", {}).get((0, 0)))
    assert seen == [0, 1, 2, 3, 4, None]


def test_a_border_that_closes_no_region_gets_no_verdict():
    setter = Setter("lits", [4, 4])
    assert "16 cells lie in no region yet" in setter.verdict["reason"]
    sides = [((1, column), (2, column)) for column in range(4)]
    setter.drag("region (borders)", *sides[:3])
    assert "r2c1-r3c1 does not close a region" in setter.verdict["reason"]
    setter.drag("region (borders)", sides[3])
    assert list(map(len, setter.puzzle.board.regions("region"))) == [8, 8]
    setter.drag("region (borders)", sides[0])
    assert setter.verdict["status"] == "unfinished"


def test_a_region_that_is_cut_in_two_becomes_two():
    setter = Setter("star-battle", [3, 3])
    setter.drag("region", *[(r, c) for r in range(3) for c in range(3)])
    setter.drag("hole", (0, 1), (1, 1), (2, 1))
    assert len(setter.puzzle.board.regions("region")) == 2


def test_resizing_moves_the_far_margins_and_says_what_was_cut_off():
    setter = Setter("skyscrapers", [5, 5])
    for place in (5, 0), (1, 5), (4, 4), (-1, 4):
        setter.type("clue", place, "2")
    assert setter.edit("resize", rows=4, columns=4)["notice"] == "2 clues were cut off."
    assert setter.clues == {"clue": {(1, 4): 2, (4, 0): 2}}
    with pytest.raises(Refused, match="past the limit of 10,000"):
        setter.edit("resize", rows=101, columns=101)


def test_a_board_whose_rules_fail_is_still_drawn():
    setter = Setter("sudoku")
    assert "<path" in setter.edit("resize", rows=7, columns=7)["picture"]["svg"]
    assert "draw its regions" in setter.verdict["reason"]
    assert satpuzzle.count("sudoku:4x4").count == 288


def test_a_tiling_is_painted_and_its_pieces_picked():
    setter = Setter("pentominoes", [3, 3])
    setter.edit("toggle", name="pentominoes", on=False)
    assert setter.verdict["reason"] == "there are no pieces yet"
    setter.edit("toggle", name="domino", on=True)
    setter.drag("hole", (1, 1))
    assert setter.findings["count"] == "2"
    setter.drag("given", (0, 0), (0, 1))
    assert setter.verdict["status"] == "unique"
    setter.drag("new", (0, 0), (1, 0), (2, 0))
    setter.edit("set", name="copies of piece-1", value="2")
    assert setter.puzzle.stock["piece-1"][1:4] == (((0, 0), (1, 0), (2, 0)), 2, 2)
    assert setter.verdict["status"] == "none"


def test_a_chess_board_has_its_settings():
    setter = Setter("queens")
    setter.edit("resize", rows=6, columns=6)
    assert setter.findings["count"] == "4"
    setter.edit("set", name="piece", value="rook")
    setter.drag("blocked", (0, 0))
    assert setter.findings["count"] == "600"
    with pytest.raises(Refused, match="a whole number"):
        setter.edit("set", name="count", value="some")


def test_a_nonogram_is_painted_on_from_its_own_answer():
    setter = Setter.of("rule: nonogram\nleft: 2, 1\ntop: 2, 1\nsize: 2x2")
    setter.drag("(picture)", (1, 1))
    assert set(setter.clues["clue"].values()) == {(2,)}
    setter.drag("(picture)", (0, 0), (0, 1))
    assert setter.clues == {"clue": {(-1, 0): (1,), (-1, 1): (1,), (0, -1): (), (1, -1): (2,)}}
    setter.type("clue", (1, -1), "1")
    assert "painted" not in setter.document


def test_a_border_within_a_room_and_one_that_closes_a_room_are_one_tool():
    setter = Setter("heyawake", [2, 2])
    assert [x.label for x in editor_for(setter.document).tools.values()].count("Border") == 1
    setter.drag("room (borders)", ((0, 0), (0, 1)))
    assert list(setter.clues["border"]) == [((0, 0), (0, 1))]
    setter.drag("room (borders)", ((1, 0), (1, 1)))
    assert setter.clues == {"room": {(0, 0): 0, (0, 1): 1, (1, 0): 0, (1, 1): 1}}


def test_a_little_killers_number_never_becomes_a_sandwich():
    setter = Setter("sudoku")
    for name in "little-killer", "sandwich":
        setter.edit("toggle", name=name, on=True)
    with pytest.raises(Refused, match="Drag on the slant"):
        setter.type("little_killer", (-1, 2), "15")
