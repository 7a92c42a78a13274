"""Editors for boards that have one mark on each cell: clue boards and chess boards."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from string import digits
from typing import Any, ClassVar

from satpuzzle.errors import PuzzleError
from satpuzzle.families import puzzle_from
from satpuzzle.families.base import Puzzle
from satpuzzle.families.boards import painted
from satpuzzle.families.chess.puzzle import GOALS, PIECES, Chess
from satpuzzle.families.clues.puzzle import NEIGHBOURS, NOUNS, Clues
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Cell, Size, box
from satpuzzle.geometry.lattices import LATTICES
from satpuzzle.studio.editors.base import Editor, Field, Tool
from satpuzzle.studio.editors.tokens import KEYPAD
from satpuzzle.studio.places import Json, Place, Places, drawn, places_of


class MarkedEditor(Editor):
    """A document has `rows` of marks, with a space where no cell is, and the other `keys`."""

    kind: ClassVar[str]
    plain: ClassVar[str] = "."
    """The mark of a cell that has nothing special."""

    def __init__(self, document: Json) -> None:
        super().__init__(document)
        self.keys: dict[str, Any] = dict(document["keys"])
        rows = document["rows"]
        self.size: Size = len(rows), len(rows[0])
        self.lattice = LATTICES[self.keys.get("lattice") or "square"]
        self.marks = {at: x for at, x in zip(box(self.size), "".join(rows)) if x != " "}

    @classmethod
    def state_of(cls, puzzle: Any) -> Json:
        keys = {key: x for key, x in puzzle.settings().items() if key not in ("kind", "board")}
        marks = dict(puzzle.drawing.marks())
        return {"kind": cls.kind, "rows": rows_of(marks, puzzle.size), "keys": keys}

    def state(self) -> Json:
        return {"kind": self.kind, "rows": rows_of(self.marks, self.size), "keys": {**self.keys}}

    @property
    def places(self) -> Places:
        return places_of(self.size, tuple(sorted(self.marks)), self.lattice)

    @abstractmethod
    def sample(self, mark: str) -> Puzzle:
        """One cell with this mark."""

    def bare_puzzle(self) -> Puzzle:
        board = painted(self.marks, self.size, " ", self.lattice)
        return puzzle_from({"kind": self.kind, "board": board, **self.keys}, "")

    def picture(self) -> Picture:
        return self.bare_puzzle().picture()

    def take(self, puzzle: Any) -> None:
        self.marks = {cell: puzzle.drawing[cell] for cell in self.marks}

    def set(self, name: str, value: Any) -> None:
        if name not in (field.name for field in self.fields()):
            raise PuzzleError("this puzzle has no such setting")
        self.set_key(name, value)

    def set_key(self, name: str, value: Any) -> None:
        """The puzzle refuses a bad value, and gives a missing one its default."""
        self.keys = {key: x for key, x in (self.keys | {name: value}).items() if x != ""}
        self.keys = self.state_of(self.bare_puzzle())["keys"]

    def clear(self) -> None:
        self.marks = dict.fromkeys(self.marks, self.plain)

    def change_size(self, size: Size) -> None:
        marks = {cell: self.marks.pop(cell, self.plain) for cell in box(size)}
        self.note_loss(sum(mark != self.plain for mark in self.marks.values()), "mark")
        self.marks, self.size = marks, size

    def kit_key(self) -> Hashable:
        return self.name, self.places.cells, tuple(self.about())

    def about(self) -> list[str]:
        briefing = self.sample(self.plain).briefing
        return [briefing.rules] if briefing else []


class Paint(Tool):
    def __init__(self, editor: MarkedEditor, mark: str, label: str, meaning: str = "") -> None:
        self._editor, self._mark, self.label = editor, mark, label
        self.hint = f"{meaning} Click or drag to put it down or take it away. Or type {mark!r}."

    def icon(self) -> Json:
        return drawn(self._editor.sample(self._mark[0]).picture())

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        marks = self._editor.marks
        mark = self._editor.plain if marks[strokes[0][0]] == self._mark else self._mark
        marks |= dict.fromkeys(strokes[0], mark)

    def type(self, place: Place, typed: str) -> bool:
        if is_taken := typed[-1].lower() == self._mark.lower():
            self.stroke([[place]], True)
        return is_taken

    def erase(self, place: Place) -> bool:
        if is_there := self._editor.marks[place] in self._mark:
            self._editor.marks[place] = self._editor.plain
        return is_there

    def contents(self) -> Iterator[tuple[Place, str]]:
        for cell, mark in self._editor.marks.items():
            if mark in self._mark:
                yield cell, mark if mark.isdecimal() else self.label.lower()


class Digits(Paint):
    gesture, keys = "pick", KEYPAD

    def __init__(self, editor: MarkedEditor) -> None:
        super().__init__(editor, "3" + digits, "Number")
        self.hint = "Choose a cell and type a number. A second click counts up."

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        if is_again and len(strokes[0]) == 1:
            marks, (cell,) = self._editor.marks, strokes[0]
            marks[cell] = (digits + self._editor.plain)[digits.find(marks[cell]) + 1]

    def type(self, place: Place, typed: str) -> bool:
        if is_taken := typed[-1] in digits:
            self._editor.marks[place] = typed[-1]
        return is_taken


class CluesEditor(MarkedEditor):
    kind = "clues"

    @property
    def name(self) -> str:  # type: ignore[override]
        return str(self.keys["rule"]).capitalize()

    def sample(self, mark: str) -> Clues:
        return Clues(mark, None, self.keys["rule"], self.keys["neighbours"])

    def own_tools(self) -> dict[str, Tool]:
        return {
            "clue": Digits(self),
            "object": Paint(self, "*", f"Known {NOUNS[self.keys['rule']]}"),
            "empty": Paint(self, "o", "Known to be empty"),
        }

    def fields(self) -> list[Field]:
        return [
            Field("total", "Total", str(self.keys.get("total", "")), (), "not set"),
            Field("neighbours", "Neighbours", self.keys["neighbours"], list(NEIGHBOURS)),
        ]


class ChessEditor(MarkedEditor):
    kind = "chess"

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"{self.keys['piece'].capitalize()}s"

    def sample(self, mark: str) -> Chess:
        return Chess(mark, self.keys["piece"])

    def own_tools(self) -> dict[str, Tool]:
        return {
            "piece": Paint(self, "Q", f"Given {self.keys['piece']}"),
            "blocked": Paint(self, "#", "Blocked", "It stays empty, but attacks cross it."),
            "wall": Paint(self, "W", "Wall", "It stays empty, and stops attacks."),
        }

    def fields(self) -> list[Field]:
        return [
            Field("piece", "Piece", self.keys["piece"], list(PIECES)),
            Field("count", "Pieces", str(self.keys.get("count", "")), (), str(min(self.size))),
            Field("goal", "Goal", goal := self.keys["goal"], list(GOALS), GOALS[goal]),
            Field("torus", "Opposite edges are joined", self.keys["torus"]),
        ]

    def change_size(self, size: Size) -> None:
        if self.keys.get("count") == min(self.size) != min(size):
            self.keys["count"] = min(size)
            self.notice = f"The number of pieces follows the size, and is now {min(size)}."
        super().change_size(size)

    def about(self) -> list[str]:
        return [*super().about(), f"In the end {GOALS[self.keys['goal']]}."]


def rows_of(marks: dict[Cell, str], size: Size) -> list[str]:
    return ["".join(marks.get((r, c), " ") for c in range(size[1])) for r in range(size[0])]
