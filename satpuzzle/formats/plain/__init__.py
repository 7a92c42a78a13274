"""Plain text: drawn grids or links, under `rule:` and other keys."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from satpuzzle import catalogue
from satpuzzle.errors import PuzzleError, from_source, refuse_doubt
from satpuzzle.families import puzzle_from, titles
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.formats import links, markup, programs
from satpuzzle.formats.entry import Entry, numbered
from satpuzzle.formats.genre_file import genre_named, is_clue_rule
from satpuzzle.formats.plain import dividers, doubts, headings, minesweeper, one_line
from satpuzzle.formats.plain.lines import Line, lines_in
from satpuzzle.formats.plain.records import CLUE_BOARD, Record, link_records, records
from satpuzzle.geometry.cells import size_text
from satpuzzle.language.notation import KNOWN, Notation

LONGEST_TITLE = 200  # characters, if it is to name a genre
NOTHING = (
    "there is no puzzle here: no grid, link or relation, and no TOML with a 'kind'; without "
    "--rule, a grid is read as Minesweeper, and an exact cover needs a name that ends in .dlx"
)
_RULE_LINE = re.compile(
    r"""(?mi)^[ \t"]*+rule[ \t]*+(?::|=(?![ \t]*+[-0-9]))[ \t,;"]*+[^\s,;"#].*"""
)
_OTHER_FORMAT = (
    r"[\w)] ?[<>!=]?= ?[-\w(]|[a-z]\w? ?[<>] ?[a-z]|p cnf"  # as under the title "Sudoku"
)
_LATTICE_LINE = re.compile(r"""(?mi)^[ \t"]*+lattice[ \t]*+[:=][ \t"]*+(?!square\b)""")


def names_its_board(text: str, name: str, overrides: Mapping[str, Any]) -> bool:
    """Whether its genre or lattice is named or plain to see, so that it is in no other format."""
    rules = [overrides["rule"]] if "rule" in overrides else _rules_in(text).values()
    if not rules and (_is_sudoku(text, name) or not re.search(_OTHER_FORMAT, text)):
        rules = _implied_rules(text, name).values()
    return not all(map(is_clue_rule, rules)) or _is_staggered(text, overrides)


def is_board(word: str, overrides: Mapping[str, Any]) -> bool:
    """Whether an argument is the board itself. A missing file's name must not pass for one."""
    if re.match(r"\s*+[\[{].*[]}]", word):
        return True
    if "rule" not in overrides:
        return one_line.holds_a_sudoku(word)
    rows = word.split("/")
    is_grid = len(rows) > 1 and len(set(map(len, rows))) == 1 and word.strip("./")
    is_long = not rows[1:] and len(word) >= one_line.SHORTEST
    return bool((is_grid or is_long) and not re.search(r"[a-wyz]{2}|\.[a-z]{2,4}$", word))


def _is_sudoku(text: str, name: str) -> bool:
    return name.lower().endswith(programs.SUDOKU_SUFFIXES) or one_line.holds_a_sudoku(text)


def has_links(text: str) -> bool:
    """It has a link and no grid. Beside a grid, a link only says where that came from."""
    if not re.search(r"(?i):[0-9]*+/|[0-9](x[0-9]|j|:\w++,)|:[0-9x]:|~|sumocue|\w/p", text):
        return False
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    row = re.compile(r"""(?![0-9]++$|#(\s|$)|([-=_*])\2{2,}+$)[-0-9._?*#oOfFxX \t,;"]++""")
    return any(map(links.looks_like, lines)) and not any(map(row.fullmatch, lines))


