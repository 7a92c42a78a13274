"""Odds on the screen."""

from collections.abc import Iterator

from satpuzzle.cli.terminal import painted
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import heat
from satpuzzle.geometry.cells import Cell, in_short
from satpuzzle.questions.odds import OddsResult, fraction_text, short_texts
from satpuzzle.questions.results import Result
from satpuzzle.words import first_of, listed, printable

WIDEST_FRACTION = 7  # characters; past it the map shows percentages
SAFEST_NAMED = 8


def heat_map(result: Result) -> Iterator[str]:
    yield result.headline
    if not (isinstance(result, OddsResult) and result.count):
        return
    texts = {chance: fraction_text(chance) for chance in set(result.chances.values())}
    if not isinstance(result.puzzle, ClueBoard):
        yield from (
            f"{printable(name)}: {texts[chance]}" for name, chance in result.chances.items()
        )
        return
    board, exact = result.puzzle, texts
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
    if safest := result.safest:
        names = first_of(list(map(in_short, safest)), SAFEST_NAMED)
        chance = result.chances[safest[0]]
        odds = f"a chance of {exact[chance]} ({float(chance):.1%})"
        yield f"Safest: {listed(names)}, with {odds if chance else 'no chance of an object'}."
