"""Plain text grids, which are clue boards, with or without a size line above."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial, reduce
from itertools import pairwise
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.families.clues.puzzle import KEY, LEGEND, Clues
from satpuzzle.formats.doubts import refuse_doubts
from satpuzzle.formats.entry import Entry, numbered
from satpuzzle.formats.grid_lines import Block, Line, blocks
from satpuzzle.formats.headings import Heading
from satpuzzle.geometry.staggering import AS_HEXAGONS, is_staggered
from satpuzzle.words import counted, quoted

_NUMBERS = re.compile(r"[0-9]{1,9}+((?:\s*+[,;]\s*+|\s++)[0-9]{1,9}+){0,2}")
DOUBLE_SPACED = 4  # so many boards of one equal row are more likely the rows of one board


class SizeLine(NamedTuple):
    """A way to read the first one or two lines."""

    lines: int
    rows: int
    columns: int
    total: int | None = None

    def fits(self, block: Block) -> bool:
        return len(block.rows) == self.lines + self.rows and self.fits_at(block.rows, 0)

    def fits_at(self, lines: list[Line], top: int) -> bool:
        """Whether the rows that it promises follow, if it is at the index `top`."""
        below = range(top + self.lines, top + self.lines + self.rows)
        has_room = len(below) > 0 and below[-1] < len(lines)
        return has_room and all(len(lines[index].cells) == self.columns for index in below)


def read(text: str, name: str, overrides: Mapping[str, Any]) -> list[Entry]:
    boards = list(_boards(blocks(text)))
    if not boards:
        raise PuzzleError(
            "there is no puzzle here: no grid, link or relation, and no TOML with a 'kind'; "
            "an exact cover needs a name that ends in .dlx"
        )
    _refuse_double_spacing(boards)
    return [
        Entry(title, partial(_load, board, boards[0], overrides, title, name))
        for title, board in zip(numbered(name, len(boards)), boards)
    ]


def _boards(found: list[Block]) -> Iterator[Block]:
    waiting = deque(part for block in found for part in _split_at_sizes(block))
    _drop_number_of_boards(waiting)
    while waiting:
        yield _gathered(waiting.popleft(), waiting)


def _split_at_sizes(block: Block) -> list[Block]:
    """Files that each start with a size line may have been joined with no blank line between."""
    rows, tops = block.rows, [0]
    if not _size_lines(rows[:2]) or _is_plain(block):
        return [block]
    while tops[-1] < len(rows):
        top = tops[-1]
        size = next((s for s in _size_lines(rows[top : top + 2]) if s.fits_at(rows, top)), None)
        if size is None:
            return [block]
        tops.append(top + size.lines + size.rows)
    parts = [Block(rows[top:end], has_size=True) for top, end in pairwise(tops)]
    parts[0].heading = block.heading
    return parts if len(parts) > 1 else [block]


def _drop_number_of_boards(waiting: deque[Block]) -> None:
    """A lone number that equals the number of grids below it is neither a size nor a row."""
    if not waiting:
        return
    first = waiting[0]
    if len(first.rows) == 1 and len(waiting) > 1 and _numbers(first.rows[0]) == [len(waiting) - 1]:
        waiting.popleft()
        waiting[0].heading = first.heading.joined(waiting[0].heading)
    elif _numbers(first.rows[0]) == [len(waiting)] and not _could_be_sized_or_plain(first):
        del first.rows[0]


def _gathered(block: Block, waiting: deque[Block]) -> Block:
    """A size line draws its rows together over blank lines."""
    sizes = _size_lines(block.rows)
    if len(block.rows) == 1 and sizes and waiting and not waiting[0].heading.settings:
        block = _joined(block, [waiting.popleft()])
    elif _is_plain(block):
        return block
    for size in sizes:
        taken, rows = [], len(block.rows)
        for other in waiting:
            fits = len(other.rows[0].cells) == size.columns and not other.heading.settings
            if rows >= size.lines + size.rows or not fits:
                break
            taken.append(other)
            rows += len(other.rows)
        if size.fits(joined := _joined(block, taken)):
            for _ in taken:
                waiting.popleft()
            return joined
    return block


def _joined(block: Block, others: list[Block]) -> Block:
    heading = reduce(Heading.joined, [other.heading for other in others], block.heading)
    return Block([row for part in (block, *others) for row in part.rows], heading, has_size=True)


def _load(
    block: Block, first: Block, overrides: Mapping[str, Any], title: str, source: str
) -> Clues:
    with from_source(source):
        size, heading = _size_of(block), block.heading
        rows = block.rows[size.lines if size else 0 :]
        text = "\n".join(_marks(rows, LEGEND | ({"#": "o"} if size else {}), bool(size)))
        if size and size.total is not None:
            heading = _with_total(heading, size.total, block.rows[0])
        make = partial(Clues, text, name=title)
        board = heading.board(make, first.heading, overrides, rows[0].number)
        stated = {*heading.settings, *overrides, *["size"] * bool(size)}
        refuse_doubts(board, rows, block.comments, stated)
    return board.with_remarks(is_guessed=True)


def _with_total(heading: Heading, total: int, line: Line) -> Heading:
    settings = {"total": (str(total), line.number)} | heading.settings
    if settings["total"][0] != str(total):
        cause = f"the size line gives a total of {total}, and a setting above it another"
        raise PuzzleError(cause, line=line.number)
    return replace(heading, settings=settings)


def _size_of(block: Block) -> SizeLine | None:
    """The reading of the first line that fits the lines below."""
    sizes, top = _size_lines(block.rows), block.rows[0]
    fitting = [size for size in sizes if size.fits(block)]
    plain = _is_plain(block) and not block.has_size
    if fitting and plain:
        raise PuzzleError(
            f"{quoted(top.bare)} could be the size of the grid or its first row; "
            "put a blank line after a size, or a size line above a row",
            line=top.number,
        )
    if fitting or plain or not sizes:
        return fitting[0] if fitting else None
    size, below = sizes[-1], block.rows[sizes[-1].lines :]
    if len({len(row.cells) for row in below}) > 1:
        return size if len(below) == size.rows else None  # the odd row is the fault
    raise PuzzleError(
        f"{quoted(top.bare)} is neither the size of the grid below, which has "
        f"{counted(len(below), 'row')} of {len(below[0].cells) if below else 0}, nor a row of it",
        line=top.number,
    )


def _size_lines(rows: list[Line]) -> list[SizeLine]:
    first = _numbers(rows[0])
    if len(first) != 1:
        return [SizeLine(1, *first)] if first else []
    second = _numbers(rows[1]) if len(rows) > 1 else []
    two_lines = [SizeLine(2, first[0], second[0])] if len(second) == 1 else []
    return [SizeLine(1, first[0], first[0]), *two_lines]


def _numbers(line: Line) -> list[int]:
    text = line.text.replace('"', "").rstrip(" \t,;").lstrip(" ")
    return list(map(int, re.findall("[0-9]+", text))) if _NUMBERS.fullmatch(text) else []


def _is_plain(block: Block) -> bool:
    """Whether the first line can be a row like the others."""
    top = block.rows[0].cells
    return max(map(len, top)) <= 1 and all(len(row.cells) == len(top) for row in block.rows)


def _could_be_sized_or_plain(block: Block) -> bool:
    return _is_plain(block) or any(size.fits(block) for size in _size_lines(block.rows))


def _marks(rows: list[Line], legend: Mapping[str, str], sized: bool) -> Iterator[str]:
    for row in rows:
        if strangers := set(row.cells) - legend.keys() - {""}:
            stranger = min(strangers, key=row.cells.index)
            raise PuzzleError(_not_a_cell(stranger, row), line=row.number)
    ((width, _),) = Counter(len(row.cells) for row in rows).most_common(1)
    for row in rows:
        if len(row.cells) != width:
            cause = f"this row has {counted(len(row.cells), 'cell')} and the others have {width}"
            hint = f"; {AS_HEXAGONS}" * is_staggered([row.text for row in rows])
            raise PuzzleError(cause + hint, line=row.number)
    if not sized:
        _refuse_stray_separators(rows)
    return ("".join([legend.get(cell, ".") for cell in row.cells]) for row in rows)


def _not_a_cell(stranger: str, row: Line) -> str:
    if re.fullmatch(r"[0-9]++\s*+[xX]\s*+[0-9]++", row.bare):
        return f"write the size {quoted(row.bare)} as ROWS COLS, with a space"
    if stranger in "Qq":
        return 'a plain grid is a clue board; queens go in a TOML file with kind = "chess"'
    if all(cell.isalpha() and cell not in LEGEND and cell not in "HhxX" for cell in row.cells):
        return (
            f"{quoted(row.bare)} is no row of clues; without --rule, a grid is read as Minesweeper"
        )
    if len(stranger) > 1:
        return f"{quoted(stranger)} is not one cell; a clue is one digit, and unknown is '.'"
    return f"{stranger!r} is not a cell; {KEY}"


def _refuse_stray_separators(rows: list[Line]) -> None:
    """Where '.' is written out, a whole row or edge of empty fields may be mere padding."""
    if not any("" in row.cells for row in rows):
        return
    written = [row for row in rows if any(row.cells)]
    if not any(LEGEND.get(cell) == "." for row in written for cell in row.cells):
        return
    if any("" in row.cells[1:-1] for row in written if all(row.cells[:1] + row.cells[-1:])):
        return
    advice = "write '.' there if these are unknown cells, or else remove the separators"
    for row in rows:
        if not any(row.cells):
            raise PuzzleError(f"this line has only separators; {advice}", line=row.number)
    for edge, side in ((0, "starts"), (-1, "ends")):
        if not any(row.cells[edge] for row in rows):
            raise PuzzleError(f"every row {side} with a separator; {advice}", line=rows[0].number)


def _refuse_double_spacing(boards: list[Block]) -> None:
    shapes = {(len(board.rows), len(board.rows[0].cells)) for board in boards}
    one_row = len(shapes) == 1 and len(boards[0].rows) == 1
    if one_row and len(boards) >= DOUBLE_SPACED and not boards[1].heading.settings:
        raise PuzzleError(
            "a blank line separates boards, and here one follows every row; "
            "remove them, or put a size line above each board",
            line=boards[0].rows[0].number + 1,
        )
