"""A clue board as a system of equations, with a lettered grid in comments beside it."""

from collections.abc import Iterator, Mapping
from itertools import count, product, zip_longest
from string import ascii_lowercase

from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.geometry.cells import Cell

BESIDE_UP_TO = 60  # characters; longer equations come last, below the grid


def lines(puzzle: Clues) -> Iterator[str]:
    names = dict(zip(puzzle.unknown, _names()))
    equations = list(_equations(puzzle, names)) or ["0 = 0"]
    short = [equation for equation in equations if len(equation) <= BESIDE_UP_TO]
    width = max(map(len, short), default=0)
    for equation, row in zip_longest(short, _lettered_grid(puzzle, names), fillvalue=""):
        yield f"{equation:{width}}    # {row}\n" if row else f"{equation}\n"
    yield from (f"{equation}\n" for equation in equations if len(equation) > BESIDE_UP_TO)


def _names() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))


def _equations(puzzle: Clues, names: Mapping[Cell, str]) -> Iterator[str]:
    known = set(puzzle.known)
    sums = [(puzzle.counted[cell], clue) for cell, clue in puzzle.clues.items()]
    if puzzle.total is not None:
        sums.append(([*names, *known], puzzle.total))
    for cells, number in sums:
        terms = [names[cell] for cell in sorted(cells) if cell in names]
        missing = number - len(known.intersection(cells))
        if terms or missing:
            yield f"{' + '.join(terms) or 0} = {missing}"
    if unseen := sorted(set(names).difference(*(cells for cells, _ in sums))):
        yield f"{' + '.join(map(names.__getitem__, unseen))} >= 0"  # or they would not count


def _lettered_grid(puzzle: Clues, names: Mapping[Cell, str]) -> list[str]:
    """A Mosaic's clue stands after its cell's name. A cell known to be empty is "-"."""
    texts = [
        names.get(cell, "") + mark.strip(".").replace("o", "-")
        for cell, mark in puzzle.drawing.marks()
    ]
    width, columns = max(map(len, texts)), puzzle.size[1]
    rows = (texts[start : start + columns] for start in range(0, len(texts), columns))
    return [" ".join(text.rjust(width) for text in row) for row in rows]
