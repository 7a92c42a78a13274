"""Grids and margins as a program's source or output has them: in brackets, perhaps under a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import SIDES
from satpuzzle.language.notation import MARGIN_ALIASES
from satpuzzle.words import quoted

Numbered = tuple[int, str]
"""A line's number, and its text."""

_START = re.compile(
    r"[ \t]*+(?:Input: *+|- (?=\[))?"
    r"(?:(?P<name>[A-Za-z][][\w<>:*$,; ]{0,60}?)[ \t]*+"
    r"(?::?=|:(?![^=]*+=)|(?=\{\s*+(?:\{|$))))?[ \t]*+"
    r"(?:[\w.]{0,20}(?i:array)\( *+|vec!|(?:new \w++ ?)?(?:\[[0-9, ]*+\])++\w*+ ?(?=\{))?"
    r"(?P<open>[\[{]|\((?=\s*+\())"
)
_TOKEN = re.compile(
    r"(?P<skip>^\s*+- (?=\[)|(?<=[]}],) *+\#.*+|\s++|vec!"
    r"|//.*+|/\*.{0,200}?\*/|\#[ \t]++[^\W\d_]{2}.*+)"
    r"""|(?P<open>[\[{(])|(?P<close>[]})])|(?P<comma>[,;])"""
    r"""|(?:np\.\w++\((?P<wrapped>[^()]++)\))|(?P<cell>"[^"]*+"|'[^']*+'|[^][{}()\s,;"']++)|(?P<stray>.)"""
)
_COMMA = re.compile(r"\s*+,")
_END = re.compile(r"(?:dtype=[\w.]++)?[\s,;)]*+(?:(?://|#).*+)?")
_HEAD = re.compile(r"\s*+(?:Input: *+)?(\w++)\s*+[:=]\s*+")
_ANSWERS = ("solution", "solved", "answer", "output", "expected")
_NOTHING = ("", "none", "null", "nil", "nan", "na", "undefined")


@dataclass
class _Array:
    line: int
    items: list["_Array | Numbered"] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)
    """How many items stand before each ";", with which MATLAB ends a row."""
    is_apart: bool = False
    """Whether a blank line stands above it, as one may between two bands of boxes."""

    @property
    def parts(self) -> list["_Array"]:
        return [x for x in self.items if isinstance(x, _Array)]

    @property
    def cells(self) -> list[Numbered]:
        return [x for x in self.items if not isinstance(x, _Array)]

    @property
    def holds_boards(self) -> bool:
        """Not rows whose cells are lists of candidates, which differ in length."""
        rows = [row for board in self.parts for row in board.items]
        sizes = ({len(row.items) for row in board.parts} for board in self.parts)
        return (
            bool(rows)
            and all(isinstance(x, _Array) for x in rows)
            and all(len(x) == 1 for x in sizes)
        )


def as_rows(lines: list[Numbered]) -> Iterator[Numbered]:
    """Each array gives way to its rows, between bars. A named margin becomes one line."""
    lines, index, is_first = list(map(_without_indices, lines)), 0, True
    while index < len(lines):
        head = _HEAD.fullmatch(lines[index][1]) if index + 1 < len(lines) else None
        start = _START.match(lines[top := index + bool(head)][1])
        arrays, end = _arrays_at(lines, top, start.start("open")) if start else ([], index)
        if not (start and arrays) or (head and start["name"]):
            yield lines[index]
            index += 1
            continue
        name = head[1] if head else _name_in(start["name"] or "")
        if is_first or name.lower() not in _ANSWERS:
            yield from _written(arrays, name)
        index, is_first = end, False


def _without_indices(line: Numbered) -> Numbered:
    """R prints "[,1]" above a column and "[1,]" before a row. They are labels like any other."""
    return line[0], re.sub(r"\[,([0-9]++)\]|^\s*+\[([0-9]++),\](?= +\w)", r"c\1\2", line[1])


def _name_in(declaration: str) -> str:
    """As "grid" in "int grid[9][9]" and in "let grid: [[u8; 9]; 9]"."""
    words = re.findall(r"[A-Za-z]\w*+", re.sub(r"\[\w*+\]|(?<!:):(?!:).*+", "", declaration))
    return "".join(words[-1:])


