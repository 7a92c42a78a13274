"""The puzzle families. A new one is a folder that fills `contract.Family`, and an entry here."""

from collections import UserDict
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import settings
from satpuzzle.families.base import Puzzle
from satpuzzle.families.contract import Family
from satpuzzle.families.rulebook import Rulebook
from satpuzzle.watch import Watch


class Registry(UserDict[str, Any]):
    """Families by kind. One that is named by its folder is imported on first use."""

    def __getitem__(self, kind: str) -> Family[Any, Any]:
        if isinstance(entry := self.data[kind], str):
            self.data[kind] = import_module(entry, __name__).FAMILY
        family: Family[Any, Any] = self.data[kind]
        return family


FAMILIES = Registry(
    chess=".chess",
    tiling=".tiling",
    clues=".clues",
    equations=".equations",
    hanoi=".hanoi",
    cover=".cover",
    cnf=".cnf",
    grid="satpuzzle.grid",
)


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


def upgraded(keys: Mapping[str, Any]) -> Mapping[str, Any]:
    """The keys that a formula or a checkpoint of any release holds, as this release reads them."""
    kind = keys.get("kind")
    return FAMILIES[kind].upgraded(keys) if isinstance(kind, str) and kind in FAMILIES else keys


def rulebook_of(puzzle: Puzzle, watch: Watch) -> Rulebook:
    from satpuzzle.families.clue_board import ClueBoard
    from satpuzzle.families.sums import SumsRulebook

    if (family := family_of(puzzle)).rulebook:
        return family.rulebook(puzzle, watch)
    if family.wording is None:
        raise PuzzleError(f"this command does not take {puzzle.kind} puzzles")
    is_in_rows = isinstance(puzzle, ClueBoard)
    return SumsRulebook(family.encode(puzzle, watch), family.wording(puzzle), is_in_rows)
