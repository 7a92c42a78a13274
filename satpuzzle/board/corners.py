"""A grid with only a + or a dot at each corner, as a Slitherlink is often drawn."""

import re
from collections.abc import Sequence

from satpuzzle.errors import refuse_doubt

SIGN = re.compile(r"(?m)^ *+([+.\N{MIDDLE DOT}])(?: ++\1)++ *+\n(?!.*\1)")


def with_bars(lines: Sequence[str], signs: str) -> list[str]:
    """The same lines, with each such grid as a ruled table."""
    drawn, top = list(lines), 0
    while top < len(lines):
        corners = lines[top].rstrip()
        rows = _rows_under(lines, top) if SIGN.match(f"{corners}\n") else []
        if corners[-1:] not in signs and any(lines[n].strip() for n in rows):
            gaps = [n for n in rows if len(lines[n]) < len(corners) - 2 and not lines[n].strip()]
            if gaps and len(rows) > max(len(corners.split()) - 1, 2):
                cause = "this may be a row with no clue, or a gap between two boards"
                refuse_doubt(f"{cause}; write '-' in a cell, or a title", row=gaps[0])
            ruler = re.sub("[^ ]", "+", corners.lstrip()).replace(" ", "-").rjust(len(corners))
            for n in rows:
                places = zip(corners, lines[n].ljust(len(corners)))
                cells = "".join(mark if corner == " " else "|" for corner, mark in places)
                drawn[n - 1 : n + 2] = ruler, cells, ruler
        top = rows[-1] + 2 if rows else top + 1
    return drawn


def _rows_under(lines: Sequence[str], top: int) -> list[int]:
    """The indices of the lines that each lie between two such lines of corners."""
    corners, rows = lines[top].rstrip(), []
    for n in range(top + 1, len(lines) - 1, 2):
        row = lines[n].rstrip()
        is_between = len(row) < len(corners) and all(" " in pair for pair in zip(row, corners))
        if not is_between or corners[-1] in row or lines[n + 1].rstrip() != corners:
            break
        rows.append(n)
    return rows
