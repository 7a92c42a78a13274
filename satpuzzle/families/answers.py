"""Reading a drawn answer, as people and spreadsheets save one."""

import math
import re
from collections.abc import Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import Size, size_text


def drawn_text(answer: str | Mapping[str, Any], board: Size) -> str:
    """The bare drawing. Lines of prose are left blank, so that the others keep their numbers."""
    if not isinstance(answer, str):
        return _json_drawing(answer)
    lines = ["" if ":" in line else _without_separators(line) for line in answer.splitlines()]
    drawn = [number for number, line in enumerate(lines) if line.strip()]
    for number in drawn[: -math.prod(board[::2])]:
        if len(set(filter(str.isalpha, lines[number]))) < 3 or len(lines[number]) == board[1]:
            break
        lines[number] = ""
    return "\n".join(lines)


def other_size(drawn: Size, board: Size) -> str:
    return f"the answer is {size_text(drawn)} and the board is {size_text(board)}"


def _without_separators(line: str) -> str:
    if not re.search("[,;\t]", line.strip()):
        return line
    cells = [field.strip(' "') for field in re.split("[,;\t]", line)]
    return "".join(cell or "." for cell in cells) if any(cells) else ""


def _json_drawing(answer: Mapping[str, Any]) -> str:
    try:
        layers = answer["layers"] if "layers" in answer else [answer["rows"]]
        return "\n\n".join("\n".join(rows) for rows in layers)
    except (KeyError, TypeError):
        raise PuzzleError("a solution needs 'rows' or 'layers', as lists of strings") from None