def read(raw: str, name: str, overrides: Mapping[str, Any]) -> list[Entry]:
    text = markup.unquoted(raw)
    is_list, stated = has_links(text), _rules_in(text)
    is_inferred = not (is_list or stated or "rule" in overrides)
    named = _implied_rules(text, name) if is_inferred else stated
    rules = {} if is_list else _notations(named, overrides.get("rule"), name)
    doubts.refuse_too_many_cells(text, is_list or any(rule.is_square for rule in rules.values()))
    if ">" in (signs := "".join(rule.signs for rule in set(rules.values()))):
        text = markup.unquoted(raw, rows_may_start_so=True)
    lines, comments = lines_in(text, signs, named if is_inferred else ())
    if is_list:
        found = link_records(lines)
    else:
        lines = _tidied(lines, [*dict.fromkeys(rules.values())] or [CLUE_BOARD], name)
        found = records(lines, rules, _is_staggered(text, overrides))
    if not (found[0].is_drawn or found[0].size):
        advice = f"there is no {found[0].notation.name} board here; draw one, or give 'size: 9x9'"
        raise PuzzleError(NOTHING if found[0].notation is CLUE_BOARD else advice)
    doubts.refuse_double_spacing(found)
    doubts.refuse_lost_rows(found)
    for title, notation in {x: record.notation for record in found for x in record.titles}.items():
        headings.refuse_a_rule_in(title, notation)  # for the whole file, since it may head it all
        if "rule" not in overrides:
            headings.refuse_another_genre(title, notation)
    file = _File(name, overrides, comments, {x.notation: x for x in reversed(found)}, is_inferred)
    names = [x.parts["link"][0].text for x in found] if is_list else numbered(name, len(found))
    return [Entry(title, partial(file.load, record, title)) for title, record in zip(names, found)]


def _tidied(lines: list[Line], notations: list[Notation], name: str) -> list[Line]:
    if name.lower().endswith(".ss"):  # Simple Sudoku lists the player's moves below the grid
        lines = [line for line in lines if not re.fullmatch("[IE][0-9]++", line.bare)]
    lines = list(dividers.as_rulers(lines, notations))
    for notation in (x for x in notations[:1] if x.is_square):
        lines = list(one_line.without_remarks(lines, notation, name.lower().endswith(".sdm")))
    return lines


def _is_staggered(text: str, overrides: Mapping[str, Any]) -> bool:
    if "lattice" in overrides:
        return str(overrides["lattice"]).strip().lower() != "square"
    return bool(_LATTICE_LINE.search(text))


def _rules_in(text: str) -> dict[int, str]:
    rules, number, start = {}, 1, 0
    for found in _RULE_LINE.finditer(text):
        number, start = number + text.count("\n", start, found.start()), found.start()
        rules[number] = Line(number, re.sub(r"\s(#|//).*", "", found[0])).setting[1].strip("'")
    return rules


def _implied_rules(text: str, name: str) -> dict[int, str]:
    """By line, each genre that a title brings in. One that the whole text shows is on line 0."""
    rules: dict[int, str] = {}
    may_be_variant = False
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) < LONGEST_TITLE and re.search("[A-Za-z]{4}", line):
            rule = headings.genre_in(line)
            if rule and rule != next(reversed(rules.values()), "minesweeper"):
                rules[number] = rule
            is_remark = line.lstrip().startswith(("#", "//")) or titles.is_credit(line.strip())
            may_be_variant |= not (rule or is_remark) and bool(catalogue.mentioned_in(line)[0])
    return rules or ({0: "sudoku"} if not may_be_variant and _is_sudoku(text, name) else {})


def _notations(names: Mapping[int, str], given: Any, source: str) -> dict[int, Notation]:
    """By line, what each name stands for. A given rule is on line 0, and replaces them all."""
    named: dict[str, Notation] = {}
    rules: dict[int, Notation] = {}
    if given is not None:
        rules[0] = CLUE_BOARD if is_clue_rule(given) else genre_named(given)
    for number, name in names.items():
        try:
            if name not in named:
                is_given = rules.get(0) or (is_clue_rule(name) and CLUE_BOARD)
                named[name] = is_given or genre_named(name, source)
        except PuzzleError as error:
            error.line = error.line if error.source else number
            raise
        rules[number] = named[name]
    return rules


