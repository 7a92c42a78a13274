"""Nonograms as `.non` files and as webpbn's XML. Those in several colours are refused."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import settings
from satpuzzle.families.base import Puzzle
from satpuzzle.formats.programs.sketch import Load, Sketch
from satpuzzle.words import counted, quoted

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

Clues = dict[str, list[str]]
"""For "rows" and "columns", the numbers of each line."""

COLOURED = "this Nonogram has several colours, and only those with one are read"


def non(text: str) -> list[Load]:
    lines = list(enumerate(map(str.strip, text.split("\n")), 1))
    parts = (list(x) for is_gap, x in groupby(lines, lambda x: x[1] == "====") if not is_gap)
    return [partial(_non, part) for part in parts if any(line for _, line in part)] or [
        partial(_non, [])
    ]


def _non(lines: list[tuple[int, str]], name: str, keys: Mapping[str, Any]) -> Puzzle:
    """As the format asks, a key that is not known is skipped."""
    values: dict[str, str] = {}
    below: dict[str, list[tuple[int, str]]] = {}
    key = ""
    for number, line in lines:
        if line[:1].isalpha():
            key, *value = line.lower().split(maxsplit=1)
            key = key.rstrip(":")
            if key in values and key in ("rows", "columns", "width", "height", "goal"):
                raise PuzzleError(f"{key} is given twice; part puzzles by '===='", line=number)
            values[key], below[key] = "".join(value).strip('"'), []
        elif key in ("rows", "columns") and not re.match(r"#\W*+[^\W\d_]{2}", line):
            below[key].append((number, line))
        elif re.fullmatch(r"[0-9].*+|[-.#x ]{2,}+", line):
            raise PuzzleError("this line stands under no 'rows' or 'columns'", line=number)
    for key in ("saved", "givens", "known", "rule", "rows", "columns"):
        if values.get(key):
            raise PuzzleError(f"what follows {quoted(key)} on its line is not read; remove it")
    size: dict[str, int] = {
        x: settings.whole(x, values[x]) for x in ("height", "width") if x in values
    }
    colours = {x for own in below.values() for _, line in own for x in _colours_in(line)}
    if len(colours) > 1 or len(set(goal := values.get("goal", "")) - {"0"}) > 1:
        raise PuzzleError(COLOURED)
    clues = {
        key: _clue_lines(key, below[key], size.get(side))
        for key, side in (("rows", "height"), ("columns", "width"))
        if key in below
    }
    width = size.get("width") or len(clues.get("columns", [])) or 1
    picture = [[x != "0" for x in goal[at : at + width]] for at in range(0, len(goal), width)]
    return _sketch(clues, picture).puzzle(name, keys)


def _colours_in(line: str) -> list[str]:
    return [colour for number, colour in re.findall("([0-9]++)([a-zA-Z]?)", line) if number != "0"]


def _clue_lines(key: str, lines: list[tuple[int, str]], wanted: int | None) -> list[str]:
    """A blank line is an empty clue, but it may also stand before the next key."""
    used = max((index + 1 for index, (_, line) in enumerate(lines) if line), default=0)
    if wanted is not None and not used <= wanted <= len(lines):
        found = counted(used if used > wanted else len(lines), "line")
        raise PuzzleError(f"there are {wanted} {key}, and {found} of clues for them")
    for number, line in lines:
        if re.sub(r"[0-9]++[a-zA-Z]?|[\s,]", "", line):
            raise PuzzleError(f"expected numbers such as 2,1, not {quoted(line)}", line=number)
    return [" ".join(re.findall("[0-9]+", line)) or "0" for _, line in lines[: wanted or used]]


def webpbn(text: str) -> list[Load]:
    from satpuzzle.formats.xml_file import parsed

    if not (puzzles := list(parsed(text).iter("puzzle"))):
        raise PuzzleError("this XML has no <puzzle>")
    return [partial(_webpbn, puzzle) for puzzle in puzzles]


def _webpbn(puzzle: "Element", name: str, keys: Mapping[str, Any]) -> Puzzle:
    if (kind := puzzle.get("type", "grid")) != "grid":
        raise PuzzleError(f"only grids are read, and this is a {quoted(kind)}")
    usual, paper = puzzle.get("defaultcolor", "black"), puzzle.get("backgroundcolor", "white")
    if len({count.get("color", usual) for count in puzzle.iter("count")}) > 1:
        raise PuzzleError(COLOURED)
    clues: Clues = {}
    for element in puzzle.findall("clues"):
        if (key := element.get("type", "")) in clues or key not in ("rows", "columns"):
            raise PuzzleError("expected one <clues> of the type rows, and one of the type columns")
        clues[key] = [_counts_in(line) for line in _children(element, "line")]
    blank = {x.get("char", ".") for x in puzzle.findall("color") if x.get("name") == paper} or {"."}
    goals = [x for x in puzzle.findall("solution") if x.get("type", "goal") == "goal"]
    image = goals[0].findtext("image", "") if goals else ""
    rows = ["".join(row.split()) for row in image.split("|") if row.strip()]
    if len(set("".join(rows)) - blank) > 1:
        raise PuzzleError(COLOURED)
    return _sketch(clues, [[x not in blank for x in row] for row in rows]).puzzle(name, keys)


def _children(element: "Element", tag: str) -> Iterator["Element"]:
    for text in element.text, *(child.tail for child in element):
        if text and text.strip():
            raise PuzzleError(f"{quoted(text.strip())} stands in no <{tag}>")
    for child in element:
        if child.tag != tag:
            raise PuzzleError(f"expected <{tag}> in <{element.tag}>, not {quoted(child.tag)}")
        yield child


def _counts_in(line: "Element") -> str:
    counts = [settings.whole("count", (x.text or "").strip()) for x in _children(line, "count")]
    return " ".join(map(str, counts)) or "0"


def _sketch(clues: Clues, goal: Sequence[Sequence[bool]]) -> Sketch:
    """The goal stands for any clues that are missing."""
    if len(set(map(len, goal))) > 1:
        raise PuzzleError("the rows of the goal differ in length")
    implied = {"rows": _runs_in(goal), "columns": _runs_in(list(zip(*goal)))} if goal else {}
    for key in {"rows", "columns"} - clues.keys() - implied.keys():
        raise PuzzleError(f"this Nonogram has no clues for its {key}, and no goal")
    rows, columns = ((implied | clues)[key] for key in ("rows", "columns"))
    sketch = Sketch("nonogram", (len(rows), len(columns)))
    sketch.put("left", rows)
    sketch.put("top", columns)
    if goal and implied != implied | clues:
        sketch.warnings.append("the file's goal does not fit its clues; only the clues are read")
    return sketch


def _runs_in(lines: Sequence[Sequence[bool]]) -> list[str]:
    runs = ([len(list(run)) for is_shaded, run in groupby(line) if is_shaded] for line in lines)
    return [" ".join(map(str, own)) or "0" for own in runs]
