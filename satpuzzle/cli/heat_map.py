"""Odds on the screen."""

from collections.abc import Iterator

from satpuzzle.cli.terminal import painted
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.odds import short_texts
from satpuzzle.families.picture import heat
from satpuzzle.geometry.cells import Cell
from satpuzzle.questions.odds import OddsResult
from satpuzzle.questions.results import Result

WIDEST_FRACTION = 7  # characters; past it the map shows percentages


def heat_map(result: Result) -> Iterator[str]:
    yield result.headline
    if not (isinstance(result, OddsResult) and result.count):
        return
    if not isinstance(board := result.puzzle, ClueBoard):
        yield from result.prose()
        return
    texts = short_texts(result.chances.values(), WIDEST_FRACTION)
    width = max([3, *map(len, texts.values())])

    def cell_text(cell: Cell) -> str:
        if cell not in result.chances:
            mark = board.drawing[cell].strip()
            return (mark and f"[{mark}]").rjust(width) + " "
        chance = result.chances[cell]
        return painted(texts[chance].rjust(width) + " ", heat(chance))

    rows, columns = board.size
    for row in range(rows):
        yield "".join(cell_text((row, column)) for column in range(columns)).rstrip()
    yield from result.prose()
