"""A scene as lines of text.

They are laid out on spots, which double the board's coordinates: a cell's are both odd, a
corner's both even, and the spots between are on the rulings. Empty rulings are left out
where all the others run from side to side.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest

from satpuzzle.geometry.cells import Cell, in_box, places_beside
from satpuzzle.geometry.lattice import Link, Point
from satpuzzle.pictures.marks import ALERT, INK, PAPER, Colour, Mark
from satpuzzle.pictures.scene import DARK, PEN, Scene

Spot = tuple[int, int]

STROKES = {(0, 1): "-=", (1, 0): "|H", (1, 1): "\\\\", (1, -1): "//"}
"""By direction, the letters for a line and for a double line."""
DOTTED = {"-": "~", "|": ":"}
GLYPHS = {"-": "─", "|": "│", "=": "═", "H": "║", "~": "┄", ":": "┆", "\\": "╲", "/": "╱"}  # noqa: RUF001
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"  # by the strokes above (1), below (2), left (4) and right (8)
_LOOKS = {"circle": "○", "disc": "●", "star": "★", "tent": "▲", "tree": "♣", "line": "●"}
BLANK = Mark(" ", " ", PAPER)
_SIDEWAYS, _UPRIGHT = ("-", "=", "~"), ("|", "H", ":")


def spot_of(point: Point) -> Spot:
    return int(2 * point[0] + 1), int(2 * point[1] + 1)


def way_of(line: Link) -> tuple[Spot, list[Spot]]:
    """Its direction, and the spots between its ends."""
    (top, left), (bottom, right) = map(spot_of, line)
    steps = max(bottom - top, abs(right - left))
    down, across = (bottom - top) // steps, (right - left) // steps
    return (down, across), [(top + n * down, left + n * across) for n in range(1, steps)]


def is_framed(scene: Scene) -> bool:
    """Margins of black cells, as in Kakuro, look like part of the board."""
    outside = [at for at in scene.tokens if not in_box(at, scene.size)]
    has_margins = scene.margins and not any(map(scene.fill, outside))
    return bool(scene.borders or scene.cages or has_margins or "parts" in scene.asks_for)


def marks_of(scene: Scene) -> list[list[Mark]]:
    return _Canvas(scene).rows()


class _Canvas:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._strokes: dict[Spot, Mark] = {}
        self._has_edges = bool(scene.asks_for & {"an edge", "a corner"})
        self._is_framed = is_framed(scene) and not self._has_edges
        self._draw_strokes()
        self._kept = self._kept_along(0), self._kept_along(1)
        self._cells = {place: self._cell(place) for place in {*scene.tokens, *scene.found}}
        self._wide = self._widest()
        self._fills = {
            cell: fill for cell in (*self._cells, *scene.tints) if (fill := scene.fill(cell))
        }
        self._ruled_columns = set(self._kept[1])

    def _draw_strokes(self) -> None:
        """What says most about the board is solid, and the other borders are dotted."""
        scene = self._scene
        cages = set().union(*map(scene.outline, scene.cages))
        is_answer_ruled = self._has_edges or "parts" in scene.asks_for
        self._rule(scene.borders, is_dotted=is_answer_ruled or bool(cages))
        self._rule(cages, is_dotted=is_answer_ruled)
        self._rule(scene.cuts, ink=PEN)
        if self._is_framed:
            outside = [
                at for side in ("top", "bottom", "left", "right") for at in self._margin(side)
            ]
            self._rule([(at, self._nearest_cell(at)) for at in outside])
        for line, number in scene.lines.items():
            direction, spots = way_of(line)
            letter = STROKES[direction][number > 1]
            self._strokes |= dict.fromkeys(spots, Mark(letter, GLYPHS[letter], PAPER, PEN))
            if number > 2:
                digit = str(number) if number < 10 else "?"
                self._strokes[spots[0]] = Mark(digit, digit, PAPER, PEN)
        for place in scene.marked:
            if type(place[0]) is tuple:
                spots = way_of(place)[1]
                self._strokes[spots[len(spots) // 2]] = Mark("x", "x", ALERT)
            else:
                self._strokes[spot_of(place)] = Mark("x", "x", ALERT)

    def _margin(self, side: str) -> list[Cell]:
        return places_beside(side, self._scene.size)

    def _nearest_cell(self, place: Cell) -> Cell:
        return tuple([min(max(at, 0), side - 1) for at, side in zip(place, self._scene.size)])

    def _rule(self, borders: Iterable[Link], is_dotted: bool = False, ink: Colour = INK) -> None:
        for one, other in borders:
            letter = "|" if one[0] == other[0] else "-"
            letter = DOTTED[letter] if is_dotted else letter
            spot = one[0] + other[0] + 1, one[1] + other[1] + 1
            self._strokes[spot] = Mark(letter, GLYPHS[letter], PAPER, ink)

    def _kept_along(self, axis: int) -> list[int]:
        scene, last = self._scene, 2 * self._scene.size[axis]
        if scene.asks_for - {"a cell"}:
            is_closed = self._is_framed or self._has_edges
            return list(range(not is_closed, last + is_closed))
        ruled = Counter(spot[axis] for spot in self._strokes if spot[axis] % 2 == 0)
        is_regular = set(ruled.values()) <= {scene.size[1 - axis]}  # as a Sudoku's boxes are
        return [index for index in range(last + 1) if index % 2 or index in ruled or not is_regular]

    def _widest(self) -> int:
        """A list above or below the board is stacked, and one beside it has room of its own."""
        words = [
            word
            for (_, column), mark in self._cells.items()
            if 0 <= column < self._scene.size[1]
            for word in mark.letter.split()
        ]
        return max(map(len, words), default=1)

    def _cell(self, place: Point) -> Mark:
        scene = self._scene
        fill = scene.fill(place) or (PAPER if in_box(place, scene.size) else None)
        found, token = scene.found.get(place, []), scene.tokens.get(place, "")
        symbols = found or scene.clues.get(place, [])
        letter = "/".join(symbol.text for symbol in found) or token
        texts = [text for look, text in symbols if not found or look == "text"]
        looks = [_LOOKS.get(look, look) for look, _ in symbols if len(_LOOKS.get(look, look)) == 1]
        glyph = "".join(texts) or "".join(looks) or (token if fill == DARK and found else "")
        if any(look in ("before", "after") for look, _ in symbols) or len(found) > 1:
            glyph = letter
        return Mark(
            letter, glyph[: len(letter)], fill, PAPER if fill == DARK else PEN if found else INK
        )

    def rows(self) -> list[list[Mark]]:
        rows = [
            *self._stacks("top"),
            *[[self._mark(row, column) for column in self._kept[1]] for row in self._kept[0]],
            *self._stacks("bottom"),
        ]
        first = len(list(self._stacks("top")))
        for side in filter(self._scene.margins.__contains__, ("left", "right")):
            marks = [self._outside(place) for place in self._margin(side)]
            wide = max(len(mark.letter) for mark in marks)
            at = {first + self._kept[0].index(2 * row + 1): mark for row, mark in enumerate(marks)}
            for index, row in enumerate(rows):
                mark = at.get(index, Mark("", ""))
                form = f"{{:>{wide}}} " if side == "left" else f" {{:<{wide}}}"
                padded = Mark(form.format(mark.letter), form.format(mark.glyph), *mark[2:])
                row.insert(0 if side == "left" else len(row), padded)
        return rows

    def _outside(self, place: Cell) -> Mark:
        return self._cells.get(place, Mark(".", " "))

    def _stacks(self, side: str) -> Iterator[list[Mark]]:
        if side not in self._scene.margins:
            return
        marks = [self._outside(place) for place in self._margin(side)]
        order = -1 if side == "top" else 1
        levels = list(zip_longest(*[mark.letter.split()[::order] for mark in marks], fillvalue=""))
        for words in levels[::order]:
            yield [
                self._padded(
                    column, marks[column // 2]._replace(letter=word, glyph=word.strip("."))
                )
                if column % 2
                else Mark(" ", " ")
                for column in self._kept[1]
                for word in [words[column // 2] if column % 2 else ""]
            ]

    def _mark(self, row: int, column: int) -> Mark:
        stroke = self._strokes.get((row, column))
        if row % 2 and column % 2:
            cell = row // 2, column // 2
            is_marked = stroke and stroke.fill == ALERT
            mark = (
                stroke if is_marked else self._cells.get(cell) or stroke or self._joint(row, column)
            )
            left, right = (self._line_at(row, column + step) for step in (-1, 1))
            return self._padded(column, mark or self._empty(cell), left, right)
        if not row % 2 and not column % 2:
            corner = (row - 1) / 2, (column - 1) / 2
            mark = stroke or self._cells.get(corner) or self._joint(row, column)
            dot = Mark("+", "·", PAPER) if self._has_edges else self._blank(row, column)
            mark = mark or dot
            return Mark(mark.letter[-1], mark.glyph[-1:] or " ", mark.fill or PAPER, mark.ink)
        mark = stroke or self._blank(row, column)
        if not column % 2:
            return mark
        beside = mark if mark.letter in _SIDEWAYS else None
        return self._padded(column, mark, beside, beside)

    def _empty(self, cell: Cell) -> Mark:
        return Mark(
            " " if self._has_edges else ".",
            " " if self._has_edges else "·",
            self._scene.fill(cell) or PAPER,
        )

    def _blank(self, row: int, column: int) -> Mark:
        """On a ruling, with the fill that the cells round it share."""
        if (fill := self._fills.get((row // 2, column // 2))) is None:
            return BLANK
        cells = [(r // 2, c // 2) for r in (row - 1, row) for c in (column - 1, column)]
        return Mark(" ", " ", fill) if set(map(self._fills.get, cells)) == {fill} else BLANK

    def _line_at(self, row: int, column: int) -> Mark | None:
        stroke = self._strokes.get((row, column))
        return stroke if stroke and stroke.letter in _SIDEWAYS else None

    def _joint(self, row: int, column: int) -> Mark | None:
        """Where strokes meet."""
        get = self._strokes.get
        near = (
            get((row - 1, column)),
            get((row + 1, column)),
            get((row, column - 1)),
            get((row, column + 1)),
        )
        arms = [
            stroke if stroke and stroke.letter in letters else None
            for stroke, letters in zip(near, (_UPRIGHT, _UPRIGHT, _SIDEWAYS, _SIDEWAYS))
        ]
        if not (first := next(filter(None, arms), None)):
            return None
        shape = sum(1 << bit for bit, arm in enumerate(arms) if arm)
        if shape in (3, 12):
            return first._replace(letter="+") if self._has_edges else first
        return Mark("+", _JOINTS[shape], PAPER, first.ink)

    def _padded(
        self, column: int, mark: Mark, left: Mark | None = None, right: Mark | None = None
    ) -> Mark:
        """To a cell's width, with a gap after it, and one before it if a ruling is there."""
        return _widened(mark, self._wide + (column - 1 in self._ruled_columns), left, right)


@lru_cache(maxsize=4096)
def _widened(mark: Mark, wide: int, left: Mark | None, right: Mark | None) -> Mark:
    left, right = left or BLANK, right or BLANK
    letter = mark.letter.rjust(wide, left.letter) + right.letter
    return Mark(letter, mark.glyph.rjust(wide, left.glyph) + right.glyph, mark.fill, mark.ink)
