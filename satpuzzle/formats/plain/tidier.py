"""A grid's lines are tidied as it starts, when its genre and any stated size are known."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from satpuzzle.board.grids import may_have_spaces
from satpuzzle.board.rows import BARS, has_blank, is_ruler
from satpuzzle.board.spaces import SPACES, has_spaces_as_cells, spaced_out
from satpuzzle.formats.plain import labels
from satpuzzle.formats.plain.lines import HEADING, Line
from satpuzzle.geometry.cells import Size
from satpuzzle.language.notation import Notation


class Tidier:
    """It changes the `lines` in place, and looks at none of them twice."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._spaced = self._labelled = 0  # the indices that are still to be looked at
        self.dropped: set[int] = set()
        """The indices of lines that only name columns."""

    def tidy(
        self, index: int, notation: Notation, grid: str, size: Size | None, has_margins: bool
    ) -> None:
        if index >= self._spaced and not has_margins and may_have_spaces(notation, grid):
            self._fill_spaces(index, notation.signs, bool(size) or notation.is_square)
        if index >= self._labelled and self._lines[index].text and not self._lines[index].bare:
            self._drop_padding(index)
        if index >= self._labelled and self._may_have_labels(index, has_margins):
            rows = list(self._rows_from(index))
            self._labelled = rows[-1] + 1
            self._take_labels(rows, notation, grid, size)

    def _drop_padding(self, index: int) -> None:
        """A spreadsheet's empty rows above the names of its columns."""
        lines = self._lines
        top = next((at for at in range(index, len(lines)) if lines[at].bare), len(lines))
        self._labelled = top
        if any(map(labels.names_in, lines[top : top + 1])) and not lines[top].text[:1].isdecimal():
            self.dropped.update(range(index, top))

    def _take_labels(
        self, rows: list[int], notation: Notation, grid: str, size: Size | None
    ) -> None:
        lines = self._lines
        if rows[2:] and self._is_footer(rows[-1]):
            self.dropped.add(rows.pop())
        if not notation.margins:
            for at, text in zip(rows, labels.without_right_labels([lines[x] for x in rows]) or ()):
                lines[at] = lines[at]._replace(text=text)
        own = [lines[at] for at in rows]
        names = labels.names_in(own[0])
        if names and all(x.text.rstrip().endswith((",", ";")) for x in own):
            own = [x._replace(text=x.text.rstrip()[:-1]) for x in own]  # no cell follows
        texts = [line.text for line in own]
        if names and has_spaces_as_cells(texts, notation.signs):
            own = [x._replace(text=y) for x, y in zip(own, spaced_out(texts, len(names)) or texts)]
        for at, left in zip(rows, labels.without_labels(own, notation, grid, size) or ()):
            lines[at] = lines[at]._replace(text=left or "")
            self.dropped |= {at} if left is None else set()

    def _is_footer(self, index: int) -> bool:
        """Whether it names the columns, below a frame."""
        line, above = self._lines[index], self._lines[index - 1]
        is_below = is_ruler(above.text, False) and not re.search(f"[{BARS}]", line.text)
        return is_below and "|" in self._lines[index - 2].text and bool(labels.names_in(line))

    def _fill_spaces(self, index: int, signs: str, is_sized: bool) -> None:
        """In lines of one length. There a line of spaces is a row, and no gap."""
        first, lines = self._lines[index], self._lines
        if " " not in first.text or has_blank(first.text, signs):
            return
        below = (lines[at].text for at in range(index, len(lines)))
        run = list(takewhile(lambda x: len(x) == len(first.text) and not HEADING.match(x), below))
        self._spaced = end = index + len(run)
        if any(x.may_be_row for x in lines[end : end + 1]) or not has_spaces_as_cells(run, signs):
            return
        if (rows := spaced_out(run, None)) is not None:
            lines[index:end] = [line._replace(text=x) for line, x in zip(lines[index:end], rows)]
        elif not (is_sized and all(map(str.strip, run))):
            raise first.refused(SPACES)

    def _may_have_labels(self, index: int, has_margins: bool) -> bool:
        """Where margins may be drawn, only letters are taken for the names of columns."""
        if self._lines[index].is_whole_square or not self._lines[index].bare:
            return False
        rows = [self._lines[at] for at in islice(self._rows_from(index), 3)]
        if names := labels.names_in(rows[0]) if rows else []:
            return not (has_margins and names[0].isdecimal())
        is_barred = any(labels.has_word_by_a_bar(row) for row in rows[:1])
        return not has_margins and (is_barred or labels.counts_up(list(map(labels.label_of, rows))))

    def _rows_from(self, index: int) -> Iterator[int]:
        """Past rulers, and past a gap between two labels that follow each other."""
        lines, rulers = self._lines, 0
        for at in range(index, len(lines)):
            if not lines[at].text.strip():
                if not (at + 1 < len(lines) and labels.follows(lines[at - 1], lines[at + 1])):
                    return
            elif is_ruler(lines[at].text, False):
                if (rulers := rulers + 1) > 1:
                    return
            elif _is_row(lines[at]) or (at == index and labels.names_in(lines[at])):
                rulers = 0
                yield at
            else:
                return


def _is_row(line: Line) -> bool:
    """Its label may make it look like a key or a title."""
    return not (line.setting[0] or HEADING.match(line.text)) or bool(labels.label_of(line))
