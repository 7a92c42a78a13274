"""Plain text grids, which are clue boards, with or without a size line above."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.families.clues.puzzle import KEY, LEGEND, Clues
from satpuzzle.formats.entry import Entry
from satpuzzle.formats.grid_lines import Block, Line, blocks
from satpuzzle.words import counted, quoted

_NUMBERS = re.compile(r"[0-9]{1,9}(\s*[\s,;]\s*[0-9]{1,9}){0,2}")
DOUBLE_SPACED = 4  # so many boards of one equal row are more likely the rows of one board


class SizeLine(NamedTuple):
    """A way to read the first one or two lines."""

    lines: int
    rows: int
    columns: int
    total: int | None = None

    def fits(self, block: Block) -> bool:
        below = block.rows[self.lines :]
        return len(below) == self.rows > 0 and all(len(row.cells) == self.columns for row in below)


def read(text: str, name: str, overrides: Mapping[str, Any]) -> list[Entry]:
    boards = list(_boards(blocks(text)))
    if not boards:
        raise PuzzleError("there is no puzzle here: no grid, and no TOML with a 'kind'")
    _refuse_double_spacing(boards)
    names = [f"{name} #{n}" for n in range(1, len(boards) + 1)] if len(boards) > 1 else [name]
    return [
        Entry(title, partial(_load, board, boards[0], overrides, title, name))
        for title, board in zip(names, boards)
    ]


def _boards(found: list[Block]) -> Iterator[Block]:
    waiting = deque(found)
    _drop_number_of_boards(waiting)
    while waiting:
        yield _gathered(waiting.popleft(), waiting)


def _drop_number_of_boards(waiting: deque[Block]) -> None:
    """A lone number that equals the number of grids below it is neither a size nor a row."""
    if not waiting:
        return
    first = waiting[0]
    if len(first.rows) == 1 and len(waiting) > 1 and _numbers(first.rows[0]) == [len(waiting) - 1]:
        waiting.popleft()
        waiting[0].settings = first.settings | waiting[0].settings
    elif _numbers(first.rows[0]) == [len(waiting)] and not _could_be_sized_or_plain(first):
        del first.rows[0]


def _gathered(block: Block, waiting: deque[Block]) -> Block:
    """A size line draws its rows together over blank lines."""
    sizes = _size_lines(block)
    if len(block.rows) == 1 and sizes and waiting and not waiting[0].settings:
        block = replace(block, rows=block.rows + waiting.popleft().rows, has_size=True)
    elif _is_plain(block):
        return block
    for size in sizes:
        joined, taken = replace(block, rows=list(block.rows), has_size=True), 0
        while len(joined.rows) < size.lines + size.rows and taken < len(waiting):
            joined.rows += waiting[taken].rows
            taken += 1
        if size.fits(joined) and not any(waiting[index].settings for index in range(taken)):
            for _ in range(taken):
                waiting.popleft()
            return joined
    return block


def _load(
    block: Block, first: Block, overrides: Mapping[str, Any], title: str, source: str
) -> Clues:
    with from_source(source):
        size = _size_of(block)
        rows = block.rows[size.lines if size else 0 :]
        board = "\n".join(_marks(rows, LEGEND | ({"#": "o"} if size else {}), bool(size)))
        keys: dict[str, Any] = {key: value for key, (value, _) in block.settings.items()}
        if size and size.total is not None:
            _add_total(keys, size.total, block.rows[0])
        for key in sorted(first.settings.keys() - keys.keys() - overrides.keys() - {"total"}):
            cause = f"the first board sets its {key} and this one does not; set it here too"
            raise PuzzleError(f"{cause}, or give --{key}", line=rows[0].number)
        _heed_title(block, keys | dict(overrides))
        try:
            return Clues(board, **keys | dict(overrides), name=title)
        except PuzzleError as error:
            key = error.key[0] if error.key else ""
            if key not in overrides:
                error.line = block.settings.get(key, ("", rows[0].number))[1]
            raise


def _heed_title(block: Block, keys: Mapping[str, Any]) -> None:
    """A title is not read, so one that names a setting which is not made would mislead."""
    has_total = "total" in keys or str(keys.get("rule")).lower() == "tentaizu"
    for key, (value, line) in block.hints.items():
        if key not in keys and not (has_total and (key == "total" or value == "tentaizu")):
            advice = f"write it as '{key}: {value}' on a line of its own, or give --{key}"
            raise PuzzleError(f"a title sets nothing; {advice}", line=line)


def _add_total(keys: dict[str, Any], total: int, line: Line) -> None:
    if keys.setdefault("total", str(total)) != str(total):
        cause = f"the size line gives a total of {total}, and a setting above it another"
        raise PuzzleError(cause, line=line.number)


def _size_of(block: Block) -> SizeLine | None:
    """The reading of the first line that fits the lines below."""
    sizes, top = _size_lines(block), block.rows[0]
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


def _size_lines(block: Block) -> list[SizeLine]:
    first = _numbers(block.rows[0])
    if len(first) != 1:
        return [SizeLine(1, *first)] if first else []
    second = _numbers(block.rows[1]) if len(block.rows) > 1 else []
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
    return _is_plain(block) or any(size.fits(block) for size in _size_lines(block))


def _marks(rows: list[Line], legend: Mapping[str, str], sized: bool) -> Iterator[str]:
    for row in rows:
        if strangers := set(row.cells) - legend.keys() - {""}:
            stranger = min(strangers, key=row.cells.index)
            raise PuzzleError(_not_a_cell(stranger, row), line=row.number)
    ((width, _),) = Counter(len(row.cells) for row in rows).most_common(1)
    for row in rows:
        if len(row.cells) != width:
            cause = f"this row has {counted(len(row.cells), 'cell')} and the others have {width}"
            raise PuzzleError(cause, line=row.number)
    if not sized:
        _refuse_stray_separators(rows)
    return ("".join([legend.get(cell, ".") for cell in row.cells]) for row in rows)


def _not_a_cell(stranger: str, row: Line) -> str:
    if re.fullmatch(r"[0-9]+\s*[xX]\s*[0-9]+", row.bare):
        return f"write the size {quoted(row.bare)} as ROWS COLS, with a space"
    if stranger in "Qq":
        return 'a plain grid is a clue board; queens go in a TOML file with kind = "chess"'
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
    if one_row and len(boards) >= DOUBLE_SPACED and not boards[1].settings:
        raise PuzzleError(
            "a blank line separates boards, and here one follows every row; "
            "remove them, or put a size line above each board",
            line=boards[0].rows[0].number + 1,
        )