@dataclass
class _File:
    source: str
    overrides: Mapping[str, Any]
    comments: set[int]
    firsts: Mapping[Notation, Record]
    is_inferred: bool
    """Whether no rule is stated."""

    def load(self, record: Record, name: str) -> Puzzle:
        first = self.firsts[record.notation]
        with from_source(self.source):
            doubts.require_same_keys(record, first, self.overrides)
            doubts.refuse_other_sizes(record, self.comments)
            try:
                puzzle = self._puzzle(record, name)
            except PuzzleError as error:
                if error.source is None and (error.key or [""])[0] not in self.overrides:
                    _locate(error, record)
                raise
            if "link" not in record.parts:
                _require_size(record, puzzle)
            if isinstance(puzzle, Clues) or "link" not in record.parts:
                self._require_titles_met(record, first, puzzle)
            if isinstance(puzzle, Clues) and "link" not in record.parts:
                minesweeper.refuse_doubts(puzzle, record, {*record.parts, *self.overrides})
                return puzzle.with_remarks(is_guessed=puzzle.lattice == "square")
            if puzzle.remarks.is_guessed and record.parts.keys().isdisjoint([KNOWN, "link"]):
                _refuse_whole_answer(puzzle, record)
        return puzzle.with_remarks(is_guessed=True) if self.is_inferred else puzzle

    def _puzzle(self, record: Record, name: str) -> Puzzle:
        is_clue_board, parts = record.notation is CLUE_BOARD, record.parts
        keys: dict[str, Any] = {key: "\n".join([x.text for x in parts[key]]) for key in parts}
        keys |= self.overrides
        if "link" in keys:
            return links.read(keys.pop("link"), name, **keys)
        if is_clue_board:
            return minesweeper.board_in(record, keys, name)
        keys |= {key: keys[key] + "\n" for key in record.notation.grids if key in keys}
        if record.size and not _is_staggered(
            "", keys | {"lattice": keys.get("lattice", record.notation.lattice)}
        ):
            keys["size"] = size_text(record.size.size)
        size = {"board": size_text(record.size.size)} if record.size else {}
        return puzzle_from({**size, **keys, "kind": "grid", "rule": record.notation}, name)

    def _require_titles_met(self, record: Record, first: Record, puzzle: Any) -> None:
        if not (record.titles or first.titles):
            return
        settings = puzzle.settings()
        actual = {x: settings.get(x) for x in record.notation.settings if x not in self.overrides}
        stated = {*record.parts, *self.overrides, *["total"] * ("total" in settings)}
        for title in record.titles:
            headings.require_met(title, record.notation, actual, stated)
        for title in first.titles:  # it may head the whole file
            unstated = {key: value for key, value in actual.items() if key not in stated}
            headings.require_met(title, record.notation, unstated, stated)


def _refuse_whole_answer(puzzle: Any, record: Record) -> None:
    """A setter may have drawn it beside the clues. As known cells, it would pass for unique."""
    from satpuzzle.grid.rules import knows_whole_answer

    if knows_whole_answer(puzzle):
        advice = "remove them, or if they are given, put them in a grid under 'known:'"
        refuse_doubt(
            f"the marks in this grid are a whole answer; {advice}", line=record.rows[0].number
        )


def _require_size(record: Record, puzzle: Any) -> None:
    if not record.size:
        return
    line, size = record.size.line, record.size.size
    if not record.parts.keys() & record.notation.grids:
        if record.size.needs_rows:
            raise line.refused("no grid follows this size; for an empty one, write 'size: 9x9'")
        return
    lattice = puzzle.geometry if isinstance(puzzle, Clues) else puzzle.board.lattice
    if lattice.name != "square":
        raise line.refused(f"a drawing of {lattice.name}s takes no size line")
    if size != puzzle.size:
        sizes = map(size_text, (size, puzzle.size))
        raise line.refused("this gives the size {}, and the board is {}".format(*sizes))


def _locate(error: PuzzleError, record: Record) -> None:
    if error.key == ("size",) and record.size:
        error.key, error.line = (), record.size.line.number
    key = error.key[0] if error.key else "link" if "link" in record.parts else "board"
    lines = record.parts.get(key, [])
    if error.row is not None and error.row < len(lines):
        error.line = lines[error.row].number
    elif error.line is None:
        error.line = record.starts.get(key, min(record.starts.values(), default=None))
    error.key, error.row = () if key == "board" else error.key, None