def _arrays_at(lines: list[Numbered], index: int, column: int) -> tuple[list[_Array], int]:
    """Those that follow one another, and the index of the line after them. A title has none."""
    stack = [outer := _Array(lines[index][0])]
    if _is_prose(lines[index][1][column:]):
        return [], index
    for end in range(index, len(lines)):
        number, text = lines[end]
        if len(stack) == 1 and end > index and not re.match(r"\s*+(?:- )?[\[{]", text):
            return outer.parts, end
        indent = len(text) - len(text.lstrip())
        for token in _TOKEN.finditer(text, column if end == index else 0):
            if len(stack) == 1 and token.lastgroup not in ("open", "skip", "comma"):
                if not _END.fullmatch(text, token.start()):
                    raise PuzzleError(f"{quoted(token[0])} follows the list's end", line=number)
                break
            _take(stack, token, number)
            if token.lastgroup == "open" and len(stack) > 2 and token.start() == indent:
                stack[-1].is_apart = not lines[end - 1][1].strip()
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
    elif token.lastgroup in ("cell", "wrapped"):
        stack[-1].items.append((number, token[token.lastgroup]))
    elif token[0] == ";":
        stack[-1].breaks.append(len(stack[-1].items))
    elif token.lastgroup == "stray":
        raise PuzzleError("this quotation mark is not closed", line=number)
    elif token[0] == "," and _COMMA.match(token.string, token.end()):
        raise PuzzleError("a value is missing between two commas; write '.' or null", line=number)


def _written(arrays: list[_Array], name: str) -> Iterator[Numbered]:
    whole = arrays[0] if len(arrays) == 1 else _Array(arrays[0].line, [*arrays])
    if whole.parts and whole.cells:
        advice = "; put the keys of JSON in double quotes" * any(":" in x for _, x in whole.cells)
        raise PuzzleError(f"this list holds both lists and single values{advice}", line=whole.line)
    if name.lower() in (*SIDES, *MARGIN_ALIASES):
        entries = [" ".join(map(_cell, x.items)) or "0" for x in whole.parts]
        entries = entries or [_cell(x, may_be_list=True) for x in whole.cells]
        yield whole.line, f"{name}: {', '.join(entries)},"
        return
    if (
        arrays[1:]
        and arrays[0].line == arrays[1].line
        and not any(x.items[1:] or x.parts for x in arrays)
    ):
        whole.items = [x.items[0] if x.items else (x.line, ".") for x in arrays]  # as in [5][3][ ]
    yield from [(whole.line, f"{name}:")] * bool(name)
    for board in whole.parts if whole.holds_boards else [whole]:
        rows = list(_rows(board) if board.parts else _flat(board))
        yield from rows
        yield from [(rows[-1][0], "")] if rows else []


def _rows(board: _Array) -> Iterator[Numbered]:
    for row in board.parts:
        if not row.items:
            raise PuzzleError("this row has no cells", line=row.line)
        yield from [(row.line, "+---+")] * (row.is_apart and row is not board.items[0])
        yield row.line, f"| {' '.join(map(_cell, row.items))} |"


def _flat(board: _Array) -> Iterator[Numbered]:
    """Its values are whole rows in quotes, or cells with a row on each line, or all one row."""
    texts = [(number, text[1:-1]) for number, text in board.cells if text[0] in "\"'"]
    if len(texts) == len(board.cells) and all(len(text) > 2 for _, text in texts):
        yield from texts
        return
    rows = [_Array(n, list(cells)) for n, cells in groupby(board.cells, lambda cell: cell[0])]
    if board.breaks:
        ends = pairwise([0, *board.breaks, len(board.items)])
        yield from _rows(
            _Array(board.line, [_Array(board.line, board.items[a:b]) for a, b in ends if a < b])
        )
        return
    is_grid = len({len(row.items) for row in rows}) == 1 and len(rows[0].items) > 1
    yield from _rows(_Array(board.line, [*rows] if is_grid else [board]))


def _cell(cell: "_Array | Numbered", may_be_list: bool = False) -> str:
    if isinstance(cell, _Array):
        return "/".join(map(_cell, cell.items)) or "."
    number, text = cell
    text = text[1:-1].strip() if text[0] in "\"'" else re.sub(r"(?<=[0-9])\.0*+$", "", text)
    if re.search("[|,;]" if may_be_list else r"[\s|,;]", text):
        raise PuzzleError(f"{quoted(text)} is not one cell", line=number)
    return "." if text.lower() in _NOTHING else text.replace("\\\\", "\\")
