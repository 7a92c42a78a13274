"""A file of links or game IDs, one a line, each perhaps under a heading as a plain grid has."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from satpuzzle.errors import from_source
from satpuzzle.families.base import Puzzle
from satpuzzle.formats import links
from satpuzzle.formats.entry import Entry
from satpuzzle.formats.grid_lines import is_comment, is_row
from satpuzzle.formats.headings import FILLER, Heading

_RULER = re.compile(r"([-=_*])\1{2,}+")
_WORD = re.compile(r"(?<!\w)[^\W\d_]{2,}+(?!\w)")


def looks_like(text: str) -> bool:
    """It has a link and no grid. Beside a grid, a link only says where that came from."""
    if not re.search(r"(?i):[0-9]*+/|[0-9](x[0-9]|j)", text):
        return False
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    return any(map(links.looks_like, lines)) and not any(
        is_row(line) and not line.isdigit() and not _is_skipped(line) for line in lines
    )


def read(text: str, source: str, overrides: Mapping[str, Any]) -> list[Entry]:
    """A line that may be a damaged link is an entry too, so that it is reported."""
    entries: list[Entry] = []
    heading = first = last = Heading()
    for number, line in enumerate(text.splitlines(), 1):
        line = line.strip(FILLER).strip()
        if not line or _is_skipped(line):
            continue
        is_title = (_WORD.search(line) or not entries) and not links.is_in(line)
        if links.looks_like(line) or not is_title:
            entries.append(
                Entry(line, partial(_load, line, number, source, heading, first, overrides))
            )
            last, heading = heading, Heading()
        elif not heading.set(line, number):
            heading.skip(line, number)
    last.add_footer(heading)
    return entries


def _is_skipped(line: str) -> bool:
    return is_comment(line) or bool(_RULER.fullmatch(line))


def _load(
    link: str,
    line: int,
    source: str,
    heading: Heading,
    first: Heading,
    overrides: Mapping[str, Any],
) -> Puzzle:
    with from_source(source):
        return heading.board(partial(links.read, link, link), first, overrides, line)
