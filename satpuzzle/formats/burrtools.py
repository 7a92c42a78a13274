"""BurrTools' puzzle files: XML, usually gzipped. Each problem in one is a tiling."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.families import puzzle_from, settings
from satpuzzle.families.base import Puzzle
from satpuzzle.families.tiling.colours import NAMES, PLAIN
from satpuzzle.files import text_of
from satpuzzle.formats import xml_file
from satpuzzle.formats.entry import Entry
from satpuzzle.geometry.cells import size_text
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import LATTICES, SQUARE
from satpuzzle.words import quoted

LATTICE_OF = {"0": SQUARE, "1": LATTICES["triangle"]}
GRIDS = {"2": "spheres", "3": "rhombic", "4": "tetrahedra and octahedra"}
ASSEMBLIES = "a solution here is what BurrTools calls an assembly, which need not come apart"


_CELL = re.compile(r"([_#+])([0-9]{0,4})")


class _Voxel(NamedTuple):
    """A shape of the file."""

    element: Element
    lattice: Lattice
    has_colours: bool

    def drawings(self) -> tuple[str, str | None]:
        """Of its cells, and of their colours if they have any."""
        size = [settings.whole(axis, self.element.get(axis)) for axis in "xyz"]
        limits.CELLS.enforce(math.prod(size), "a shape has")
        text = "".join((self.element.text or "").split())
        if stray := _CELL.sub("", text):
            raise PuzzleError(f"{stray[0]!r} is not a cell of a shape")
        cells = _CELL.findall(text)
        if not cells or len(cells) != math.prod(size):
            raise PuzzleError(f"a shape of {size_text(tuple(size))} has {len(cells)} cells")
        colours = [PLAIN if x == "_" else _colour(int(number or 0)) for x, number in cells]
        if not self.has_colours and set(colours) != {PLAIN}:
            raise PuzzleError("a shape has colours, and the file lists none")
        shape = self._drawn([x.replace("_", ".") for x, _ in cells], *size)
        if pointers := self.lattice.pointers:
            shape = _pointing(shape, pointers)
        return shape, self._drawn(colours, *size) if set(colours) != {PLAIN} else None

    def _drawn(self, marks: list[str], width: int, height: int, depth: int) -> str:
        """BurrTools' first triangle has its base towards the row before, so it points down."""
        pad = "." * bool(self.lattice.pointers)
        rows = [pad + "".join(marks[x : x + width]) for x in range(0, len(marks), width)]
        return "\n\n".join("\n".join(rows[z * height : (z + 1) * height]) for z in range(depth))


def _pointing(drawing: str, pointers: str) -> str:
    layers = [
        "\n".join(
            "".join(pointers[(r + c) % 2] if x == "#" else x for c, x in enumerate(row))
            for r, row in enumerate(layer.split("\n"))
        )
        for layer in drawing.split("\n\n")
    ]
    return "\n\n".join(layers)


def _colour(number: int) -> str:
    """From 1; 0 is no colour."""
    if number > len(NAMES):
        raise PuzzleError(f"there is a colour {number}, past the limit of {len(NAMES)} colours")
    return (PLAIN + NAMES)[number]


def read(data: bytes, name: str, overrides: Mapping[str, Any]) -> list[Entry]:
    root = _parsed(data)
    grid = root.find("gridType")
    if (kind := "0" if grid is None else grid.get("type", "0")) not in LATTICE_OF:
        other = GRIDS.get(kind, quoted(kind))
        raise PuzzleError(f"only cubes and triangular prisms are supported, not {other}")
    has_colours = root.find("colors/color") is not None
    shapes = [_Voxel(x, LATTICE_OF[kind], has_colours) for x in root.findall("shapes/voxel")]
    problems = root.findall("problems/problem")
    if not problems:
        raise PuzzleError("this file has no BurrTools problem")
    names = [f"{name} #{n}" for n in range(1, len(problems) + 1)] if len(problems) > 1 else [name]
    return [Entry(n, partial(_tiling, p, shapes, n, overrides)) for n, p in zip(names, problems)]


def _parsed(data: bytes) -> Element:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED.most + 1)
            limits.UNPACKED.enforce(len(data), "unpacked, it has at least")
    except (OSError, EOFError, zlib.error):
        raise PuzzleError("not a BurrTools file: its packing cannot be read") from None
    return xml_file.parsed(text_of(data))


def _tiling(
    problem: Element, shapes: list[_Voxel], name: str, overrides: Mapping[str, Any]
) -> Puzzle:
    with from_source(name):
        result = problem.find("result")
        if result is None:
            raise PuzzleError("the problem has no result shape")
        pieces: dict[str, Any] = {}
        has_range = False
        for use in problem.findall("shapes/shape"):
            index = _index(use, shapes)
            drawing, colours = shapes[index].drawings()
            if "+" in drawing:
                raise PuzzleError(f"shape {index + 1} is a piece with variable cells")
            low, high = (
                settings.whole(end, use.get("count", use.get(end, 1))) for end in ("min", "max")
            )
            has_range |= low != high
            title = f"S{index + 1} {shapes[index].element.get('name', '')}".strip()
            if title in pieces:
                raise PuzzleError(f"shape {index + 1} is listed twice")
            pieces[title] = {"shape": drawing, "copies": f"{low}..{high}"}
            pieces[title] |= {"colours": colours} if colours else {}
        board, colours = shapes[_index(result, shapes)].drawings()
        of_pieces = "".join(piece.get("colours", "") for piece in pieces.values())
        # Pieces are never mirrored, but on a flat board they can be turned over.
        keys: dict[str, Any] = {
            "kind": "tiling",
            "board": board,
            "pieces": pieces,
            "flip": "\n\n" not in board,
            "lattice": shapes[0].lattice.name,
            "colours": colours if of_pieces else None,
            "matches": _matches(problem, of_pieces),
        }
        warnings = [ASSEMBLIES]
        if (holes := problem.get("maxHoles")) is not None and has_range:
            keys["max_gaps"] = settings.whole("maxHoles", holes)
        elif holes is not None and "+" in board:
            warnings.append("as in BurrTools, maxHoles is not used, since no piece has a range")
        return puzzle_from(keys | dict(overrides), name).with_remarks(*warnings)


def _index(reference: Element, shapes: list[_Voxel]) -> int:
    index = settings.whole("id", reference.get("id"))
    if index >= len(shapes):
        raise PuzzleError(f"there is no shape with the id {index}")
    return index


def _matches(problem: Element, of_pieces: str) -> dict[str, str]:
    """A colour lies only on those that it is paired with, which need not include itself."""
    matches = dict.fromkeys(set(of_pieces) & set(NAMES), "")
    for pair in problem.findall("bitmap/pair"):
        own, below = (_colour(settings.whole(x, pair.get(x)) + 1) for x in ("piece", "result"))
        if own in matches:
            matches[own] += f"{below} "
    return matches
