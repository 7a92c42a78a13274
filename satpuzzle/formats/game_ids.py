"""Game IDs of Simon Tatham's puzzles: Light Up, Mines, Mosaic, Solo and Towers."""

import math
import re
from collections.abc import Mapping
from typing import Any

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.families import puzzle_from
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues.game import Game
from satpuzzle.families.clues.obstacles import excess_in
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.formats import genre_file
from satpuzzle.formats.cell_runs import expanded, rows_of, size_of
from satpuzzle.geometry.cells import Size, box
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.words import quoted

SMALLEST_LIGHT_UP = 16  # cells; a smaller Mosaic often has only low numbers
GENRES = {"lightup": "akari", "solo": "sudoku", "towers": "skyscrapers"}

_GAME_ID = re.compile(
    r"(?:https?://[^#]*/(\w++)\.html#)?([0-9]{1,9})(?:x([0-9]{1,9}))?([a-z0-9]*+)([:#])(.*)",
    re.IGNORECASE,
)
_MINES = re.compile(r"([0-9]{1,9}),([0-9]{1,9}),([mu]?)([0-9a-f]+)")
_NUMBER, _WALL = "[0-9]{1,3}(?![0-9])", "[0-4B]"


def read(text: str, name: str, keys: Mapping[str, Any]) -> Puzzle:
    parts = _GAME_ID.fullmatch(text)
    if parts is None or (parts[1] or "mines").lower() not in ("mines", "mosaic", *GENRES):
        raise PuzzleError(
            "this is neither a puzz.link link nor a game ID of "
            "Light Up, Mines, Mosaic, Solo or Towers"
        )
    page, width, height, flags, sign, body = parts.groups("")
    size = size_of(width, height or width)
    if sign == "#" or re.match("(?i)r[0-9]*,", body):
        raise PuzzleError("a random seed needs the game's own generator; copy the game ID instead")
    game = page.lower() or _guess(size, flags, body, keys.get("rule"))
    if game == "mines":
        return _mines(size, body.lower(), name, keys)
    if game == "mosaic":
        cells = expanded(body.lower(), "a", size)
        _require(len(cells), size)
        puzzle: Puzzle = Clues(rows_of(cells, size), **{"rule": "mosaic", **keys}, name=name)
        if not (page or "rule" in keys):
            plain = Clues(rows_of(cells, size), rule="mosaic")
            puzzle = puzzle.with_remarks(*_other_games(plain, flags))
    else:
        own = {"lightup": _light_up, "solo": _solo, "towers": _towers}[game](size, flags, body)
        rule = genre_file.genre_named(keys.get("rule", GENRES[game]))
        puzzle = puzzle_from({"kind": "grid", **own, **keys, "rule": rule}, name)
    return puzzle.with_remarks(is_guessed=not page)


def _guess(size: Size, flags: str, body: str, rule: object) -> str:
    """An ID does not name its game. A Light Up whose walls all have numbers looks like a Mosaic."""
    for game, genre in GENRES.items():
        if genre == str(rule).lower():
            return game
    if "/" in body:
        return "towers"
    has_solo_cells = min(size) > 1 and _length(body, _NUMBER) == math.prod(size) ** 2
    if "_" in body or "j" in flags.lower() or has_solo_cells:
        return "solo"
    if "B" in body and _length(body, _WALL) == math.prod(size):
        return "lightup"
    return "mines" if "," in body else "mosaic"


def _other_games(board: Clues, flags: str) -> list[str]:
    """Many games write their numbers as Mosaic does. An ID that is likelier theirs is refused."""
    advice = "if it is one, give --rule mosaic"
    if not re.fullmatch("(h[01]?)?", flags.lower()):
        refuse_doubt(f"a Mosaic has no flag {quoted(flags)}, so this is another game's; {advice}")
    if excess := excess_in(board):
        refuse_doubt(f"this is hardly a Mosaic, as {excess}; {advice}")
    white = {cell for cell in board.cells if cell not in board.clues}
    if any(x > len(white.intersection(SQUARE.beside(at))) for at, x in board.clues.items()):
        return []
    if len(board.cells) >= SMALLEST_LIGHT_UP:
        refuse_doubt("this ID fits both Mosaic and Light Up; give --rule mosaic or --rule akari")
    return ["this ID is read as a Mosaic; it also fits Light Up, which is --rule akari"]


def _light_up(size: Size, _flags: str, body: str) -> dict[str, Any]:
    return {"board": _grid(body, _WALL, size)}


def _solo(box_size: Size, flags: str, body: str) -> dict[str, Any]:
    """Its two numbers are a box's height and width. Letters after `d` give the level."""
    if re.search("[xjk]", re.sub("d.", "", flags.lower())) or "," in body:
        raise PuzzleError("Solo's X, Jigsaw and Killer boards are not read")
    side = math.prod(box_size)
    return {"board": _grid(body.lower(), _NUMBER, (side, side)), "box_height": box_size[1]}


def _towers(size: Size, _flags: str, body: str) -> dict[str, Any]:
    outside, _, inside = body.lower().partition(",")
    clues, side = outside.split("/"), size[0]
    if len(clues) != 4 * side or not all(re.fullmatch("[0-9]{0,3}", x) for x in clues):
        raise PuzzleError(f"expected {4 * side} numbers or blanks between slashes, for the margins")
    margins = {
        name: " ".join(x or "." for x in clues[number * side : (number + 1) * side])
        for number, name in enumerate(["top", "bottom", "left", "right"])
    }
    return {"board": _grid(inside, _NUMBER, size) if inside else f"{side}x{side}", **margins}


def _grid(body: str, clue: str, size: Size) -> str:
    limits.GENRE_CELLS.enforce(math.prod(size), "it has")
    if stranger := re.sub(f"{clue}|[a-z_]", "", body):
        raise PuzzleError(f"{quoted(stranger)} is no part of such a game ID")
    _require(_length(body, clue), size)
    cells = [
        cell
        for word in re.findall(f"{clue}|[a-z]", body)
        for cell in ("." * _run(word) if word.islower() else [word.replace("B", "#")])
    ]
    return "".join(" ".join(cells[x : x + size[1]]) + "\n" for x in range(0, len(cells), size[1]))


def _length(body: str, clue: str) -> int:
    return sum(_run(x) if x.islower() else 1 for x in re.findall(f"{clue}|[a-z]", body))


def _run(letter: str) -> int:
    return ord(letter) - ord("a") + 1


def _require(cells: int, size: Size) -> None:
    if cells != math.prod(size):
        raise PuzzleError(f"the ID describes {cells} of the board's {math.prod(size)} cells")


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
    game = Game(rows_of("." * cells, size), len(mines), mines=mines, name=name).opened([click])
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
