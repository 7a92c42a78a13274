"""The IDs of Simon Tatham's Mines, which hold the whole layout of a game."""

import math
import re
from collections.abc import Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.clues.game import Game
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.formats.cell_runs import rows_of
from satpuzzle.geometry.cells import Size, box

FORM = "([0-9]{1,9}),([0-9]{1,9}),([mu]?)([0-9a-f]++)"


def read(size: Size, description: str, name: str, overrides: Mapping[str, Any]) -> Clues:
    """The position after the first click."""
    parts, cells = re.fullmatch(FORM, description), math.prod(size)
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
