"""A square board on one line, with an id, a rating, its solution or its regions beside it."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from satpuzzle.formats.plain.headings import refuse_a_rule_in
from satpuzzle.formats.plain.lines import CELL_NAME, Line
from satpuzzle.language.clue_kinds import BLANKS
from satpuzzle.language.notation import Notation
from satpuzzle.words import quoted

SHORTEST = 16  # characters of a board
LONGEST_ROW = 25  # characters; a longer word is a whole board
LONGEST_REMARK = 40  # characters of one word

_SUDOKU = r"(?m)(?<![\w.])(?:[0-9.]{81}|[0-9.]{729})(?![\w.])"
_FIELD = re.compile(r'[^\s,;:|"=()\']++')
_RATING = re.compile(r"[-0-9./]++|[-0-9a-f]{8,}+")
_EMPTY = {*BLANKS, *"0?*x"}


def holds_a_sudoku(text: str) -> bool:
    """Whether its first word of 81 digits and dots can hardly be a row of anything else."""
    if not (found := re.search(_SUDOKU, text)):
        return False
    if len(word := found[0].replace("0", ".")) > 81:
        return all(mark in (".", str(at % 9 + 1)) for at, mark in enumerate(word))
    return len(set(word)) > 7 and has_no_repeats(word)


def without_remarks(lines: Sequence[Line], notation: Notation, is_list: bool) -> Iterator[Line]:
    """Each such board comes with a gap below it. If `is_list`, so does every other line."""
    for above, line in pairwise([Line(0, ""), *lines]):
        if len(above.text) != len(line.text) and above.text and line.may_be_row:
            is_long = (len(x.text) > LONGEST_ROW and x.is_whole_square for x in (above, line))
            yield from [Line(line.number, "")] * (any(is_long) and not above.setting[0])
        fields = _FIELD.findall(line.text) if len(line.text) > SHORTEST else []
        is_keyed = fields[1:] and line.setting[0] in (*notation.puzzle_keys, "rule")
        has_more = fields[1:] or (fields and fields[0] != line.text.strip())
        if has_more and not is_keyed and any(map(_is_board, fields)):
            yield from _lines_for(line, fields, notation)
            yield Line(line.number, "")
        else:
            yield from [line, Line(line.number, "")] if is_list else [line]


def _lines_for(line: Line, fields: list[str], notation: Notation) -> list[Line]:
    words = filter(_is_board, fields)
    longest = max(map(len, words))
    same = sorted((x for x in fields if len(x) == longest), key=lambda x: _EMPTY.isdisjoint(x))
    board, *others = same
    lines = [Line(line.number, board)]
    for other in others:
        if notation.regions_in("regions") and _is_layout(other):
            lines.append(Line(line.number, f"regions: {other}"))
        elif not _solves(other, board):
            cause = f"{quoted(other)} is neither this board's solution nor its regions"
            raise line.refused(f"{cause}; put one board on a line")
    rest = [x for x in fields if len(x) != longest]
    for word in (
        x
        for x in rest
        if len(x) > LONGEST_REMARK or CELL_NAME.search(x) or _is_cut_short(x, longest)
    ):
        raise line.refused(f"{quoted(word)} stands beside a board, and is not read")
    if remark := " ".join(x for x in rest if not _RATING.fullmatch(x)):
        refuse_a_rule_in(Line(line.number, remark), notation)
    return lines


def _is_cut_short(word: str, cells: int) -> bool:
    """Whether it may be a second board that has lost or gained a cell."""
    return abs(len(word) - cells) < 3 and bool(re.search(r"\.\.|000", word))


def _is_board(word: str) -> bool:
    side = math.isqrt(len(word))
    if side * side != len(word) or side < 4 or not any(map(str.isalnum, word)):
        return len(word) == 6**3 and bool(re.fullmatch("[0-6.]++", word))
    return bool(re.fullmatch(r"[-\w.*?]++" if side > 9 else rf"[-0-{side}._*?x]++", word))


def _lines_of(word: str) -> Iterator[str]:
    side = math.isqrt(len(word))
    yield from (word[at * side : (at + 1) * side] for at in range(side))
    yield from (word[at::side] for at in range(side))


def has_no_repeats(word: str) -> bool:
    return all(len(set(x)) == len(x) for x in (x.replace(".", "") for x in _lines_of(word)))


def _solves(answer: str, board: str) -> bool:
    is_full = len(set(answer)) ** 2 == len(answer) and has_no_repeats(answer)
    return is_full and all(x in _EMPTY or x == own for x, own in zip(board, answer))


def _is_layout(word: str) -> bool:
    """N each of N marks, and no Latin square."""
    side = math.isqrt(len(word))
    return all(word.count(x) == side for x in set(word)) and not has_no_repeats(word)
