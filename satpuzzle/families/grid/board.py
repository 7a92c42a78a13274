"""One board of a genre: a puzzle's keys, read into the clues that stand at each place."""

import math
from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, refuse_doubt, under_key
from satpuzzle.families import settings
from satpuzzle.families.grid import groups, margins, staggered
from satpuzzle.families.grid.clue_kinds import SIDES, ClueKind
from satpuzzle.families.grid.genre import SCATTERED, Genre
from satpuzzle.families.grid.groups import LETTERS, NONE
from satpuzzle.families.grid.rows import (
    NO_CELL,
    Row,
    as_square,
    boxes_in,
    refuse_drawn_walls,
    require_rectangle,
    rows_in,
)
from satpuzzle.geometry.cells import Cell, Size, box, in_short, size_text
from satpuzzle.geometry.drawing import SHAPES, filled, read_size
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.geometry.lattices import LATTICES, SQUARE
from satpuzzle.geometry.staggering import AS_HEXAGONS, WAYS, first_way, is_staggered
from satpuzzle.words import counted

Regions = list[tuple[Cell, ...]]


class Board:
    def __init__(self, genre: Genre, keys: Mapping[str, Any]) -> None:
        self.genre = genre
        self.drawn_boxes: set[Size] = set()
        """The heights and widths of any boxes that bars or gaps draw; 0 where they show none."""
        self._may_scatter = SCATTERED in genre.layout_keys and settings.flag(
            SCATTERED, keys.get(SCATTERED, False)
        )
        self.settings = {
            name: settings.whole(name, keys[name]) if name in keys else default
            for name, default in genre.settings.items()
        }
        self._read_lattice({key: keys[key] for key in genre.layout_keys if key in keys})
        self.legends = genre.legends_on(self.lattice)
        self._margins: margins.Margins = {}
        for side in keys.keys() & genre.margins:
            with under_key(side):
                entries = margins.entries(side, keys[side], self.legends[side].has_lists)
            self._margins[side] = [(entry or "0" * self._has_lists, None) for entry in entries]
        sizes, grids = self._drawings(keys)
        self.size = self._size(sizes)
        self.cells = list(box(self.size)) if self.lattice == SQUARE else self._cells(grids)
        self.clues: dict[str, dict[Cell, Any]] = {name: {} for name in genre.clues}
        """By kind, the value at each place."""
        self.groups: dict[str, Regions] = {}
        """The regions or the paths of each such kind that is given."""
        self.tokens: dict[str, dict[Cell, str]] = {key: {} for key in self.legends}
        """By grid or margin, the one spelling of each place that is not empty."""
        for grid, rows in grids.items():
            with under_key(grid):
                self._read_grid(grid, rows)
        for side in genre.margins:
            with under_key(side if side in keys else "board"):
                self._read_margin(side)
        for kind in genre.clues.values():
            with under_key(kind.grid):
                self._read_groups(kind, keys, is_drawn=bool(grids) and self.lattice == SQUARE)

    def keys(self) -> dict[str, Any]:
        """The keys of a puzzle file, in their one spelling."""
        genre = self.genre
        keys: dict[str, Any] = {k: v for k, v in self.settings.items() if v is not None}
        for side in genre.margins:
            entries = [self.tokens[side].get(at, ".") for at in margins.places(side, self.size)]
            keys[side] = (", " if self.legends[side].has_lists else " ").join(entries)
        if self.lattice.name != genre.lattice:
            keys["lattice"] = self.lattice.name
        if self.lattice.pointers:
            keys["first"] = first_way(self.cells, self.lattice)
        keys["board"] = size_text(self.size) if self.lattice == SQUARE else self._drawn("board")
        keys |= {grid: self._drawn(grid) for grid in filter(self.tokens.get, genre.grids)}
        for kind in genre.clues.values():
            if kind.type == "paths" and (paths := self.groups[kind.name]):
                keys[kind.grid] = " ".join("-".join(map(in_short, path)) for path in paths)
            elif kind.is_partial and self.groups.get(kind.name) == [] and self._has_clues:
                keys.setdefault(kind.grid, NONE)
            is_scattered = groups.is_scattered(kind, self.groups.get(kind.name, ()), self.lattice)
            if is_scattered and SCATTERED in genre.layout_keys:
                keys[SCATTERED] = True
        return keys

    def changed(
        self, clues: Mapping[str, Mapping[Cell, Any]], regions: Mapping[str, Regions] = {}
    ) -> "Board":
        """A copy with these values for some kinds of clue, and these groups. It is not checked."""
        board, kinds = copy(self), self.genre.clues
        board.clues = self.clues | {name: dict(values) for name, values in clues.items()}
        board.groups, board.tokens = self.groups | dict(regions), {key: {} for key in self.tokens}
        together: dict[tuple[str, Cell], dict[str, Any]] = {}
        for name, values in board.clues.items():
            for place, value in values.items():
                key = self.side_of.get(place, kinds[name].grid)
                together.setdefault((key, place), {})[name] = value
        for (key, place), shown in together.items():
            board.tokens[key][place] = self.legends[key].written(shown)
        for name, cells in board.groups.items():
            if kinds[name].type == "regions":
                board._set_regions(kinds[name], cells)
        return board

    @cached_property
    def side_of(self) -> dict[Cell, str]:
        return {at: side for side in self.genre.margins for at in margins.places(side, self.size)}

    @property
    def extent(self) -> str:
        """Its size in words."""
        is_square = self.lattice == SQUARE
        return size_text(self.size) if is_square else counted(len(self.cells), self.lattice.name)

    def _drawn(self, grid: str) -> str:
        if self.lattice != SQUARE:
            return staggered.drawn(self.tokens[grid], self.cells, self.lattice)
        more = self.genre.is_on_corners(grid)
        tokens = {tuple(whole_place(at)): token for at, token in self.tokens[grid].items()}
        return drawn(tokens, (self.size[0] + more, self.size[1] + more))

    def _read_lattice(self, keys: Mapping[str, Any]) -> None:
        genre, self._is_lattice_named = self.genre, "lattice" in keys
        self.lattice = LATTICES[
            settings.one_of("lattice", keys.get("lattice", genre.lattice), LATTICES)
        ]
        self._shape = settings.one_of("shape", keys.get("shape", "box"), SHAPES)
        self._first = settings.one_of("first", keys["first"], WAYS) if "first" in keys else None
        if self._first and not self.lattice.pointers:
            raise settings.wrong("first", self._first, f"no such key on {self.lattice.name}s")
        needs = {
            "its board is square": genre.is_square,
            "it has clues in the margins": genre.margins,
            "it has clues on corners": any(map(genre.is_on_corners, genre.grids)),
        }
        for cause in filter(needs.get, needs) if self.lattice != SQUARE else ():
            raise PuzzleError(f"{genre.name} cannot lie on {self.lattice.name}s, as {cause}")

    def _cells(self, grids: Mapping[str, list[Row]]) -> list[Cell]:
        cells: dict[str, list[Cell]] = {
            grid: [
                (r, c)
                for r, row in enumerate(rows)
                for c, x in enumerate(row.cells)
                if x != NO_CELL
            ]
            for grid, rows in grids.items()
        }
        for grid, own in cells.items():
            if odd := set(own).symmetric_difference(first := next(iter(cells.values()))):
                with under_key(grid):
                    cause = (
                        f"only one of this grid and the board has a cell at {in_short(min(odd))}"
                    )
                    raise PuzzleError(cause, row=grids[grid][min(odd)[0]].number)
        return first

    def _filled(self, size: Size) -> list[Row]:
        """The rows of an empty board."""
        drawing = filled(size, ".", self.lattice, self._shape)
        limits.GENRE_CELLS.enforce(drawing.count("."), "it has")
        if self.lattice.pointers:
            self._first = self._first or first_way(drawing.cells("."), self.lattice)
        return [Row(0, list(row.ljust(drawing.size[1])), []) for row in drawing.layers[0]]

    @property
    def _has_clues(self) -> bool:
        return any(self.tokens.values()) or any(self.groups.values())

    def _may_be_none(self, grid: str) -> bool:
        kind = self.genre.regions_in(grid)
        return bool(kind and kind.is_partial and kind.name not in self.genre.defaults)

    @property
    def _has_lists(self) -> bool:
        return any(self.legends[side].has_lists for side in self.genre.margins)

    def _drawings(self, keys: Mapping[str, Any]) -> tuple[dict[str, Size], dict[str, list[Row]]]:
        sizes, grids = {}, {}
        for grid in filter(keys.__contains__, self.genre.grids):
            text = _as_text(grid, keys[grid])
            if text.strip().lower() == NONE and self._may_be_none(grid):
                continue
            with under_key(grid):
                size = _size_in(text)
                if size and (self.lattice, self._shape) == (SQUARE, "box"):
                    sizes[grid] = size
                    continue
                if grid == "board" and not size and self._shape != "box":
                    raise PuzzleError(f"with shape = {self._shape!r} this is a size, not a drawing")
                may_have_margins = grid == "board" and not self._margins
                grids[grid] = rows = (
                    self._filled(size) if size else self._rows(text, may_have_margins)
                )
                less = self.genre.is_on_corners(grid)
                sizes[grid] = len(rows) - less, len(rows[0].cells) - less
        return sizes, grids

    def _rows(self, text: str, may_have_margins: bool) -> list[Row]:
        if self.lattice != SQUARE:
            return staggered.rows_in(text, self.lattice, self._first)
        is_settled = self._is_lattice_named or self.genre.margins
        if not is_settled and is_staggered(text.splitlines()):
            refuse_doubt(AS_HEXAGONS, row=0)
        refuse_drawn_walls(text, may_have_margins and bool(self.genre.margins))
        rows = rows_in(text)
        if may_have_margins and self.genre.margins:
            peeled = margins.peeled_lists if self._has_lists else margins.peeled
            whole, (rows, self._margins) = rows, peeled(rows, self.genre.margins)
            if not self._has_lists:
                margins.require_a_clue(self._margins, self.legends, whole)
        elif self.genre.is_square and rows and len(rows[0].cells) != len(rows):
            filled = [row for row in rows if any(row.cells)]  # a spreadsheet may add empty rows
            inner = [
                row
                for row in rows
                if filled and filled[0].number <= row.number <= filled[-1].number
            ]
            rows = as_square(rows_in(text, is_compact=True)) or as_square(inner or rows) or rows
        require_rectangle(rows)
        if self.genre.defaults:
            self.drawn_boxes.add(boxes_in(text, rows))
        return rows

    def _size(self, sizes: dict[str, Size]) -> Size:
        lengths = {side in ("top", "bottom"): len(x) for side, x in self._margins.items()}
        if not sizes and len(lengths) < 2:
            raise PuzzleError("the key 'board' is missing: a drawing, or a size such as 9x9")
        size = next(iter(sizes.values())) if sizes else (lengths[False], lengths[True])
        for grid, other in sizes.items():
            if other != size:
                with under_key(grid):
                    raise PuzzleError(
                        f"this is {size_text(other)}, and the board {size_text(size)}"
                    )
        with under_key(next(iter(sizes), "board")):
            limits.GENRE_CELLS.enforce(math.prod(size) // self.lattice.stride, "it has")
            if 0 in size:
                raise PuzzleError("the board has a side of 0")
            if self.genre.is_square and size[0] != size[1]:
                raise PuzzleError(f"a {self.genre.name} is square, and this is {size_text(size)}")
        return size

    def _read_grid(self, grid: str, rows: list[Row]) -> None:
        if kind := self.genre.regions_in(grid):
            if rows[0].ends:  # or else it was given as a size
                self._set_regions(
                    kind, groups.regions_in(rows, kind, self.lattice, self._may_scatter)
                )
            return
        shift: Any = 0.5 if self.genre.is_on_corners(grid) else 0
        for number, row in enumerate(rows):
            for column, token in enumerate(row.cells):
                if token not in (".", NO_CELL):
                    self._place(grid, (number - shift, column - shift), token, row.number)

    def _read_margin(self, side: str) -> None:
        places = margins.places(side, self.size)
        entries = self._margins.get(side, [(".", None)] * len(places))
        if len(entries) != len(places):
            lines = counted(len(places), "row" if side in ("left", "right") else "column")
            advice = "; put commas between them" * self._has_lists
            raise PuzzleError(f"this has {counted(len(entries), 'clue')} for {lines}{advice}")
        for place, (token, row) in zip(places, entries):
            self._place(side, place, token, row)

    def _place(self, key: str, place: Cell, token: str, row: int | None) -> None:
        legend = self.legends[key]
        try:
            values = legend.read(token)
        except PuzzleError as error:
            error.row, error.key = row, ()
            raise
        if values and (key not in SIDES or not self._is_frame(values)):
            self.tokens[key][place] = legend.written(values)
            for name, value in values.items():
                self.clues[name][place] = value

    def _is_frame(self, values: Mapping[str, Any]) -> bool:
        """Whether it is only the black cell that would carry a clue, as in Kakuro's margins."""
        kinds = self.genre.clues
        carriers = {kind.also for kind in kinds.values()}
        return all(name in carriers and kinds[name].draw == "black" for name in values)

    def _set_regions(self, kind: ClueKind, regions: Regions) -> None:
        self.groups[kind.name] = regions
        for index, cells in enumerate(regions):
            label = LETTERS[index] if len(regions) <= len(LETTERS) else str(index + 1)
            self.tokens[kind.grid] |= dict.fromkeys(cells, label)

    def _read_groups(self, kind: ClueKind, keys: Mapping[str, Any], is_drawn: bool) -> None:
        """Only an empty board, which is given by its size, may lack its regions unasked."""
        if kind.type == "paths":
            text, cells = _as_text("", keys.get(kind.grid, "")), set(self.cells)
            paths = groups.paths_in(text, kind, cells, self.lattice, self._may_scatter)
            self.groups[kind.name] = paths
        elif kind.type == "regions" and not (
            self.tokens[kind.grid] or kind.name in self.genre.defaults
        ):
            has_paths = any(keys.get(key) for key in self.genre.paths)
            is_begun = is_drawn or has_paths or any(self.tokens.values())
            if is_begun and not (kind.is_partial and kind.grid in keys):
                advice = f", or write '{kind.grid}: {NONE}'" * kind.is_partial
                refuse_doubt(f"this grid is missing; give each cell its region's letter{advice}")
            self.groups[kind.name] = []


def drawn(tokens: Mapping[Cell, str], size: Size) -> str:
    wide, columns = max(map(len, tokens.values())), size[1]
    cells = [tokens.get(cell, ".").rjust(wide) for cell in box(size)]
    form = "| {} |\n" if columns == 1 < wide else "{}\n"  # or "12" would be two cells
    return "".join(
        form.format(" ".join(cells[n : n + columns])) for n in range(0, len(cells), columns)
    )


def _as_text(key: str, value: object) -> str:
    """From text, a size, or rows that are text or lists of clues with None for none."""
    rows = settings.members(value)
    if rows is None:
        return settings.picture(key, value)
    if len(rows) == 2 and all(type(side) is int for side in rows):
        return size_text(tuple(rows))
    lines = []
    for row in rows:
        if (cells := settings.members(row)) is None:
            lines.append(settings.text(key, row))
        else:
            lines.append(f"| {' '.join('.' if x in (None, '') else str(x) for x in cells)} |")
    return "\n".join(lines) + "\n"


def _size_in(text: str) -> Size | None:
    """A drawing of one row, such as "121", has to end in a line break or have spaces."""
    is_short = len(text.strip()) <= 3 or not text.strip().isdecimal()
    size = read_size(text) if is_short and "\n" not in text else None
    if size and len(size) != 2:
        raise PuzzleError(f"a genre's board is flat, and this is {size_text(size)}")
    return size
