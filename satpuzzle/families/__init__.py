"""The puzzle families. A new one is a folder that fills `contract.Family`, and an entry here."""

from collections.abc import Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import chess, clues, cnf, cover, equations, hanoi, settings, tiling
from satpuzzle.families.base import Puzzle
from satpuzzle.families.contract import Family

FAMILIES: dict[str, Family[Any, Any]] = {
    "chess": chess.FAMILY,
    "tiling": tiling.FAMILY,
    "clues": clues.FAMILY,
    "equations": equations.FAMILY,
    "hanoi": hanoi.FAMILY,
    "cover": cover.FAMILY,
    "cnf": cnf.FAMILY,
}


def family_of(puzzle: Puzzle) -> Family[Any, Any]:
    return FAMILIES[puzzle.kind]


def puzzle_from(keys: Mapping[str, Any], name: str) -> Puzzle:
    """The puzzle that a file with these keys states."""
    kind_key = next((key for key in keys if key.lower() == "kind"), None)
    if kind_key is None:
        raise PuzzleError(f"the key 'kind' is missing; choose from {', '.join(FAMILIES)}")
    family = FAMILIES[settings.one_of(kind_key, keys[kind_key], FAMILIES)]
    puzzle: Puzzle = family.read({key: v for key, v in keys.items() if key != kind_key}, name)
    return puzzle
