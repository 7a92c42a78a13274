"""A puzzle as a file: a plain grid where that can hold it, and else TOML."""

from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.formats.plain.doubts import may_have_labels
from satpuzzle.formats.plain.minesweeper import may_have_headings
from satpuzzle.formats.toml_file import toml_lines
from satpuzzle.geometry.cells import size_text
from satpuzzle.geometry.lattices import SQUARE


def puzzle_text(puzzle: Puzzle, genre_file: str | None = None) -> str:
    """Plain grids can be joined into one file. `genre_file` stands for a user's own genre."""
    keys = puzzle.settings()
    kind, rule = keys.pop("kind"), keys.get("rule")
    if isinstance(puzzle, ClueBoard):
        keys = {"rule": rule} | keys  # first, so that it can follow a board of another genre
        lines = [f"{key}: {x}" for key, x in keys.items() if key != "board" and x != "king"]
        if "lattice" not in keys and (min(puzzle.size) <= 2 or may_have_headings(puzzle)):
            lines += [" ".join(map(str, puzzle.size)), ""]
        return "\n".join([*lines, puzzle.text, ""])
    if kind != "grid" or not (genre_file or isinstance(rule, str)):
        return "".join(toml_lines(puzzle))
    from satpuzzle.grid.puzzle import Grid

    assert isinstance(puzzle, Grid)
    keys = {key: x for key, x in keys.items() if not x == puzzle.genre.settings.get(key) == 0}
    keys |= {key: "true" for key, x in keys.items() if x is True}
    keys = {key: str(x) for key, x in (keys | {"rule": genre_file or rule}).items()}
    is_oblong = keys.pop("size", None)
    board, grids = keys.pop("board"), {key: x for key, x in keys.items() if "\n" in x}
    lines = [f"{key}: {x}\n" for key, x in keys.items() if key not in grids]
    is_narrow = min(puzzle.size) <= 2 and puzzle.board.lattice == SQUARE
    is_headed = (
        "\n" in board
        and puzzle.board.lattice == SQUARE
        and may_have_labels(puzzle.genre, [row.split() for row in board.splitlines()])
    )
    if (
        "\n" not in board or is_narrow or is_headed or is_oblong
    ):  # where a row could be read as something else
        lines.append(f"size: {size_text(puzzle.size)}\n")
    lines += [board] * ("\n" in board)
    return "".join([*lines, *(f"{key}:\n{grid}" for key, grid in grids.items())])
