"""Reading a drawn answer, as people and spreadsheets save one."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.boards import cells_in, drawn
from satpuzzle.geometry.cells import Cell, Size, in_box, size_text
from satpuzzle.words import quoted

_PROSE = re.compile(r"[^\W\d_]{2}:? [^\W_]{2}|[A-Z][a-z]{2}|(?i:solution|answer)|[a-z]{3}:")


def drawn_text(answer: str | Mapping[str, Any], board: Size, marks: Iterable[str] = ()) -> str:
    """The bare drawing. Lines of prose are left blank, so that the others keep their numbers.

    A title reads as words, with at least three different letters that are not all `marks`.
    """
    if not isinstance(answer, str):
        if "cells" in answer:
            return drawn(set(listed_cells(answer["cells"], board)), board, "*.")
        return _json_drawing(answer)
    lines = ["" if is_caption(line) else _without_separators(line) for line in answer.splitlines()]
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for number in filled[: -math.prod(board[::2])]:
        letters = set(filter(str.isalpha, lines[number]))
        if len(letters) < 3 or letters.issubset(marks) or len(lines[number]) == board[1]:
            break
        if not _PROSE.search(lines[number]):
            break
        lines[number] = ""
    return "\n".join(lines)


def numbers_in(text: str, prefix: str, wanted: str) -> Iterator[int]:
    """From lines of numbers, each perhaps after `prefix`. Prose is skipped above the first."""
    has_begun = False
    for number, line in enumerate(text.lower().splitlines(), 1):
        words = line.strip().removeprefix(prefix).replace(",", " ").split()
        if words and all(re.fullmatch("-?[0-9]{1,18}", word) for word in words):
            has_begun = True
            yield from map(int, words)
        elif words and has_begun and words[0] not in ("c", "#"):
            raise PuzzleError(f"expected {wanted}, not {quoted(line)}", line=number)


def other_size(size: Size, board: Size) -> str:
    return f"the answer is {size_text(size)} and the board is {size_text(board)}"


def is_caption(line: str) -> bool:
    """Such as "Answer:", or the line that `solve` prints above a solution."""
    return ":" in line and bool(re.search(r"[^\W\d_]{3}", line)) and bool(_PROSE.search(line))


def _without_separators(line: str) -> str:
    if not re.search("[,;\t]", line.strip()):
        return line
    cells = [field.strip(' "') for field in re.split("[,;\t]", line)]
    return "".join(cell or "." for cell in cells) if any(cells) else ""


def listed_cells(value: object, board: Size) -> list[Cell]:
    cells = cells_in(value) if value else []
    if cells is None or not all(in_box(cell, board) for cell in cells):
        raise PuzzleError(f"expected cells of the {size_text(board)} board, counted from 0")
    return cells


def _json_drawing(answer: Mapping[str, Any]) -> str:
    try:
        layers = answer["layers"] if "layers" in answer else [answer["rows"]]
        return "\n\n".join("\n".join(rows) for rows in layers)
    except (KeyError, TypeError):
        raise PuzzleError("a solution needs 'rows' or 'layers', as lists of strings") from None
