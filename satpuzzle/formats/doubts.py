"""Signs that a plain grid is not the clue board that it was taken for."""

import math
from collections.abc import Iterator, Sequence
from string import digits

from satpuzzle.families.clues.puzzle import NEIGHBOURS, Clues
from satpuzzle.formats.grid_lines import Line
from satpuzzle.geometry.staggering import AS_HEXAGONS, is_staggered

SUDOKU_SIDES = (4, 6, 9)


def doubts(
    board: Clues, rows: Sequence[Line], comments: Sequence[int], has_rule: bool
) -> Iterator[str]:
    """A stated rule settles what the grid is, but not what its marks mean."""
    if not has_rule and (sign := _sign_of_another_puzzle(board)):
        yield f"this grid is read as Minesweeper, but {sign}; `rule: minesweeper` confirms it"
    if is_staggered([row.text for row in rows]):
        yield AS_HEXAGONS
    if row := next((row for row in rows if "O" in row.cells), None):
        yield f"the letter O on line {row.number} is read as an empty cell, not as the clue 0"
    if any(map(_is_numbering, (board.rows[0], "".join(row[0] for row in board.rows)))):
        yield "the first row or column counts up like a heading, and is read as clues"
    if ruler := _ruler_among(rows):
        yield f"line {ruler.number} is read as a row of unknown cells; if it is a ruler, remove it"
    inside = [line for line in comments if rows[0].number < line < rows[-1].number]
    if inside and rows[0].number - 1 in comments:
        yield f"the board goes on past the comment on line {inside[0]}; a blank line would end it"


def _ruler_among(rows: Sequence[Line]) -> Line | None:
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
    if marks <= {"0", "1"}:
        return "it has no unknown cell (a 0/1 matrix is an exact cover in a file named .dlx)"
    if "." not in marks:
        return "it has no unknown cell"
    if marks.isdisjoint(digits):
        return "it has no clue"
    if _is_like_sudoku(board):
        return "no digit repeats in a row or a column, as in a Sudoku (`rule: sudoku`)"
    if (largest := int(max(marks & set(digits)))) > len(NEIGHBOURS[board.neighbours]):
        return f"no clue can be {largest} there (a Mosaic needs `rule: mosaic`)"
    return None


def _is_like_sudoku(board: Clues) -> bool:
    cells = "".join(board.rows)
    side = math.isqrt(len(cells))
    if side not in SUDOKU_SIDES or board.size not in ((side, side), (1, side * side)):
        return False
    if board.total is not None or not set(cells) <= set("." + digits[1 : side + 1]):
        return False
    lines = [cells[start::side] for start in range(side)]
    lines += [cells[start : start + side] for start in range(0, len(cells), side)]
    given = [line.replace(".", "") for line in lines]
    is_varied = len(set(cells) - {"."}) >= side - 1 and len(cells.replace(".", "")) >= side
    return is_varied and all(len(set(line)) == len(line) for line in given)


def _is_numbering(marks: str) -> bool:
    numbers = marks.removeprefix(".")
    return len(numbers) >= 3 and (digits.startswith(numbers) or digits[1:].startswith(numbers))
