"""A plain grid as a clue board, and the signs that it is something else."""

import math
from collections.abc import Container, Mapping
from string import digits
from typing import Any

from satpuzzle import limits
from satpuzzle.board.frames import refuse_outside
from satpuzzle.board.rows import Row, require_rectangle, rows_in
from satpuzzle.board.spaces import without_spaces
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.clues.obstacles import excess_in
from satpuzzle.families.clues.puzzle import KEY, LEGEND, Clues
from satpuzzle.formats.plain.labels import counting_sides
from satpuzzle.formats.plain.one_line import has_no_repeats
from satpuzzle.formats.plain.record import Record
from satpuzzle.geometry.staggering import AS_HEXAGONS, is_staggered
from satpuzzle.words import listed, quoted

SUDOKU_SIDES = (4, 6, 9)

_UNKNOWN = {"", *".-_?"}
_MARKS = LEGEND | {"": ".", "\N{MIDDLE DOT}": "."}


def board_in(record: Record, keys: Mapping[str, Any], name: str) -> Clues:
    """Under a size line, "#" is a cell that is known to be empty."""
    if "board" not in keys and record.size:
        limits.CELLS.enforce(math.prod(size := record.size.size), "it has")
        keys = {**keys, "board": "\n".join(["." * size[1]] * size[0])}
    elif str(keys.get("lattice", "square")).strip().lower() == "square":
        if "lattice" not in keys and is_staggered(keys["board"].split("\n")):
            refuse_doubt(AS_HEXAGONS, row=0)
        refuse_outside(keys["board"])
        rows = rows_in(without_spaces(keys["board"], "", record.size and record.size.size[1]))
        marks = _MARKS | ({"#": "o"} if record.size else {})
        drawn = "\n".join([_marks_in(row, marks, "rule" in keys) for row in rows])
        require_rectangle(rows)
        _refuse_unclear_unknowns(rows)
        keys = {**keys, "board": drawn}
    return Clues.from_keys(keys, name)


def _refuse_unclear_unknowns(rows: list[Row]) -> None:
    """Programs differ in which marks are covered cells, and which are opened ones."""
    marks = set().union(*(row.cells for row in rows))
    for row in rows:
        own = _UNKNOWN.intersection(row.cells) | (marks & {"?"})
        if len(own - {""}) > 1 or own == {"", "?"}:
            cause = f"of {listed([repr(x or ' ') for x in sorted(own)])}, one may be an opened 0"
            refuse_doubt(
                f"{cause}; write 0 for that, and one mark for all unknown cells", row=row.number
            )
    if "#" in marks and marks.isdisjoint([*_UNKNOWN, *"*Ff"]):
        cause = "'#' may be unknown or known to be empty, as no other cell is unknown"
        refuse_doubt(
            f"{cause}; write '.' or 'o'", row=next(x.number for x in rows if "#" in x.cells)
        )


def _marks_in(row: Row, marks: Mapping[str, str], has_rule: bool) -> str:
    if "O" in row.cells:
        advice = "write 0 for the clue, or a small o for a cell that is known to be empty"
        refuse_doubt(f"the letter O may be a zero; {advice}", row=row.number)
    try:
        return "".join([marks[cell] for cell in row.cells])
    except KeyError as error:
        (mark,) = error.args
    cause = f"{mark!r} is not a cell; {KEY}"
    if mark in "Qq":
        cause = 'a plain grid is a clue board; queens go in a TOML file with kind = "chess"'
    elif len(mark) > 1:
        cause = f"{quoted(mark)} is not one cell; a clue is one digit, and unknown is '.'"
    if (mark[1:] or mark.isalpha()) and not has_rule:
        cause += "; without --rule, a grid is read as Minesweeper"
    raise PuzzleError(cause, row=row.number)


def refuse_doubts(board: Clues, record: Record, stated: Container[str]) -> None:
    if board.lattice != "square" or not (rows := record.rows):
        return
    if not record.size and may_have_headings(board):
        advice = "if it is part of the board, write 'size: {}x{}' above it".format(*board.size)
        cause = "the first row or column counts up like a heading"
        refuse_doubt(f"{cause}; {advice}", line=rows[0].number)
    if "rule" not in stated and (sign := _sign_of_another_puzzle(board)):
        advice = "name its genre with a line 'rule: NAME' or with --rule, even if it is minesweeper"
        refuse_doubt(f"this grid is hardly Minesweeper, as {sign}; {advice}", line=rows[0].number)


def may_have_headings(board: ClueBoard) -> bool:
    return any(counting_sides(board.rows))


def _sign_of_another_puzzle(board: Clues) -> str | None:
    marks = set(board.text) - {"\n"}
    if math.prod(board.size) == 1:
        return None
    if board.total is None and board.neighbours == "king":  # no other grid has those
        if _is_like_sudoku(board):
            return "no digit repeats in a row or a column, as in a Sudoku"
        if marks <= {"0", "1"}:
            return "it has no unknown cell (a 0/1 matrix is an exact cover in a file named .dlx)"
        if marks.isdisjoint(".*"):
            return "it has no unknown cell"
        if marks.isdisjoint(digits):
            return "it has no clue"
    return excess_in(board)


def _is_like_sudoku(board: Clues) -> bool:
    cells = "".join(board.rows)
    cells = cells if "." in cells else cells.replace("0", ".")
    side = math.isqrt(len(cells))
    if side not in SUDOKU_SIDES or board.size not in ((side, side), (1, side * side)):
        return False
    if not set(cells) <= set("." + digits[1 : side + 1]):
        return False
    is_varied = len(set(cells) - {"."}) >= side - 1 and len(cells.replace(".", "")) >= side
    return is_varied and has_no_repeats(cells)
