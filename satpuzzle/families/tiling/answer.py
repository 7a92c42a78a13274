"""A drawn or listed tiling, read back as placements."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.answers import drawn_text
from satpuzzle.families.tiling.pieces import Laid, read_placement
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, in_prose, moved, patch
from satpuzzle.geometry.drawing import from_lines, lines_in, read_layers
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.graphs import share_out
from satpuzzle.words import counted

Region = tuple[Cell, ...]


def read_answer(puzzle: Tiling, answer: str | Mapping[str, Any]) -> frozenset[Laid] | str:
    if isinstance(answer, str) or "placements" not in answer:
        return _from_letters(puzzle, _letters(puzzle, answer))
    if not isinstance(answer["placements"], list):
        raise PuzzleError("'placements' must be a list")
    placements = [_coloured(puzzle, read_placement(x, puzzle.stock)) for x in answer["placements"]]
    for placement, times in Counter(placements).items():
        if times > 1:
            return f"{in_prose(placement.cells[0])} is covered twice"
    if "rows" in answer or "layers" in answer:
        letters = _letters(puzzle, answer)
        for name, cells, *_ in placements:
            if len({letters.get(cell) or cell for cell in cells}) > 1:
                return f"the drawing does not show the {name} listed at {in_prose(cells[0])}"
    return frozenset(placements)


def _coloured(puzzle: Tiling, placement: Laid) -> Laid:
    """If its colours are not stated, any that fit will do."""
    is_bare = placement.piece in puzzle.stock and puzzle.stock[placement.piece].colours
    if not is_bare or placement.colours or not all(map(puzzle.has, placement.cells)):
        return placement
    return _fitting(puzzle, placement.cells).get(placement.piece, placement)


def _fitting(puzzle: Tiling, cells: Region) -> dict[str, Laid]:
    """By piece, a way to cover the cells. Failing that, ways for the rule checker to turn down."""
    ways = puzzle.ways.on(cells)
    return {way.piece: way for way in [x for x in ways if not puzzle.objection(x)] or ways}


def _letters(puzzle: Tiling, answer: str | Mapping[str, Any]) -> dict[Cell, str]:
    lines, key = lines_in(drawn_text(answer, puzzle.size)), "give each placement a letter"
    legend = {mark: mark for mark in set().union(*lines) if mark.isalnum()}
    legend |= dict.fromkeys(".+#-_^ ", ".")
    if puzzle.geometry.stride == 1 and not any(line[1::2].strip() for line in lines):
        lines = [line[::2] for line in lines]
    is_square = puzzle.geometry == SQUARE
    drawing = (
        read_layers("\n".join(lines), legend, key) if is_square else from_lines(lines, legend, key)
    )
    depth = (0,) * (len(puzzle.size) - len(drawing.size))
    letters = {cell + depth: mark for cell, mark in drawing.marks() if mark != "."}
    indent = 0, puzzle.drawing.indent, 0
    return letters if is_square else {moved(cell, indent): x for cell, x in letters.items()}


def _from_letters(puzzle: Tiling, letters: dict[Cell, str]) -> frozenset[Laid] | str:
    if strays := [cell for cell in letters if puzzle.lattice and not puzzle.has(cell)]:
        return f"{letters[strays[0]]!r} at {in_prose(strays[0])} is not on the board"
    given = {placement.cells: {placement.piece: placement} for placement in puzzle.placed}
    regions = list(_regions(puzzle, letters))
    wishes = [given.get(region) or _fitting(puzzle, region) for region in regions]
    for region, ways in zip(regions, wishes):
        if not ways:
            size, letter = counted(len(region), "cell"), letters[region[0]]
            return f"no piece may lie like {letter!r} ({size}) at {in_prose(region[0])}"
    most = len(regions)
    quotas = {
        n: (p.low, p.low + most if p.high is None else p.high) for n, p in puzzle.stock.items()
    }
    return frozenset(map(dict.__getitem__, wishes, share_out(list(map(list, wishes)), quotas)))


def _regions(puzzle: Tiling, letters: dict[Cell, str]) -> Iterator[Region]:
    """A letter's cells are one placement if some piece has that shape; else each patch is one."""
    by_letter: dict[str, set[Cell]] = defaultdict(set)
    for cell, letter in letters.items():
        by_letter[letter].add(cell)
    for cells in by_letter.values():
        whole = puzzle.ways.on(tuple(sorted(cells)))
        for cell in sorted(cells):
            if cell in cells:
                region = set(cells) if whole else patch(cell, cells, puzzle.beside)
                cells -= region
                yield tuple(sorted(region))
