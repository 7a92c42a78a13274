"""The editor for a flat tiling: paint the region, and pick the pieces."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.boards import board_text, painted
from satpuzzle.families.picture import PAPER, SHADE, Mark, Picture
from satpuzzle.families.tiling import catalogue
from satpuzzle.families.tiling.pictures import WOOD
from satpuzzle.families.tiling.pieces import Piece, read_pieces
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Size, box, in_box, in_short
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import Shape, extent
from satpuzzle.studio.editors.base import Extra, Field, Tool
from satpuzzle.studio.editors.marked import MarkedEditor, Paint, rows_of
from satpuzzle.studio.places import Json, Place, drawn

COPIES = "copies of "
"""Before a piece's name, it names a field."""
MOST_IN_A_SET = 22  # pieces, for each of them to be offered by itself


class TilingEditor(MarkedEditor):
    kind, plain, name, extras_name = "tiling", "#", "Tiling", "Pieces"

    @classmethod
    def state_of(cls, puzzle: Tiling) -> Json:
        lattice, stock = puzzle.geometry, puzzle.stock.values()
        if puzzle.colour_at or any(x.colours or len(x.shape[0]) > 2 for x in stock):
            raise PuzzleError("the studio draws tilings whose pieces are flat and have no colours")
        state, parity = super().state_of(puzzle), sum(puzzle.cells[0])
        state["keys"].pop("shape", None)
        blank = " " if puzzle.wrap and lattice != SQUARE else "."
        cells = (x for x in box(puzzle.size) if (sum(x) - parity) % lattice.stride == 0)
        marks = {x: puzzle.drawing[x].replace(" ", blank) for x in cells}
        return state | {"rows": rows_of(marks, puzzle.size)}

    def sample(self, mark: str) -> Tiling:
        return Tiling("#." if mark == "." else mark, {"monomino": 1})

    def about(self) -> list[str]:
        return ["Cover the board with the pieces, so that none overlaps another."]

    def own_tools(self) -> dict[str, Tool]:
        return {
            "hole": Paint(self, ".", "Hole", "It is no part of the board."),
            "optional": Paint(self, "+", "May stay empty"),
            "given": Given(self),
            "new": NewPiece(self),
        }

    def fields(self) -> list[Field]:
        keys = self.keys
        return [
            Field("rotate", "Pieces may be turned", keys["rotate"]),
            Field("flip", "Pieces may be mirrored", keys["flip"]),
            Field("gaps", "Any cell may stay empty", keys["gaps"]),
            *(
                Field(key, label, str(keys[key]) if key == "max_gaps" else keys[key])
                for key, label in _RARE.items()
                if key in keys
            ),
            *(
                Field(COPIES + x.name, f"Copies of {x.name}", str(x.copies), (), "2, 1..3 or any")
                for x in self.stock()
            ),
        ]

    def stock(self) -> tuple[Piece, ...]:
        return read_pieces(self.keys["pieces"], self.lattice) if self.keys["pieces"] else ()

    def bare_puzzle(self) -> Tiling:
        if not self.keys["pieces"]:
            raise PuzzleError("there are no pieces yet")
        if set(self.marks.values()) == {"."}:
            raise PuzzleError("the board has no cells yet")
        for cell in (tuple(at) for laid in self.keys["given"] for at in laid["cells"]):
            if self.marks[cell] == ".":
                raise PuzzleError(f"a given piece lies on the hole at {in_short(cell)}")
        own = self.lattice.pointers or "#"
        marks = {at: own[self.lattice.lie(at)] if x == "#" else x for at, x in self.marks.items()}
        return Tiling(painted(marks, self.size, " ", self.lattice), **self.keys)

    def picture(self) -> Picture:
        try:
            return self.bare_puzzle().picture()
        except PuzzleError:  # the verdict says what is wrong
            fills = {at: PAPER if x == "+" else SHADE for at, x in self.marks.items() if x != "."}
            fills |= {tuple(at): WOOD for laid in self.keys["given"] for at in laid["cells"]}
            marks = {at: Mark("#", " ", fill) for at, fill in fills.items()}
            return Picture(self.size, marks, lattice=self.lattice)

    def take(self, puzzle: Tiling) -> None:
        self.keys["given"] = puzzle.settings()["given"]

    def set_key(self, name: str, value: Any) -> None:
        if not name.startswith(COPIES):
            self.keys = {key: x for key, x in (self.keys | {name: value}).items() if x != ""}
        elif str(value).strip() in ("", "0"):
            self.toggle(name.removeprefix(COPIES), False)
        else:
            entry = self.keys["pieces"][piece := name.removeprefix(COPIES)]
            entry = entry | {"copies": value} if isinstance(entry, dict) else value
            self.keys["pieces"] = self.keys["pieces"] | {piece: entry}
            self.stock()  # which refuses a bad value

    def clear(self) -> None:
        super().clear()
        self.keys["given"] = []

    def change_size(self, size: Size) -> None:
        super().change_size(size)
        given = self.keys["given"]
        self.keys["given"] = [x for x in given if all(in_box(at, size) for at in x["cells"])]
        self.note_loss(len(given) - len(self.keys["given"]), "given piece")

    def kit_key(self) -> Hashable:
        return super().kit_key(), tuple(self.keys["pieces"])

    def extras(self) -> list[Extra]:
        chosen, lattice = self.keys["pieces"], self.lattice
        sets = {name: catalogue.built_in(name) for name in catalogue.SETS}
        sets = {
            name: members
            for name, members in sets.items()
            if all(x.lattice == lattice and len(x.shape[0]) == 2 for x in members)
        }
        alone = [catalogue.PIECES[name] for name in lattice.pieces]
        alone += [
            x for own in sets.values() for x in own if len(own) <= MOST_IN_A_SET and not x.one_sided
        ]
        shapes = {x.name: x.shape for x in alone} | {x.name: x.shape for x in self.stock()}
        return [
            *(
                Extra(name, f"All {len(own)} {name}", all(x.name in chosen for x in own))
                for name, own in sets.items()
            ),
            *(Extra(name, name, name in chosen, "", self.icon_of(x)) for name, x in shapes.items()),
        ]

    def toggle(self, name: str, is_on: bool) -> None:
        """A piece by itself may be used any number of times, and one of a set once."""
        pieces = dict(self.keys["pieces"])
        names = [name] if name in pieces else [x.name for x in catalogue.built_in(name)]
        for own in names:
            if is_on:
                pieces.setdefault(own, 1 if names[1:] else "any")
            else:
                pieces.pop(own, None)
        if isinstance(self.keys["pieces"].get(name), dict) and not is_on:
            self.notice = f"The shape of {name} is gone. Undo brings it back."
        given, self.keys["pieces"] = self.keys["given"], pieces
        self.keys["given"] = [x for x in given if x["piece"] in pieces]
        self.note_loss(len(given) - len(self.keys["given"]), "given piece", "taken away too")
        self.stock()  # which refuses a piece of another lattice

    def icon_of(self, shape: Shape) -> Json:
        marks = dict.fromkeys(shape, Mark("#", " ", WOOD))
        return drawn(Picture(extent(shape), marks, lattice=self.lattice))


