"""Lines of one sign, such as "-----". They part boards or bands, unless they are empty rows."""

import re
from collections.abc import Collection, Iterator, Sequence

from satpuzzle.formats.plain.lines import Line
from satpuzzle.language.clue_kinds import BLANKS
from satpuzzle.language.notation import Notation

SLIP = 2  # cells, by which a mistyped row may differ from the others

_DIVIDER = re.compile(r"([-=_*~])\1{2,}+")


def as_rulers(lines: Sequence[Line], notations: Collection[Notation]) -> Iterator[Line]:
    """Between two rows a divider becomes a ruler, and elsewhere a gap."""
    marks = {*BLANKS, *(x for own in notations for x in (*own.blanks, *own.found_marks))}
    signs = set("-=_*~").difference(*(notation.signs for notation in notations))
    is_square = all(notation.is_square for notation in notations)
    for index, line in enumerate(lines):
        if line.text.lstrip()[:1] in signs and (found := _DIVIDER.fullmatch(line.text.strip())):
            near = [*lines[max(index - 1, 0) : index], *lines[index + 1 : index + 2]]
            rows = [x for x in near if x.may_be_row]
            is_sized = any(x.setting[0] == "size" for x in near)
            if found[1] not in marks or not (
                is_sized or any(_is_like(line, x, is_square) for x in rows)
            ):
                line = Line(line.number, "+---+" * (len(rows) == 2))
        yield line


def _is_like(line: Line, row: Line, is_square: bool) -> bool:
    sign, apart = line.bare[0], abs(len(row.cells) - len(line.bare))
    if sign in row.text:
        return apart <= SLIP
    return not apart and not (is_square and re.search("[.0]", row.text))
