"""An explanation on the screen: each step's words, over the part of the board that it is about."""

import shutil
import textwrap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from satpuzzle.cli.terminal import drawn, painted
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import ALERT, FILLS, Colour
from satpuzzle.geometry.cells import SHORT_NAMES, Cell
from satpuzzle.questions.explanation import ExplainResult, Step
from satpuzzle.questions.results import Result
from satpuzzle.words import printable

LEGEND = "[ ] is a clue in use, ( ) a cell just decided, and r2c3 is row 2, column 3."
WHOLE_UP_TO = 10  # rows or columns; of a larger board, a step shows only its neighbourhood
PLAIN_TO_SEE = "locked candidates", "pattern", "lookahead"
WIDEST = 100

Emphasis = Mapping[Cell, tuple[str, Colour]]


def explanation(result: Result) -> Iterator[str]:
    yield result.headline
    if not isinstance(result, ExplainResult):
        return
    board = result.puzzle if isinstance(result.puzzle, ClueBoard) else None
    if board and result.clash:
        marked = dict.fromkeys([*result.clash.clues, *result.clash.flags], ("[]", ALERT))
        yield from _grid(board, {}, marked, marked)
    if board and result.steps:
        yield from _wrapped(LEGEND, "")
    elif result.view and result.steps:
        yield SHORT_NAMES
    decided: dict[Cell, str] = {}
    before = None
    for heading, workings, step in result.paragraphs():
        yield from [""] * bool(board or result.is_hint or not result.view or not before)
        yield from _wrapped(heading, "   ")
        yield from (f"     {printable(line)}" for line in workings)
        if board:
            decided |= {cell: "o*"[value] for cell, value in step.values.items()}
            now = {cell: decided[cell] for cell in step.values}
            yield from _step_on_board(
                step.position or board, now if step.position else decided, step
            )
        elif step.picture and (result.is_hint or _is_worth_a_picture(step, before)):
            indent = "" if step.has_pencil_marks else "     "
            yield from textwrap.indent(drawn(step.picture()), indent).split("\n")
        before = step
    if result.techniques is not None:
        yield ""
        if board and result.rows and any(step.position for step in result.steps):
            board, decided = replace(board, board=result.rows), {}
        if board:
            yield from _grid(board, decided, {}, [])
        elif result.view:
            yield from drawn(result.view).split("\n")
    for line in result.conclusion():
        yield from _wrapped(line, "")


def _is_worth_a_picture(step: Step, before: Step | None) -> bool:
    """Pencil marks are shown once for the steps that cross some out, one after another."""
    if step.has_pencil_marks and step.technique not in PLAIN_TO_SEE:
        return not (before and before.has_pencil_marks and _is_worth_a_picture(before, None))
    return step.technique == "deep"


def _step_on_board(board: ClueBoard, decided: Mapping[Cell, str], step: Step) -> Iterator[str]:
    marked = dict.fromkeys(step.cells, ("()", FILLS[3])) | dict.fromkeys(
        step.clues, ("[]", FILLS[2])
    )
    seen = [cell for clue in step.clues for cell in board.counted[clue]]
    return _grid(board, decided, marked, [*marked, *seen])


def _grid(
    board: ClueBoard, decided: Mapping[Cell, str], marked: Emphasis, focus: Collection[Cell]
) -> Iterator[str]:
    """With row and column numbers. A clue whose cell is decided stands beside its state."""
    rows, columns = (
        _window(side, [cell[axis] for cell in focus]) for axis, side in enumerate(board.size)
    )
    width = 2 if board.hides_a_picture else 1

    def cell_text(cell: Cell) -> str:
        own = board.drawing[cell]
        text = (own.strip(".") + decided.get(cell, "") or ".").center(width)
        if cell not in marked:
            return f" {text} "
        brackets, colour = marked[cell]
        return painted(text.join(brackets), colour)

    numbers = (f"{(column + 1) % 100:^{width + 2}}" for column in columns)
    yield ("        " + "".join(numbers)).rstrip()
    for row in rows:
        yield (f"{row + 1:7} " + "".join(cell_text((row, column)) for column in columns)).rstrip()


def _window(side: int, focus: list[int]) -> range:
    return range(side) if side <= WHOLE_UP_TO or not focus else range(min(focus), max(focus) + 1)


def _wrapped(text: str, indent: str) -> list[str]:
    width = min(shutil.get_terminal_size().columns, WIDEST)
    return textwrap.wrap(printable(text), width, subsequent_indent=indent)
