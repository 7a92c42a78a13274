"""Signs that a plain grid is not the clue board that it was taken for."""

import math
from collections.abc import Container, Sequence
from string import digits
from typing import Any

from satpuzzle.errors import refuse_doubt
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.clues.puzzle import NEIGHBOURS, Clues
from satpuzzle.geometry.cells import in_short
from satpuzzle.geometry.staggering import AS_HEXAGONS, is_staggered
from satpuzzle.words import counted

SUDOKU_SIDES = (4, 6, 9)


def refuse_doubts(
    board: Clues, rows: Sequence[Any], comments: Sequence[int], stated: Container[str]
) -> None:
    """`stated` has the keys that were given, and "size" for a size line."""
    top = rows[0].number
    if "lattice" not in stated and is_staggered([row.text for row in rows]):
        refuse_doubt(AS_HEXAGONS, line=top)
    if row := next((row for row in rows if "O" in row.cells), None):
        advice = "write 0 for the clue, or a small o for a cell that is known to be empty"
        refuse_doubt(f"the letter O may be a zero; {advice}", line=row.number)
    if "size" not in stated:
        _refuse_other_sizes(board, rows, comments)
    if "rule" not in stated and (sign := _sign_of_another_puzzle(board)):
        advice = "name its genre with a line 'rule: NAME' or with --rule, even if it is minesweeper"
        refuse_doubt(f"this grid is hardly Minesweeper, as {sign}; {advice}", line=top)


def may_have_headings(board: ClueBoard) -> bool:
    return any(map(_is_numbering, (board.rows[0], "".join(row[0] for row in board.rows))))


def _refuse_other_sizes(board: Clues, rows: Sequence[Any], comments: Sequence[int]) -> None:
    advice = "if it is part of the board, put the size line '{} {}' and a blank line above the grid"
    advice, top = advice.format(*board.size), rows[0].number
    if may_have_headings(board):
        refuse_doubt(f"the first row or column counts up like a heading; {advice}", line=top)
    if ruler := _ruler_among(rows):
        refuse_doubt(f"this may be a ruler or a row of unknown cells; {advice}", line=ruler.number)
    inside = [line for line in comments if top < line < rows[-1].number]
    if inside and top - 1 in comments:
        cause = "a new board may start at this comment; put a blank line above it, or remove it"
        refuse_doubt(cause, line=inside[0])


def _ruler_among(rows: Sequence[Any]) -> Any:
    """A row of dashes in a grid whose other rows have none."""
    for dash in "-_":
        dashed = [row for row in rows if dash in row.text]
        is_ruled = all(set(row.bare) == {dash} and len(row.bare) > 2 for row in dashed)
        if dashed and is_ruled and any("." in row.text for row in rows):
            return dashed[0]
    return None


def _sign_of_another_puzzle(board: Clues) -> str | None:
    marks = set(board.text) - {"\n"}
    if math.prod(board.size) == 1:
        return None
    if board.total is None and board.neighbours == "king":  # no other grid has those
        if marks <= {"0", "1"}:
            return "it has no unknown cell (a 0/1 matrix is an exact cover in a file named .dlx)"
        if marks.isdisjoint(".*"):
            return "it has no unknown cell"
        if marks.isdisjoint(digits):
            return "it has no clue"
        if _is_like_sudoku(board):
            return "no digit repeats in a row or a column, as in a Sudoku"
    return excess_in(board)


def excess_in(board: Clues) -> str | None:
    """Clues above the number of cells that they count. Just one at the edge may be a slip."""
    most = len(NEIGHBOURS[board.neighbours]) + board.hides_a_picture
    excessive = [at for at, clue in board.clues.items() if clue > len(board.counted[at])]
    for cell in excessive:
        if len(excessive) > 1 or board.clues[cell] > most:
            cells = counted(len(board.counted[cell]), "cell")
            return f"the {board.clues[cell]} at {in_short(cell)} counts only {cells}"
    return None


def _is_like_sudoku(board: Clues) -> bool:
    cells = "".join(board.rows)
    side = math.isqrt(len(cells))
    if side not in SUDOKU_SIDES or board.size not in ((side, side), (1, side * side)):
        return False
    if not set(cells) <= set("." + digits[1 : side + 1]):
        return False
    lines = [cells[start::side] for start in range(side)]
    lines += [cells[start : start + side] for start in range(0, len(cells), side)]
    given = [line.replace(".", "") for line in lines]
    is_varied = len(set(cells) - {"."}) >= side - 1 and len(cells.replace(".", "")) >= side
    return is_varied and all(len(set(line)) == len(line) for line in given)


def _is_numbering(marks: str) -> bool:
    numbers = marks.removeprefix(".")
    return len(numbers) >= 3 and (digits.startswith(numbers) or digits[1:].startswith(numbers))
