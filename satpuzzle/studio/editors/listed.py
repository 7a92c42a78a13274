"""Tools for the clues that a setter lists by their cells: paths, cages, dots and the like."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from satpuzzle.board import listed
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import SIDES, Cell, patch
from satpuzzle.language.clue_kinds import MOST_PENCILLED, ClueKind
from satpuzzle.studio.editors.sketch import Sketch, icon_of
from satpuzzle.studio.editors.tokens import KEYPAD, ClueTool, number_typed
from satpuzzle.studio.places import Json, Place, is_side


class ListedTool(ClueTool):
    layer = 1
    sample: list[list[Cell]] = [[(1, 0), (0, 0), (0, 1)]]  # noqa: RUF012
    how: str

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        self.keys, self.takes_lists = KEYPAD * kind.has_value, kind.has_list
        self.blank = None if kind.has_value and not kind.is_optional else kind.usual_value
        """The value of a new clue. With None, it still lacks one."""
        self.hint = self.how
        if kind.has_value:
            what = "numbers" if kind.has_list else "number"
            self.hint += f" Then type its {what}{', if it has one' if kind.is_optional else ''}."

    def icon(self) -> Json:
        kind, cells = self.kind, [cell for part in self.sample for cell in part]
        value = (1, 2) if kind.has_list else max(kind.low, 8) if self.blank is None else self.blank
        size = tuple(max(axis) + 1 for axis in zip(*cells))
        clue = {listed.place_of(kind, self.sample): value}
        return icon_of(self.sketch.genre, size, {kind.name: clue})

    def at(self, place: Place) -> list[Any]:
        """The clues there, the latest last."""
        return [clue for clue in self.values if place in self._cells_of(clue)]

    def add(self, parts: list[list[Cell]], value: Any) -> None:
        clue = listed.place_of(self.kind, parts)
        unvalued = self.kind._replace(has_value=False)
        is_alone = self.kind.type == "groups" and len(parts[0]) == 1
        if not is_alone and (cause := listed.problem_at(unvalued, self.sketch.ground, clue, True)):
            raise PuzzleError(cause)
        self.values.setdefault(clue, value)

    def type(self, place: Place, typed: str) -> bool:
        is_number = typed[-1].isdecimal() or (self.kind.has_list and typed[-1] in " ,/")
        if not (self.kind.has_value and is_number and (here := self.at(place))):
            return False
        if not self.kind.has_list:
            self.values[here[-1]] = number_typed(typed, self.kind)
            return True
        words = "".join(x if x.isdecimal() else " " for x in typed).split()
        are_digits = max(self.sketch.ground.size) <= MOST_PENCILLED
        numbers = (number_typed(x, self.kind) for x in ("".join(words) if are_digits else words))
        self.values[here[-1]] = tuple(sorted(numbers)) or self.blank
        return True

    def erase(self, place: Place) -> bool:
        for clue in (here := self.at(place))[-1:]:
            del self.values[clue]
        return bool(here)

    def contents(self) -> Iterator[tuple[Place, str]]:
        kind = self.kind
        for clue, value in self.values.items():
            words = f"{kind.noun} {listed.named(kind, clue)}"
            words += f" with {kind.written(value)}" if kind.shows(value) else ""
            yield from ((place, words) for place in self._cells_of(clue))

    def _cells_of(self, clue: Any) -> list[Place]:
        return [cell for part in listed.parts_of(self.kind, clue) for cell in part]


class Paths(ListedTool):
    gesture = "trace"
    how = "Drag from its first cell to its last."

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        if kind.draw == "less":
            self.hint, self.sample = "Drag from the smaller cell to the larger.", [[(0, 0), (0, 1)]]

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        """One that is drawn again, either way round, takes the place of the first."""
        if all(len(part) == 1 for part in strokes) and self.strokes == 1:
            return
        for one, other in (step for part in strokes for step in pairwise(part)):
            if self.kind.type != "diagonals" and other not in self.sketch.ground.lattice.around(
                one
            ):
                raise PuzzleError("each cell must touch the one before it")
        self.values.pop(tuple(strokes[0][::-1]), None)
        self.add(strokes, self.blank)


class Matches(Paths):
    strokes, sample = 2, [[(0, 0), (0, 1)], [(1, 0), (1, 1)]]
    how = "Drag over its first part, and then over its second."


class Diagonals(Paths):
    sets, sample = ("cells", *SIDES, "outer corners"), [[(0, 0), (1, 1)]]
    how = "Drag on the slant from the margin into the board."

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        super().stroke([strokes[0][:2]], is_again)

    def _cells_of(self, clue: Any) -> list[Place]:
        return [clue[0]]


class Groups(ListedTool):
    how = "Drag over its cells."

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        self.sample = [[(0, 0), (0, 1), (1, 0), *[(1, 1)] * kind.has_list]]

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        """A drag from within a cage makes it larger."""
        cells, value = set(strokes[0]), self.blank
        here = self.at(strokes[0][0])
        if len(cells) == 1 and (here or not is_again):
            return
        if here and not self.kind.ornaments:
            cells, value = cells.union(here[-1]), self.values.pop(here[-1])
        if cells - patch(min(cells), cells, self.sketch.ground.lattice.beside):
            raise PuzzleError("its cells must hang together by their sides")
        self.add([sorted(cells)], value)


class Spots(ListedTool):
    """Each lies at one place that can be pointed at: a cell, a side or a corner."""

    how = "Click to put it down or take it away."

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        sets = {"pairs": ("sides",), "spots": ("cells", "sides", "inner corners")}
        self.sets = sets.get(kind.type, kind.on)
        self.sample = [[(0, 0), *[(0, 1)] * (kind.type == "pairs")]]
        self._is_typed = kind.type == "cells" and self.blank is None
        if self._is_typed:
            self.gesture, self.hint = "pick", "Choose a place and type a number."

    def at(self, place: Place) -> list[Any]:
        return [clue] if (clue := self._clue_at(place)) in self.values else []

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        is_off = bool(self.at(strokes[0][0]))
        for place in () if self._is_typed else strokes[0]:
            if is_off:
                self.erase(place)
            else:
                self.values.setdefault(self._clue_at(place), self.blank)

    def type(self, place: Place, typed: str) -> bool:
        if self._is_typed and typed[-1].isdecimal():
            self.values.setdefault(place, self.blank)
        return super().type(place, typed)

    def _clue_at(self, place: Place) -> Any:
        return listed.place_of(self.kind, [place if is_side(place) else [place]])

    def _cells_of(self, clue: Any) -> list[Place]:
        if self.kind.type == "cells" or len(clue) == 2:
            return [clue]
        return [clue[0] if len(clue) == 1 else tuple(x + 0.5 for x in clue[0])]
