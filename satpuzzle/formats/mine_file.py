"""JSMinesweeper's positions: `WIDTHxHEIGHTxMINES`, and rows of digits, H or ? (hidden) and F."""

import re
from collections.abc import Mapping
from typing import Any

from satpuzzle.errors import PuzzleError, as_whole_file
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.geometry.cells import size_text
from satpuzzle.geometry.drawing import read_rectangle

_HEADER = re.compile(r"\A(\s*+)([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})[ \t]*+$", re.MULTILINE | re.I)
_FOOTER = re.compile(r"(?im)^.*?[a-egi-z]{2}")
_LEGEND = dict.fromkeys("Hh?", ".") | dict.fromkeys("Ff", "*") | {d: d for d in "012345678"}


def looks_like(text: str) -> bool:
    return bool(_HEADER.match(text))


def read(text: str, name: str, overrides: Mapping[str, Any]) -> Clues:
    header = _HEADER.match(text)
    if header is None:
        raise PuzzleError("expected WIDTHxHEIGHTxMINES on the first line")
    width, height, mines = map(int, header.groups()[1:])
    rows = text[header.end() :]
    if (footer := _FOOTER.search(rows)) and len(rows[: footer.start()].split()) == height:
        rows = rows[: footer.start()]  # the program may sign the file
    with as_whole_file():
        drawing = read_rectangle(header[1] + rows, _LEGEND, "use a digit, H or F")
    if drawing.size != (height, width):
        cause = f"the board below is {size_text(drawing.size[::-1])}, width first"
        raise PuzzleError(cause, line=header[1].count("\n") + 1)
    return Clues("\n".join(drawing.layers[0]), **{"total": mines, **overrides}, name=name)
