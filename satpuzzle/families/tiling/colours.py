"""Colours on cells: a second drawing, in which each letter or digit is a colour."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from string import ascii_letters, digits

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.families.boards import rows_text
from satpuzzle.geometry.cells import Cell, in_prose, moved
from satpuzzle.geometry.drawing import Drawing, from_lines, lines_in
from satpuzzle.pictures.marks import FILLS, Colour
from satpuzzle.words import listed, quoted

NAMES = digits[1:] + ascii_letters + digits[0]
PLAIN = "."
LEGEND = {name: name for name in NAMES} | dict.fromkeys(".#+^", PLAIN) | {" ": " "}
KEY = "a colour is a letter or a digit, and '.' is a cell without one"

Matches = tuple[tuple[str, str], ...]
"""Each of some colours of pieces, with the colours of the board that it may lie on."""

LOOKS: dict[str, Colour] = {
    "w": (255, 255, 255),
    "k": (140, 140, 140),
    "r": FILLS[0],
    "b": FILLS[1],
    "y": FILLS[2],
    "g": FILLS[3],
    "p": FILLS[4],
    "o": FILLS[5],
}


def read_colours(
    value: object, drawing: Drawing, cells: Collection[Cell], typed: str
) -> dict[Cell, str]:
    """The colours of those cells of the drawing that have one. Each cell must be drawn here too.

    They lie as they were typed beside the drawing, or else as if neither of the two were indented.
    """
    text = rows_text("colours", value)
    with under_key("colours"):
        overlay = from_lines(lines_in(text), LEGEND, KEY)
        with suppress(PuzzleError):
            return _laid_over(overlay, drawing, cells, _indent(text) - _indent(typed))
        return _laid_over(overlay, drawing, cells, 0)


def _indent(text: str) -> int:
    return min(len(line) - len(line.lstrip()) for line in text.splitlines() if line.strip())


def _laid_over(
    overlay: Drawing, drawing: Drawing, cells: Collection[Cell], shift: int
) -> dict[Cell, str]:
    depth, step = (0,) * (len(drawing.size) - len(overlay.size)), (0, drawing.indent + shift, 0)
    marks = {moved(cell + depth, step): x for cell, x in overlay.marks() if x != " "}
    colours = {cell: mark for cell, mark in marks.items() if mark != PLAIN}
    for cell in sorted(colours.keys() - set(cells)):
        cause = f"{in_prose(cell)} has the colour {colours[cell]!r}, and is no cell"
        raise PuzzleError(
            f"{cause}; lay the colours out as the cells are", row=_line(cell, overlay)
        )
    for cell in sorted(set(cells) - marks.keys()):
        raise PuzzleError(f"the cell at {in_prose(cell)} is not drawn here; {KEY}")
    return colours


def read_matches(value: object) -> Matches:
    """From a table such as { r = "r g" }."""
    with under_key("matches"):
        table = dict(value) if isinstance(value, tuple) else settings.mapping(value)
        matches = []
        for colour, fitting in table.items():
            parts = settings.members(fitting)
            names = " ".join(map(str, [fitting] if parts is None else parts)).replace(",", " ")
            if not {str(colour), *names.split()} <= set(NAMES):
                wanted = 'a colour and those that it may lie on, such as r = "r g"'
                raise PuzzleError(f"expected {wanted}, not {quoted(f'{colour} = {fitting}')}")
            matches.append((str(colour), " ".join(sorted(set(names) - {" "}))))
    return tuple(sorted(matches))


def warnings(of_pieces: Iterable[str], of_board: Iterable[str], matches: Matches) -> list[str]:
    """Colours that are read as they stand, and may be mistyped."""
    own, board = set(of_pieces) - {PLAIN}, set(of_board)
    unmatched = [x for x in sorted(own) if board and board.isdisjoint(dict(matches).get(x, x))]
    unused = [x for x, _ in matches if x not in own]
    said = {"no colour of the board matches": unmatched, "in `matches`, no piece has": unused}
    return [f"{words} {listed(list(map(repr, x)), 'or')}" for words, x in said.items() if x]


def palette(names: Iterable[str]) -> Mapping[str, Colour]:
    """A colour's initial looks like it. Beside w, the b is black and not blue."""
    names = sorted(set(names) - {PLAIN})
    looks = LOOKS | ({"b": LOOKS["k"]} if "w" in map(str.lower, names) else {})
    known = {name: looks[name.lower()] for name in names if name.lower() in looks}
    spare = [fill for fill in FILLS if fill not in known.values()]
    others = [name for name in names if name not in known]
    return known | {name: spare[index % len(spare)] for index, name in enumerate(others)}


def _line(cell: Cell, overlay: Drawing) -> int:
    above = overlay.layers[: cell[2]] if len(cell) == 3 else ()
    return cell[0] + sum(len(layer) + 1 for layer in above)
