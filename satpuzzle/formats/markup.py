"""What a chat, a mail or a Markdown page puts round a puzzle. Every line keeps its number."""

import re
from collections.abc import Iterator
from itertools import groupby

from satpuzzle.errors import PuzzleError

_UNSEEN = re.compile("[\N{BYTE ORDER MARK}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}]")
_QUOTE = re.compile(r"(?m)^(?:[ \t]*+>(?!=))++ ?")
_FENCE = re.compile(r"(?m)^```++(?: ?(?![oOfF])[A-Za-z]++[ \t]*+$)?|(?<!`)```++[ \t]*+$")
_LISTED_LINK = re.compile(
    r"(?m)^(?:[-*] ++|[0-9]++[.)] ++)?(?:<?(https?://[^\s<>]++)>?|\[[^][\n]*+\]\((https?://[^\s)]++)\))"
    r"[ \t]*+$|^(?i:game id|ps): *+(?=[0-9]\w*+:)"
)
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))([^\n:=]++\n)(-{3,}+|={3,}+)[ \t]*+$(?=\s*+(.+))", re.M)
_TABLE_ROW = re.compile(r"\s*+\|.*\|\s*+")
_RULE_CELL = re.compile(r":?-++:?")
_BOX_RULE = re.compile(r"\s*+\+(?:[-=]++\+)++\s*+")


def unquoted(text: str, rows_may_start_so: bool = False) -> str:
    """Without "> ", code fences, bullets before links, underlines, and marks that cannot be seen.

    If a row may start with ">", only the quote marks that stand before a word count as such.
    """
    text = text if text.isascii() else _UNSEEN.sub("", text)
    if rows_may_start_so and (
        prefix := re.search(rf"{_QUOTE.pattern}(?=(?:# )?[^\W\d_]{{3}})", text)
    ):
        text = re.sub(f"(?m)^{re.escape(prefix[0].rstrip())} ?", "", text)
    elif ">" in text and not rows_may_start_so:
        text = _QUOTE.sub("", text)
    text = _FENCE.sub("", text) if "```" in text else text
    text = re.sub("(?m)^`(?![-=])|(?<![-=])`$", "", text) if text.count("`") == 2 else text
    text = _LISTED_LINK.sub(r"\1\2", text) if ":" in text else text
    return _UNDERLINED.sub(_without_underline, text) if "---" in text or "===" in text else text


def _without_underline(found: re.Match[str]) -> str:
    """Dashes stay if they could be a row of unknown cells in the grid below."""
    title, underline, below = found.groups()
    marks = re.sub(r"[\s,;]", "", below)
    could_be_row = not re.search("[=<>:]", marks) and ("-" in marks or len(marks) == len(underline))
    is_title = re.search(r"[^\W\d_oOfF]{3}", title) and "---" not in title
    return title if is_title and (underline[0] == "=" or not could_be_row) else found[0]


def without_tables(
    lines: list[str], every: bool = False, is_square: bool = False
) -> Iterator[str | None]:
    """A table's rows with commas between their cells, and None for a line that only rules it.

    Unless `every`, that is only for Markdown's tables, whose second line is their rule.
    """
    top = 1
    for is_table, group in groupby(lines, lambda line: bool(_TABLE_ROW.fullmatch(line))):
        run = list(group)
        rows = [_cells(line) for line in run] if is_table else []
        if len(set(map(len, rows))) > 1 and len({line.count("|") for line in run}) == 1:
            whole = [[x.strip() for x in line.strip()[1:-1].split("|")] for line in run]
            rows = whole if len(set(map(len, rows[:1] + rows[2:]))) > 1 else rows  # lists in cells
        has_rule = len(rows) > 1 and all(map(_RULE_CELL.fullmatch, rows[1])) and " - " not in run[1]
        if rows and (every or has_rule):
            yield from _table(rows, top, is_square)
        else:
            yield from (None if every and _BOX_RULE.fullmatch(line) else line for line in run)
        top += len(run)


def _cells(line: str) -> list[str]:
    """Bars may stand between all cells, or only at the ends and between groups of cells."""
    fields = line.strip()[1:-1].split("|")
    if len(fields) == 1 and len(fields[0].split()) == 1:
        return list(fields[0].strip())
    return [
        re.sub(r"\\(?=[^\w\s])|\*\*(?=\w)|(?<=\w)\*\*", "", cell)
        for field in fields
        for cell in field.split() or [""]
    ]


def _table(rows: list[list[str]], top: int, is_square: bool) -> Iterator[str | None]:
    """Markdown puts a rule under a table's first row, so people often leave that row empty."""
    decoration = set()
    if len(rows) > 1 and all(map(_RULE_CELL.fullmatch, rows[1])):
        others = {cell for row in (rows[0], *rows[2:]) for cell in row}
        if set(rows[1]) == {"-"} and "-" in others:
            raise PuzzleError(
                "this could be a row or the table's rule; use '.' or '---'", line=top + 1
            )
        is_row = any(rows[0]) or (is_square and len(rows) - 1 == len(rows[0]))
        is_heading = is_square or (rows[2:] and all(map(all, rows[2:])))
        if not (is_row or is_heading):
            advice = "write '.' in it if it is a row, or else remove it and the line below"
            raise PuzzleError(f"this could be a row or an empty heading; {advice}", line=top)
        decoration = {1} if is_row else {0, 1}
    for index, row in enumerate(rows):
        is_rule = index in decoration or all(cell.startswith("---") for cell in row)
        yield None if is_rule else ",".join(cell or "." for cell in row)
