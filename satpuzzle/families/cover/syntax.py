"""The text of an exact cover: Knuth's line of items and lines of options, or a 0/1 matrix."""

import re
from typing import NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.files import lines_of
from satpuzzle.words import counted, quoted

_BITS = re.compile(r"[01\s,;]++")
_TABLE_RULE = re.compile(r"(?m)^[ \t]*+\|(?:[ \t:]*+-++[ \t:]*+\|){2,}+[ \t]*+$")
_BOXED_ROW = re.compile(r"\s*+\|(?=.*[.0-9])[-.?_*0-9oOfF| \t]++(?<=[| \t])$", re.MULTILINE)
_EMPTY_FIELD = re.compile(r"^[,;]|[,;\t] *+[,;]|\t\t")

Lines = list[tuple[int, str]]


class Matrix(NamedTuple):
    primary: list[str]
    secondary: list[str]
    options: dict[int, list[str]]
    """By their numbers in the file, from 1."""
    warnings: list[str]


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
        matrix.warnings.append("the first line is read as the items' names, not as a row of bits")
    return matrix


def _without_comment(line: str) -> str:
    line = line.strip()
    if line.startswith(("|", "//")):
        return ""
    return line.partition(" //")[0]


def _from_names(lines: Lines) -> Matrix:
    (top, items), *rest = lines
    first, _, second = items.partition("|")
    matrix = Matrix(first.split(), second.split(), {}, [])
    known = set(_checked_names(matrix.primary + matrix.secondary, top))
    options = []
    for row, line in rest:
        options.append((row, _checked_names(line.split(), row)))
        for name in options[-1][1]:
            if name not in known:
                cause = f"{quoted(name)} is not on the line of items, which is line {top + 1}"
                raise PuzzleError(cause, row=row)
    return _with_options(matrix, options)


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
    return _with_options(Matrix(columns, [], {}, []), options)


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
            cause = "colours and multiplicities are not supported"
            raise PuzzleError(f"{quoted(name)} is not a plain item: {cause}", row=row)
        if "\N{REPLACEMENT CHARACTER}" in name:  # two names could have become one
            raise PuzzleError(f"{quoted(name)} cannot be an item", row=row)
    if len(set(names)) < len(names):
        raise PuzzleError("this line names an item twice", row=row)
    return names
