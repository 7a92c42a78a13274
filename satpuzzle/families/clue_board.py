"""What explanations, repairs and the generator need of a board with numbers and hidden objects."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from string import digits
from typing import Any, Self

from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import Clueing, Clues
from satpuzzle.families.picture import INK, PAPER, SHADE, Mark, Picture
from satpuzzle.geometry.cells import Cell, Size
from satpuzzle.geometry.drawing import Drawing
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import SQUARE


@dataclass(frozen=True)
class ClueBoard(Puzzle):
    """In its drawing `.` is unknown, a digit a clue, `*` a known object and `o` known empty."""

    board: str | Sequence[Any]
    total: int | None = None

    @property
    @abstractmethod
    def drawing(self) -> Drawing: ...

    @property
    @abstractmethod
    def seen_from(self) -> Callable[[Cell], Sequence[Cell]]:
        """From a cell to the cells that a clue there would count."""

    @property
    def geometry(self) -> Lattice:
        return SQUARE

    @property
    def has_clues(self) -> bool:
        return True

    @property
    def hides_a_picture(self) -> bool:
        """Whether a clue's own cell can be filled too, so that the objects form shapes."""
        return False

    @property
    def layout(self) -> Set[Cell] | None:
        """In a game, the hidden objects."""
        return None

    @property
    def rows(self) -> list[str]:
        return list(self.drawing.layers[0])

    @property
    def text(self) -> str:
        """The rows, a line each."""
        return "\n".join(self.rows)

    @property
    def size(self) -> Size:
        return self.drawing.size

    @cached_property
    def cells(self) -> list[Cell]:
        """Among hexagons or triangles, a space in the drawing is no cell."""
        return self.drawing.cells(".*o" + digits)

    @cached_property
    def clues(self) -> dict[Cell, int]:
        return {cell: int(mark) for cell, mark in self.drawing.marks() if mark in digits}

    @cached_property
    def known(self) -> list[Cell]:
        """The objects that are given."""
        return self.drawing.cells("*")

    @cached_property
    def unknown(self) -> list[Cell]:
        """The cells to decide."""
        return self.drawing.cells("." + digits if self.hides_a_picture else ".")

    @cached_property
    def counted(self) -> dict[Cell, Sequence[Cell]]:
        """For each clue, the cells of the board that it counts."""
        return dict(zip(self.clues, map(self.seen_from, self.clues)))

    def every_clue(self, objects: Set[Cell]) -> dict[Cell, int]:
        """The number that each cell which can show one has in this solution."""
        cells = self.drawing.cells("." + digits + "o" * (not self.hides_a_picture))
        places = cells if self.hides_a_picture else (cell for cell in cells if cell not in objects)
        seen = ((cell, sum(map(objects.__contains__, self.seen_from(cell)))) for cell in places)
        return {cell: number for cell, number in seen if number < len(digits)}

    def rows_with(self, marks: Mapping[Cell, object]) -> list[str]:
        """The rows, with these marks in place of the board's own."""
        rows = list(map(list, self.rows))
        for (row, column), mark in marks.items():
            rows[row][column] = str(mark)
        return list(map("".join, rows))

    def picture_with(self, decided: Mapping[Cell, int]) -> Picture:
        """Partly solved. A cell that is still open is grey, even if it has a clue."""
        picture = self.picture()
        marks = {
            **picture.marks,
            **{x: picture.marks[x]._replace(fill=SHADE) for x in self.unknown},
        }
        for cell, is_object in decided.items():
            glyph = marks[cell].glyph if self.hides_a_picture else "\N{MIDDLE DOT}*"[is_object]
            marks[cell] = Mark("o*"[is_object], glyph, *[(PAPER, INK), (INK, PAPER)][is_object])
        return replace(picture, marks=marks)

    def with_marks(self, marks: Mapping[Cell, object]) -> Self:
        return replace(self, board="\n".join(self.rows_with(marks)))

    def opened(self, cells: Iterable[Cell], flags: Iterable[Cell] = ()) -> Self:
        """A game with the cells' numbers shown, where a 0 opens its neighbours too."""
        shown: dict[Cell, object] = dict.fromkeys(flags, "*")
        waiting, layout = list(cells), self.layout or ()
        while waiting:
            if (cell := waiting.pop()) not in shown and cell not in self.clues:
                shown[cell] = sum(seen in layout for seen in self.seen_from(cell))
                waiting += () if shown[cell] else self.seen_from(cell)
        return self.with_marks(shown)


class Numbers(Clueing[ClueBoard]):
    @property
    def shown(self) -> Clues:
        return self.puzzle.clues

    @property
    def places(self) -> tuple[list[Cell], list[Cell]]:
        return self.puzzle.cells, []

    def implied(self, choices: Set[Cell]) -> Clues:
        return self.puzzle.every_clue(choices)

    def with_clues(self, clues: Clues) -> ClueBoard:
        return self.puzzle.with_marks({**dict.fromkeys(self.shown, "."), **clues})
