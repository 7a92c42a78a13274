"""BurrTools' puzzle files: XML, usually gzipped. Each problem in one is a tiling."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.families import puzzle_from, settings
from satpuzzle.families.base import Puzzle
from satpuzzle.files import text_of
from satpuzzle.formats.entry import Entry
from satpuzzle.words import quoted

GRIDS = {"1": "triangular prisms", "2": "spheres", "3": "rhombic", "4": "tetrahedra and octahedra"}
ASSEMBLIES = "a solution here is what BurrTools calls an assembly, which need not come apart"


def read(data: bytes, name: str, overrides: Mapping[str, Any]) -> list[Entry]:
    root = _parsed(data)
    grid = root.find("gridType")
    if grid is not None and (kind := grid.get("type", "0")) != "0":
        raise PuzzleError(
            f"only the grid of cubes is supported, not {GRIDS.get(kind, quoted(kind))}"
        )
    shapes, problems = root.findall("shapes/voxel"), root.findall("problems/problem")
    if not problems:
        raise PuzzleError("this file has no BurrTools problem")
    names = [f"{name} #{n}" for n in range(1, len(problems) + 1)] if len(problems) > 1 else [name]
    return [Entry(n, partial(_tiling, p, shapes, n, overrides)) for n, p in zip(names, problems)]


def _parsed(data: bytes) -> Element:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED.most + 1)
            limits.UNPACKED.enforce(len(data), "unpacked, it has at least")
        return ElementTree.fromstring(text_of(data).lstrip())
    except ParseError as error:
        raise PuzzleError("not valid XML", line=error.position[0]) from None
    except PuzzleError:
        raise
    except (OSError, EOFError, zlib.error, ValueError, LookupError):
        raise PuzzleError("not a BurrTools file: its packing or its XML cannot be read") from None


def _tiling(
    problem: Element, shapes: list[Element], name: str, overrides: Mapping[str, Any]
) -> Puzzle:
    with from_source(name):
        result = problem.find("result")
        if result is None:
            raise PuzzleError("the problem has no result shape")
        pieces: dict[str, Any] = {}
        has_range = False
        for use in problem.findall("shapes/shape"):
            index = _index(use, shapes)
            drawing = _drawing(shapes[index])
            if "+" in drawing:
                raise PuzzleError(f"shape {index + 1} is a piece with variable cells")
            low, high = (
                settings.whole(end, use.get("count", use.get(end, 1))) for end in ("min", "max")
            )
            has_range |= low != high
            title = f"S{index + 1} {shapes[index].get('name', '')}".strip()
            if title in pieces:
                raise PuzzleError(f"shape {index + 1} is listed twice")
            pieces[title] = {"shape": drawing, "copies": f"{low}..{high}"}
        board = _drawing(shapes[_index(result, shapes)])
        # Pieces are never mirrored, but on a flat board they can be turned over.
        keys: dict[str, Any] = {
            "kind": "tiling",
            "board": board,
            "pieces": pieces,
            "flip": "\n\n" not in board,
        }
        warnings = [ASSEMBLIES]
        if (holes := problem.get("maxHoles")) is not None and has_range:
            keys["max_gaps"] = settings.whole("maxHoles", holes)
        elif holes is not None and "+" in board:
            warnings.append("as in BurrTools, maxHoles is not used, since no piece has a range")
        return puzzle_from(keys | dict(overrides), name).with_remarks(*warnings)


def _index(reference: Element, shapes: list[Element]) -> int:
    index = settings.whole("id", reference.get("id"))
    if index >= len(shapes):
        raise PuzzleError(f"there is no shape with the id {index}")
    return index


def _drawing(voxel: Element) -> str:
    width, height, depth = size = [settings.whole(axis, voxel.get(axis)) for axis in "xyz"]
    limits.CELLS.enforce(math.prod(size), "a shape has")
    cells = "".join((voxel.text or "").split()).replace("_", ".")
    if re.search("[0-9]", cells):
        raise PuzzleError("colours are not supported")
    if not cells or len(cells) != math.prod(size):
        raise PuzzleError(f"a shape of {width}x{height}x{depth} has {len(cells)} cells")
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    return "\n\n".join("\n".join(rows[z * height : (z + 1) * height]) for z in range(depth))
