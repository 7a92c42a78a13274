"""An explanation on the screen: each step's words, over the part of the board that it is about."""

import shutil
import textwrap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from satpuzzle.cli.terminal import painted
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import ALERT, FILLS, Colour
from satpuzzle.geometry.cells import Cell, in_short
from satpuzzle.questions.explanation import ExplainResult, Step
from satpuzzle.questions.results import Result
from satpuzzle.words import first_of, listed, printable

LEGEND = "[ ] is a clue in use, ( ) a cell just decided, and r2c3 is row 2, column 3."
WHOLE_UP_TO = 10  # rows or columns; of a larger board, a step shows only its neighbourhood
GUESSES_NAMED = 8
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
    decided: dict[Cell, str] = {}
    for number, step in enumerate(result.steps, 1):
        yield ""
        yield from _wrapped(f"{number}. ({step.technique}) {step.sentence}", "   ")
        yield from (f"     {printable(line)}" for line in step.workings)
        if board:
            decided |= {cell: "o*"[value] for cell, value in step.values.items()}
            now = {cell: decided[cell] for cell in step.values}
            yield from _step_on_board(
                step.position or board, now if step.position else decided, step
            )
    if result.techniques is not None:
        yield ""
        if board and result.rows and any(step.position for step in result.steps):
            board, decided = replace(board, board=result.rows), {}
        yield from _summary(result, board, decided)
    elif result.is_hint and not result.steps and result.status == "open":
        yield "No cell is forced: a guess is needed."


def _step_on_board(board: ClueBoard, decided: Mapping[Cell, str], step: Step) -> Iterator[str]:
    marked = dict.fromkeys(step.cells, ("()", FILLS[3])) | dict.fromkeys(
        step.clues, ("[]", FILLS[2])
    )
    seen = [cell for clue in step.clues for cell in board.counted[clue]]
    return _grid(board, decided, marked, [*marked, *seen])


def _summary(
    result: ExplainResult, board: ClueBoard | None, decided: Mapping[Cell, str]
) -> Iterator[str]:
    if board:
        yield from _grid(board, decided, {}, [])
    kinds = listed(
        [f"{number} {technique}" for technique, number in (result.techniques or {}).items()]
    )
    shares = {"clues": result.clue_density, "objects": result.object_density}
    densities = [f"{what} on {share:.0%}" for what, share in shares.items() if share is not None]
    summary = [f"Grade: {result.grade}.", f"Steps: {kinds or 'none'}."]
    summary += [f"There are {listed(densities)} of the cells."] if densities else []
    yield from _wrapped(" ".join(summary), "")
    if result.undecided:
        yield from _wrapped(_where_to_guess(result.undecided, board), "")


def _where_to_guess(undecided: list[Cell], board: ClueBoard | None) -> str:
    names = list(map(str, undecided))
    if board:
        seen = {cell for cells in board.counted.values() for cell in cells}
        names = [in_short(cell) for cell in sorted(undecided, key=lambda cell: cell not in seen)]
    named = listed(first_of(names, GUESSES_NAMED))
    return f"A guess is needed: {named} can go either way. `satpuzzle odds` gives the chances."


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
