"""The text of an exact cover: Knuth's line of items and lines of options, or a 0/1 matrix."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.files import lines_of
from satpuzzle.words import counted, quoted

_BITS = re.compile(r"[01\s,;]++")
_TABLE_RULE = re.compile(r"(?m)^[ \t]*+\|(?:[ \t:]*+-++[ \t:]*+\|){2,}+[ \t]*+$")
_BOXED_ROW = re.compile(r"\s*+\|(?=.*[.0-9])[-.?_*0-9oOfF| \t]++(?<=[| \t])$", re.MULTILINE)
_EMPTY_FIELD = re.compile(r"^[,;]|[,;\t] *+[,;]|\t\t")
_TIMES = re.compile(r"([0-9]{1,9})(?::([0-9]{1,9}))?\|([^|]+)")

Lines = list[tuple[int, str]]


class Matrix(NamedTuple):
    primary: list[str]
    secondary: list[str]
    options: dict[int, list[str]]
    """By their numbers in the file, from 1. An item may have a colour, as in "room:east"."""
    warnings: list[str]
    times: dict[str, tuple[int, int]]
    """The least and the most options that each primary item takes."""

    def uses(self, number: int) -> list[tuple[str, str]]:
        """An option's items, each with its colour or with ""."""
        return [word.partition(":")[::2] for word in self.options[number]]


def looks_like(text: str) -> bool:
    """It starts with a comment, and is not a table, whose lines all start as one does."""
    if not text.lstrip().startswith("|") or _TABLE_RULE.search(text):
        return False
    return bool(re.search(r"(?m)^[ \t]*+[^|\s]", text)) and not _BOXED_ROW.match(text)


def parse(text: str) -> Matrix:
    limits.enforce_on_words(text, "|", "its options have")
    if _BITS.fullmatch(text):
        limits.LITERALS.enforce(text.count("1"), "its rows have")
    lines = [(row, _without_comment(line)) for row, line in enumerate(lines_of(text)) if line]
    lines = [(row, line) for row, line in lines if line]
    if not lines:
        raise PuzzleError("there is no line of items")
    if not all(_BITS.fullmatch(line) for _, line in lines):
        return _from_names(lines)
    if re.search("[,;]", lines[0][1]):
        return _from_bits(lines)
    try:
        matrix = _from_names(lines)
    except PuzzleError:
        return _from_bits(lines)
    if len({len(_bits(line)) for _, line in lines}) == 1:
        advice = "put commas between bits, or end a line of names with ' |'"
        refuse_doubt(f"this could be the items' names or a row of bits; {advice}", row=lines[0][0])
    return matrix


def written(matrix: Matrix) -> Iterator[str]:
    """As Knuth's programs read it."""
    primary = [x if n == (1, 1) else f"{n[0]}:{n[1]}|{x}" for x, n in matrix.times.items()]
    yield "| items, and then an option a line\n"
    yield " ".join([*primary, "|", *matrix.secondary]) + "\n"
    yield from (" ".join(option) + "\n" for option in matrix.options.values())


def _without_comment(line: str) -> str:
    line = line.strip()
    if line.startswith(("|", "//")):
        return ""
    return line.partition(" //")[0]


def _from_names(lines: Lines) -> Matrix:
    (top, items), *rest = lines
    primary, secondary = _divided(items, rest)
    times = [_with_times(word, top) for word in primary]
    matrix = Matrix([name for name, _ in times], secondary, {}, [], dict(times))
    known = set(_checked_names(matrix.primary + secondary, top))
    options = []
    for row, line in rest:
        options.append((row, line.split()))
        for name in _checked_names(_bare(line, matrix, row), row):
            if name not in known:
                cause = f"{quoted(name)} is not on the line of items, which is line {top + 1}"
                raise PuzzleError(cause, row=row)
    return _with_options(matrix, options)


def _divided(items: str, options: Lines) -> tuple[list[str], list[str]]:
    """The primary and the secondary items. In "1 2|3" the bar parts them, if 2 is an item."""
    words = items.split()
    counted = [x for x in map(_TIMES.fullmatch, words) if x]
    if len(counted) == items.count("|") == 1 and not counted[0][2]:
        is_an_item = any(counted[0][1] in line.split() for _, line in options)
        counted = [] if is_an_item and counted[0][1] not in words else counted
    kept = {x[0] for x in counted}
    words = [part for x in words for part in ([x] if x in kept else x.replace("|", " | ").split())]
    bar = words.index("|") if "|" in words else len(words)
    return words[:bar], words[bar + 1 :]


def _with_times(word: str, row: int) -> tuple[str, tuple[int, int]]:
    if not (parts := _TIMES.fullmatch(word)):
        return word, (1, 1)
    low, high = int(parts[1]), int(parts[2] or parts[1])
    if high < low:
        raise PuzzleError(f"the multiplicity of {quoted(word)} runs backwards", row=row)
    return parts[3], (low, high)


def _bare(option: str, matrix: Matrix, row: int) -> list[str]:
    """Its items without their colours."""
    if ":" not in option:
        return option.split()
    uses = [word.partition(":") for word in option.split()]
    for name, sign, colour in uses:
        if sign and (name in matrix.times or not colour):
            cause = "only a secondary item can have a colour" if colour else "its colour is missing"
            raise PuzzleError(f"{quoted(name + sign + colour)}: {cause}", row=row)
    _checked_names(list({colour for *_, colour in uses}), row)
    return [name for name, *_ in uses]


def _from_bits(lines: Lines) -> Matrix:
    """A row is an option, and the columns are the items 1, 2, 3 and so on."""
    columns = [str(number) for number in range(1, len(_bits(lines[0][1])) + 1)]
    options = []
    for row, line in lines:
        if _EMPTY_FIELD.search(line):
            raise PuzzleError("this row has an empty field; write 0 there", row=row)
        if len(bits := _bits(line)) != len(columns):
            cause = f"this row has {counted(len(bits), 'column')} and the first has {len(columns)}"
            raise PuzzleError(cause, row=row)
        options.append((row, [name for name, bit in zip(columns, bits) if bit == "1"]))
    return _with_options(Matrix(columns, [], {}, [], dict.fromkeys(columns, (1, 1))), options)


def _bits(line: str) -> str:
    return "".join(re.findall("[01]+", line))


def _with_options(matrix: Matrix, options: list[tuple[int, list[str]]]) -> Matrix:
    """As in Knuth's programs, an option with no primary item is never chosen."""
    primary, dropped = set(matrix.primary), []
    for number, (row, names) in enumerate(options, 1):
        if primary.isdisjoint(names):
            dropped.append(row + 1)
        else:
            matrix.options[number] = names
    if dropped:
        left_out = f"left out {counted(len(dropped), 'option')} with no primary item"
        matrix.warnings.append(f"{left_out}, from line {dropped[0]} on")
    return matrix


def _checked_names(names: list[str], row: int) -> list[str]:
    for name in names:
        if ":" in name or "|" in name:
            cause = "write 2:3|item among the primary items, and item:colour in an option"
            raise PuzzleError(f"{quoted(name)} is not a name; {cause}", row=row)
        if "\N{REPLACEMENT CHARACTER}" in name:  # two names could have become one
            raise PuzzleError(f"{quoted(name)} cannot be an item", row=row)
    if len(set(names)) < len(names):
        raise PuzzleError("this line names an item twice", row=row)
    return names
