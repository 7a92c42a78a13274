"""A tiling's board: its cells, how its edges are joined, and what each cell asks of its cover."""

from collections.abc import Mapping, Sequence
from string import ascii_letters

from satpuzzle.errors import PuzzleError
from satpuzzle.families.tiling.pieces import Piece
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.drawing import Drawing, filled, read_layers, read_size
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.wrapping import Wrap
from satpuzzle.words import listed

KEY = "use {} for a cell to cover, '+' for one that may stay empty and '.' for no cell"
LETTERS = ascii_letters
CELLS = "#+" + LETTERS


def read_board(text: str, lattice: Lattice, shape: str, stock: Mapping[str, Piece]) -> Drawing:
    """A piece's letter may be typed in the other case, unless that is another piece's."""
    if size := read_size(text):
        return filled(size, "#", lattice, shape)
    if shape != "box":
        raise PuzzleError(f"with shape = {shape!r} the board is a size, and this is a drawing")
    letters = [piece.letter for piece in stock.values() if piece.letter]
    legend = {x.swapcase(): x for x in letters} | {x: x for x in [*letters, *"#+. "]}
    legend |= dict.fromkeys(lattice.pointers, "#")
    key = KEY.format(" or ".join(map(repr, lattice.pointers or "#")))
    more = "; a letter names the piece that covers it, and colours go in `colours`"
    drawing = read_layers(text, legend, key + more * any(map(str.isalnum, text)), lattice)
    if not drawing.count(CELLS):
        raise PuzzleError(f"it has no cells, as '.' cells are not part of a board; {key}")
    return drawing


def owners_in(drawing: Drawing, stock: Mapping[str, Piece]) -> dict[Cell, str]:
    """The piece that has to cover each lettered cell."""
    owners: dict[Cell, str] = {}
    for letter in dict.fromkeys(piece.letter for piece in stock.values() if piece.letter):
        names = [name for name, piece in stock.items() if piece.letter == letter]
        if len(names) > 1 and drawing.count(letter):
            raise PuzzleError(f"{letter!r} is the letter of {listed(names)}; draw one of them")
        owners |= dict.fromkeys(drawing.cells(letter), names[0])
    return owners


def wrap_of(drawing: Drawing, lattice: Lattice, is_torus: bool) -> Wrap:
    """Squares wrap round the drawing's box, and other cells round a parallelogram."""
    height, width, *_ = drawing.size
    if lattice == SQUARE:
        return Wrap(height * is_torus, width)
    spans = [_spans(layer, lattice) for layer in drawing.layers]
    indent, width = spans[0][0]
    if width % lattice.period or any(x != [(indent, width)] * height for x in spans):
        raise PuzzleError(
            f"only a parallelogram of {lattice.name}s can wrap round: give its size, or draw "
            "equal rows that each start one place further right, with '.' for holes and "
            "spaces round it"
        )
    return Wrap(height * is_torus, width, lattice.lean, indent)


def _spans(rows: Sequence[str], lattice: Lattice) -> list[tuple[int, int]]:
    """Where each row starts, less its lean, and how wide it is."""
    return [
        (
            len(row) - len(row.lstrip()) - lattice.lean * number,
            len(row.strip()) + lattice.stride - 1,
        )
        for number, row in enumerate(rows)
    ]
