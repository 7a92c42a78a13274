"""Boards whose edges are joined: cylinders and tori."""

from dataclasses import dataclass

from satpuzzle.geometry.cells import Cell


@dataclass(frozen=True)
class Wrap:
    """Takes a cell that lies beyond a joined edge to the cell that it stands for."""

    rows: int = 0
    """The height, if top and bottom are joined."""
    columns: int = 0
    """The width of a row, if left and right are joined."""
    lean: int = 0
    indent: int = 0
    """Row r starts in the column `indent + lean * r`."""

    def __bool__(self) -> bool:
        return self.columns > 0

    def __call__(self, cell: Cell) -> Cell:
        if not self.columns:
            return cell
        along = (cell[1] - self.indent - self.lean * cell[0]) % self.columns
        row = cell[0] % self.rows if self.rows else cell[0]
        return row, self.indent + self.lean * row + along, *cell[2:]

    @property
    def periods(self) -> list[Cell]:
        """The steps that go once round the board."""
        return [x for x in [(0, self.columns), (self.rows, self.lean * self.rows)] if any(x)]


FLAT = Wrap()
