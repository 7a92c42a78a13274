"""A drawn or listed tiling, read back as placements."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from textwrap import dedent
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.answers import drawn_text
from satpuzzle.families.tiling.pieces import Placement, read_placement
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, in_prose, patch
from satpuzzle.geometry.drawing import read_layers
from satpuzzle.geometry.shapes import Shape, shape_of
from satpuzzle.graphs import share_out
from satpuzzle.words import counted

Region = tuple[Cell, ...]


def read_answer(puzzle: Tiling, answer: str | Mapping[str, Any]) -> frozenset[Placement] | str:
    if isinstance(answer, str) or "placements" not in answer:
        return _from_letters(puzzle, _letters(puzzle, answer))
    if not isinstance(answer["placements"], list):
        raise PuzzleError("'placements' must be a list")
    placements = [read_placement(entry, puzzle.stock) for entry in answer["placements"]]
    for placement, times in Counter(placements).items():
        if times > 1:
            return f"{in_prose(placement.cells[0])} is covered twice"
    if "rows" in answer or "layers" in answer:
        letters = _letters(puzzle, answer)
        for name, cells in placements:
            if len({letters.get(cell) or cell for cell in cells}) > 1:
                return f"the drawing does not show the {name} listed at {in_prose(cells[0])}"
    return frozenset(placements)


def _letters(puzzle: Tiling, answer: str | Mapping[str, Any]) -> dict[Cell, str]:
    lines = dedent(drawn_text(answer, puzzle.size)).splitlines()
    if not any(line[1::2].strip() for line in lines):
        lines = [line[::2] for line in lines]
    legend = {mark: mark for mark in set().union(*lines) if mark.isalnum()}
    legend |= dict.fromkeys(".+#-_ ", ".")
    drawing = read_layers("\n".join(lines), legend, "give each placement a letter")
    depth = (0,) * (len(puzzle.size) - len(drawing.size))
    return {cell + depth: mark for cell, mark in drawing.marks() if mark != "."}


def _from_letters(puzzle: Tiling, letters: dict[Cell, str]) -> frozenset[Placement] | str:
    named: dict[Shape, list[str]] = defaultdict(list)
    for name, shapes in puzzle.orientations.items():
        for shape in shapes:
            named[shape].append(name)
    given = {cells: [name] for name, cells in puzzle.placed}
    regions = list(_regions(letters, named))
    wishes = [given.get(region) or named.get(shape_of(region), []) for region in regions]
    for region, names in zip(regions, wishes):
        if not names:
            size, letter = counted(len(region), "cell"), letters[region[0]]
            return f"no piece may lie like {letter!r} ({size}) at {in_prose(region[0])}"
    most = len(regions)
    quotas = {
        n: (p.low, p.low + most if p.high is None else p.high) for n, p in puzzle.stock.items()
    }
    return frozenset(map(Placement, share_out(wishes, quotas), regions))


def _regions(letters: dict[Cell, str], shapes: Mapping[Shape, object]) -> Iterator[Region]:
    """A letter's cells are one placement if some piece has that shape; else each patch is one."""
    by_letter: dict[str, set[Cell]] = defaultdict(set)
    for cell, letter in letters.items():
        by_letter[letter].add(cell)
    for cells in by_letter.values():
        whole = shape_of(cells) in shapes
        for cell in sorted(cells):
            if cell in cells:
                region = set(cells) if whole else patch(cell, cells)
                cells -= region
                yield tuple(sorted(region))
