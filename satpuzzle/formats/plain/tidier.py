"""A grid's lines are tidied as it starts, when its genre and any stated size are known."""

from collections.abc import Iterator
from itertools import islice, takewhile

from satpuzzle.board import tables
from satpuzzle.board.grids import may_have_spaces
from satpuzzle.board.rows import has_blank, is_ruler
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
            self._fill_spaces(index, notation.signs)
        if index >= self._labelled and self._may_have_labels(index, has_margins):
            rows = list(self._rows_from(index))
            self._labelled = rows[-1] + 1
            own = [self._lines[at] for at in rows]
            if tables.has_spaces_as_cells(texts := [x.text for x in own], notation.signs):
                filled = (
                    tables.spaced_out(texts, is_sized=True) if labels.names_in(own[0]) else None
                )
                own = [line._replace(text=x) for line, x in zip(own, filled or texts)]
            left = labels.without_labels(own, notation, grid, size)
            for at, text in zip(rows, left or ()):
                self._lines[at] = self._lines[at]._replace(text=text or "")
                self.dropped |= {at} if text is None else set()

    def _fill_spaces(self, index: int, signs: str) -> None:
        """In lines of one length. There a line of spaces is a row, and no gap."""
        first, lines = self._lines[index], self._lines
        if " " not in first.text or has_blank(first.text, signs):
            return
        below = (lines[at].text for at in range(index, len(lines)))
        run = list(takewhile(lambda x: len(x) == len(first.text) and not HEADING.match(x), below))
        self._spaced = end = index + len(run)
        if any(x.may_be_row for x in lines[end : end + 1]) or not tables.has_spaces_as_cells(
            run, signs
        ):
            return
        if (rows := tables.spaced_out(run, is_sized=False)) is not None:
            lines[index:end] = [line._replace(text=x) for line, x in zip(lines[index:end], rows)]
        elif not all(map(str.strip, run)):
            raise first.refused(tables.SPACES)

    def _may_have_labels(self, index: int, has_margins: bool) -> bool:
        """Where margins may be drawn, only letters are taken for the names of columns."""
        if self._lines[index].is_whole_square or not self._lines[index].bare:
            return False
        rows = [self._lines[at] for at in islice(self._rows_from(index), 3)]
        if names := labels.names_in(rows[0]) if rows else []:
            return not (has_margins and names[0].isdecimal())
        return not has_margins and labels.counts_up(list(map(labels.label_of, rows)))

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
            elif (
                not (lines[at].setting[0] or HEADING.match(lines[at].text))
                or labels.label_of(lines[at])
                or (at == index and labels.names_in(lines[at]))
            ):
                rulers = 0
                yield at
            else:
                return
