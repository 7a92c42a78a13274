"""The built-in pieces and sets."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from satpuzzle.geometry.shapes import Motion, Shape, orientations, polyforms, shape_of


class BuiltIn(NamedTuple):
    name: str
    shape: Shape
    letter: str = ""
    one_sided: bool = False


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
HEXOMINOES = 35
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
    return shape_of(cell if "|" in drawing else cell[:2] for cell in cells)


def _lettered(pattern: str, drawings: Mapping[str, str]) -> list[BuiltIn]:
    return [BuiltIn(pattern.format(k), _shape(text), k.upper()) for k, text in drawings.items()]


@cache
def _hexominoes() -> list[BuiltIn]:
    return [BuiltIn(f"hexomino-{n}", shape) for n, shape in enumerate(polyforms(6, 2, True), 1)]


def _one_sided_pentominoes() -> list[BuiltIn]:
    members = []
    for name, shape, letter, _ in _lettered("one-sided-{}", PENTOMINOES):
        members.append(BuiltIn(name, shape, letter, one_sided=True))
        mirrored = Motion((0, 1), (1, -1)).of_shape(shape)
        if mirrored not in orientations(shape, 2, rotate=True, flip=False):
            members.append(BuiltIn(f"{name}-mirror", mirrored, letter.lower(), one_sided=True))
    return members


SETS: dict[str, Callable[[], list[BuiltIn]]] = {
    "trominoes": partial(_lettered, "{}-tromino", TROMINOES),
    "tetrominoes": partial(_lettered, "{}-tetromino", TETROMINOES),
    "pentominoes": partial(_lettered, "{}-pentomino", PENTOMINOES),
    "hexominoes": _hexominoes,
    "one-sided-pentominoes": _one_sided_pentominoes,
    "tetracubes": partial(_lettered, "{}-tetracube", TETROMINOES | SOLID_TETRACUBES),
    "soma": partial(_lettered, "soma-{}", SOMA),
}
PIECES = {
    piece.name: piece
    for piece in [
        *_lettered("monomino", {"m": "#"}),
        *_lettered("domino", {"d": "##"}),
        *SETS["trominoes"](),
        *SETS["tetrominoes"](),
        *SETS["pentominoes"](),
    ]
}
SPELLINGS = PIECES | {f"{name}es": piece for name, piece in PIECES.items()}


def built_in(name: str) -> list[BuiltIn]:
    """The members of a set, or one piece; nothing if the name is not built in."""
    name = name.lower()
    if name in SPELLINGS:
        return [SPELLINGS[name]]
    if name in SETS:
        return SETS[name]()
    return [piece for members in SETS.values() for piece in members() if piece.name == name]


def piece_names() -> list[str]:
    """Every name of one piece, found without the cost of generating the hexominoes."""
    members = (piece for name, of_set in SETS.items() if name != "hexominoes" for piece in of_set())
    hexominoes = (f"hexomino-{number}" for number in range(1, HEXOMINOES + 1))
    return list(dict.fromkeys([*SPELLINGS, *(piece.name for piece in members), *hexominoes]))
