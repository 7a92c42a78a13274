"""What the bars, rulers and gaps in a drawn grid show."""

import re
from collections.abc import Sequence, Set
from itertools import pairwise

from satpuzzle.board.rows import Row, is_ruler
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.files import lines_of
from satpuzzle.words import quoted


def refuse_drawn_walls(text: str, has_margins: bool, signs: str) -> None:
    """Bars and rulers are skipped, so they must not be all that shows some regions."""
    if "|" not in text and "+" not in text:
        return
    lines = [(number, line) for number, line in enumerate(lines_of(text)) if line.strip()]
    rulers = {n: line for n, line in lines if is_ruler(line, "|" in text, signs)}
    odd = [n for n, line in rulers.items() if re.search(r"\+ {2,}|(?<=\S) {2,}\+", line.strip())]
    bars = [(n, line.count("|")) for n, line in lines if n not in rulers]
    first, *_, last = [n for n, number in bars if number] * 2 or [0, 0]  # a margin has no bars
    within = [(n, number) for n, number in bars if first <= n <= last or not has_margins]
    odd += [n for n, number in within if number != within[0][1]]
    if odd:
        cause = "this line is ruled unlike the others, and the lines between cells are not read"
        advice = "give regions as a grid of letters, and known lines under 'joined:'"
        raise PuzzleError(f"{cause}; {advice}", row=min(odd))
    if not has_margins:
        refuse_outside(text)


def refuse_outside(text: str) -> None:
    """Words beside a closed frame are no cells."""
    lines = [(n, x) for n, x in enumerate(lines_of(text)) if x.strip()] if "|" in text else []
    edge = lines[0][1] if lines and all(is_ruler(lines[n][1], True) for n in (0, -1)) else ""
    left, right = len(edge) - len(edge.lstrip()), len(edge.rstrip()) - 1
    for number, line in lines if edge else ():
        is_framed = line[left : left + 1] == line[right : right + 1] == "|"
        if is_framed and (outside := f"{line[:left]} {line[right + 1 :]}".strip()):
            raise PuzzleError(f"{quoted(outside)} stands outside the frame; remove it", row=number)


def boxes_in(text: str, rows: list[Row]) -> tuple[int, int]:
    """The height and width of the boxes that rulers, bars or gaps set apart; 0 for none."""
    if not rows[0].text:
        return 0, 0  # one line, or a spreadsheet's fields
    lines, columns = lines_of(text), list(zip(*map(_gaps, rows)))
    bars = [{gap.strip(' \t"') for gap in column} for column in columns]
    spaces = [{(len(gap), "\t" in gap) for gap in column} for column in columns]
    between = [lines[one.number + 1 : other.number] for one, other in pairwise(rows)]
    rulers = [{(bool(x), frozenset("".join(x)) - set(" \t"))} for x in between]
    has_bars, ruled = any(map(any, bars)), [bool("".join(x).strip()) for x in between]
    height, width = _period(rulers), _period(bars) if has_bars else _period(spaces)
    is_table = all(ruled) or not any(ruled[1:])
    if (has_bars and not width and not all(map(all, bars))) or not (height or is_table):
        cause = "the lines in this grid draw no boxes"
        refuse_doubt(f"{cause}; remove them, and give any regions as a grid of letters", row=0)
    return height, width


def _gaps(row: Row) -> list[str]:
    ends = pairwise(row.ends)
    return [row.text[end : later - len(cell)] for (end, later), cell in zip(ends, row.cells[1:])]


def _period(separators: Sequence[Set[object]]) -> int:
    """The first n for which every nth separator is unlike all the others."""
    side = len(separators) + 1
    for period in (n for n in range(2, side) if side % n == 0):
        marked = set().union(*separators[period - 1 :: period])
        if all(marked.isdisjoint(x) for n, x in enumerate(separators, 1) if n % period):
            return period
    return 0
