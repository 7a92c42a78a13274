"""Grids and margins as a program's source or output has them: in brackets, perhaps under a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from satpuzzle import limits
from satpuzzle.board.margins import ALIASES
from satpuzzle.errors import PuzzleError
from satpuzzle.language.clue_kinds import SIDES
from satpuzzle.words import quoted

Numbered = tuple[int, str]
"""A line's number, and its text."""

_START = re.compile(
    r"[ \t]*+(?:(?P<name>[A-Za-z][][\w<>:*$ ]{0,60}?)[ \t]*+(?:=|:=?)[ \t]*+)?"
    r"(?:(?:[\w.]{0,20}(?i:array)\(|new [][\w ]{1,30})[ \t]*+)?(?P<open>[\[{]|\((?=\s*+\())"
)
_TOKEN = re.compile(
    r"""(?P<skip>\s++|vec!|//.*+|\#[ \t]++[^\W\d_]{2}.*+)|(?P<open>[\[{(])|(?P<close>[]})])"""
    r"""|(?P<comma>[,;])|(?P<cell>"[^"]*+"|'[^']*+'|[^][{}()\s,;"']++)|(?P<stray>.)"""
)
_END = re.compile(r"(?:,\s*+dtype=[\w.]++)?[\s,;)]*+(?:(?://|#).*+)?")
_NOTHING = ("", "none", "null", "nil", "nan", "undefined")


@dataclass
class _Array:
    line: int
    items: list["_Array | Numbered"] = field(default_factory=list)

    @property
    def depth(self) -> int:
        depths = {x.depth if isinstance(x, _Array) else 0 for x in self.items} or {0}
        if len(depths) > 1:
            raise PuzzleError("this list holds both lists and single values", line=self.line)
        return 1 + min(depths)

    @property
    def parts(self) -> list["_Array"]:
        return [x for x in self.items if isinstance(x, _Array)]

    @property
    def cells(self) -> list[Numbered]:
        return [x for x in self.items if not isinstance(x, _Array)]


def as_rows(lines: list[Numbered]) -> Iterator[Numbered]:
    """Each array gives way to its rows, between bars. A named margin becomes one line."""
    index = 0
    while index < len(lines):
        start = _START.match(lines[index][1])
        arrays, end = _arrays_at(lines, index, start.start("open")) if start else ([], index)
        if start and arrays:
            names = re.findall(r"\w+", re.sub(r"\[\w*\]", "", start["name"] or ""))
            is_headed = index and re.fullmatch(r"\s*+\w++\s*+[:=]\s*+", lines[index - 1][1])
            above = re.findall(r"\w+", lines[index - 1][1]) if is_headed and not names else []
            yield from _written(arrays, "".join(names[-1:]), "".join(names[-1:] or above).lower())
        else:
            yield lines[index]
        index = max(end, index + 1)


def _arrays_at(lines: list[Numbered], index: int, column: int) -> tuple[list[_Array], int]:
    """Those that follow one another, and the index of the line after them. None for a title."""
    stack = [outer := _Array(lines[index][0])]
    if _is_prose(lines[index][1][column:]):
        return [], index
    for end in range(index, len(lines)):
        number, text = lines[end]
        if len(stack) == 1 and end > index and not re.match(r"\s*+[\[{]", text):
            return outer.parts, end
        for token in _TOKEN.finditer(text, column if end == index else 0):
            if len(stack) == 1 and token.lastgroup not in ("open", "skip", "comma"):
                if not _END.fullmatch(
                    text,
                    text.rfind(",", 0, token.start()) if "dtype" in token[0] else token.start(),
                ):
                    raise PuzzleError(f"{quoted(token[0])} follows the list's end", line=number)
                break
            _take(stack, token, number)
    if len(stack) > 1:
        raise PuzzleError("this list is not closed", line=stack[-1].line)
    return outer.parts, len(lines)


def _is_prose(text: str) -> bool:
    """As "[Puzzle]" and "[1] Monday" are."""
    title = re.fullmatch(r"""[\[{][^][{},;"']*+[]}][^][{}]*+""", text)
    words = re.findall(r"[^\W\d_]{3,}+", text) if title else []
    return any(word.lower() not in _NOTHING for word in words)


def _take(stack: list[_Array], token: re.Match[str], number: int) -> None:
    if token.lastgroup == "open":
        limits.ARRAY_DEPTH.enforce(len(stack), "this list has")
        stack[-1].items.append(inner := _Array(number))
        stack.append(inner)
    elif token.lastgroup == "close":
        stack.pop()
    elif token.lastgroup == "cell":
        stack[-1].items.append((number, token[0]))
    elif token.lastgroup == "stray":
        raise PuzzleError("this quotation mark is not closed", line=number)
    elif token[0] == "," and re.compile(r"\s*+,").match(token.string, token.end()):
        raise PuzzleError("a value is missing between two commas; write '.' or null", line=number)


def _written(arrays: list[_Array], name: str, key: str) -> Iterator[Numbered]:
    whole = arrays[0] if len(arrays) == 1 else _Array(arrays[0].line, [*arrays])
    if (depth := whole.depth) > 3 or (depth == 3 and (key in SIDES or key in ALIASES)):
        raise PuzzleError("these lists lie too deep for a board or a margin", line=whole.line)
    if key in SIDES or key in ALIASES:
        entries = [" ".join(map(_cell, x.cells)) or "0" for x in whole.parts]
        entries = entries or [_cell(x, may_be_list=True) for x in whole.cells]
        yield whole.line, f"{name}: " * bool(name) + ", ".join(entries) + ","
        return
    yield from [(whole.line, f"{name}:")] * bool(name)
    for board in whole.parts if depth == 3 else [whole]:
        rows = list(_rows(board) if board.parts else _flat(board))
        yield from rows
        yield from [(rows[-1][0], "")] if rows else []


def _rows(board: _Array) -> Iterator[Numbered]:
    for row in board.parts:
        if not row.items:
            raise PuzzleError("this row has no cells", line=row.line)
        yield row.line, f"| {' '.join(map(_cell, row.cells))} |"


def _flat(board: _Array) -> Iterator[Numbered]:
    """Its values are whole rows in quotes, or cells with a row on each line, or all one row."""
    texts = [(number, text[1:-1]) for number, text in board.cells if text[0] in "\"'"]
    if len(texts) == len(board.cells) and all(len(text) > 2 for _, text in texts):
        yield from texts
        return
    rows = [_Array(n, list(cells)) for n, cells in groupby(board.cells, lambda cell: cell[0])]
    is_grid = len({len(row.items) for row in rows}) == 1 and len(rows[0].items) > 1
    yield from _rows(_Array(board.line, [*rows] if is_grid else [board]))


def _cell(cell: Numbered, may_be_list: bool = False) -> str:
    number, text = cell
    text = text[1:-1].strip() if text[0] in "\"'" else re.sub(r"(?<=[0-9])\.0*+$", "", text)
    if re.search("[|,;]" if may_be_list else r"[\s|,;]", text):
        raise PuzzleError(f"{quoted(text)} is not one cell", line=number)
    return "." if text.lower() in _NOTHING else text.replace("\\\\", "\\")
