"""Tilings and packings with polyforms, flat or solid."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from satpuzzle.families.contract import Family, ShortName
from satpuzzle.families.goal import Goal
from satpuzzle.families.tiling import (
    answer,
    backtrack,
    boxes,
    catalogue,
    draw,
    encode,
    obstacles,
    rules,
    tables,
)
from satpuzzle.families.tiling.givens import GivenPlacements
from satpuzzle.families.tiling.pencil import TilingPencil
from satpuzzle.families.tiling.pieces import Gap
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.families.tiling.rulebook import TilingRulebook
from satpuzzle.families.tiling.symmetry import symmetries


def _short_name(name: str, copies: str, size: str, keys: dict[str, str]) -> dict[str, Any]:
    others = {key: value for key, value in keys.items() if key != "copies"}
    return {"board": size, "pieces": {name: keys.get("copies", copies)}, **others}


def _short_names() -> dict[str, ShortName]:
    singles = {name: partial(_short_name, name, "any") for name in catalogue.piece_names()}
    return singles | {name: partial(_short_name, name, "1") for name in catalogue.SETS}


def _upgraded(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Without what changes no tiling: the usual lattice, and colours that no piece has to match."""
    idle = {"lattice": keys.get("lattice") == "square"}
    pieces = keys.get("pieces")
    entries = pieces.values() if isinstance(pieces, Mapping) else ()
    idle["colours"] = not any(isinstance(x, Mapping) and "colours" in x for x in entries)
    return {key: value for key, value in keys.items() if not idle.get(key)}


def _goal(puzzle: Tiling, maximise: bool | None) -> Goal:
    """The model counts the gaps, which all weigh the same."""
    maximise = maximise is not False
    pieces = tuple(piece._replace(low=0) if maximise else piece for piece in puzzle.stock.values())
    return Goal(
        replace(puzzle, gaps=True, pieces=pieces, max_gaps=None if maximise else puzzle.max_gaps),
        maximise,
        ("cell covered", "cells covered"),
        value=lambda placements: sum(len(placement.cells) for placement in placements),
        worth=lambda cover: -isinstance(cover, Gap),
        offset=len(puzzle.cells),
        limit=len(puzzle.cells) * maximise,
        step=math.gcd(*(len(piece.shape) for piece in pieces)),
    )


FAMILY = Family(
    puzzle=Tiling,
    solution=draw.TilingSolution,
    broken_rule=rules.broken_rule,
    start=backtrack.TilingPosition,
    encode=encode.encode,
    label=encode.label,
    obstacle=obstacles.obstacle,
    read_answer=answer.read_answer,
    goal=_goal,
    symmetries=symmetries,
    symmetries_among=symmetries,
    choices=encode.placements_among,
    upgraded=_upgraded,
    short_names=_short_names,
    groupings={"pieces": tables.by_pieces, "gaps": tables.by_gaps},
    assembled=boxes.assembled,
    clueing=GivenPlacements,
    pencil=TilingPencil,
    rulebook=TilingRulebook,
    strip=tables.strip,
    transfer_states=tables.transfer_states,
    allows_no_cells=tables.allows_no_cells,
)
