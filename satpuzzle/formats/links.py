"""puzz.link links and Simon Tatham's game IDs. They are only parsed, never opened."""

import math
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues.game import Game
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.formats.genre_file import genre_named
from satpuzzle.geometry.cells import Size, box
from satpuzzle.words import quoted

_ANY = re.compile(r"\s*+(https?://|[0-9]++x[0-9][a-z0-9]*+(:|#|%23))\S*+\s*+", re.IGNORECASE)
_PUZZ_LINK = re.compile(
    r"https?://[^?#]*+\?(?:type=editor&)?([a-z0-9]++)(?:_edit|_play)?/(v:[^/]*+/)?(?:([a-z]++)/)?"
    r"([0-9]{1,9})/([0-9]{1,9})(?:/(.*?)/?)?",
    re.IGNORECASE,
)
_GAME_ID = re.compile(
    r"(?:https?://[^#]*/(\w++)\.html#)?([0-9]{1,9})x([0-9]{1,9})[a-z0-9]*+([:#])(.*)"
)
_PIECE = re.compile(r"[?/][0-9]++/[0-9]|[0-9]x[0-9]\w{0,20}:\S")
_MINES = re.compile(r"([0-9]{1,9}),([0-9]{1,9}),([mu]?)([0-9a-f]+)")


def looks_like(text: str) -> bool:
    return bool(_ANY.fullmatch(text))


def is_in(text: str) -> bool:
    """Whether the text has the size of a board as a link or a game ID writes it."""
    return bool(_PIECE.search(text))


def read(text: str, name: str, **keys: Any) -> Puzzle:
    from urllib.parse import unquote

    text = unquote(text.strip())
    if link := _PUZZ_LINK.fullmatch(text):
        link_type, variant, flags, width, height, body = link.groups("")
        read_body = (
            _minesweeper if link_type.lower() == "mines" else partial(_genre, link_type.lower())
        )
        puzzle = read_body(flags.lower(), _size(width, height), body, name, keys)
        warning = "the link is marked as a variant, whose rules it does not state"
        return puzzle.with_remarks(warning) if variant else puzzle
    text = text.lower()
    game = _GAME_ID.fullmatch(text)
    if game is None or game[1] not in (None, "mosaic", "mines"):
        raise PuzzleError("this is neither a puzz.link link nor a Mosaic or Mines game ID")
    size, description = _size(game[2], game[3]), game[5]
    if game[4] == "#" or re.match("r[0-9]*,", description):
        raise PuzzleError("a random seed needs the game's own generator; copy the game ID instead")
    if "," in description or game[1] == "mines":
        return _mines(size, description, name, keys)
    cells = _expanded(description, "a", size)
    if len(cells) < math.prod(size):
        raise PuzzleError(f"the ID describes {len(cells)} of the board's {math.prod(size)} cells")
    board = Clues(_rows(cells, size), **{"rule": "mosaic", **keys}, name=name)
    return board.with_remarks(is_guessed=game[1] is None)


def _genre(
    link_type: str, flags: str, size: Size, body: str, name: str, keys: Mapping[str, Any]
) -> Puzzle:
    """The link's own genre reads its body, and a `rule` may then give the board other rules."""
    from satpuzzle.families.grid import catalogue
    from satpuzzle.families.grid.link import LinkReader
    from satpuzzle.families.grid.puzzle import Grid

    own = catalogue.with_link_type(link_type)
    chosen = genre_named(keys["rule"]) if "rule" in keys else None
    is_its_own = chosen and chosen.link and link_type in chosen.link.types
    genre = chosen if is_its_own else genre_named(own) if own else None
    if genre is None or genre.link is None:
        raise PuzzleError(f"this link is to {quoted(link_type)}, which is no built-in genre")
    _refuse_flags(flags, genre.link.harmless_flags)
    link = LinkReader(genre, size, body)
    return Grid.from_keys({**link.keys, **keys, "rule": chosen or genre}, name).with_remarks(
        *link.warnings
    )


def _refuse_flags(flags: str, harmless: str = "") -> None:
    if others := flags.strip(harmless):
        raise PuzzleError(
            f"the link's flag {quoted(others)} changes the rules in a way that is not read"
        )


def _minesweeper(flags: str, size: Size, body: str, name: str, keys: Mapping[str, Any]) -> Puzzle:
    _refuse_flags(flags)
    cells = _expanded(body.lower().replace(".", "!"), "g", size).replace("!", "o")
    warnings = []
    if 0 < len(cells) < math.prod(size):
        described = f"{len(cells)} of the board's {math.prod(size)} cells"
        warnings.append(f"the link describes only {described}; it may have been cut short")
    board = Clues(_rows(cells.ljust(math.prod(size), "."), size), **keys, name=name)
    return board.with_remarks(*warnings)


def _size(width: str, height: str) -> Size:
    size = int(height), int(width)
    if 0 in size:
        raise PuzzleError("the board has a side of 0")
    limits.CELLS.enforce(math.prod(size), "it has")
    return size


def _expanded(body: str, first: str, size: Size) -> str:
    """The letters from `first` to z stand for runs of unknown cells."""
    if stranger := re.search(f"[^0-9{first}-z{'!' * (first == 'g')}]", body):
        raise PuzzleError(
            f"{stranger[0]!r}, at place {stranger.start() + 1} of the cells, is not one"
        )
    limits.CELLS.enforce(len(body), "it describes at least")
    cells = re.sub("[a-z]", lambda letter: "." * (ord(letter[0]) - ord(first) + 1), body)
    if len(cells) > math.prod(size):
        raise PuzzleError(f"this describes {len(cells)} cells, and the board has {math.prod(size)}")
    return cells


def _rows(cells: str, size: Size) -> str:
    return "\n".join(cells[start : start + size[1]] for start in range(0, len(cells), size[1]))


def _mines(size: Size, description: str, name: str, overrides: Mapping[str, Any]) -> Clues:
    """The position after the first click."""
    parts, cells = _MINES.fullmatch(description), math.prod(size)
    if parts is None or len(parts[4]) != (cells + 3) // 4:
        raise PuzzleError(f"expected COLUMN,ROW,m and {(cells + 3) // 4} hexadecimal digits")
    data = bytes.fromhex(parts[4] + "0" * (len(parts[4]) % 2))
    data = _unmasked(data, cells) if parts[3] == "m" else data
    mines = frozenset(cell for i, cell in enumerate(box(size)) if data[i // 8] >> (7 - i % 8) & 1)
    click = int(parts[2]), int(parts[1])
    if click[0] >= size[0] or click[1] >= size[1] or click in mines:
        raise PuzzleError("the first click is off the board or on a mine")
    game = Game(_rows("." * cells, size), len(mines), mines=mines, name=name).opened([click])
    return Clues(game.board, **{"total": len(mines), **overrides}, name=name) if overrides else game


def _unmasked(data: bytes, bits: int) -> bytes:
    """The game hides its layout by two rounds of a Feistel network over SHA-1."""
    first, second = data[: len(data) // 2], bytearray(data[len(data) // 2 :])
    second[:] = _masked(second, first)
    second[-1] &= 0xFF << (-bits % 8) & 0xFF
    return _masked(first, bytes(second)) + second


def _masked(data: bytes | bytearray, seed: bytes) -> bytes:
    from hashlib import sha1

    start = sha1(seed, usedforsecurity=False)
    mask = bytearray()
    while len(mask) < len(data):
        block = start.copy()
        block.update(str(len(mask) // start.digest_size).encode())
        mask += block.digest()
    return bytes(a ^ b for a, b in zip(data, mask))