_RARE = {
    "max_gaps": "Most empty cells",
    "torus": "Opposite edges are joined",
    "cylinder": "The left and right edges are joined",
}
"""Keys that have a field only if the puzzle came with them."""


class Given(Tool):
    label, hint = "Given piece", "Drag over the cells of a piece. Click on one to take it away."

    def __init__(self, editor: TilingEditor) -> None:
        self._editor = editor

    def icon(self) -> Json:
        laid = [{"piece": "l-tromino", "cells": [[0, 0], [1, 0], [1, 1]]}]
        return drawn(Tiling("2x2", {"l-tromino": 1}, given=laid).picture())

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        cells = strokes[0]
        if sum(map(self.erase, cells)) and len(cells) == 1:
            return
        puzzle = self._editor.bare_puzzle()
        used = [x.piece for x in puzzle.placed]
        ways = puzzle.ways.on(tuple(sorted(cells)))
        if not (ways := [x for x in ways if puzzle.stock[x.piece].high != used.count(x.piece)]):
            raise PuzzleError("none of the pieces that are left has that shape")
        self._editor.take(replace(puzzle, given=[*puzzle.placed, ways[0]]))

    def erase(self, place: Place) -> bool:
        keys = self._editor.keys
        given, keys["given"] = (
            keys["given"],
            [x for x in keys["given"] if [*place] not in x["cells"]],
        )
        return len(given) > len(keys["given"])

    def contents(self) -> Iterator[tuple[Place, str]]:
        return ((tuple(at), x["piece"]) for x in self._editor.keys["given"] for at in x["cells"])


class NewPiece(Tool):
    label, hint = "New piece", "Drag over some cells, and that shape joins the pieces."

    def __init__(self, editor: TilingEditor) -> None:
        self._editor = editor

    def icon(self) -> Json:
        return self._editor.icon_of(self._editor.lattice.polyforms(3)[-1])

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        editor, pieces = self._editor, self._editor.keys["pieces"]
        if len(strokes[0]) > 1:
            name = next(x for x in map("piece-{}".format, count(1)) if x not in pieces)
            shape = board_text("shape", set(strokes[0]), "#.", True, editor.lattice)
            editor.keys["pieces"] = pieces | {name: {"shape": shape, "copies": 1}}
            editor.notice = f"That shape is now {name}."
