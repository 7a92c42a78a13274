"""The built-in pieces and sets."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from string import ascii_uppercase
from typing import NamedTuple

from satpuzzle.geometry.drawing import read_layers
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import LATTICES, SQUARE
from satpuzzle.geometry.shapes import LEFT_TO_RIGHT, Form, Shape


class BuiltIn(NamedTuple):
    name: str
    shape: Shape
    letter: str = ""
    one_sided: bool = False
    lattice: Lattice = SQUARE


# In these drawings "/" starts the next row and "|" the next layer.
TROMINOES = {"i": "###", "l": "#./##"}
TETROMINOES = {"i": "####", "o": "##/##", "t": "###/.#.", "l": "#./#./##", "s": ".##/##."}
PENTOMINOES = {
    "f": ".##/##./.#.",
    "i": "#####",
    "l": "#./#./#./##",
    "n": ".#/.#/##/#.",
    "p": "##/##/#.",
    "t": "###/.#./.#.",
    "u": "#.#/###",
    "v": "#../#../###",
    "w": "#../##./.##",
    "x": ".#./###/.#.",
    "y": ".#/##/.#/.#",
    "z": "##./.#./.##",
}
SOLID_TETRACUBES = {"a": "##/#.|.#", "b": "##/#.|../#.", "p": "##/#.|#"}
SOMA = {"v": TROMINOES["l"], "l": "#./#./##", "t": "###/.#.", "z": "##./.##", **SOLID_TETRACUBES}


def _shape(drawing: str) -> Shape:
    cells = [
        (row, column, layer)
        for layer, rows in enumerate(drawing.split("|"))
        for row, marks in enumerate(rows.split("/"))
        for column, mark in enumerate(marks)
        if mark == "#"
    ]
    return SQUARE.shape_of(cell if "|" in drawing else cell[:2] for cell in cells)


def _lettered(pattern: str, drawings: Mapping[str, str]) -> list[BuiltIn]:
    return [BuiltIn(pattern.format(k), _shape(text), k.upper()) for k, text in drawings.items()]


@cache
def _generated(lattice: Lattice, name: str) -> list[BuiltIn]:
    """In the order of their cells. They have letters too, if the alphabet is long enough."""
    member, cells, number = lattice.sets[name]
    letters = ascii_uppercase if number <= len(ascii_uppercase) else [""] * number
    return [
        BuiltIn(f"{member}-{index + 1}", shape, letters[index], lattice=lattice)
        for index, shape in enumerate(lattice.polyforms(cells))
    ]


def _drawn(lattice: Lattice, name: str) -> BuiltIn:
    legend = dict.fromkeys("#" + lattice.pointers, "#") | {" ": "."}
    cells = read_layers(lattice.pieces[name], legend, "", lattice).cells("#")
    return BuiltIn(name, lattice.shape_of(cells), name[0].upper(), lattice=lattice)


def _one_sided_pentominoes() -> list[BuiltIn]:
    members = []
    for name, shape, letter, *_ in _lettered("one-sided-{}", PENTOMINOES):
        members.append(BuiltIn(name, shape, letter, one_sided=True))
        mirrored = SQUARE.after(LEFT_TO_RIGHT, Form(shape))
        if mirrored not in SQUARE.forms(Form(shape), 2, rotate=True, flip=False):
            members.append(BuiltIn(f"{name}-mirror", mirrored.shape, letter.lower(), True))
    return members


DRAWN_SETS: dict[str, Callable[[], list[BuiltIn]]] = {
    "trominoes": partial(_lettered, "{}-tromino", TROMINOES),
    "tetrominoes": partial(_lettered, "{}-tetromino", TETROMINOES),
    "pentominoes": partial(_lettered, "{}-pentomino", PENTOMINOES),
    "one-sided-pentominoes": _one_sided_pentominoes,
    "tetracubes": partial(_lettered, "{}-tetracube", TETROMINOES | SOLID_TETRACUBES),
    "soma": partial(_lettered, "soma-{}", SOMA),
}
SETS = DRAWN_SETS | {
    name: partial(_generated, lattice, name)
    for lattice in LATTICES.values()
    for name in lattice.sets
}
NUMBERED = {
    f"{member}-{index + 1}": (name, index)
    for lattice in LATTICES.values()
    for name, (member, _, number) in lattice.sets.items()
    for index in range(number)
}
"""The members of the generated sets, which are made only when one is used."""

PIECES = {
    piece.name: piece
    for piece in [
        *(_drawn(lattice, name) for lattice in LATTICES.values() for name in lattice.pieces),
        *SETS["trominoes"](),
        *SETS["tetrominoes"](),
        *SETS["pentominoes"](),
    ]
}
SPELLINGS = PIECES | {
    name + ("es" if name.endswith(("o", "x")) else "s"): piece for name, piece in PIECES.items()
}


def built_in(name: str) -> list[BuiltIn]:
    """The members of a set, or one piece; nothing if the name is not built in."""
    name = name.lower()
    if name in SPELLINGS:
        return [SPELLINGS[name]]
    if name in SETS:
        return SETS[name]()
    if name in NUMBERED:
        return [SETS[NUMBERED[name][0]]()[NUMBERED[name][1]]]
    return [piece for members in DRAWN_SETS.values() for piece in members() if piece.name == name]


def piece_names() -> list[str]:
    """Every name of one piece."""
    members = (piece.name for of_set in DRAWN_SETS.values() for piece in of_set())
    return list(dict.fromkeys([*SPELLINGS, *members, *NUMBERED]))
