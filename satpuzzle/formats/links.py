"""Links, game IDs and other puzzles on one line. They are only parsed, never opened."""

import math
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from satpuzzle import catalogue
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues import link as clue_link
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.formats import programs, sharing
from satpuzzle.formats.cell_runs import expanded, rows_of, size_of
from satpuzzle.formats.genre_file import genre_named, overridden
from satpuzzle.formats.programs import game_ids, sudoku
from satpuzzle.geometry.cells import Size
from satpuzzle.words import quoted

_WEB = r"https?://|(?:www\.)?(?:puzz\.link|pzv\.jp)/|[-a-z.]{0,40}\.(?:com|org|net|io)/[^?\s]*+\?"
_PUZZ_LINK = (
    rf"(?:{_WEB})[^?#]*+\?(?:\w++=[^&/]*+&)*+([a-z0-9-]++(?:_(?!edit|play)[a-z]++)?)(?:_edit|_play)?/(v:[^/]*+/)?(?:([a-z]++)/)?"
    r"([0-9]{1,9})/([0-9]{1,9})(?:/([^&?#]*?)/?)?(?:[&?#]\w++=[^/]*+)?(?:#\w*+)?"
)
_PIECE = r"[?/][0-9]++/[0-9]|[0-9]x[0-9]\w{0,20}:\S|[0-9]:([0-9]*+/){3}"


def looks_like(text: str) -> bool:
    is_link = re.fullmatch(rf"(?:{_WEB}|{game_ids.BARE})\S*+", text := text.strip(), re.IGNORECASE)
    return bool(is_link or programs.code_for(text) or sharing.looks_like(text))


def is_in(text: str) -> bool:
    """Whether the text has the size of a board as a link or a game ID writes it."""
    return bool(re.search(_PIECE, text))


def read(text: str, name: str, **keys: Any) -> Puzzle:
    text = text.strip().replace("&amp;", "&")
    if sharing.looks_like(text):
        return sharing.read(text, name, keys)
    if "?pzprv3" in text.lower():
        raise PuzzleError(programs.PZPR_FILE)
    for spelling in text, unquote(text):
        if link := re.fullmatch(_PUZZ_LINK, spelling, re.IGNORECASE):
            return _puzz_link(link, name, keys)
    if code := programs.code_for(text):
        return code.read(text).puzzle(name, keys)
    has_own_rules = catalogue.find(str(keys.get("rule", "sudoku"))) != "sudoku"
    if not game_ids.looks_like(unquote(text)) and (sketch := sudoku.in_link(text, has_own_rules)):
        return sketch.puzzle(name, keys)
    return game_ids.read(unquote(text), name, keys)


def _puzz_link(link: re.Match[str], name: str, keys: Mapping[str, Any]) -> Puzzle:
    link_type, variant, flags, width, height, body = link.groups("")
    link_type, size = link_type.lower(), size_of(width, height)
    if (
        variant
        and "rule" not in keys
        and (link_type == "mines" or catalogue.with_link_type(link_type))
    ):
        cause = "the link is marked as a variant, and does not state its rules"
        usual = catalogue.with_link_type(link_type) or "minesweeper"
        refuse_doubt(f"{cause}; give them with --rule FILE.toml, or the usual with --rule {usual}")
    if link_type == "mines":
        return _minesweeper(flags.lower(), size, unquote(body), name, keys)
    return _genre(link_type, flags.lower(), size, body, name, keys)


def _genre(
    link_type: str, flags: str, size: Size, body: str, name: str, keys: Mapping[str, Any]
) -> Puzzle:
    """The link's own genre reads its body, and a `rule` may then give the board other rules."""
    from satpuzzle.grid.link import LinkReader
    from satpuzzle.grid.link_writer import link_to
    from satpuzzle.grid.puzzle import Grid

    own = catalogue.with_link_type(link_type)
    chosen = genre_named(keys["rule"]) if "rule" in keys else None
    is_its_own = chosen and chosen.link and link_type in chosen.link.types
    genre = chosen if is_its_own else genre_named(own) if own else None
    if genre is None or genre.link is None:
        raise PuzzleError(f"this link is to {quoted(link_type)}, which is no built-in genre")
    _refuse_flags(flags, genre.link.harmless_flags + "".join(genre.link.flags))
    link = LinkReader(genre, size, body, flags)
    if link.doubt:
        refuse_doubt(f"{link.doubt} {link_to(Grid.of(genre, link.board(genre)))}")
    puzzle = Grid.of(chosen or genre, link.board(chosen or genre), name)
    return overridden(puzzle, {key: value for key, value in keys.items() if key != "rule"})


def _refuse_flags(flags: str, harmless: str = "") -> None:
    if others := "".join(flag for flag in flags if flag not in harmless):
        raise PuzzleError(
            f"the link's flag {quoted(others)} changes the rules in a way that is not read"
        )


def _minesweeper(flags: str, size: Size, body: str, name: str, keys: Mapping[str, Any]) -> Puzzle:
    _refuse_flags(flags)
    cells = expanded(body.lower().replace(".", "!"), "g", size).replace("!", "o")
    rows = rows_of(cells.ljust(math.prod(size), "."), size)
    if 0 < len(cells) < math.prod(size):
        cause = f"the link has only {len(cells)} of {math.prod(size)} cells, and may be cut short"
        whole = next(clue_link.lines(Clues(rows))).strip()
        refuse_doubt(f"{cause}; if the rest is empty, the whole link is {whole}")
    return Clues(rows, **keys, name=name)
